import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { verdicts } from '../execution/support';
import { connect, skill } from './client';

const SALES = {
  ...skill(
    'ask_sales',
    '',
    'return {"sql": context.ask(*parameters["args"]), "key": os.environ.get("SKILLWRIGHT_API_KEY")}',
  ),
  'skillwright.yaml': 'callbacks: { ask: $model }',
};

test('a served skill asks the model, and sees neither its key nor sends it a secret', async () => {
  const heard: unknown[] = [];
  const model = createServer(async (request, response) => {
    heard.push([request.headers.authorization, ((await json(request)) as any).messages]);
    response.end(JSON.stringify({ choices: [{ message: { content: 'SELECT 1' }, finish_reason: 'stop' }] }));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void model.close().closeAllConnections());
  await once(model, 'listening');
  const { run, logged } = await connect(SALES, {
    args: ['--model', 'small', '--base-url', `http://127.0.0.1:${(model.address() as AddressInfo).port}/v1`],
    env: { SKILLWRIGHT_API_KEY: 'made-up-model-key', SHOP_TOKEN: 'made-up-shop-token' },
  });
  const user = (content: string) => ({ role: 'user', content });

  expect((await run('ask_sales', { args: ['Total?'] })).data).toEqual({ sql: 'SELECT 1', key: null });
  await run('ask_sales', { args: [[user('With made-up-shop-token')], { system: 'Write SQL.', temperature: 0.5 }] });
  for (const args of [[{ table: 'sales' }], ['Total?', 'sales(day, sum)'], ['Total?', { schema: 'sales(day, sum)' }]])
    expect((await run('ask_sales', { args })).error).toContain('takes a prompt');
  expect(heard).toEqual([
    ['Bearer made-up-model-key', [user('Total?')]],
    ['Bearer made-up-model-key', [{ role: 'system', content: 'Write SQL.' }, user('With [secret]')]],
  ]);
  expect(logged().at(-1)!.steps).toMatchObject([{ kind: 'callback', label: 'ask' }]);
});

test('with no model, the answer says how to name one', async () => {
  const { run } = await connect(SALES);
  expect((await run('ask_sales', { args: ['Total?'] })).error).toContain('--model');
});

test('an example stubs the model, or is told to', async () => {
  const example = { parameters: { args: ['Total?'] }, result: { sql: 'SELECT 2' } };
  const examples = JSON.stringify([{ ...example, stubs: { ask: 'SELECT 2' } }, example]);
  expect(await verdicts(SALES, { 'skills/ask_sales/examples/a.yaml': examples })).toEqual([
    'passed',
    expect.stringMatching(/^errored[^]*under stubs/),
  ]);
});
