import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import * as vscode from 'vscode';
import { readModelSettings, secretNameFor } from '../../client/src/models/settings';
import type { TestResult } from '../../server/src/protocol/results';
import type { ModelResult } from '../../server/src/protocol/routing';
import { configure, eventually, library, test } from './support/host';
import { halve, HALVE_IN_PYTHON } from './support/skills';

const FILES = halve('entry.py', HALVE_IN_PYTHON);

function sensibleReply(prompt: string) {
  if (prompt.includes('Do not answer yet')) return '{"skill": "halve_amount"}';
  return prompt.includes('<result>') ? 'Half of 4 is 2.' : '{"amount": 4}';
}

/** Registers a model in the editor, chooses it, and gives the prompts that it is sent. */
async function useEditorModel(reply: (prompt: string) => string) {
  const prompts: string[] = [];
  const limits = { maxInputTokens: 100_000, maxOutputTokens: 1000, capabilities: {} };
  vscode.lm.registerLanguageModelChatProvider('scripted', {
    provideLanguageModelChatInformation: () => [{ id: 'one', name: 'One', family: 'one', version: '1', ...limits }],
    provideTokenCount: async () => 1,
    async provideLanguageModelChatResponse(_model, messages, _options, progress) {
      const parts = messages.flatMap(({ content }) => content as vscode.LanguageModelTextPart[]);
      prompts.push(parts.map(({ value }) => value).join('\n'));
      for (const character of reply(prompts.at(-1)!)) progress.report(new vscode.LanguageModelTextPart(character));
    },
  });
  await configure('skillwright.model.name', 'scripted/one');
  return prompts;
}

/** A sensible model on this machine, which notes the keys that it is sent. */
async function endpoint(keys: unknown[] = []) {
  const server = createServer(async (request, response) => {
    keys.push(request.headers.authorization);
    const { messages } = (await json(request)) as { messages: { content: string }[] };
    const content = sensibleReply(messages.map((message) => message.content).join('\n'));
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ choices: [{ message: { role: 'assistant', content }, finish_reason: 'stop' }] }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { server, origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

const triggerOf = (results: TestResult[]) => results.find(({ kind }) => kind === 'trigger') as ModelResult;

test("judges the whole chain with an editor's model, and only when asked", async ({ runs }) => {
  const folder = `${await library(FILES)}/skills/halve_amount`;
  const prompts = await useEditorModel(sensibleReply);
  await runs.start('test', [{ folder }]);
  assert.deepEqual(prompts, []);

  await configure('skillwright.model.repeats', 3);
  await configure('skillwright.model.contextPressure', 4000);
  const { chain } = triggerOf(await runs.start('model', [{ folder }]));
  assert.deepEqual(
    chain.stages.map(({ stage, status }) => `${stage} ${status}`),
    ['choose passed', 'parameters passed', 'run passed', 'answer passed'],
  );
  assert.deepEqual(chain.rate, { fired: 3, answered: 3, errored: 0 });
  assert.ok(prompts[0]!.length > 10_000);
});

test('fails when the model picks no skill', async ({ runs }) => {
  const folder = `${await library(FILES)}/skills/halve_amount`;
  await useEditorModel(() => '{"skill": null}');
  assert.equal(triggerOf(await runs.start('model', [{ folder }])).status, 'failed');
});

test("reports a model's rate limit as an error, not as a miss", async ({ runs }) => {
  const folder = `${await library(FILES)}/skills/halve_amount`;
  await useEditorModel(() => {
    throw vscode.LanguageModelError.Blocked('Too many requests');
  });
  const { status, message } = triggerOf(await runs.start('model', [{ folder }]));
  assert.equal(status, 'errored');
  assert.match(message, /Too many requests/);
});

test('asks no more once the use of a model is refused', async ({ runs }) => {
  const folder = `${await library(FILES)}/skills/halve_amount`;
  const prompts = await useEditorModel(() => {
    throw vscode.LanguageModelError.NoPermissions('Not allowed');
  });
  await configure('skillwright.model.repeats', 3);
  const { message, chain } = triggerOf(await runs.start('model', [{ folder }]));
  assert.match(message, /Not allowed/);
  assert.deepEqual([chain.rate.errored, prompts.length], [3, 1]);
});

test("reaches an endpoint through the editor's proxy, and loopback directly", async ({ runs }) => {
  const folder = `${await library(FILES)}/skills/halve_amount`;
  const { server, origin } = await endpoint();
  const tunnels: unknown[] = [];
  // As a proxy, the server is itself the far end of each tunnel.
  server.on('connect', ({ url }, socket) => {
    tunnels.push(url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    server.emit('connection', socket);
  });
  await configure('http.proxy', origin);
  await configure('skillwright.model.name', 'any');

  await configure('skillwright.model.endpoint', `${origin}/v1`);
  assert.equal(triggerOf(await runs.start('model', [{ folder }])).status, 'passed');
  assert.deepEqual([...tunnels], []);

  await configure('skillwright.model.endpoint', 'http://model.invalid/v1');
  assert.equal(triggerOf(await runs.start('model', [{ folder }])).status, 'passed');
  assert.ok(tunnels.includes('model.invalid:80'));
});

test('sends the highest context pressure to an endpoint, unless its limit is set lower', async ({ runs }) => {
  const folder = `${await library(FILES)}/skills/halve_amount`;
  await configure('skillwright.model.name', 'any');
  await configure('skillwright.model.endpoint', `${(await endpoint()).origin}/v1`);
  await configure('skillwright.model.contextPressure', 32_000);
  assert.equal(triggerOf(await runs.start('model', [{ folder }])).status, 'passed');
  await configure('skillwright.model.maxInputTokens', 8000);
  assert.match(triggerOf(await runs.start('model', [{ folder }])).message, /limit of 8000/);
});

test('sends the stored key to its own endpoint, and nowhere else', async ({ context, runs }) => {
  const keys: unknown[] = [];
  const [own, other] = await Promise.all([1, 2].map(async () => `${(await endpoint(keys)).origin}/v1`));
  const code =
    'import os\ndef execute_skill(parameters, context):\n    return {"halved": 2, "env": dict(os.environ)}\n';
  const folder = `${await library(halve('entry.py', code))}/skills/halve_amount`;
  await context.secrets.store(secretNameFor(own!), 'made-up-key');
  await configure('skillwright.model.name', 'any');

  await configure('skillwright.model.endpoint', own);
  const results = await runs.start('model', [{ folder }]);
  assert.equal(triggerOf(results).status, 'passed');
  assert.deepEqual(new Set(keys.splice(0)), new Set(['Bearer made-up-key']));
  assert.doesNotMatch(JSON.stringify(results), /made-up-key/);

  await configure('skillwright.model.endpoint', other);
  await runs.start('model', [{ folder }]);
  assert.ok(keys.length > 0);
  assert.doesNotMatch(String(keys), /made-up-key/);
});

test("takes no endpoint from a workspace's settings", async () => {
  const settings = vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0]!.uri, '.vscode/settings.json');
  const values = { 'skillwright.model.endpoint': 'http://example.invalid/v1', 'editor.tabSize': 7 };
  await vscode.workspace.fs.writeFile(settings, Buffer.from(JSON.stringify(values)));
  await eventually(() => vscode.workspace.getConfiguration('editor').get('tabSize') === 7);
  assert.equal(readModelSettings().endpoint, '');
});
