import { stat } from 'node:fs/promises';
import * as vscode from 'vscode';
import type { TestResult } from '../../../server/src/protocol/results';
import type { Target } from '../../../server/src/protocol/runner';
import type { SkillSummary } from '../../../server/src/protocol/skills';
import type { Disk } from '../disk/disk';
import { pathOf } from '../paths';
import type { Skills } from '../skills';

export interface StoredResult extends TestResult {
  /** Something that the result depends on was edited after its run began. */
  isStale: boolean;
}

interface Entry {
  result: TestResult;
  run: Run;
  isStale: boolean;
}

/** The latest results and the runs under way. The panel, Test Explorer and the map all show this one store. */
export class RunStore implements vscode.Disposable {
  private readonly entries = new Map<string, Map<string, Entry>>();
  /** With the edits made since each began, which its later results have not seen. */
  private readonly running = new Map<Run, Edit[]>();
  private readonly changed = new vscode.EventEmitter<string[]>();
  private readonly started = new vscode.EventEmitter<Run>();
  private readonly subscriptions: vscode.Disposable;

  /** With the folders whose results, or running or stale state, changed. */
  readonly onDidChange = this.changed.event;
  readonly onDidStartRun = this.started.event;

  constructor(
    private readonly skills: Skills,
    edits: Edits,
  ) {
    this.subscriptions = vscode.Disposable.from(
      edits.onDidEdit((edit) => this.markStale(edit)),
      skills.onDidChange(({ removed }) => removed.forEach((folder) => this.entries.delete(folder))),
    );
  }

  of(folder: string): StoredResult[] {
    // An id is a place in a file, so an example inserted above takes it over.
    const names = new Map(this.skills.get(folder)?.examples.map(({ id, name }) => [id, name]));
    return this.entriesOf(folder)
      .filter(
        ({ result }) => result.kind === 'probe' || (names.get(result.exampleId) ?? result.example) === result.example,
      )
      .map(({ result, isStale }) => ({ ...result, isStale }));
  }

  isRunning(folder: string, exampleId?: string): boolean {
    return [...this.running.keys()].some(
      (run) => run.includes(folder, exampleId) && (exampleId === undefined || this.awaits(run, folder, exampleId)),
    );
  }

  track(run: Run): void {
    const folders = run.targets.map(({ folder }) => folder);
    this.running.set(run, []);
    run.onDidReport((result) => this.keep(result, run));
    run.onDidEnd((failure) => {
      this.running.delete(run);
      if (!failure && !run.cancellation.token.isCancellationRequested) this.dropReplaced(run);
      this.changed.fire(folders);
    });
    this.started.fire(run);
    this.changed.fire(folders);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private entriesOf(folder: string): Entry[] {
    return [...(this.entries.get(folder)?.values() ?? [])];
  }

  private awaits(run: Run, folder: string, exampleId: string): boolean {
    const example = this.skills.get(folder)?.examples.find(({ id }) => id === exampleId);
    const lastKind = example?.expectsRun && run.mode !== 'model' ? 'run' : 'trigger';
    return run.mode !== 'probe' && this.entries.get(folder)?.get(keyOf({ kind: lastKind, exampleId }))?.run !== run;
  }

  private keep(result: TestResult, run: Run): void {
    const isStale = this.running.get(run)?.some((edit) => this.outdates(edit, result, run)) ?? false;
    const entries = this.entries.get(result.folder) ?? new Map<string, Entry>();
    this.entries.set(result.folder, entries.set(keyOf(result), { result, run, isStale }));
    this.changed.fire([result.folder]);
  }

  /** Drops what an earlier run said and this one no longer does, such as the error of an example that is now sound. */
  private dropReplaced(run: Run): void {
    for (const { folder } of run.targets) {
      for (const { result, run: earlier } of this.entriesOf(folder)) {
        const isCovered =
          (result.kind === 'probe') === (run.mode === 'probe') && run.includes(folder, result.exampleId);
        if (isCovered && earlier.startedAt < run.startedAt) this.entries.get(folder)?.delete(keyOf(result));
      }
    }
  }

  private markStale(edit: Edit): void {
    for (const edits of this.running.values()) edits.push(edit);
    const outdated = [...this.entries.keys()]
      .flatMap((folder) => this.entriesOf(folder))
      .filter(({ result, run, isStale }) => !isStale && this.outdates(edit, result, run));
    for (const entry of outdated) entry.isStale = true;
    if (outdated.length > 0) this.changed.fire([...new Set(outdated.map(({ result }) => result.folder))]);
  }

  private outdates(edit: Edit, { folder, kind }: TestResult, run: Run): boolean {
    // A run saves files first, and the watcher reports that only later.
    if (edit.time <= run.startedAt) return false;
    // Any skill's description can take a question away from this one.
    const isRival = edit.isDefinition && this.skills.get(folder)?.libraryRoot === edit.skill.libraryRoot;
    return edit.affected.has(folder) || (kind === 'trigger' && isRival);
  }
}

function keyOf({ kind, exampleId }: Pick<TestResult, 'kind' | 'exampleId'>): string {
  return `${kind} ${exampleId}`;
}

export type RunMode = 'test' | 'model' | 'debug' | 'probe';

/** One request to run examples, from the click to the last verdict. */
export class Run {
  private readonly reported = new vscode.EventEmitter<TestResult>();
  private readonly ended = new vscode.EventEmitter<string | undefined>();

