import * as vscode from 'vscode';
import type { KeyedResult, Target } from '../../../server/src/protocol/runner';
import type { SkillSummary } from '../../../server/src/protocol/skills';
import type { Skills } from '../skills';
import { isVerdict } from '../statuses';
import { isModelVerdict, type KeptResult, type ModelVerdicts } from './model-verdicts';
import type { Edit, SkillEdits } from './skill-edits';

export type RunMode = 'test' | 'model' | 'debug' | 'probe';

export interface StoredResult extends KeyedResult {
  /** Something that the result depends on was edited after its run began. */
  isStale: boolean;
}

/** The latest results and the runs under way. The panel, Test Explorer and the map all show this one store. */
export class RunStore {
  private readonly entries = new Map<string, Map<string, KeptResult>>();
  /** With the edits made since each began, which its later results have not seen. */
  private readonly running = new Map<Run, Edit[]>();
  private readonly changed = new vscode.EventEmitter<string[]>();
  private readonly started = new vscode.EventEmitter<Run>();

  /** With the folders whose results, or running or stale state, changed. */
  readonly onDidChange = this.changed.event;
  readonly onDidStartRun = this.started.event;

  constructor(
    private readonly skills: Skills,
    edits: SkillEdits,
    private readonly onDisk: ModelVerdicts,
  ) {
    edits.onDidEdit((edit) => this.markStale(edit));
    skills.onDidChange(({ changed, removed }) => {
      for (const folder of removed) this.entries.delete(folder);
      void this.restore(changed);
    });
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
      if (run.mode === 'model') for (const folder of folders) this.saveModelVerdicts(folder);
      this.changed.fire(folders);
    });
    this.started.fire(run);
    this.changed.fire(folders);
  }

  private async restore(skills: SkillSummary[]): Promise<void> {
    for (const skill of await this.onDisk.kept(skills.filter(({ folder }) => !this.entries.has(folder)))) {
      await this.skills.all();
      const kept = await this.onDisk.read(skill, this.libraryOf(skill));
      const restored = kept.map((entry) => [keyOf(entry.result), entry] as const);
      this.entries.set(skill.folder, new Map([...restored, ...(this.entries.get(skill.folder) ?? [])]));
      this.changed.fire([skill.folder]);
    }
  }

  private saveModelVerdicts(folder: string): void {
    const skill = this.skills.get(folder);
    const verdicts = this.entriesOf(folder).filter(({ result }) => isModelVerdict(result));
    if (skill && verdicts.length > 0) this.onDisk.write(skill, this.libraryOf(skill), verdicts);
  }

  private libraryOf({ libraryRoot }: SkillSummary): SkillSummary[] {
    return this.skills.known.filter((skill) => skill.libraryRoot === libraryRoot);
  }

  private entriesOf(folder: string): KeptResult[] {
    return [...(this.entries.get(folder)?.values() ?? [])];
  }

  private isPending(run: Run, folder: string, exampleId: string): boolean {
    const example = this.skills.get(folder)?.examples.find(({ id }) => id === exampleId);
    const lastKind = example?.expectsRun && run.mode !== 'model' ? 'run' : 'trigger';
    return run.mode !== 'probe' && !run.hasReported(folder, keyOf({ kind: lastKind, exampleId, key: example?.key }));
  }

  private keep(result: KeyedResult, run: Run): void {
    const isStale = this.running.get(run)?.some((edit) => this.outdates(edit, result, run.startedAt)) ?? false;
    const entries = this.entries.get(result.folder) ?? new Map<string, KeptResult>();
    const earlier = entries.get(keyOf(result))?.result;
    // A model's verdict cost money, so only another verdict replaces it: not an estimate, nor a cancelled run.
    if (!earlier || !isModelVerdict(earlier) || isVerdict(result.status))
      this.entries.set(result.folder, entries.set(keyOf(result), { result, startedAt: run.startedAt, isStale }));
    this.changed.fire([result.folder]);
  }

  /** Drops what an earlier run said and this one no longer does, such as the error of an example that is now valid. */
  private dropReplaced(run: Run): void {
    for (const { folder } of run.targets) {
      const ids = this.skills.exampleIdsOf(folder);
      for (const { result, startedAt } of this.entriesOf(folder)) {
        const isOfThisMode =
          result.kind === 'suite' ? run.mode === 'test' : (result.kind === 'probe') === (run.mode === 'probe');
        const isCovered = isOfThisMode && run.includes(folder, result.partOf ?? currentIdOf(result, ids) ?? '');
        if (isCovered && startedAt < run.startedAt && !isModelVerdict(result))
          this.entries.get(folder)?.delete(keyOf(result));
      }
    }
  }

  private markStale(edit: Edit): void {
    for (const edits of this.running.values()) edits.push(edit);
    const outdated = [...this.entries.keys()]
      .flatMap((folder) => this.entriesOf(folder))
      .filter(({ result, startedAt, isStale }) => !isStale && this.outdates(edit, result, startedAt));
    for (const entry of outdated) entry.isStale = true;
    if (outdated.length > 0) this.changed.fire([...new Set(outdated.map(({ result }) => result.folder))]);
  }

  private outdates(edit: Edit, { folder, kind }: KeyedResult, startedAt: number): boolean {
    // A run saves files first, and the watcher reports that only later.
    if (edit.time <= startedAt) return false;
    // Any skill's description can take a question away from this one.
    const isRival =
      edit.redefinedLibrary !== undefined && edit.redefinedLibrary === this.skills.get(folder)?.libraryRoot;
    return edit.affected.has(folder) || (kind === 'trigger' && isRival);
  }
}

/** One request to run examples, from the click to the last verdict. */
export class Run {
  private readonly reportedKeys = new Set<string>();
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

  hasReported(folder: string, key: string): boolean {
    return this.reportedKeys.has(`${folder} ${key}`);
  }

  report(result: KeyedResult): void {
    this.results.push(result);
    this.reportedKeys.add(`${result.folder} ${keyOf(result)}`);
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
