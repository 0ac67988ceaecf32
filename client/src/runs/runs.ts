import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import type { EvalRun } from '../../../server/src/protocol/evals';
import { post } from '../../../server/src/protocol/http';
import type { DraftedExamples, TriedQuestion } from '../../../server/src/protocol/panel';
import type { Comparison, TestResult } from '../../../server/src/protocol/results';
import type { EmbeddingsModel } from '../../../server/src/protocol/routing';
import type { EditorApi, Job, KnownAgent, RunChoice, SkillResults, Target } from '../../../server/src/protocol/runner';
import type { ShownSuggestion } from '../../../server/src/protocol/suggestions';
import type { RecordedExample, TrialReport, TriedCall } from '../../../server/src/protocol/trials';
import { AgentRun } from '../agents/agent-run';
import { agentsForRun, readAgentSettings } from '../agents/settings';
import type { Disk } from '../disk/disk';
import { adviserForRun, configuredModel, modelForRun } from '../models/choose';
import type { EditorModel } from '../models/editor-model';
import { showError } from '../notify';
import { pathOf } from '../paths';
import type { Skills } from '../skills';
import { prepareDebugger } from './debugger';
import {
  confirmEval,
  confirmInstall,
  confirmSideEffects,
  confirmSuggestion,
  requireTrust,
  saveFilesIn,
} from './preconditions';
import { pythonFor } from './python';
import { RunnerProcess } from './runner-process';
import { Run, type RunMode, type RunStore } from './store';

interface OpenJob {
  job: Job;
  folders: string[];
  cancellation: vscode.CancellationTokenSource;
  run?: Run;
  agentRun?: AgentRun;
  comparedRef?: string;
  /** In words, for work that shows in no row of the panel. */
  activity?: string;
  editorModel?: EditorModel;
  onStage?(stage: string): void;
}

type Token = vscode.CancellationToken;

/** The one way from the editor to a skill's code. A job never throws: a failure is shown, and gives no result. */
export class Runs {
  private readonly runner: RunnerProcess;
  private readonly jobs = new Map<number, OpenJob>();
  private readonly changedPaths = new Set<string>();
  private readonly agentRunStarted = new vscode.EventEmitter<AgentRun>();
  private readonly activityChanged = new vscode.EventEmitter<void>();
  private lastJobId = 0;

