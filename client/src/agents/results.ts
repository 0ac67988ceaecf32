import * as vscode from 'vscode';
import type { AgentStep } from '../../../server/src/protocol/evals';
import { TRIED_CASE } from '../../../server/src/protocol/panel';
import { isInside } from '../../../server/src/protocol/paths';
import type { CaseResult, SkillResults } from '../../../server/src/protocol/runner';
import type { Disk } from '../disk/disk';
import type { AgentOverview, AgentRuns } from '../panel/api';
import { pathOf } from '../paths';
import type { Runs } from '../runs/runs';
import type { SkillEdits } from '../runs/skill-edits';
import type { StoredResult } from '../runs/store';
import type { Skills } from '../skills';
import { worstOf } from '../statuses';
import { batched } from '../timing';
import type { AgentRun } from './agent-run';

/** Reads are batched, because each makes the runner go over the skill's files. */
const BATCH_MS = 200;

/** What agents made of each skill's cases, and the runs under way. The runner keeps them on disk; this is a copy. */
export class AgentResults {
  private readonly kept = new Map<string, SkillResults>();
  private readonly running = new Set<AgentRun>();
  private readonly cancelled = new Set<string>();
  /** The skills that have results, and an edit that is not saved. */
  private unsaved = new Set<string>();
  private readonly changed = new vscode.EventEmitter<string[]>();
  private readonly stepped = new vscode.EventEmitter<string>();

  /** With the folders whose results, or running or stale state, changed. */
  readonly onDidChange = this.changed.event;
  readonly onDidStep = this.stepped.event;

  constructor(
    private readonly skills: Skills,
    private readonly runs: Runs,
    edits: SkillEdits,
    disk: Disk,
    subscriptions: vscode.Disposable[],
  ) {
    const readSoon = batched<string>(BATCH_MS, (folders) => void this.read(folders));
    const readKept = (folders: string[]): void => readSoon(folders.filter((folder) => this.kept.has(folder)));
    subscriptions.push(
      runs.onDidStartAgentRun((run) => this.track(run)),
      skills.onDidChange(({ changed, removed }) => {
        for (const folder of removed) this.kept.delete(folder);
        readSoon(changed.map(({ folder }) => folder).filter((folder) => !this.unsaved.has(folder)));
      }),
      // A fixture may lie anywhere, so the skill in view is read again after any change.
      disk.onDidChange(() => skills.active && readKept([skills.active.folder])),
      skills.onDidChangeActive((skill) => skill && !this.unsaved.has(skill.folder) && readKept([skill.folder])),
      edits.onDidEdit(({ affected }) => readKept([...affected].filter((folder) => !this.unsaved.has(folder)))),
      vscode.workspace.onDidChangeTextDocument(() => this.noteUnsaved()),
      vscode.workspace.onDidCloseTextDocument(() => this.noteUnsaved()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => readSoon(skills.known.map(({ folder }) => folder))),
    );
  }

  /** One for each saved case that has run. */
  verdictsOf(folder: string): StoredResult[] {
    return this.savedCasesOf(folder).flatMap(({ caseId, name, verdicts, runs, isStale }) => {
      const verdict = worstOf(verdicts);
      if (!verdict) return [];
      const { skill, status, agent } = verdict;
      const times = runs.filter(({ arm }) => arm === 'with').map(({ durationMs }) => durationMs);
      const durationMs = times.reduce((sum, time) => sum + time, 0) / times.length;
      const message = verdicts.length > 1 && status !== 'passed' ? `${agent}: ${verdict.message}` : verdict.message;
      return { skill, folder, example: name, exampleId: caseId, kind: 'run', status, message, durationMs, isStale };
    });
  }

  overviewOf(folder: string): Omit<AgentOverview, 'chosen'> {
    const { summaries = [], against = 'no-skill' } = this.kept.get(folder) ?? {};
    const cases = this.savedCasesOf(folder).filter((each) => each.against === against);
    const runs = cases.flatMap((each) => each.runs);
    const planned = this.evalsOf(folder).flatMap((run) => run.runs.filter((each) => each.folder === folder));
    const trying = this.runningCase(folder, TRIED_CASE)?.evaluation.tried;
    const tried = trying ?? this.casesOf(folder).find((each) => each.tried)?.tried;
    return {
      summaries,
      against,
      runs: runs.length,
      reusedRuns: runs.filter(({ isReused }) => isReused).length,
      erroredRuns: runs.filter(({ status }) => status === 'errored').length,
      wasCancelled: this.cancelled.has(folder),
      isStale: cases.some(({ isStale }) => isStale),
      progress: this.isRunning(folder)
        ? { finished: planned.filter(({ result }) => result).length, total: planned.length }
        : undefined,
      tried: tried && { ...tried, isRunning: trying !== undefined },
    };
  }

