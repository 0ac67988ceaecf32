import { t } from '@vscode/l10n';
import { comparesSomething } from '../../matching/match';
import type { TestResult } from '../../protocol/results';
import type { StageName, StageResult } from '../../protocol/routing';
import type { Example } from '../../skill/examples';
import { parametersOf } from '../../skill/parameters';
import type { Skill } from '../../skill/skill';
import { toJson } from '../../text/values';
import { answerFromResult, followInstructions } from './answer';
import { fillParameters } from './parameters';
import type { ModelSession } from './session';
import { runStage, type StageOutcome } from './stage';

/** The runner's own run of an example, which holds the gate for side effects. */
export type RunExample = (skill: Skill, example: Example) => Promise<TestResult>;

/**
 * The stages after the choice, as far as the example has something to say of them. Each starts from a right input,
 * whatever the one before it gave, so that one fault fails one stage.
 */
export async function* laterStages(
  session: ModelSession,
  skill: Skill,
  example: Example,
  runExample: RunExample,
): AsyncGenerator<StageResult> {
  if (!example.expectsRun) return;
  let toRun = example;
  const schema = parametersOf(skill)?.schema;
  if (example.parameters && example.usesSkillSchema) {
    yield await runStage('parameters', async () => {
      const { verdict, parameters } = await fillParameters(session, skill, schema ?? { type: 'object' }, example);
      if (parameters && Object.keys(parameters).length > Object.keys(example.parameters ?? {}).length)
        toRun = { ...example, parameters };
      return verdict;
    });
  }

  if (!example.entry) {
    const expected = example.expected.result;
    if (expected === undefined) return;
    yield comparesSomething(expected)
      ? await runStage('answer', () => followInstructions(session, skill, example, expected))
      : skipped('answer', t('The result holds no value to compare.'));
    return;
  }

  const run = await runStage('run', async () => asVerdict(await runExample(skill, toRun)));
  yield run;
  const result = run.output ?? (run.status === 'passed' ? toJson(run.call?.log ?? '') : undefined);
  yield result === undefined || run.status === 'errored'
    ? skipped('answer', t('There is no result to answer from.'))
    : await runStage('answer', () => answerFromResult(session, skill, example, result));
}

function asVerdict({ status, message, differences, call }: TestResult): StageOutcome {
  return {
    status: status as StageOutcome['status'],
    message: message || t("The skill's result matches the example's."),
    output: call?.result,
    differences,
    call,
  };
}

function skipped(stage: StageName, message: string): StageResult {
  return { stage, status: 'skipped', message, durationMs: 0 };
}
