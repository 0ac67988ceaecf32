// Our own examples, as cases.
import { preview } from '../../base/values';
import { basename, dirname, isInside, relative } from '../../protocol/paths';
import { CHECK_CHARACTERS, type Check, type EvalCase } from '../eval-case';
import { exampleProblems, missingExpectedFiles } from '../example-problems';
import type { Example } from '../examples';
import type { Skill } from '../skill';

export function caseOfExample(skill: Skill, example: Example): EvalCase {
  const { id, name, location, question = '', followUps, shouldTrigger, instead, env = {} } = example;
  const [problem] = [...exampleProblems(skill, example), ...missingExpectedFiles(skill, example)];
  const mentions = [question, ...followUps].join('\n');
  const fixtures = example.fixtures.map((from, index) => ({
    from,
    to: example.fixturePlaces?.[index] ?? placeOf(from, dirname(location.path), mentions),
  }));
  const checks = shouldTrigger && !problem ? checksOf(example) : [];
  const fault = problem?.message;
  return { id, name, location, question, followUps, shouldTrigger, instead, fixtures, env, checks, fault };
}

function checksOf({ field, location, entry, expected }: Example): Check[] {
  const { answer, commands, outputs, statements } = expected;
  const named = (key: string, value: unknown): { text: string; expected: unknown } => ({
    text: `${key}: ${preview(value, CHECK_CHARACTERS)}`,
    expected: value,
  });
  const folder = dirname(location.path);
  // With no code to run, `test` does not check these either.
  const ofNoCall = entry ? [] : (['exit', 'stderr'] as const).filter((key) => expected[key] !== undefined);
  return [
    ...(answer === undefined && !field?.get('answer') ? [] : [{ kind: 'answer', ...named('answer', answer) } as const]),
    ...(commands === undefined ? [] : [{ kind: 'commands', ...named('commands', commands) } as const]),
    ...Object.entries(outputs).map(([path, value]): Check => ({ kind: 'output', path, folder, ...named(path, value) })),
    ...statements.map((text): Check => ({ kind: 'judged', text })),
    ...ofNoCall.map((key): Check => ({ kind: 'unknown', text: named(key, expected[key]).text })),
  ];
}

/** A fixture goes where the question looks for it: at its path from the example file, or under its bare name. */
function placeOf(fixture: string, exampleFolder: string, mentions: string): string {
  const [path, name] = [relative(exampleFolder, fixture).replace(/^(\.\.(\/|$))+/, ''), basename(fixture)];
  if (mentions.includes(path)) return path;
  return isInside(fixture, exampleFolder) && !mentions.includes(name) ? path : name;
}
