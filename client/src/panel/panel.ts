import * as vscode from 'vscode';
import { placesOf } from '../../../server/src/protocol/functions';
import { isInside } from '../../../server/src/protocol/paths';
import type { PlacedCommand } from '../../../server/src/protocol/trials';
import { showWarning } from '../notify';
import { showPage } from '../page';
import { pathOf } from '../paths';
import type { Services } from '../services';
import { batched } from '../timing';
import { dispatch, type Answer, type Handlers, type HostMessage, type Tab, type Topic } from './api';
import { panelHandlers } from './handlers';
import { Trials } from './trials';

/** A run reports each of its results, and the page needs to hear of them only now and then. */
const BATCH_MS = 15;

export const SHOW_TAB = 'skillwright.showTab';

/** The page keeps only drafts. It asks for everything else, and asks again when told that a topic has changed. */
export function registerPanel(services: Services): vscode.Disposable {
  const { context, skills, results, agentResults, runs, review } = services;
  let view: vscode.WebviewView | undefined;

  function post(message: HostMessage): void {
    void view?.webview.postMessage(message);
  }

  const announceAll = batched<Topic>(BATCH_MS, (topics) => topics.forEach((changed) => post({ changed })));
  const announce = (topic: Topic): void => announceAll([topic]);
  const isActive = (folder: string): boolean => folder === skills.active?.folder;

  const trials = new Trials(services);
  const handlers: Handlers = { ...panelHandlers(services, trials), takeTab };

  /** Kept until the page asks, because a hidden view has no page to tell. */
  let wanted: Answer<'takeTab'>;

  function showTab(tab: Tab, command?: PlacedCommand): Thenable<void> {
    wanted = { tab, command };
    announce('tab');
    // A command is there to be completed, so its form takes the focus.
    return vscode.commands.executeCommand('skillwright.panel.focus', { preserveFocus: !command });
  }

  function takeTab(): Answer<'takeTab'> {
    const taken = wanted;
    wanted = undefined;
    return taken;
  }

  async function answer(message: unknown): Promise<void> {
    const reply = await dispatch(handlers, message);
    if (reply?.error) showWarning(reply.error);
    if (reply) post(reply);
  }

  function resolveWebviewView(resolved: vscode.WebviewView): void {
    view = resolved;
    const listener = resolved.webview.onDidReceiveMessage(answer);
    resolved.onDidDispose(() => {
      listener.dispose();
      if (view === resolved) view = undefined;
    });
    showPage(resolved.webview, context.extensionUri, 'panel');
  }

  return vscode.Disposable.from(
    vscode.window.registerWebviewViewProvider('skillwright.panel', { resolveWebviewView }),
    vscode.commands.registerCommand(SHOW_TAB, showTab),
    trials.onDidChange(() => announce('trial')),
    skills.onDidChange(() => announce('skills')),
    skills.onDidChangeActive(() => announce('skills')),
    results.onDidChange((folders) => folders.some(isActive) && announce('results')),
    agentResults.onDidChange((folders) => folders.some(isActive) && announce('results')),
    agentResults.onDidStep((folder) => isActive(folder) && announce('steps')),
    runs.onDidChangeActivity(() => announce('activity')),
    vscode.languages.onDidChangeDiagnostics(
      ({ uris }) =>
        uris.some((uri) => skills.active && placesOf(skills.active).some((place) => isInside(pathOf(uri), place))) &&
        announce('findings'),
    ),
    review.onDidChange(() => announce('activity')),
    vscode.workspace.onDidGrantWorkspaceTrust(() => announce('skills')),
    vscode.workspace.onDidSaveTextDocument(() => announce('skills')),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('skillwright') && announce('settings'),
    ),
  );
}
