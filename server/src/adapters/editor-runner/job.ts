import { rmSync } from 'node:fs';
import { t } from '@vscode/l10n';
import type { LanguageModel } from '../../agents/model-endpoint';
import type { AskModel, CallRequest, CallResult, RunOptions } from '../../execution/call';
import { environmentToBuild } from '../../execution/environments/needs';
import { writersOf } from '../../execution/gate';
import type { Runner } from '../../execution/runner';
import { keysOf } from '../../library/cases/keys';
import { entryOf } from '../../library/entry';
import { examplesOf, type Example } from '../../library/examples';
import { describeSideEffects } from '../../library/side-effects';
import type { Skill } from '../../library/skill';
import { isPartOf, suiteFilesOf } from '../../library/suites';
import { testsOnlyTheTemplate } from '../../library/templates/leftovers';
import type { Comparison, TestId, TestResult } from '../../protocol/results';
import type { EditorApi, Job, ModelChoice, Target, WritingCalls } from '../../protocol/runner';
import { compareWith } from '../../testing/compare';
import { obstacleTo, runSuite, type SuiteOptions } from '../../testing/suite';
import { exampleRequest, hasExpectation } from '../../testing/verdict';
import type { WarmWorkspace } from './server';

type Selection = (test: Pick<TestId, 'folder' | 'exampleId'>) => boolean;

/** One request from the editor. */
export class EditorJob {
  private readonly abort = new AbortController();
  /** The keys of the environments that the author was asked about. */
  private readonly offered = new Set<string>();
  private readonly installedFor = new Set<string>();
  readonly id: number;
  readonly options: RunOptions;

  constructor(
    { id, pythons }: Job,
    readonly runner: Runner,
    readonly workspace: WarmWorkspace,
    readonly editor: EditorApi,
    /** Gives a folder that outlasts the job, for the files that Accept Result may need. */
    private readonly keepIn: () => string,
  ) {
    const python = ({ folder, workspaceRoot }: Skill): string | undefined => pythons[folder] ?? pythons[workspaceRoot];
    this.id = id;
    this.options = { signal: this.abort.signal, python };
  }

  cancel(): void {
    this.abort.abort();
  }

  async test(targets: Target[], options: SuiteOptions = { kinds: ['run', 'trigger', 'suite'] }): Promise<void> {
    const skills = this.workspace.read(targets.map(({ folder }) => folder));
    const results = await this.testOnce(skills, selectionOf(targets), options);
    const lacking = results.filter(({ status, call }) => status !== 'passed' && call?.needsInstall);
    const mended: TestResult[] = [];
    for (const skill of skills) {
      const own = lacking.filter(({ folder }) => folder === skill.folder);
      const scriptOf = ({ exampleId, place }: TestResult): string | undefined =>
        place?.path ?? (examplesOf(skill).find(({ id }) => id === exampleId)?.entry ?? entryOf(skill))?.path;
      for (const script of new Set(own.map(scriptOf))) {
        const tests = own.filter((result) => scriptOf(result) === script);
        // It may have been built just now, for another script.
        await this.offerInstall(skill, script, tests[0]?.kind === 'suite');
        if (this.installedFor.has(skill.folder)) mended.push(...tests);
      }
    }
    if (mended.length > 0) await this.testOnce(skills, selectionAmong(mended), options);
  }

  /** The gate is the last check, so the author is not asked about a call that has a bad parameter. */
  async call(request: CallRequest): Promise<{ called: CallResult; wasGated: boolean }> {
    const first = await this.runner.call(request);
    const wasGated = Boolean(first.report.needsConfirmation) && (await this.confirm([request]));
    const called = wasGated ? await this.runner.call({ ...request, allowSideEffects: true }) : first;
    const isMended = called.report.needsInstall && (await this.offerInstall(request.skill, request.entry?.path));
    return isMended ? this.call(request) : { called, wasGated };
  }

  /** Whether anything was installed. A skill can need two environments, and a job asks about each only once. */
  async offerInstall(skill: Skill, script: string | undefined, isSuite = false): Promise<boolean> {
    const environment = await environmentToBuild(skill, { script, isSuite, python: this.options.python?.(skill) });
    if (!environment || this.offered.has(environment.key) || this.abort.signal.aborted) return false;
    const { key, tool, files, packages } = environment;
    this.offered.add(key);
    const names = packages.map(({ name, requirement }) => name || requirement);
    if (!(await this.editor.confirmInstall(this.id, { skill: skill.name, tool, files, packages: names }))) return false;
    const { buildEnvironment } = await import('../../execution/environments/build');
    try {
      const onOutput = (line: string): void => this.editor.reportInstall(this.id, line);
      await buildEnvironment(environment, { signal: this.abort.signal, onOutput });
    } catch (error) {
      if (this.abort.signal.aborted) return false;
      throw error;
    } finally {
      this.editor.reportInstall(this.id);
    }
    this.installedFor.add(skill.folder);
    await this.offerInstall(skill, script, isSuite);
    return true;
  }

  async compare(folder: string, ref: string): Promise<Comparison | undefined> {
    const skills = this.workspace.read([folder]);
    const calls = this.callsOf(skills, () => true);
    for (const { skill, entry } of new Map(calls.map((call) => [call.entry?.path, call])).values())
      await this.offerInstall(skill, entry?.path);
    // Once on each version.
    const allowSideEffects = calls.some(isGatedAtOnce) && (await this.confirm([...calls, ...calls]));
    const options = { ...this.options, skills, allowSideEffects };
    return (await compareWith(this.runner, this.workspace.current, ref, options))[0];
  }

