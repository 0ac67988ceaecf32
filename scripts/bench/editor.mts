import { execFileSync, spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { pathToFileURL } from 'node:url';
import {
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
  type MessageConnection,
} from 'vscode-languageserver/node';

const SETTINGS = { validate: true, schemaStore: { enable: false }, kubernetesCRDStore: { enable: false } };

const uriOf = (path: string): string => pathToFileURL(path).href;

/** A language server with one document open, driven as an editor would. */
export class Editor {
  private readonly child;
  private readonly diagnostics = new EventEmitter();
  private version = 1;
  readonly connection: MessageConnection;
  readonly uri: string;

  constructor(args: string[], path: string) {
    this.uri = uriOf(path);
    this.child = spawn(process.execPath, [...args, '--stdio'], { stdio: ['pipe', 'pipe', 'inherit'] });
    this.connection = createMessageConnection(
      new StreamMessageReader(this.child.stdout),
      new StreamMessageWriter(this.child.stdin),
    );
    this.connection.onNotification(
      'textDocument/publishDiagnostics',
      ({ uri, version = this.version }: { uri: string; version?: number }) => {
        if (uri === this.uri && version === this.version) this.diagnostics.emit('arrived');
      },
    );
    this.connection.onRequest((method, parameters) =>
      method === 'workspace/configuration'
        ? (parameters as { items: { section: string }[] }).items.map(({ section }) =>
            section === 'yaml' ? SETTINGS : {},
          )
        : null,
    );
    this.connection.listen();
  }

  /** Resolves with the first diagnostics. */
  async open(root: string, text: string): Promise<void> {
    const workspaceFolders = [{ uri: uriOf(root), name: 'bench' }];
    await this.connection.sendRequest('initialize', {
      processId: process.pid,
      rootUri: uriOf(root),
      workspaceFolders,
      capabilities: { workspace: { configuration: true, workspaceEdit: { resourceOperations: ['create', 'rename'] } } },
    });
    await this.connection.sendNotification('initialized', {});
    await this.send('textDocument/didOpen', {
      textDocument: { uri: this.uri, languageId: 'yaml', version: this.version, text },
    });
  }

  /** Resolves with the diagnostics for the new text. */
  type(text: string): Promise<void> {
    return this.send('textDocument/didChange', {
      textDocument: { uri: this.uri, version: ++this.version },
      contentChanges: [{ text }],
    });
  }

  megabytes(): number {
    return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(this.child.pid)], { encoding: 'utf8' })) / 1024;
  }

  stop(): void {
    this.connection.dispose();
    this.child.kill();
  }

  private async send(method: string, parameters: object): Promise<void> {
    await Promise.all([once(this.diagnostics, 'arrived'), this.connection.sendNotification(method, parameters)]);
  }
}
