import { t } from '@vscode/l10n';
import type { LanguageModel } from '../../agents/model-endpoint';
import { validate, withDefaults, type JsonSchema } from '../../base/schema/validate';
import { isValues, toJson, type Values } from '../../base/values';
import { AGENT_KEYS, type Example } from '../../library/examples';
import type { Library } from '../../library/library';
import { candidatesWith } from '../../library/overview';
import { parametersOf } from '../../library/parameters';
import { withScratch } from '../../library/scratch';
import type { Skill } from '../../library/skill';
import type { TestResult } from '../../protocol/results';
import type { ModelResult, ModelRunOptions, StageName, StageResult } from '../../protocol/routing';
import { branchesOf, comparesSomething, differences } from '../match';
import { resultFor, type TriggerCase } from '../triggers';
import { hasExpectation } from '../verdict';
import { askForChoices, judgeChoices, rateOf, type Choice } from './choose';
import { answerPrompt, CANNOT_ANSWER, followPrompt, parametersPrompt } from './prompts';
import { jsonIn, malformed, ModelSession, runStage, stageLabel, type StageOutcome } from './stage';

export interface ModelRun extends ModelRunOptions {
  model: LanguageModel;
  /** The suite's own run of an example, which holds the gate for side effects. */
  runExample(skill: Skill, example: Example): Promise<TestResult>;
  signal?: AbortSignal;
}

/** A real verdict for a question, in place of the offline estimate. */
export async function modelResult(
  skill: Skill,
  library: Library,
  test: TriggerCase,
  run: ModelRun,
): Promise<TestResult> {
  const result = run.signal?.aborted ? undefined : await runChain(skill, library, test, run);
  if (result && !run.signal?.aborted) return result;
  return resultFor(skill, test, { status: 'skipped', message: t('The run was cancelled.') });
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
    ...resultFor(skill, test, { ...summarize(stages, test.example), durationMs }),
    differences: stages.find(({ status }) => status === 'failed')?.differences,
    chain: { model: run.model.name, stages, rate, tokens: session.tokens },
  };
}

function summarize(stages: StageResult[], example: Example | undefined): Pick<TestResult, 'status' | 'message'> {
  const first = (wanted: StageResult['status']): StageResult | undefined =>
    stages.find(({ status }) => status === wanted);
  const broken = first('failed') ?? first('errored');
  if (broken) return { status: broken.status, message: `${stageLabel(broken.stage)}: ${broken.message}` };
  const unjudged = first('skipped');
  const note = unjudged ? ` ${t('The stage {0} was skipped: {1}', stageLabel(unjudged.stage), unjudged.message)}` : '';
  const message = `${stages[0]?.message}${note}`;
  const unchecked = example ? uncheckedKeys(example, stages) : [];
  if (unchecked.length === 0) return { status: 'passed', message };
  return {
    status: 'skipped',
    message: `${message} ${t('It cannot pass, since these were not checked: {0}.', unchecked.join(', '))}`,
  };
}

/** A model here has no tools, one turn and no judge. */
function uncheckedKeys(example: Example, stages: StageResult[]): string[] {
  const hasPassed = (name: StageName): boolean =>
    stages.some(({ stage, status }) => stage === name && status === 'passed');
  const ofCall = hasExpectation(example) && !hasPassed('run') ? ['result', 'outputs', 'exit', 'stderr'] : [];
  const answered = !example.entry && hasPassed('answer') ? ['result', 'answer'] : [];
  return [...ofCall, ...AGENT_KEYS].filter((key) => example.field?.get(key) && !answered.includes(key));
}

/**
 * The stages after the choice, as far as the example has something to say of them. Each starts from a right input,
 * whatever the one before it gave, so that one fault fails one stage.
 */
async function* laterStages(
  session: ModelSession,
  skill: Skill,
  example: Example,
  runExample: ModelRun['runExample'],
): AsyncGenerator<StageResult> {
  if (example.entry && !example.expectsRun) return;
  let toRun = example;
  const schema = parametersOf(skill)?.schema;
  if (example.expectsRun && example.parameters && example.usesSkillSchema) {
    yield await runStage('parameters', async () => {
      const { verdict, parameters } = await fillParameters(session, skill, schema ?? { type: 'object' }, example);
      if (parameters && Object.keys(parameters).length > Object.keys(example.parameters ?? {}).length)
        toRun = { ...example, parameters };
      return verdict;
    });
  }

  if (!example.entry) {
    const expected = example.expected.answer;
    // After a follow-up, the answer is to the last message.
    if (expected === undefined || example.followUps.length > 0) return;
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

/** Has the model fill in the parameters. They are returned only if they agree with the example's and the schema. */
async function fillParameters(
  session: ModelSession,
  skill: Skill,
  schema: JsonSchema,
  example: Example,
): Promise<{ verdict: StageOutcome; parameters?: Values }> {
  const output = await session.ask(parametersPrompt(skill, schema, example));
  const filled = jsonIn(output);
  if (!isValues(filled)) throw malformed(output);

  const complete = withDefaults(schema, filled);
  const found = differences(asRelativePaths(withScratch(example.parameters, '.')), asRelativePaths(complete));
  const fault = found[0]
    ? `${found[0].path}: ${found[0].message}`
    : validate(schema, complete, 'parameters')[0]?.message;
  if (fault) return { verdict: { status: 'failed', message: fault, output, differences: found } };
  return {
    verdict: { status: 'passed', message: t("The model's parameters match the example's."), output },
    parameters: { ...filled, ...example.parameters },
  };
}

/** A model cannot know the scratch folder, so `${scratch}/a.csv`, `./a.csv` and `a.csv` are one path. */
function asRelativePaths(value: unknown): unknown {
  if (typeof value === 'string') return value.replace(/^\.\/(?=.)/, '');
  if (Array.isArray(value)) return value.map(asRelativePaths);
  if (!isValues(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, asRelativePaths(each)]));
}

/** An example says nothing of the final answer, so what is judged is whether the result lets the model give one. */
async function answerFromResult(
  session: ModelSession,
  skill: Skill,
  example: Example,
  result: string,
): Promise<StageOutcome> {
  const output = await session.ask(answerPrompt(skill, example, result));
  return output.includes(CANNOT_ANSWER)
    ? { status: 'failed', message: t('The model says that the result does not answer the question.'), output }
    : { status: 'passed', message: t('The model answered from the result. Its wording is not judged.'), output };
}

/** For a skill with no code, the model's answer is the result. */
async function followInstructions(
  session: ModelSession,
  skill: Skill,
  example: Example,
  expected: unknown,
): Promise<StageOutcome> {
  const form = branchesOf(expected).some(describesText) ? 'text' : 'json';
  const output = await session.ask(followPrompt(skill, example, form));
  const found = differences(expected, form === 'text' ? output : jsonIn(output));
  return found[0]
    ? { status: 'failed', message: found[0].message, output, differences: found }
    : { status: 'passed', message: t("The model's answer matches the example's result."), output };
}

function describesText(expected: unknown): boolean {
  if (!isValues(expected)) return typeof expected === 'string';
  return (
    [expected.$regex, expected.$contains, expected.$exact].some((each) => typeof each === 'string') ||
    expected.$type === 'string'
  );
}
