import * as vscode from 'vscode';
import type { TestResult } from '../../../server/src/protocol/results';
import type { SkillsChanged } from '../../../server/src/protocol/skills';
import { locationOf } from '../paths';
import { acceptResults } from '../runs/accept';
import { isModelVerdict } from '../runs/model-verdicts';
import type { SkillEdits } from '../runs/skill-edits';
import type { Run, RunMode, StoredResult } from '../runs/store';
import type { Services } from '../services';
import { isFailure, isVerdict } from '../statuses';
import { batched } from '../timing';
import { AgentVerdicts } from './agent-verdicts';
import { failureMessage, noteOn, outputOf } from './messages';
import { requestFor, TestTree, type Leaf } from './tree';

/** Results arrive one by one, and each would otherwise go over all of its skill's items. */
const ANNOTATION_BATCH_MS = 50;

/** Save All writes several files in a row. */
const SAVE_DEBOUNCE_MS = 200;

/** A controller puts the Testing icon in the activity bar, so it is made only once there is a skill. */
export function registerTestExplorer(services: Services): vscode.Disposable {
  let explorer: TestExplorer | undefined;
  return services.skills.onDidChange((change) => {
    if (change.changed.length > 0) explorer ??= new TestExplorer(services);
    explorer?.update(change);
  });
}

class TestExplorer {
  private readonly controller = vscode.tests.createTestController('skillwright', vscode.l10n.t('Skills'));
  private readonly tree = new TestTree(this.controller);
  private readonly agentVerdicts: AgentVerdicts;
  private readonly annotateSoon = batched<string>(ANNOTATION_BATCH_MS, (folders) => this.annotate(folders));

  constructor(private readonly services: Services) {
    const { context, results, agentResults, runs } = services;
    this.agentVerdicts = new AgentVerdicts(this.controller, this.tree, services);
    const { Run, Debug } = vscode.TestRunProfileKind;
    this.addProfile('test', vscode.l10n.t('Run examples'), Run, true).supportsContinuousRun = true;
    this.addProfile('debug', vscode.l10n.t('Debug examples'), Debug, true);
    this.addProfile('probe', vscode.l10n.t('Probe with bad calls'), Run, false);
    this.addProfile('model', vscode.l10n.t('Run with a model'), Run, false).configureHandler = () =>
      vscode.commands.executeCommand('skillwright.chooseModel');
    this.addProfile('agent', vscode.l10n.t('Run in an Agent'), Run, false).configureHandler = () =>
      vscode.commands.executeCommand('skillwright.chooseAgent');
    this.controller.refreshHandler = async () => vscode.commands.executeCommand('skillwright.refresh');

    context.subscriptions.push(
      this.controller,
      results.onDidStartRun((run) => this.showRun(run)),
      runs.onDidStartAgentRun((run) => this.agentVerdicts.showRun(run)),
      agentResults.onDidChange(this.annotateSoon),
      results.onDidChange(this.annotateSoon),
      vscode.commands.registerCommand(
        'skillwright.acceptTestResult',
        (from: vscode.TestItem | { test: vscode.TestItem }) => {
          const leaf = this.tree.leafOf('test' in from ? from.test : from);
          return leaf && acceptResults(services, leaf.folder, [leaf.exampleId]);
        },
      ),
    );
  }

  update({ changed, removed }: SkillsChanged): void {
    for (const folder of removed) this.tree.remove(folder);
    for (const skill of changed) this.tree.update(skill);
    this.annotateSoon(changed.map(({ folder }) => folder));
  }

  private addProfile(
    mode: RunMode | 'agent',
    label: string,
    kind: vscode.TestRunProfileKind,
    isDefault: boolean,
  ): vscode.TestRunProfile {
    const handler = async (request: vscode.TestRunRequest, token: vscode.CancellationToken): Promise<void> => {
      if (!request.continuous) return this.run(mode, this.tree.requested(request), request, token);
      runOnSave(this.services.edits, token, (folders) => {
        const leaves = this.tree.requested(request).filter(({ folder }) => folders.has(folder));
        const items = leaves.map(({ item }) => item);
        return this.run(mode, leaves, new vscode.TestRunRequest(items, [], request.profile, true, true), token);
      });
    };
    return this.controller.createRunProfile(label, kind, handler, isDefault);
  }

  private async run(
    mode: RunMode | 'agent',
    leaves: Leaf[],
    request: vscode.TestRunRequest,
    token: vscode.CancellationToken,
  ): Promise<void> {
    const examples = this.tree.targetsOf(leaves.filter((leaf) => isExampleIn(mode, leaf)));
    if (mode === 'agent') {
      if (examples.length > 0) await this.services.runs.runInAgent(examples, { token, request });
      return;
    }
    const probes = this.tree.targetsOf(leaves.filter(({ kind }) => kind === 'probe'));
    const targets = mode === 'probe' ? examples.map(({ folder }) => ({ folder })) : examples;
    if (targets.length > 0) await this.services.runs.start(mode, targets, token, request);
    if (probes.length > 0) await this.services.runs.start('probe', probes, token, request);
  }

