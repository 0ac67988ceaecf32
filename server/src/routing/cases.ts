import { t } from '@vscode/l10n';
import type { Status, TestKind, TestResult } from '../protocol/results';
import { exampleProblems } from '../skill/example-problems';
import { examplesOf, type Example } from '../skill/examples';
import type { Skill } from '../skill/skill';
import { memoize } from '../text/memoize';
import { isCandidate } from './candidates';
import { evalCasesOf } from './evals';

/** A question that must, or must not, pick the skill. */
export interface TriggerCase {
  id: string;
  name: string;
  question: string;
  shouldTrigger: boolean;
  instead?: string;
  /** Absent for a case from `evals/`. */
  example?: Example;
}

/** A broken example is left out: the runner reports it. */
export const triggerCasesOf = memoize((skill: Skill): TriggerCase[] => {
  const examples = examplesOf(skill)
    .filter((example) => example.question && exampleProblems(skill, example).length === 0)
    .map((example) => ({ ...example, example }));
  const evals = evalCasesOf(skill).map((each) => ({ ...each, example: undefined }));
  return [...examples, ...evals].flatMap(({ id, name, question, shouldTrigger, instead, example }) =>
    question?.trim() ? { id, name, question, shouldTrigger, instead, example } : [],
  );
});

export function resultFor(
  skill: Skill,
  test: { id: string; name: string },
  outcome: { status: Status; message: string; kind?: TestKind; durationMs?: number },
): TestResult {
  const identity = { skill: skill.name, folder: skill.folder, example: test.name, exampleId: test.id };
  return { ...identity, kind: 'trigger', durationMs: 0, ...outcome };
}

/** The cases that can be put to the ranker or to a model, and the results of all that cannot. */
export function planTriggerTests(skill: Skill): { cases: TriggerCase[]; settled: TestResult[] } {
  const unjudged = evalCasesOf(skill).flatMap((test) => {
    if (test.fault) return resultFor(skill, test, { status: 'errored', message: test.fault });
    if (test.assertions.length === 0) return [];
    const message = t('Assertions in prose are not judged: {0}.', test.assertions.length);
    return resultFor(skill, test, { kind: 'run', status: 'skipped', message });
  });
  const cases = triggerCasesOf(skill);
  if (isCandidate(skill)) return { cases, settled: unjudged };
  const message = skill.enabled
    ? t('Only a person can invoke this skill, so no model chooses it.')
    : t('This skill is disabled, so no model chooses it.');
  return {
    cases: [],
    settled: [...cases.map((test) => resultFor(skill, test, { status: 'skipped', message })), ...unjudged],
  };
}
