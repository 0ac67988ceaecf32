import * as vscode from 'vscode';
import type { TestResult } from '../../../server/src/protocol/results';
import { locationOf } from '../paths';
import type { Run } from '../runs/run';
import type { Skills } from '../skills';
import { isFailure, isVerdict } from '../statuses';
import { failureMessage, outputOf } from './messages';
import type { TestTree } from './tree';

/** Shows a run in Test Explorer, whether it began there, in the panel or with a command. */
export function mirror(run: Run, controller: vscode.TestController, tree: TestTree, skills: Skills): void {
  const isProbing = run.mode === 'probe';
  if (isProbing) for (const { folder, exampleIds } of run.targets) if (!exampleIds) tree.removeProbes(folder);
  const items = run.targets
    .flatMap(({ folder }) => tree.leavesOf(folder))
    .filter(({ folder, exampleId, isProbe }) => isProbe === isProbing && run.includes(folder, exampleId))
    .map(({ item }) => item);
  const testRun = controller.createTestRun(run.request ?? new vscode.TestRunRequest(items, [], undefined, false, true));
  testRun.token.onCancellationRequested(() => run.cancellation.cancel());
  for (const item of items) testRun.started(item);

  // An example has a run result and a trigger result. The editor keeps the worst state that it is told, and counts
  // "skipped" as worse than "passed", so that one waits until the end.
  const undecided = new Set(items);
  const decided = new Set<vscode.TestItem>();
  run.onDidReport((result) => {
    const skill = skills.get(result.folder);
    if (!skill) return;
    const item = tree.itemFor(skill, result);
    testRun.appendOutput(outputOf(result), undefined, item);
    (isVerdict(result.status) ? decided : undecided).add(item);
    const location = item.uri && item.range ? new vscode.Location(item.uri, item.range) : locationOf(skill.place);
    showVerdict(testRun, item, result, location);
  });
  run.onDidEnd((failure) => {
    for (const item of [...undecided].filter((each) => !decided.has(each))) {
      if (failure) testRun.errored(item, new vscode.TestMessage(failure));
      else testRun.skipped(item);
    }
    testRun.end();
  });
}

function showVerdict(testRun: vscode.TestRun, item: vscode.TestItem, result: TestResult, at: vscode.Location): void {
  const { status, durationMs } = result;
  if (status === 'passed') testRun.passed(item, durationMs);
  if (isFailure(status)) testRun[status](item, failureMessage(result, at), durationMs);
}
