import * as vscode from 'vscode';
import type { EvalRunId } from '../../../server/src/protocol/evals';
import type { EvalEvent, EvalRequest } from '../../../server/src/protocol/runner';
import { showWarning } from '../notify';
import type { ShownRun } from '../panel/api';

/** One request to run cases in an agent, from the click to the last verdict. */
export class AgentRun {
  private readonly byCase = new Map<string, ShownRun[]>();
  private readonly warnings = new Set<string>();
  private readonly reported = new vscode.EventEmitter<EvalEvent>();
  private readonly ended = new vscode.EventEmitter<void>();

  /** Empty until the author has agreed to them. */
  runs: ShownRun[] = [];
  readonly onDidReport = this.reported.event;
  readonly onDidEnd = this.ended.event;

  constructor(
    readonly evaluation: EvalRequest,
    readonly cancellation: vscode.CancellationTokenSource,
    /** Present when Test Explorer asked for the run. */
    readonly request?: vscode.TestRunRequest,
  ) {}

  get folders(): string[] {
    return this.evaluation.targets.map(({ folder }) => folder);
  }

  /** Empty once the case has been closed. */
  runsOf(folder: string, caseId: string): ShownRun[] {
    return this.byCase.get(keyOf({ folder, caseId })) ?? [];
  }

  /** Forgets a case's runs, once its result has been read from disk. */
  closeCase(folder: string, caseId: string): void {
    this.byCase.delete(keyOf({ folder, caseId }));
  }

  report(event: EvalEvent): void {
    if (event.type === 'planned') {
      this.runs = event.ids.map((id) => ({ ...id, steps: [] }));
      for (const run of this.runs) this.byCase.set(keyOf(run), [...this.runsOf(run.folder, run.caseId), run]);
    } else if (event.type === 'step') {
      const steps = this.find(event.id)?.steps ?? [];
      const at = steps.findIndex(({ id }) => id === event.step.id);
      steps[at === -1 ? steps.length : at] = event.step;
    } else if (event.type === 'run') {
      Object.assign(this.find(event.run) ?? {}, { steps: event.run.transcript?.steps ?? [], result: event.run });
    } else if (event.type === 'warning' && !this.warnings.has(event.message)) {
      this.warnings.add(event.message);
      showWarning(event.message);
    }
    this.reported.fire(event);
  }

  end(): void {
    this.ended.fire();
  }

  private find({ folder, caseId, agent, arm, repeat }: EvalRunId): ShownRun | undefined {
    return this.runsOf(folder, caseId).find((run) => run.agent === agent && run.arm === arm && run.repeat === repeat);
  }
}

const keyOf = ({ folder, caseId }: Pick<EvalRunId, 'folder' | 'caseId'>): string => `${folder}\0${caseId}`;
