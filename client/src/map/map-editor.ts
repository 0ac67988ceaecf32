import * as vscode from 'vscode';
import { SAVE_QUESTION } from '../../../server/src/protocol/authoring';
import { LIBRARY_MAP, type LibraryMap } from '../../../server/src/protocol/map';
import { basename, isInside } from '../../../server/src/protocol/paths';
import { requestAndSave } from '../authoring/edits';
import { readEmbeddingsModel } from '../models/settings';
import { showError } from '../notify';
import { showPage } from '../page';
import { leadingResults } from '../panel/listing';
import { locationOf, pathOf, uriOf } from '../paths';
import type { Services } from '../services';
import { areStale, countStatuses, isVerdict } from '../statuses';
import { batched } from '../timing';
import { PAGE_MESSAGE, type HostMessage, type LibraryChoice, type Tally, type View } from './api';

const TYPING_PAUSE_MS = 300;
const RESULTS_BATCH_MS = 100;

export function registerMap(services: Services): vscode.Disposable {
  let current: MapEditor | undefined;
  function show(view: View): void {
    if (current) return current.show(view);
    current = new MapEditor(services, view);
    current.panel.onDidDispose(() => (current = undefined));
  }
  return vscode.Disposable.from(
    vscode.commands.registerCommand('skillwright.showMap', () => show('map')),
    vscode.commands.registerCommand('skillwright.showReport', () => show('report')),
  );
}

/** The map's tab. It keeps its page up to date for as long as it is in sight. */
class MapEditor {
  readonly panel: vscode.WebviewPanel;
  /** Sent to the page once that has loaded. */
  private firstView?: View;
  private root?: string;
  private reload?: NodeJS.Timeout;
  private latestLoad = 0;
  private isOutdated = false;
  private isClosed = false;

  constructor(
    private readonly services: Services,
    view: View,
  ) {
    const { context, skills, results, agentResults } = services;
    // The report follows edits, so it stands beside the editor.
    const column =
      view === 'report' && vscode.window.activeTextEditor ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
    // Opening a skill covers the map, and coming back should not lose one's place in it.
    const options = { retainContextWhenHidden: true };
    const panel = vscode.window.createWebviewPanel('skillwright.map', vscode.l10n.t('Library Map'), column, options);
    const postTallies = batched<string>(RESULTS_BATCH_MS, (folders) =>
      this.post({ kind: 'tallies', tallies: this.talliesOf(folders) }),
    );
    this.panel = panel;
    this.firstView = view;
    this.root = skills.active?.libraryRoot;
    const subscriptions = vscode.Disposable.from(
      panel.webview.onDidReceiveMessage((message) => this.receive(message).catch((error) => showError(error.message))),
      panel.onDidChangeViewState(() => this.isOutdated && this.loadSoon(0)),
      skills.onDidChange(() => this.loadSoon()),
      // Findings can change although no skill has, as when a linked file is deleted.
      vscode.languages.onDidChangeDiagnostics(({ uris }) => uris.some((uri) => this.holds(uri)) && this.loadSoon()),
      results.onDidChange(postTallies),
      agentResults.onDidChange(postTallies),
    );
    panel.onDidDispose(() => {
      this.isClosed = true;
      clearTimeout(this.reload);
      subscriptions.dispose();
    });
    panel.iconPath = vscode.Uri.joinPath(context.extensionUri, 'media', 'icon.png');
    showPage(panel.webview, context.extensionUri, 'map');
  }

  show(view: View): void {
    this.panel.reveal();
    this.post({ kind: 'view', view });
  }

  private async receive(untrusted: unknown): Promise<void> {
    const message = PAGE_MESSAGE.parse(untrusted);
    switch (message.kind) {
      case 'load':
        this.root = message.root ?? this.root;
        if (this.firstView) this.post({ kind: 'view', view: this.firstView });
        this.firstView = undefined;
        return this.load();
      case 'open':
        return this.open(message.folder);
      case 'addAntiExample': {
        const { folder, question, instead } = message;
        const params = { folder, question, instead, shouldTrigger: false };
        return void (await requestAndSave(this.services.server, SAVE_QUESTION, params, { isShown: false }));
      }
      case 'newSkill':
        return vscode.commands.executeCommand('skillwright.newSkill');
    }
  }

  private holds(uri: vscode.Uri): boolean {
    return this.root !== undefined && isInside(pathOf(uri), this.root);
  }

  private loadSoon(delay = TYPING_PAUSE_MS): void {
    this.isOutdated = true;
    clearTimeout(this.reload);
    if (this.panel.visible) this.reload = setTimeout(() => this.load(), delay);
  }

  private async load(): Promise<void> {
    this.isOutdated = false;
    const load = ++this.latestLoad;
    try {
      const params = { root: this.root, embeddings: readEmbeddingsModel() };
      const map = await this.services.server.request<LibraryMap | null>(LIBRARY_MAP, params);
      if (load !== this.latestLoad) return;
      this.root = map?.root;
      if (!map) return this.post({ kind: 'empty' });
      const tallies = this.talliesOf(map.skills.map(({ folder }) => folder));
      this.post({ kind: 'map', map, libraries: map.roots.map(choiceOf), tallies });
    } catch (error) {
      if (load === this.latestLoad) this.post({ kind: 'failed', reason: (error as Error).message });
    }
  }

  private talliesOf(folders: string[]): Record<string, Tally> {
    return Object.fromEntries(folders.map((folder) => [folder, this.tallyOf(folder)]));
  }

  /** What the panel counts: one result an example, or an agent's verdicts where there is no other. */
  private tallyOf(folder: string): Tally {
    const { skills, results, agentResults } = this.services;
    const own = results.of(folder);
    const offline = [
      ...leadingResults(skills.get(folder)?.examples ?? [], own),
      ...own.filter(({ kind }) => kind === 'suite'),
    ];
    const inAgent = agentResults.verdictsOf(folder);
    const latest = inAgent.length === 0 || offline.some(({ status }) => isVerdict(status)) ? offline : inAgent;
    return {
      counts: countStatuses(latest),
      isStale: areStale(latest),
      isRunning: results.isRunning(folder) || agentResults.isRunning(folder),
    };
  }

  /** In another editor group if there is one, so that the map stays in sight. */
  private async open(folder: string): Promise<void> {
    const skill = await this.services.skills.at(folder);
    if (!skill) return;
    const { uri, range } = locationOf(skill.place);
    const other = vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn !== this.panel.viewColumn);
    await vscode.window.showTextDocument(uri, { selection: range, viewColumn: other?.viewColumn });
  }

  private post(message: HostMessage): void {
    if (!this.isClosed) void this.panel.webview.postMessage(message);
  }
}

function choiceOf(root: string): LibraryChoice {
  const uri = uriOf(root);
  const folder = vscode.workspace.getWorkspaceFolder(uri);
  const isTop = folder !== undefined && pathOf(folder.uri) === root;
  return { root, label: isTop ? folder.name : folder ? vscode.workspace.asRelativePath(uri) : basename(root) };
}
