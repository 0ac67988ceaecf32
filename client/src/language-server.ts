import * as vscode from 'vscode';
import {
  DidChangeWatchedFilesNotification,
  ErrorAction,
  FileChangeType,
  LanguageClient,
  State,
  TransportKind,
  type WorkspaceEdit,
} from 'vscode-languageclient/node';
import { SHOW_RULE } from '../../server/src/protocol/rule-pages';
import { requireSaved } from './authoring/rename';
import type { Disk, MissedChanges } from './disk/disk';
import { SKILL_FILES, watchForSkillFiles } from './disk/first-skill';
import { commandLinePath, uriOf } from './paths';
import { RepeatedFindings } from './repeated-findings';
import { linkToRenderedPage, showRulePage } from './rule-pages';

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
            requireSaved(edit, DOCUMENTS);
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
    // The server reads each path, so it needs no telling which of them are gone.
    const type = areEdits ? FileChangeType.Changed : FileChangeType.Created;
    const changes = paths.map((path) => ({ uri: uriOf(path).toString(), type }));
    await this.client.sendNotification(DidChangeWatchedFilesNotification.method, { changes });
  }

  async request<Answer>(method: string, params?: unknown, token?: vscode.CancellationToken): Promise<Answer> {
    await this.client.start();
    const args = [params, token].filter((argument) => argument !== undefined);
    return this.client.sendRequest<Answer>(method, ...(args as [unknown]));
  }

  /** A method can have only one listener. */
  onNotification<Params>(method: string, listener: (params: Params) => void): vscode.Disposable {
    return this.client.onNotification(method, listener);
  }

  onRequest<Params>(method: string, answer: (params: Params) => Promise<unknown>): vscode.Disposable {
    return this.client.onRequest(method, answer);
  }

  toEditorEdit(edit: WorkspaceEdit): Promise<vscode.WorkspaceEdit> {
    return this.client.protocol2CodeConverter.asWorkspaceEdit(edit);
  }

  /** Whether each open document is still at the version that the edit was made for. */
  isCurrent(edit: WorkspaceEdit): boolean {
    return this.client.validateWorkspaceEdit(edit);
  }

  async stop(): Promise<void> {
    if (this.client.isRunning()) await this.client.stop();
  }
}
