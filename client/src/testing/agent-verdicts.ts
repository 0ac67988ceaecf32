import * as vscode from 'vscode';
import type { Status } from '../../../server/src/protocol/results';
import type { AgentRun } from '../agents/agent-run';
import type { Services } from '../services';
import { isFailure, isVerdict, worstOf } from '../statuses';
import { forTerminal } from './messages';
import { requestFor, type TestTree } from './tree';

/** Agents' verdicts in Test Explorer. An item's state changes only with a new result, so that a cancel erases nothing. */
export class AgentVerdicts {
  /** For each item that has been given a verdict in this window, whether the latest was an agent's. */
  private readonly isFromAgent = new WeakMap<vscode.TestItem, boolean>();

  constructor(
    private readonly controller: vscode.TestController,
    private readonly tree: TestTree,
    private readonly services: Services,
  ) {}

  isShownOn(item: vscode.TestItem): boolean {
    return this.isFromAgent.get(item) ?? false;
  }

  noteReplaced(item: vscode.TestItem): void {
    this.isFromAgent.set(item, false);
  }

  /** The test run begins once the author has agreed to it. */
  showRun(run: AgentRun): void {
    const pending = new Set<vscode.TestItem>();
    let testRun: vscode.TestRun | undefined;
    if (run.evaluation.tried) return;
    run.onDidReport((event) => {
      if (event.type === 'planned') {
        for (const { folder, caseId } of event.ids) {
          const item = this.tree.exampleItem(folder, caseId);
          if (item) pending.add(Object.assign(item, { busy: true }));
        }
        const request = run.request ?? requestFor([...pending]);
        testRun = this.controller.createTestRun(request, vscode.l10n.t('Run in an Agent'), false);
        testRun.token.onCancellationRequested(() => run.cancellation.cancel());
      } else if (event.type === 'run') {
        const { skill, folder, caseId, agent, arm, status, message, answer } = event.run;
        const lines = [`${skill} › ${event.run.case} [${agent}, ${arm}] ${status}`, message, answer];
        testRun?.appendOutput(forTerminal(lines), undefined, this.tree.exampleItem(folder, caseId));
      } else if (event.type === 'case') {
        const [item, verdict] = [this.tree.exampleItem(event.folder, event.caseId), worstOf(event.verdicts)];
        if (item) item.busy = false;
        if (item && verdict && testRun) this.show(testRun, item, verdict);
      }
    });
    run.onDidEnd(() => {
      for (const item of pending) item.busy = false;
      testRun?.end();
    });
  }

  /** Shows the verdicts that were kept from an earlier window. */
  restore(folders: string[]): void {
    const kept = folders
      .flatMap((folder) => this.services.agentResults.verdictsOf(folder))
      .flatMap((result) => {
        const item = this.tree.exampleItem(result.folder, result.exampleId);
        return item && !item.busy && isVerdict(result.status) && !this.isFromAgent.has(item) ? { item, result } : [];
      });
    if (kept.length === 0) return;
    const request = requestFor(kept.map(({ item }) => item));
    const testRun = this.controller.createTestRun(request, vscode.l10n.t('Earlier runs in an agent'), false);
    for (const { item, result } of kept) this.show(testRun, item, result, { isQuiet: true });
    testRun.end();
  }

  /** A message with a location would open a peek in the editor, which an earlier result must not do. */
  private show(
    testRun: vscode.TestRun,
    item: vscode.TestItem,
    { status, message }: { status: Status; message: string },
    { isQuiet = false } = {},
  ): void {
    const failure = new vscode.TestMessage(message);
    if (item.uri && item.range && !isQuiet) failure.location = new vscode.Location(item.uri, item.range);
    if (status === 'passed') testRun.passed(item);
    else if (isFailure(status)) testRun[status](item, failure);
    else testRun.skipped(item);
    this.isFromAgent.set(item, isVerdict(status));
  }
}