  readonly onDidStartAgentRun = this.agentRunStarted.event;
  readonly onDidChangeActivity = this.activityChanged.event;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
    private readonly skills: Skills,
    private readonly store: RunStore,
    disk: Disk,
  ) {
    this.runner = new RunnerProcess(context, log, this.editorApi());
    context.subscriptions.push(
      disk.onDidChange((path) => this.runner.isRunning && this.changedPaths.add(path)),
      skills.onDidChangeActive(() => this.warmUp()),
    );
  }

  async start(mode: RunMode, targets: Target[], token?: Token, request?: vscode.TestRunRequest): Promise<TestResult[]> {
    const folders = targets.map(({ folder }) => folder);
    const results = await this.perform(folders, token, async (open) => {
      const model = mode === 'model' ? await modelForRun(this.context.secrets) : undefined;
      if (mode === 'model' && !model) return [];
      const run = new Run(mode, targets, open.cancellation, request);
      Object.assign(open, { run, editorModel: model?.editorModel });
      this.store.track(run);
      if (mode !== 'model') await this.runner.api[mode](open.job, targets);
      else if (model) await this.runner.api.testWithModel(open.job, targets, model.choice);
      return run.results;
    });
    return results ?? [];
  }

  /** `onStart` comes once the open files are saved. */
  tryCall(call: TriedCall, onStart?: () => void): Promise<TrialReport | undefined> {
    return this.perform([call.folder], undefined, ({ job }) => {
      onStart?.();
      return this.runner.api.call(job, call);
    });
  }

  record(
    folder: string,
    trialId: number,
    options: { question?: string; isAsLogged?: boolean },
  ): Promise<RecordedExample | undefined> {
    return this.perform([folder], undefined, ({ job }) => this.runner.api.record(job, trialId, options));
  }

  compare(folder: string, ref: string): Promise<Comparison | undefined> {
    return this.perform([folder], undefined, async (open) => {
      open.comparedRef = ref;
      this.showActivity(open, vscode.l10n.t('Comparing with {0}', ref));
      const comparison = await this.runner.api.compare(open.job, folder, ref);
      // Half of a comparison could read as "same".
      return open.cancellation.token.isCancellationRequested ? undefined : comparison;
    });
  }

  async runInAgent(
    targets: Target[],
    { tried, token, request }: { tried?: TriedQuestion; token?: Token; request?: vscode.TestRunRequest } = {},
  ): Promise<void> {
    const folders = targets.map(({ folder }) => folder);
    await this.perform(folders, token, async (open) => {
      const agents = await agentsForRun(() => this.knownAgents());
      const judge = tried ? undefined : await configuredModel(this.context.secrets);
      if (agents.length === 0 || open.cancellation.token.isCancellationRequested) return;
      const evaluation = { ...readAgentSettings(), targets, tried, agents, judge: judge?.choice };
      const agentRun = new AgentRun(evaluation, open.cancellation, request);
      Object.assign(open, { agentRun, editorModel: judge?.editorModel });
      this.agentRunStarted.fire(agentRun);
      await this.runner.api.evaluate(open.job, this.storage, evaluation);
    });
  }

  suggest(folder: string, token: Token, onStage: (stage: string) => void): Promise<ShownSuggestion | undefined> {
    return this.perform([folder], token, async (open) => {
      const chosen = await adviserForRun(this.context.secrets, () => this.knownAgents());
      if (!chosen || open.cancellation.token.isCancellationRequested) return undefined;
      Object.assign(open, { onStage, editorModel: chosen.editorModel });
      return this.runner.api.suggest(open.job, folder, chosen.adviser);
    });
  }

  draftExamples(run: RunChoice): Promise<DraftedExamples | undefined> {
    return this.perform([run.folder], undefined, ({ job }) => this.runner.api.draftExamples(job, this.storage, run));
  }

  /** Starts the runner only where there is something to read. Undefined if it fails. */
  async agentResults(folders: string[]): Promise<SkillResults[] | undefined> {
    if (!vscode.workspace.isTrusted || !existsSync(this.storage)) return [];
    return this.sync([])
      .then(() => this.runner.api.agentResults(this.storage, folders))
      .catch((error: Error) => void this.log.error(error));
  }

  runsOfCase(folder: string, key: string): Promise<EvalRun[]> {
    return this.runner.api.runsOfCase(this.storage, folder, key);
  }

  knownAgents(): Promise<KnownAgent[]> {
    return this.runner.api.knownAgents();
  }

  /** Unlike a job, it saves no file, and it throws. */
  async embed(model: EmbeddingsModel & { apiKey?: string }, texts: string[]): Promise<number[][]> {
    const job = { id: ++this.lastJobId, pythons: {} };
    const cancellation = new vscode.CancellationTokenSource();
    this.jobs.set(job.id, { job, folders: [], cancellation });
    try {
      return await this.runner.api.embed(job, model, texts);
    } finally {
      this.jobs.delete(job.id);
      cancellation.dispose();
    }
  }

  activityOf(folder: string): string | undefined {
    return [...this.jobs.values()].find(({ folders, activity }) => activity && folders.includes(folder))?.activity;
  }

  /** Makes the next run read the whole workspace again. */
  refresh(): void {
    for (const root of workspaceRoots()) this.changedPaths.add(root);
  }

  /** Cancels the runs that include a skill, or all of them. */
  cancel(folder?: string): void {
    for (const { folders, cancellation } of this.jobs.values()) {
      if (folder === undefined || folders.includes(folder)) cancellation.cancel();
    }
  }

  stop(): Promise<void> {
    return this.runner.stop();
  }

  /**
   * Transcripts may hold anything that an agent read, so they stay out of the workspace. `storageUri` will not do: a
   * second window gets another folder, and so does a reloaded one while the old extension host is still ending.
   */
  private get storage(): string {
    return `${pathOf(this.context.globalStorageUri)}/agent-results`;
  }

  private async perform<Outcome>(
    folders: string[],
    token: Token | undefined,
    work: (open: OpenJob) => Promise<Outcome>,
  ): Promise<Outcome | undefined> {
    if (!requireTrust()) return undefined;
    const id = ++this.lastJobId;
    const cancellation = new vscode.CancellationTokenSource();
    const link = token?.onCancellationRequested(() => cancellation.cancel());
    let failure: string | undefined;
    try {
      const open = { job: await this.prepare(id, folders), folders, cancellation };
      if (token?.isCancellationRequested) return undefined;
      this.jobs.set(id, open);
      cancellation.token.onCancellationRequested(() => this.runner.api.cancel(id));
      return await work(open);
    } catch (error) {
      failure = (error as Error).message;
      this.log.error(failure);
      showError(failure);
      return undefined;
    } finally {
      const open = this.jobs.get(id);
      open?.run?.end(failure);
      open?.agentRun?.end();
      this.showActivity(open, undefined);
      this.jobs.delete(id);
      link?.dispose();
      cancellation.dispose();
    }
  }

  private showActivity(open: OpenJob | undefined, activity: string | undefined): void {
    if (!open || open.activity === activity) return;
    open.activity = activity;
    this.activityChanged.fire();
  }

  private async prepare(id: number, folders: string[]): Promise<Job> {
    const libraries = new Set(folders.map((folder) => this.skills.get(folder)?.libraryRoot));
    const neighbours = this.skills.known.filter(({ libraryRoot }) => libraries.has(libraryRoot));
    const saved = await saveFilesIn([
      ...folders,
      // A registered function may import any module around it.
      ...neighbours.flatMap(({ folder, outsideFixtures, registration, libraryRoot }) => [
        registration ? libraryRoot : folder,
        ...outsideFixtures,
      ]),
    ]);
    const pythons = await Promise.all(
      [...folders, ...workspaceRoots()].map(async (folder) => [folder, await pythonFor(folder)]),
    );
    await this.sync(saved);
    return { id, pythons: Object.fromEntries(pythons) };
  }

  private async sync(alsoChanged: string[]): Promise<void> {
    const changedPaths = [...this.changedPaths, ...alsoChanged];
    this.changedPaths.clear();
    await this.runner.api.sync(workspaceRoots(), changedPaths);
  }

  /** Starts the runner and has it read the library before the first click. No skill's code runs. */
  private warmUp(): void {
    if (this.runner.isRunning || !vscode.workspace.isTrusted || !this.skills.active?.examples.length) return;
    this.sync([]).catch((error: Error) => this.log.error(error));
  }

  /** What the runner may ask of the editor. */
  private editorApi(): EditorApi {
    return {
      report: (jobId, result) => this.jobs.get(jobId)?.run?.report(result),
      confirm: async (jobId, calls) => {
        const open = this.jobs.get(jobId);
        // A dialog on every save would soon be answered without being read.
        return (
          !open?.run?.request?.continuous &&
          confirmSideEffects(calls, { ref: open?.comparedRef, isInAgent: Boolean(open?.agentRun) })
        );
      },
      confirmInstall: async (jobId, install) => {
        const open = this.jobs.get(jobId);
        if (!open || open.run?.request?.continuous || !(await confirmInstall(install))) return false;
        this.showActivity(open, vscode.l10n.t('Installing the packages of {0}', install.skill));
        return true;
      },
      reportInstall: (jobId, line) =>
        line === undefined ? this.showActivity(this.jobs.get(jobId), undefined) : this.log.info(line),
      confirmEval: async (jobId, outline) => {
        const run = this.jobs.get(jobId)?.agentRun;
        return run && confirmEval(outline, run.evaluation);
      },
      reportEval: (jobId, event) => this.jobs.get(jobId)?.agentRun?.report(event),
      confirmSuggestion: (_, outline) => confirmSuggestion(outline),
      reportStage: (jobId, stage) => this.jobs.get(jobId)?.onStage?.(stage),
      prepareDebugger: (jobId, language) =>
        prepareDebugger(
          language,
          () => this.jobs.has(jobId),
          () => this.jobs.get(jobId)?.cancellation.cancel(),
        ),
      configuredModel: async (jobId) => {
        const model = await configuredModel(this.context.secrets);
        const open = this.jobs.get(jobId);
        if (open) open.editorModel ??= model?.editorModel;
        return model?.choice;
      },
      chat: (jobId, request) => {
        const open = this.jobs.get(jobId);
        if (!open?.editorModel) throw new Error(vscode.l10n.t('The run was cancelled.'));
        return open.editorModel.chat(request, open.cancellation.token);
      },
      // VS Code adds its proxy and certificates to `fetch` only in the extension host.
      post: (jobId, request) => {
        const open = this.jobs.get(jobId);
        if (!open) throw new Error(vscode.l10n.t('The run was cancelled.'));
        const abort = new AbortController();
        const link = open.cancellation.token.onCancellationRequested(() => abort.abort());
        return post(request, abort.signal).finally(() => link.dispose());
      },
    };
  }
}

function workspaceRoots(): string[] {
  return (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => pathOf(uri));
}
