import * as vscode from 'vscode';
import {
  CreateFile,
  DidChangeWatchedFilesNotification,
  ErrorAction,
  FileChangeType,
  LanguageClient,
  State,
  TransportKind,
  type WorkspaceEdit,
} from 'vscode-languageclient/node';
import { SHOW_RULE } from '../../server/src/protocol/rule-pages';
import type { Disk, MissedChanges } from './disk/disk';
import { SKILL_FILES, watchForSkillFiles } from './disk/first-skill';
import { commandLinePath, uriOf } from './paths';
import { RepeatedFindings } from './repeated-findings';

const OTHER_FILES = [
  '**/{skillwright.yaml,registry.json,meta-schema.json,plugin.json,marketplace.json}',
  '**/config/security.yaml',
  '**/{references,reference}/**/*.md',
  '**/*.py',
  '**/scripts/**/*.{js,mjs,cjs,ts,sh}',
  '**/entry.{js,mjs,ts}',
  '**/impl/main.*',
  '**/{examples,evals}/**/*.{yaml,yml,json,jsonl}',
  '**/{eval,*.eval,trigger_tests}.{yaml,yml}',
];
const DOCUMENTS = [SKILL_FILES, ...OTHER_FILES].map((pattern) => ({ scheme: 'file', pattern }));

/** The connection to `skillwright lsp`. The process starts only once there is a skill to read, or a request. */
export class LanguageServer {
  private readonly client: LanguageClient;
  private readonly repeats = new RepeatedFindings();
  private readonly started = new vscode.EventEmitter<void>();

  /** Also after a crash, when whatever the server said before may be out of date. */
  readonly onDidStart = this.started.event;

  constructor(context: vscode.ExtensionContext, log: vscode.LogOutputChannel) {
    this.client = new LanguageClient(
      'skillwright',
      'Skillwright',
      { module: commandLinePath(context), args: ['lsp'], transport: TransportKind.stdio },
      {
        documentSelector: DOCUMENTS,
        // The client library checks an edit's versions in a rename and in `workspace/applyEdit`, but not in a code action.
        initializationOptions: {
          quickFixesAsCommands: true,
          suggestCommand: 'editor.action.triggerSuggest',
          previewsRenames: true,
        },
        middleware: {
          handleDiagnostics: (uri, findings, show) => {
            findings.forEach(linkToRenderedPage);
            this.repeats.take(uri, findings, show);
          },
          async provideRenameEdits(document, position, name, token, provide) {
            const edit = await provide(document, position, name, token);
            requireSaved(edit);
            return edit;
          },
          executeCommand: (command, args) => {
            if (command === SHOW_RULE) return showRulePage(context, args[0]);
            // VS Code shows a refusal itself. The library would show it again, as a failed request.
            return this.request('workspace/executeCommand', { command, arguments: args });
          },
        },
        outputChannel: log,
        errorHandler: {
          // A write can fail before the server's end is seen. By default that stops the client, and nothing restarts.
          error: () => ({ action: ErrorAction.Continue, handled: true }),
          closed: () => restarts.closed(),
        },
      },
    );
    // It restarts a server that crashes, until that has crashed five times in three minutes.
    const restarts = this.client.createDefaultErrorHandler();
    context.subscriptions.push(this.repeats);
    this.client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) this.started.fire();
      else this.repeats.clear();
    });
  }

  get isRunning(): boolean {
    return this.client.isRunning();
  }

  startWithFirstSkill(disk: Disk): vscode.Disposable {
    const isAwake = (): boolean => this.client.state !== State.Stopped;
    return watchForSkillFiles(disk, isAwake, () => void (isAwake() || this.client.start()));
  }

  /** For changes that the editor's watcher, which the server listens to, has not seen. */
  async reportChanges({ paths, areEdits }: MissedChanges): Promise<void> {
    if (this.client.state === State.Stopped) return;
    // The server looks at each path itself, so a deleted one can be reported as created.
    const type = areEdits ? FileChangeType.Changed : FileChangeType.Created;
    const changes = paths.map((path) => ({ uri: uriOf(path).toString(), type }));
    await this.client.sendNotification(DidChangeWatchedFilesNotification.method, { changes });
  }

  async request<Answer>(method: string, params: object = {}): Promise<Answer> {
    await this.client.start();
    return this.client.sendRequest<Answer>(method, params);
  }

  /** A method can have only one listener. */
  onNotification<Params>(method: string, listener: (params: Params) => void): vscode.Disposable {
    return this.client.onNotification(method, listener);
  }

  onRequest<Params>(method: string, answer: (params: Params) => Promise<unknown>): vscode.Disposable {
    return this.client.onRequest(method, answer);
  }

  /** An edit in the editor's form, without the creation of its new files. */
  textEditsOf(edit: WorkspaceEdit): Promise<vscode.WorkspaceEdit> {
    const documentChanges = edit.documentChanges?.filter((change) => !CreateFile.is(change));
    return this.client.protocol2CodeConverter.asWorkspaceEdit({ ...edit, documentChanges });
  }

  /** Whether each open document is still at the version that the edit was made for. */
  isCurrent(edit: WorkspaceEdit): boolean {
    return this.client.validateWorkspaceEdit(edit);
  }

  async stop(): Promise<void> {
    if (this.client.isRunning()) await this.client.stop();
  }
}

/** The server reads a file that is not among `DOCUMENTS` from the disk, so unsaved changes would shift its edits. */
function requireSaved(edit: vscode.WorkspaceEdit | null | undefined): void {
  const unsaved = vscode.workspace.textDocuments.find(
    (document) => document.isDirty && edit?.has(document.uri) && !vscode.languages.match(DOCUMENTS, document),
  );
  if (unsaved)
    throw new Error(vscode.l10n.t('Save {0}, then rename again.', vscode.workspace.asRelativePath(unsaved.uri)));
}

/** Opens it rendered, from the docs that are installed with the extension. */
function showRulePage({ extensionUri }: vscode.ExtensionContext, rule: string): Thenable<void> {
  const page = vscode.Uri.joinPath(extensionUri, 'docs/rules', `${rule}.md`);
  // Markdown's own preview command would follow the author back to SKILL.md.
  return vscode.commands.executeCommand('vscode.openWith', page, 'vscode.markdown.preview.editor', {
    viewColumn: vscode.ViewColumn.Beside,
    preview: true,
  });
}

/** The server links to the page's file, which any editor can open, but which VS Code shows as raw Markdown. */
function linkToRenderedPage(finding: vscode.Diagnostic): void {
  if (typeof finding.code !== 'object') return;
  const query = JSON.stringify([finding.code.value]);
  finding.code.target = vscode.Uri.from({ scheme: 'command', path: SHOW_RULE, query });
}
