import type { Library } from '../library/library';
import { basename, dirname, isInside, relative } from '../protocol/paths';
import type { Example } from '../skill/examples';
import type { Skill } from '../skill/skill';
import { toJson } from '../text/values';
import type { CallRequest } from './request';

/** The call that an example describes. The example must be free of `exampleProblems`. */
export function exampleRequest(skill: Skill, library: Library, example: Example): CallRequest {
  const { entry, parameters = {}, args, context, env, stubs } = example;
  const mentioned = toJson([parameters, args ?? []]);
  const fixtures = example.fixtures.map((from) => ({
    from,
    to: placeOf(from, dirname(example.location.path), mentioned),
  }));
  const outputs = Object.keys(example.expected.outputs);
  return {
    skill,
    library,
    entry,
    parameters,
    unchecked: !example.usesSkillSchema,
    args,
    fixtures,
    outputs,
    context,
    env,
    stubs,
  };
}

/** A fixture goes where the call looks for it: at its path from the example file, or under its bare name. */
function placeOf(fixture: string, exampleFolder: string, mentioned: string): string {
  const [path, name] = [relative(exampleFolder, fixture).replace(/^(\.\.(\/|$))+/, ''), basename(fixture)];
  if (mentioned.includes(path)) return path;
  const isNamedBare = ['"', '"./', '${scratch}/'].some((before) => mentioned.includes(`${before}${name}"`));
  return isInside(fixture, exampleFolder) && !isNamedBare ? path : name;
}
