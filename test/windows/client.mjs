// Runs on Windows, whose Node cannot use a pipe from Linux. It talks to `serve` or `lsp`, and prints the answers.
import { spawn } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { createMessageConnection } from 'vscode-languageserver/node';

const [cli, command, given] = process.argv.slice(2);

if (command === 'serve') {
  const client = new Client({ name: 'windows', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [cli, 'serve'], env: process.env }));
  const answers = [];
  for (const call of JSON.parse(given)) answers.push(await client.callTool({ name: 'run_skill', arguments: call }));
  console.log(JSON.stringify(answers.map(({ content }) => JSON.parse(content[0].text))));
  await client.close();
} else {
  const server = spawn(process.execPath, [cli, 'lsp', '--stdio']);
  const connection = createMessageConnection(server.stdout, server.stdin);
  // As VS Code spells a drive.
  const root = pathToFileURL('.').href.replace(/^file:\/\/\/(\w):/, (_, drive) => `file:///${drive.toLowerCase()}%3A`);
  const uri = `${root}/skills/clean-csv/SKILL.md`;
  connection.onNotification('textDocument/publishDiagnostics', (sent) => {
    if (sent.uri !== uri) return;
    console.log(JSON.stringify(sent.diagnostics.map(({ code }) => code)));
    connection.dispose();
    server.kill();
  });
  connection.listen();
  await connection.sendRequest('initialize', { processId: null, rootUri: root, capabilities: {} });
  await connection.sendNotification('initialized', {});
  await connection.sendNotification('textDocument/didOpen', {
    textDocument: { uri, languageId: 'skill', version: 1, text: given },
  });
}