  /** Shows a run in Test Explorer, whether it began there, in the panel or with a command. */
  private showRun(run: Run): void {
    const { controller, tree, agentVerdicts } = this;
    const { skills, results } = this.services;
    const isProbing = run.mode === 'probe';
    if (isProbing) for (const { folder, exampleIds } of run.targets) if (!exampleIds) tree.removeProbes(folder);
    const items = run.targets
      .flatMap(({ folder }) => tree.leavesOf(folder))
      .filter((leaf) => (isProbing ? leaf.kind === 'probe' : isExampleIn(run.mode, leaf)))
      .filter(({ folder, exampleId }) => run.includes(folder, exampleId))
      .map(({ item }) => item);
    const testRun = controller.createTestRun(run.request ?? requestFor(items));
    testRun.token.onCancellationRequested(() => run.cancellation.cancel());
    // An agent's verdict was paid for, and stays unless this run has a verdict too.
    for (const item of items) if (!agentVerdicts.isShownOn(item)) testRun.started(item);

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
      if (isVerdict(result.status)) agentVerdicts.noteReplaced(item);
      const location = item.uri && item.range ? new vscode.Location(item.uri, item.range) : locationOf(skill.place);
      showVerdict(testRun, item, result, location);
    });
    run.onDidEnd((failure) => {
      // A model's verdict from an earlier run still stands.
      for (const result of run.targets.flatMap(({ folder }) => results.of(folder)).filter(isModelVerdict)) {
        const item = tree.exampleItem(result.folder, result.exampleId);
        const isEarlier = !run.results.some((each) => isModelVerdict(each) && each.key === result.key);
        if (!item || !undecided.has(item) || !isEarlier) continue;
        decided.add(item);
        showVerdict(testRun, item, result);
      }
      for (const item of [...undecided].filter((each) => !decided.has(each) && !agentVerdicts.isShownOn(each))) {
        if (failure) testRun.errored(item, new vscode.TestMessage(failure));
        else testRun.skipped(item);
      }
      testRun.end();
    });
  }

  private annotate(folders: string[]): void {
    const { results, agentResults } = this.services;
    const stale: vscode.TestItem[] = [];
    this.agentVerdicts.restore(folders);
    for (const folder of folders) {
      const byExample = new Map<string, StoredResult[]>();
      for (const result of results.of(folder)) {
        const id = result.partOf ?? result.exampleId;
        byExample.set(id, [...(byExample.get(id) ?? []), result]);
      }
      const hasProbes = results.isRunning(folder) || results.of(folder).some(({ kind }) => kind === 'probe');
      if (!hasProbes) this.tree.removeProbes(folder);
      const inAgent = new Map(agentResults.verdictsOf(folder).map((result) => [result.exampleId, result]));
      for (const { item, exampleId, kind: leafKind } of this.tree.leavesOf(folder)) {
        const isProbe = leafKind === 'probe';
        const own = (byExample.get(exampleId) ?? []).filter(({ kind }) => (kind === 'probe') === isProbe);
        const agent = isProbe ? undefined : inAgent.get(exampleId);
        const shown = this.agentVerdicts.isShownOn(item) ? agent : undefined;
        const isStale = (shown ?? own.find(({ kind }) => kind === 'run') ?? own[0])?.isStale;
        this.tree.relabel(item, { note: noteOn(own, agent) });
        // The mark would stick to the new result of a run that is under way.
        if (isStale && !results.isRunning(folder) && !agentResults.isRunning(folder)) stale.push(item);
      }
    }
    if (stale.length > 0) this.controller.invalidateTestResults(stale);
  }
}

/** Only an ordinary run includes the skill's own suite. */
function isExampleIn(mode: RunMode | 'agent', { kind }: Leaf): boolean {
  return kind === 'example' || (kind === 'suite' && mode === 'test');
}

function showVerdict(testRun: vscode.TestRun, item: vscode.TestItem, result: TestResult, at?: vscode.Location): void {
  const { status, durationMs } = result;
  if (status === 'passed') testRun.passed(item, durationMs);
  if (isFailure(status)) testRun[status](item, failureMessage(result, at), durationMs);
}

/** Calls `run` with the skills that each save affects, one run at a time, until the token is cancelled. */
function runOnSave(
  edits: SkillEdits,
  token: vscode.CancellationToken,
  run: (folders: Set<string>) => Promise<void>,
): void {
  let waiting = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  let queue = Promise.resolve();

  const runWaiting = async (): Promise<void> => {
    const folders = waiting;
    waiting = new Set();
    if (folders.size > 0 && !token.isCancellationRequested) await run(folders);
  };
  const listener = edits.onDidSave(({ affected }) => {
    for (const folder of affected) waiting.add(folder);
    clearTimeout(timer);
    timer = setTimeout(() => (queue = queue.then(runWaiting)), SAVE_DEBOUNCE_MS);
  });
  token.onCancellationRequested(() => listener.dispose());
}
