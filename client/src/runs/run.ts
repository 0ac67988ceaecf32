import * as vscode from 'vscode';
import type { TestResult } from '../../../server/src/protocol/results';
import type { Target } from '../../../server/src/protocol/runner';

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