  /** With their transcripts: the runs under way, or else the latest. */
  async runsOf(folder: string, caseId: string): Promise<AgentRuns> {
    const live = this.runningCase(folder, caseId);
    if (live) return { runs: live.runsOf(folder, caseId), against: live.evaluation.against, isStale: false };
    const { key, against = '', isStale = false } = this.casesOf(folder).find((each) => each.caseId === caseId) ?? {};
    const runs = key ? await this.runs.runsOfCase(folder, key) : [];
    return {
      runs: runs.map((run) => ({
        ...run,
        caseId,
        transcript: undefined,
        steps: run.transcript?.steps ?? [],
        result: run,
      })),
      against,
      isStale,
    };
  }

  latestStep(folder: string, caseId: string): AgentStep | undefined {
    const runs = this.runningCase(folder, caseId)?.runsOf(folder, caseId) ?? [];
    return runs.find(({ result, steps }) => !result && steps.length > 1)?.steps.at(-1);
  }

  isRunning(folder: string, caseId?: string): boolean {
    return caseId === undefined ? this.evalsOf(folder).length > 0 : this.runningCase(folder, caseId) !== undefined;
  }

  /** An edit that is not saved may have moved a case. */
  private casesOf(folder: string): CaseResult[] {
    const ids = this.skills.exampleIdsOf(folder).set(TRIED_CASE, TRIED_CASE);
    return (this.kept.get(folder)?.cases ?? []).flatMap((each) => {
      const caseId = ids.get(each.key);
      return caseId ? { ...each, caseId, isStale: each.isStale || this.unsaved.has(folder) } : [];
    });
  }

  private savedCasesOf(folder: string): CaseResult[] {
    return this.casesOf(folder).filter(({ tried }) => !tried);
  }

  private evalsOf(folder: string): AgentRun[] {
    return [...this.running].filter((run) => !run.evaluation.tried && run.folders.includes(folder));
  }

  private runningCase(folder: string, caseId: string): AgentRun | undefined {
    return [...this.running].findLast((run) => run.runsOf(folder, caseId).length > 0);
  }

  /** A case counts as running until its new result has been read, so that the old one never passes for it. */
  private track(run: AgentRun): void {
    const finished = batched<[folder: string, caseId: string]>(BATCH_MS, (cases) =>
      this.read([...new Set(cases.map(([folder]) => folder))], () => cases.forEach((each) => run.closeCase(...each))),
    );
    this.running.add(run);
    run.onDidReport((event) => {
      if (event.type === 'planned') this.changed.fire(run.folders);
      if (event.type === 'step') this.stepped.fire(event.id.folder);
      if (event.type === 'run') this.stepped.fire(event.run.folder);
      if (event.type === 'case') finished([[event.folder, event.caseId]]);
    });
    run.onDidEnd(() => {
      const note = run.cancellation.token.isCancellationRequested ? 'add' : 'delete';
      if (!run.evaluation.tried) for (const { folder } of run.runs) this.cancelled[note](folder);
      void this.read(run.folders, () => this.running.delete(run));
    });
    this.changed.fire(run.folders);
  }

  private async read(folders: string[], then?: () => void): Promise<void> {
    if (folders.length === 0) return;
    const read = await this.runs.agentResults(folders);
    // What could not be checked must not look current.
    if (!read) for (const folder of folders) this.kept.get(folder)?.cases.forEach((each) => (each.isStale = true));
    for (const results of read ?? []) this.kept.set(results.folder, results);
    then?.();
    this.noteUnsaved();
    this.changed.fire(then ? folders : folders.filter((folder) => this.kept.has(folder)));
  }

  /** The runner sees only the disk. */
  private noteUnsaved(): void {
    if (this.kept.size === 0) return;
    const paths = vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty).map(({ uri }) => pathOf(uri));
    const isUnsaved = (folder: string): boolean => {
      const { uses = [], examples = [] } = this.skills.get(folder) ?? {};
      const places = [folder, ...uses, ...examples.map(({ place }) => place.path)];
      return paths.some((path) => places.some((place) => isInside(path, place)));
    };
    const before = this.unsaved;
    this.unsaved = new Set([...this.kept.keys()].filter(isUnsaved));
    const edited = [...this.unsaved].filter((folder) => !before.has(folder));
    if (edited.length > 0) this.changed.fire(edited);
    void this.read([...before].filter((folder) => !this.unsaved.has(folder)));
  }
}
