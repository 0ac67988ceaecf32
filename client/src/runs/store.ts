import * as vscode from 'vscode';
import type { KeyedResult, Target } from '../../../server/src/protocol/runner';
import type { Skills } from '../skills';
import type { Edit, SkillEdits } from './skill-edits';

export type RunMode = 'test' | 'model' | 'debug' | 'probe';

export interface StoredResult extends KeyedResult {
  /** Something that the result depends on was edited after its run began. */
  isStale: boolean;
}

interface Entry {
  result: KeyedResult;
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
    edits: SkillEdits,
  ) {
    this.subscriptions = vscode.Disposable.from(
      edits.onDidEdit((edit) => this.markStale(edit)),
      skills.onDidChange(({ removed }) => removed.forEach((folder) => this.entries.delete(folder))),
    );
  }

  of(folder: string): StoredResult[] {
    const ids = this.skills.exampleIdsOf(folder);
    return this.entriesOf(folder).flatMap(({ result, isStale }) => {
      const exampleId = currentIdOf(result, ids);
      return exampleId === undefined ? [] : { ...result, exampleId, isStale };
    });
  }

  clearProbes(folder: string): void {
    for (const { result } of this.entriesOf(folder))
      if (result.kind === 'probe') this.entries.get(folder)?.delete(keyOf(result));
    this.changed.fire([folder]);
  }

  isRunning(folder: string, exampleId?: string): boolean {
    return [...this.running.keys()].some(
      (run) => run.includes(folder, exampleId) && (exampleId === undefined || this.isPending(run, folder, exampleId)),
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

  private isPending(run: Run, folder: string, exampleId: string): boolean {
    const example = this.skills.get(folder)?.examples.find(({ id }) => id === exampleId);
    const lastKind = example?.expectsRun && run.mode !== 'model' ? 'run' : 'trigger';
    return (
      run.mode !== 'probe' &&
      this.entries.get(folder)?.get(keyOf({ kind: lastKind, exampleId, key: example?.key }))?.run !== run
    );
  }

  private keep(result: KeyedResult, run: Run): void {
    const isStale = this.running.get(run)?.some((edit) => this.outdates(edit, result, run)) ?? false;
    const entries = this.entries.get(result.folder) ?? new Map<string, Entry>();
    this.entries.set(result.folder, entries.set(keyOf(result), { result, run, isStale }));
    this.changed.fire([result.folder]);
  }

  /** Drops what an earlier run said and this one no longer does, such as the error of an example that is now valid. */
  private dropReplaced(run: Run): void {
    for (const { folder } of run.targets) {
      const ids = this.skills.exampleIdsOf(folder);
      for (const { result, run: earlier } of this.entriesOf(folder)) {
        const isOfThisMode =
          result.kind === 'suite' ? run.mode === 'test' : (result.kind === 'probe') === (run.mode === 'probe');
        const isCovered = isOfThisMode && run.includes(folder, result.partOf ?? currentIdOf(result, ids) ?? '');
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

  private outdates(edit: Edit, { folder, kind }: KeyedResult, run: Run): boolean {
    // A run saves files first, and the watcher reports that only later.
    if (edit.time <= run.startedAt) return false;
    // Any skill's description can take a question away from this one.
    const isRival =
      edit.redefinedLibrary !== undefined && edit.redefinedLibrary === this.skills.get(folder)?.libraryRoot;
    return edit.affected.has(folder) || (kind === 'trigger' && isRival);
  }
}

/** One request to run examples, from the click to the last verdict. */
export class Run {
  private readonly reported = new vscode.EventEmitter<KeyedResult>();
  private readonly ended = new vscode.EventEmitter<string | undefined>();

  readonly results: KeyedResult[] = [];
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

  report(result: KeyedResult): void {
    this.results.push(result);
    this.reported.fire(result);
  }

  end(failure?: string): void {
    this.ended.fire(failure);
  }
}

function keyOf({ kind, exampleId, key }: Pick<KeyedResult, 'kind' | 'exampleId' | 'key'>): string {
  return `${kind} ${key ?? exampleId}`;
}

/** A result follows its example when that moves. Undefined once the example is gone. */
function currentIdOf({ key, exampleId }: KeyedResult, ids: Map<string, string>): string | undefined {
  return key === undefined ? exampleId : ids.get(key);
}
