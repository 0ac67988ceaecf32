import { t } from '@vscode/l10n';
import type { Library } from '../../library/library';
import type { TestResult } from '../../protocol/results';
import type { ModelResult, ModelRunOptions, StageResult } from '../../protocol/routing';
import type { Skill } from '../../skill/skill';
import { candidatesWith } from '../candidates';
import { planTriggerTests, resultFor, type TriggerCase } from '../cases';
import { askForChoices, judgeChoices, rateOf, type Choice } from './choose';
import type { LanguageModel } from './language-model';
import { laterStages, type RunExample } from './later-stages';
import { ModelSession } from './session';
import { runStage, stageLabel } from './stage';

export interface ModelRun extends ModelRunOptions {
  model: LanguageModel;
  runExample: RunExample;
  signal?: AbortSignal;
  /** A test that is left out is never sent. */
  includes?: (test: { id: string; name: string }) => boolean;
  onResult?: (result: TestResult) => void;
}

/** Real verdicts for a skill's questions, in place of the offline estimates. */
export async function modelResults(skill: Skill, library: Library, run: ModelRun): Promise<TestResult[]> {
  const { includes = () => true, onResult } = run;
  const { cases, settled } = planTriggerTests(skill);
  const results: TestResult[] = [];
  const report = (result: TestResult): void => {
    results.push(result);
    onResult?.(result);
  };
  for (const test of cases.filter(includes)) {
    const result = run.signal?.aborted ? undefined : await runChain(skill, library, test, run);
    const isCancelled = !result || run.signal?.aborted;
    report(isCancelled ? resultFor(skill, test, { status: 'skipped', message: t('The run was cancelled.') }) : result);
  }
  settled.filter(({ exampleId, example }) => includes({ id: exampleId, name: example })).forEach(report);
  return results;
}

async function runChain(skill: Skill, library: Library, test: TriggerCase, run: ModelRun): Promise<ModelResult> {
  const session = new ModelSession(run.model, run.signal);
  let choices: Choice[] = [];
  const stages = [
    await runStage('choose', async () => {
      choices = await askForChoices(session, skill, candidatesWith(skill, library), test, run);
      return judgeChoices(skill, test, choices);
    }),
  ];
  const rate = rateOf(skill, choices);
  // A model that never answered would only fail again.
  if (test.example && rate.answered > 0)
    for await (const stage of laterStages(session, skill, test.example, run.runExample)) stages.push(stage);

  const durationMs = stages.reduce((sum, stage) => sum + stage.durationMs, 0);
  return {
    ...resultFor(skill, test, { ...summarize(stages), durationMs }),
    differences: stages.find(({ status }) => status === 'failed')?.differences,
    chain: { model: run.model.name, stages, rate, tokens: session.tokens },
  };
}

function summarize(stages: StageResult[]): Pick<TestResult, 'status' | 'message'> {
  const first = (wanted: StageResult['status']): StageResult | undefined =>
    stages.find(({ status }) => status === wanted);
  const broken = first('failed') ?? first('errored');
  if (broken) return { status: broken.status, message: `${stageLabel(broken.stage)}: ${broken.message}` };
  const unjudged = first('skipped');
  const note = unjudged ? ` ${t('The stage {0} was skipped: {1}', stageLabel(unjudged.stage), unjudged.message)}` : '';
  return { status: 'passed', message: `${stages[0]?.message}${note}` };
}
