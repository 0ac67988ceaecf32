import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { join } from 'pathe';
import { expect, onTestFinished } from 'vitest';
import type { Diagnostic, PublishDiagnosticsParams } from 'vscode-languageserver';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node';
import { CLI_ARGUMENTS } from './library';

/** Starts the built server on a folder, as an editor would. Files are named relative to that folder. */
export async function startServer(folder: string, initialize: object = {}) {
  const child = spawn(process.execPath, [...CLI_ARGUMENTS, 'lsp', '--stdio'], {
    env: { ...process.env, LC_ALL: 'C.UTF-8' },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  const errors: string[] = [];
  onTestFinished(async () => {
    const ended = child.signalCode ?? child.exitCode;
    connection.dispose();
    child.stdin.end();
    await exited;
    // Otherwise a crash looks like a server that has nothing to say.
    expect({ ended, errors }).toEqual({ ended: null, errors: [] });
  });
  const uri = (file: string) => pathToFileURL(join(folder, file)).href;
  const published = new Map<string, PublishDiagnosticsParams>();
  const versions = new Map<string, number>();
  connection.onNotification(
    'textDocument/publishDiagnostics',
    (sent: PublishDiagnosticsParams) => void published.set(sent.uri, sent),
  );
  connection.onNotification('window/logMessage', ({ type, message }) => void (type === 1 && errors.push(message)));
  connection.onRequest('client/registerCapability', () => null);
  connection.listen();
  await connection.sendRequest('initialize', {
    processId: process.pid,
    workspaceFolders: [{ uri: pathToFileURL(folder).href, name: 'workspace' }],
    capabilities: {
      workspace: { workspaceFolders: true, workspaceEdit: { resourceOperations: ['create', 'rename'] } },
    },
    ...initialize,
  });
  await connection.sendNotification('initialized', {});

  return {
    connection,
    uri,
    folder,
    published: (file: string) => published.get(uri(file)),
    diagnostics: (file: string): Diagnostic[] => published.get(uri(file))?.diagnostics ?? [],
    rules: (file: string) => published.get(uri(file))?.diagnostics.map(({ code }) => code) ?? [],
    request: <Result = any>(method: string, ...parameters: [] | [object]) =>
      connection.sendRequest<Result>(method, ...parameters),
    open(file: string, text = readFileSync(join(folder, file), 'utf8'), languageId = 'plaintext') {
      versions.set(file, 1);
      return connection.sendNotification('textDocument/didOpen', {
        textDocument: { uri: uri(file), languageId, version: 1, text },
      });
    },
    /** Replaces the unsaved text, and gives its version. */
    async type(file: string, text: string) {
      const version = (versions.get(file) ?? 0) + 1;
      versions.set(file, version);
      await connection.sendNotification('textDocument/didChange', {
        textDocument: { uri: uri(file), version },
        contentChanges: [{ text }],
      });
      return version;
    },
    /** The server finds all that is sent meanwhile waiting for it, however slow the test's process is. */
    async whilePaused<Result>(send: () => Promise<Result>) {
      child.kill('SIGSTOP');
      return send().finally(() => child.kill('SIGCONT'));
    },
    close: (file: string) => connection.sendNotification('textDocument/didClose', { textDocument: { uri: uri(file) } }),
    watched(type: 'created' | 'changed' | 'deleted', ...files: string[]) {
      const changes = files.map((file) => ({ uri: uri(file), type: { created: 1, changed: 2, deleted: 3 }[type] }));
      return connection.sendNotification('workspace/didChangeWatchedFiles', { changes });
    },
  };
}