  readonly results: TestResult[] = [];
  readonly startedAt = Date.now();
  readonly onDidReport = this.reported.event;
  /** With the reason, if the run broke off. */
  readonly onDidEnd = this.ended.event;

  constructor(
    readonly mode: RunMode,
    readonly targets: Target[],
    readonly cancellation: vscode.CancellationTokenSource,
    /** Present when Test Explorer asked for the run. */
    readonly request?: vscode.TestRunRequest,
  ) {}

  includes(folder: string, exampleId?: string): boolean {
    return this.targets.some(
      (target) =>
        target.folder === folder && (exampleId === undefined || (target.exampleIds?.includes(exampleId) ?? true)),
    );
  }

  report(result: TestResult): void {
    this.results.push(result);
    this.reported.fire(result);
  }

  end(failure?: string): void {
    this.ended.fire(failure);
  }
}

const DEFINITION = /^\/(skill\.md|(manifest|skill)\.ya?ml)$/i;

interface Edit {
  skill: SkillSummary;
  /** The folders of that skill and of those that use it. */
  affected: Set<string>;
  /** Whether it is to SKILL.md or the manifest. */
  isDefinition: boolean;
  time: number;
}

/** Changes to skills' files, whether typed, saved or made by another program. */
export class Edits implements vscode.Disposable {
  private readonly edited = new vscode.EventEmitter<Edit>();
  private readonly saved = new vscode.EventEmitter<Edit>();
  private readonly subscriptions: vscode.Disposable;

  readonly onDidEdit = this.edited.event;
  readonly onDidSave = this.saved.event;

  constructor(
    private readonly skills: Skills,
    disk: Disk,
  ) {
    this.subscriptions = vscode.Disposable.from(
      disk.onDidChange((path) => this.noteOnDisk(path)),
      vscode.workspace.onDidSaveTextDocument(({ uri }) => this.emit(this.saved, pathOf(uri), Date.now())),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document.isDirty) this.emit(this.edited, pathOf(document.uri), Date.now());
      }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async noteOnDisk(path: string): Promise<void> {
    if (!this.skills.around(path)) return;
    const stats = await stat(path).catch(() => undefined);
    this.emit(this.edited, path, stats ? Math.floor(stats.ctimeMs) : Date.now());
  }

  private emit(emitter: vscode.EventEmitter<Edit>, path: string, time: number): void {
    const skill = this.skills.around(path);
    if (!skill) return;
    const users = this.skills.known.filter(({ uses }) => uses.includes(skill.folder));
    const affected = new Set([skill, ...users].map(({ folder }) => folder));
    emitter.fire({ skill, affected, isDefinition: DEFINITION.test(path.slice(skill.folder.length)), time });
  }
}
