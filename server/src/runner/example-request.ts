import type { Library } from '../library/library';
import { basename, dirname, isInside, relative } from '../protocol/paths';
import { entryOf } from '../skill/entry';
import { usesSkillSchema } from '../skill/example-problems';
import type { Example } from '../skill/examples';
import type { Skill } from '../skill/skill';
import { toJson, type Values } from '../text/values';
import type { Field } from '../yaml/field';
import type { CallRequest } from './request';
import { spellingOf } from './spelling';

/** The call that an example describes. The example must be free of `exampleProblems`. */
export function exampleRequest(skill: Skill, library: Library, example: Example): CallRequest {
  const { field, parameters } = example;
  const entriesOf = (key: string): Field[] | undefined => field?.get(key)?.children();
  const args = entriesOf('args')?.map((arg) => arg.text ?? '');
  const mentioned = toJson([parameters, args ?? []]);
  return {
    skill,
    library,
    entry: entryOf(skill, field),
    parameters,
    spelling: spellingOf(field),
    unchecked: !usesSkillSchema(skill, example),
    args,
    fixtures: example.fixtures.map((from) => ({ from, to: placeOf(from, dirname(example.location.path), mentioned) })),
    outputs: entriesOf('outputs')?.map(({ key }) => String(key)),
    context: field?.get('context')?.value as Values | undefined,
    env: Object.fromEntries(entriesOf('env')?.map((each) => [each.key, each.text ?? '']) ?? []),
    stubs: field?.get('stubs')?.value as Values | undefined,
  };
}

/** A fixture goes where the call looks for it: at its path from the example file, or under its bare name. */
function placeOf(fixture: string, exampleFolder: string, mentioned: string): string {
  const [path, name] = [relative(exampleFolder, fixture).replace(/^(\.\.(\/|$))+/, ''), basename(fixture)];
  if (mentioned.includes(path)) return path;
  const isNamedBare = ['"', '"./', '${scratch}/'].some((before) => mentioned.includes(`${before}${name}"`));
  return isInside(fixture, exampleFolder) && !isNamedBare ? path : name;
}