  private async testOnce(skills: Skill[], select: Selection, options: SuiteOptions): Promise<TestResult[]> {
    const comparesFiles = skills.flatMap(examplesOf).some(({ expectedFiles }) => expectedFiles.length > 0);
    const run = (more: SuiteOptions): Promise<TestResult[]> =>
      runSuite(this.runner, this.workspace.current, {
        ...this.options,
        ...options,
        ...more,
        skills,
        keepIn: comparesFiles ? this.keepIn() : undefined,
        onResult: (result) => this.report(skills, options.debug ? explainMissingDebugger(result) : result),
      });

    // Each example is called once, with a model too: the suite never repeats a call that may write.
    const callsFor = (selection: Selection): CallRequest[] => [
      ...this.callsOf(
        skills,
        ({ folder }, example) => selection({ folder, exampleId: example.id }) && hasExpectation(example),
      ),
      ...(options.kinds?.includes('suite') ? skills.flatMap((skill) => this.suiteCallsOf(skill, selection)) : []),
    ];
    const calls = options.kinds?.includes('probe') ? [] : callsFor(select);
    const mustAsk = calls.some(isGatedAtOnce);
    const results = await run({ select, allowSideEffects: mustAsk && (await this.confirm(calls)) });

    // That a skill uses a callback with side effects shows only when it reaches for it.
    const gated = results.filter(({ call }) => call?.needsConfirmation);
    if (mustAsk || gated.length === 0 || !(await this.confirm(callsFor(selectionAmong(gated))))) return results;
    return [...results, ...(await run({ select: selectionAmong(gated), allowSideEffects: true }))];
  }

  private report(skills: Skill[], result: TestResult): void {
    const skill = skills.find(({ folder }) => folder === result.folder) as Skill;
    const { kind, exampleId, status, call } = result;
    // Only a failure can be accepted.
    if (status !== 'failed') for (const { path } of call?.files ?? []) rmSync(path, { force: true });
    const listed = kind === 'suite' ? suiteFilesOf(skill).flatMap((file) => [...file.tests, file]) : [];
    this.editor.report(this.id, {
      ...skippedIfOnlyTemplate(skill, result),
      key: kind === 'run' || kind === 'trigger' ? keysOf(skill).get(exampleId) : undefined,
      partOf: listed.find(({ id }) => isPartOf(exampleId, id))?.id,
    });
  }

  /** Each of a skill's own tests counts as one call of it. */
  private suiteCallsOf(skill: Skill, isSelected: Selection): CallRequest[] {
    const isWanted = ({ id }: { id: string }): boolean => isSelected({ folder: skill.folder, exampleId: id });
    return suiteFilesOf(skill)
      .flatMap((file): unknown[] =>
        isWanted(file) && file.tests.length === 0
          ? [file]
          : file.tests.filter((test) => isWanted(file) || isWanted(test)),
      )
      .map(() => ({ skill, library: this.workspace.current.libraryOf(skill) }));
  }

  private callsOf(skills: Skill[], isCalled: (skill: Skill, example: Example) => boolean): CallRequest[] {
    return skills.flatMap((skill) =>
      examplesOf(skill)
        .filter((example) => example.expectsRun && !obstacleTo(skill, example) && isCalled(skill, example))
        .map((example) => exampleRequest(skill, this.workspace.current.libraryOf(skill), example)),
    );
  }

  async confirm(calls: CallRequest[]): Promise<boolean> {
    const writing = writingCallsAmong(calls);
    return writing.length > 0 && this.editor.confirm(this.id, writing);
  }

  readonly askModel: AskModel = async (messages, signal) => {
    const choice = await this.editor.configuredModel(this.id);
    if (!choice) throw new Error(t('This skill calls a model, and none is chosen. Run Skillwright: Choose Model.'));
    return (await (await this.modelFor(choice)).chat({ messages }, signal)).text;
  };

  async modelFor(choice: ModelChoice): Promise<LanguageModel> {
    const { name, maxInputTokens } = choice;
    if (choice.provider === 'editor')
      return { name, maxInputTokens, chat: (request) => this.editor.chat(this.id, request) };
    const { openAiCompatibleModel } = await import('../../agents/model-endpoint');
    return openAiCompatibleModel({
      model: name,
      baseUrl: choice.baseUrl,
      apiKey: choice.apiKey,
      maxInputTokens,
      throughEditor: (request) => this.editor.post(this.id, request),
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

/** A pass of the template's own example would make a new skill look finished. */
function skippedIfOnlyTemplate(skill: Skill, result: TestResult): TestResult {
  const { kind, status, exampleId } = result;
  if (kind !== 'run' || status !== 'passed' || !testsOnlyTheTemplate(skill, exampleId)) return result;
  const message = t("The template's code runs, but nothing of your own is tested yet.");
  return { ...result, status: 'skipped', message };
}

function explainMissingDebugger(result: TestResult): TestResult {
  if (!result.call?.log.includes('No module named debugpy')) return result;
  const message = t(
    "Debugging Python needs debugpy. Install the Python Debugger extension, or pip install debugpy in the skill's environment.",
  );
  return { ...result, message };
}

function selectionAmong(results: TestResult[]): Selection {
  return (test) => results.some(({ folder, exampleId }) => folder === test.folder && exampleId === test.exampleId);
}

export function selectionOf(targets: Target[]): Selection {
  const ids = new Map(targets.map(({ folder, exampleIds }) => [folder, exampleIds]));
  return ({ folder, exampleId }) => ids.get(folder)?.includes(exampleId) ?? true;
}
