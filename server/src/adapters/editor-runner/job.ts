import { t } from '@vscode/l10n';
import type { LanguageModel } from '../../agents/model-endpoint';
import { fromExactJson, isValues } from '../../base/values';
import type { CallRequest, RunOptions } from '../../execution/call';
import { writersOf } from '../../execution/gate';
import type { Runner } from '../../execution/runner';
import { entryOf } from '../../library/entry';
import { examplesOf, type Example } from '../../library/examples';
import { describeSideEffects } from '../../library/side-effects';
import type { Skill } from '../../library/skill';
import { basename } from '../../protocol/paths';
import type { CallReport, Comparison, TestId, TestResult } from '../../protocol/results';
import type { EditorApi, Job, ModelChoice, Target, TriedCall, WritingCalls } from '../../protocol/runner';
import { compareWith } from '../../testing/compare';
import { obstacleTo, runSuite, type SuiteOptions } from '../../testing/suite';
import { exampleRequest, hasExpectation } from '../../testing/verdict';
import type { WarmWorkspace } from './server';

type Selection = (test: Pick<TestId, 'folder' | 'exampleId'>) => boolean;

/** One request from the editor. */
export class EditorJob {
  private readonly abort = new AbortController();
  private readonly options: RunOptions;

  constructor(
    private readonly job: Job,
    private readonly runner: Runner,
    private readonly workspace: WarmWorkspace,
    private readonly editor: EditorApi,
  ) {
    const python = ({ folder, workspaceRoot }: Skill): string | undefined =>
      job.pythons[folder] ?? job.pythons[workspaceRoot];
    this.options = { signal: this.abort.signal, python };
  }

  cancel(): void {
    this.abort.abort();
  }

  async test(targets: Target[], options: SuiteOptions = {}): Promise<void> {
    const skills = this.workspace.read(targets.map(({ folder }) => folder));
    const select = selectionOf(targets);
    const run = (more: SuiteOptions): Promise<TestResult[]> =>
      runSuite(this.runner, this.workspace.current, {
        ...this.options,
        ...options,
        ...more,
        skills,
        onResult: (result) => this.editor.report(this.job.id, options.debug ? explainMissingDebugger(result) : result),
      });

    // Each example is called once, with a model too: the suite never repeats a call that may write.
    const callsFor = (selection: Selection): CallRequest[] =>
      this.callsOf(
        skills,
        ({ folder }, example) => selection({ folder, exampleId: example.id }) && hasExpectation(example),
      );
    const calls = options.kinds?.includes('probe') ? [] : callsFor(select);
    const mustAsk = calls.some(isGatedAtOnce);
    const results = await run({ select, allowSideEffects: mustAsk && (await this.confirm(calls)) });

    // That a skill uses a callback with side effects shows only when it reaches for it.
    const gated = results.filter(({ call }) => call?.needsConfirmation);
    const isGated: Selection = (test) =>
      gated.some(({ folder, exampleId }) => folder === test.folder && exampleId === test.exampleId);
    if (!mustAsk && gated.length > 0 && (await this.confirm(callsFor(isGated))))
      await run({ select: isGated, allowSideEffects: true });
  }

  debug(targets: Target[]): Promise<void> {
    return this.test(targets, { debug: (language) => this.editor.prepareDebugger(this.job.id, language) });
  }

  async testWithModel(targets: Target[], choice: ModelChoice): Promise<void> {
    const { repeats, historyTokens } = choice;
    return this.test(targets, { model: { model: await this.modelFor(choice), repeats, historyTokens } });
  }

  async call({ folder, parameters: json, entry, args, files = [] }: TriedCall): Promise<CallReport> {
    const [skill] = this.workspace.read([folder]) as [Skill];
    const parameters = json === undefined ? undefined : fromExactJson(json);
    if (parameters !== undefined && !isValues(parameters)) throw new Error(t('The parameters must be a JSON object.'));
    const request = {
      ...this.options,
      skill,
      library: this.workspace.current.libraryOf(skill),
      parameters,
      entry: entryOf(skill, { entry }),
      args,
      fixtures: files.map((from) => ({ from, to: basename(from) })),
    };
    // The gate is the last check, so the author is not asked about a call that has a bad parameter.
    const { report } = await this.runner.call(request);
    if (!report.needsConfirmation || !(await this.confirm([request]))) return report;
    return (await this.runner.call({ ...request, allowSideEffects: true })).report;
  }

  async compare(folder: string, ref: string): Promise<Comparison | undefined> {
    const skills = this.workspace.read([folder]);
    const calls = this.callsOf(skills, () => true);
    // Once on each version.
    const allowSideEffects = calls.some(isGatedAtOnce) && (await this.confirm([...calls, ...calls]));
    const options = { ...this.options, skills, allowSideEffects };
    return (await compareWith(this.runner, this.workspace.current, ref, options))[0];
  }

  private callsOf(skills: Skill[], isCalled: (skill: Skill, example: Example) => boolean): CallRequest[] {
    return skills.flatMap((skill) =>
      examplesOf(skill)
        .filter((example) => example.expectsRun && !obstacleTo(skill, example) && isCalled(skill, example))
        .map((example) => exampleRequest(skill, this.workspace.current.libraryOf(skill), example)),
    );
  }

  private async confirm(calls: CallRequest[]): Promise<boolean> {
    const writing = writingCallsAmong(calls);
    return writing.length > 0 && this.editor.confirm(this.job.id, writing);
  }

  private async modelFor(choice: ModelChoice): Promise<LanguageModel> {
    const { name, maxInputTokens } = choice;
    if (choice.provider === 'editor')
      return { name, maxInputTokens, chat: (request) => this.editor.chat(this.job.id, request) };
    const { openAiCompatibleModel } = await import('../../agents/model-endpoint');
    return openAiCompatibleModel({
      model: name,
      baseUrl: choice.baseUrl,
      apiKey: choice.apiKey,
      maxInputTokens,
      throughEditor: (request) => this.editor.post(this.job.id, request),
    });
  }
}

function isGatedAtOnce(call: CallRequest): boolean {
  return writersOf(call.skill, call.library, call).length > 0;
}

/** A yes opens the gate for callbacks too, so they count. */
function writingCallsAmong(calls: CallRequest[]): WritingCalls[] {
  return [...new Set(calls.map(({ skill }) => skill))].flatMap((skill) => {
    const reached = calls
      .filter((call) => call.skill === skill)
      .map(({ library, stubs }) => writersOf(skill, library, { stubs, callbacks: skill.config.callbacks }))
      .filter((writers) => writers.length > 0);
    const writers = [...new Set(reached.flat())].map((each) => ({
      skill: each.name,
      effects: describeSideEffects(each),
    }));
    return writers.length > 0 ? { skill: skill.name, count: reached.length, writers } : [];
  });
}

function explainMissingDebugger(result: TestResult): TestResult {
  if (!result.call?.log.includes('No module named debugpy')) return result;
  const message = t(
    "Debugging Python needs debugpy. Install the Python Debugger extension, or pip install debugpy in the skill's environment.",
  );
  return { ...result, message };
}

function selectionOf(targets: Target[]): Selection {
  const ids = new Map(targets.map(({ folder, exampleIds }) => [folder, exampleIds]));
  return ({ folder, exampleId }) => ids.get(folder)?.includes(exampleId) ?? true;
}
