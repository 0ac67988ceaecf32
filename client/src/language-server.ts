import * as vscode from 'vscode';
import {
  DidChangeWatchedFilesNotification,
  FileChangeType,
  LanguageClient,
  State,
  TransportKind,
  type WorkspaceEdit,
} from 'vscode-languageclient/node';
import type { Disk, MissedChanges } from './disk/disk';
import { commandLinePath, uriOf } from './paths';

const SKILL_FILES = '**/{SKILL.md,skill.md,Skill.md,SKILL.MD,manifest.yaml,manifest.yml,skill.yaml,skill.yml}';
const OTHER_FILES = [
  '**/{skillwright.yaml,registry.json,meta-schema.json}',
  '**/config/security.yaml',
  '**/{examples,evals}/**/*.{yaml,yml,json,jsonl}',
];

/** The connection to `skillwright lsp`. The process starts only once there is a skill to read, or a request. */
export class LanguageServer {
  private readonly client: LanguageClient;
  private readonly notifications = new Map<string, vscode.EventEmitter<unknown>>();
  private readonly started = new vscode.EventEmitter<void>();

  /** Also after a crash, when whatever the server said before may be out of date. */
  readonly onDidStart = this.started.event;

  constructor(context: vscode.ExtensionContext, log: vscode.LogOutputChannel) {
    // The client's default error handler restarts a server that crashes, until it has crashed five times in a row.
    this.client = new LanguageClient(
      'skillwright',
      'Skillwright',
      { module: commandLinePath(context), args: ['lsp'], transport: TransportKind.stdio },
      {
        documentSelector: [SKILL_FILES, ...OTHER_FILES].map((pattern) => ({ scheme: 'file', pattern })),
        initializationOptions: { editorChecksSkillFiles: true },
        outputChannel: log,
      },
    );
    this.client.onDidChangeState(({ newState }) => newState === State.Running && this.started.fire());
  }

  get isRunning(): boolean {
    return this.client.isRunning();
  }

  /** A command or a view can activate the extension in a workspace that has no skills. */
  startWithFirstSkill(disk: Disk): vscode.Disposable {
    const start = (): void => {
      if (this.client.state === State.Stopped) void this.client.start();
    };
    const isSkillFile = (document: vscode.TextDocument): boolean =>
      vscode.languages.match({ scheme: 'file', pattern: SKILL_FILES }, document) > 0;
    const search = async (): Promise<void> => {
      if (this.client.state !== State.Stopped) return;
      if ((await vscode.workspace.findFiles(SKILL_FILES, '**/node_modules/**', 1)).length > 0) start();
    };
    if (vscode.workspace.textDocuments.some(isSkillFile)) start();
    else void search();

    const watcher = vscode.workspace.createFileSystemWatcher(SKILL_FILES, false, true, true);
    return vscode.Disposable.from(
      watcher,
      watcher.onDidCreate(start),
      disk.onDidMiss(({ areEdits }) => areEdits || search()),
      vscode.workspace.onDidOpenTextDocument((document) => isSkillFile(document) && start()),
      vscode.workspace.onDidChangeWorkspaceFolders(search),
    );
  }

  /** For changes that the editor's watcher, which the server listens to, has not seen. */
  async tellOf({ paths, areEdits }: MissedChanges): Promise<void> {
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

  /** The client itself keeps only one listener for each method. */
  onNotification<Params>(method: string, listener: (params: Params) => void): vscode.Disposable {
    const emitter = this.notifications.get(method) ?? new vscode.EventEmitter();
    if (!this.notifications.has(method)) {
      this.notifications.set(method, emitter);
      this.client.onNotification(method, (params: unknown) => emitter.fire(params));
    }
    return emitter.event((params) => listener(params as Params));
  }

  toEditorEdit(edit: WorkspaceEdit): Promise<vscode.WorkspaceEdit> {
    return this.client.protocol2CodeConverter.asWorkspaceEdit(edit);
  }

  async stop(): Promise<void> {
    if (this.client.isRunning()) await this.client.stop();
  }
}
