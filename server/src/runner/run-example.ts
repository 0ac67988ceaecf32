import { t } from '@vscode/l10n';
import type { Library } from '../library/library';
import { basename } from '../protocol/paths';
import type { TestId, TestResult } from '../protocol/results';
import { entryOf } from '../skill/entry';
import { exampleProblems } from '../skill/example-problems';
import type { Example } from '../skill/examples';
import { blockingProblem } from '../skill/manifest-problems';
import type { Skill } from '../skill/skill';
import type { Field } from '../yaml/field';
import { exampleRequest } from './example-request';
import type { RunOptions } from './request';
import type { Runner } from './runner';
import { hasExpectation, verdictOf, type Verdict } from './verdict';

export function runIdOf(skill: Skill, example: Example): TestId {
  return { skill: skill.name, folder: skill.folder, example: example.name, exampleId: example.id, kind: 'run' };
}

export async function runExample(
  runner: Runner,
  skill: Skill,
  library: Library,
  example: Example,
  { signal, allowSideEffects, python, debug }: RunOptions = {},
): Promise<TestResult> {
  const id = runIdOf(skill, example);
  const obstacle = obstacleTo(skill, example);
  if (obstacle) return { ...id, ...obstacle, durationMs: 0 };
  const field = example.field as Field;
  if (!hasExpectation(field)) {
    const message = t('There is nothing to compare. Add a value to result, or outputs, exit or stderr.');
    return { ...id, status: 'skipped', message, durationMs: 0 };
  }
  const called = await runner.call({
    ...exampleRequest(skill, library, example),
    signal,
    allowSideEffects,
    python,
    debug,
  });
  return { ...id, ...verdictOf(skill, field, called), durationMs: called.report.durationMs, call: called.report };
}

/** Why an example cannot be run at all. */
export function obstacleTo(skill: Skill, example: Example): Verdict | undefined {
  const problems = exampleProblems(skill, example).map(({ message, location }) => {
    const line = skill.files.read(location.path)?.text.slice(0, location.start).split('\n').length ?? 1;
    return `${message} (${basename(location.path)}:${line})`;
  });
  if (problems.length > 0) return { status: 'errored', message: problems.join('\n') };
  if (entryOf(skill, example.field) || blockingProblem(skill)) return undefined;
  return { status: 'skipped', message: t('This skill has no code to run. To test a script, name it in entry.') };
}
