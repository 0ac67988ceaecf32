// The other tests of `serve` use a client of revision 2025-11-25.
import { existsSync, readFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readCalls } from '../../server/src/serving/call-log';
import { CLI_ARGUMENTS, temporaryFolder } from '../support/library';
import { connect, skill } from './client';

const REFUND = skill('refund', 'side_effects: true', 'note(parameters["order"])\nreturn "refunded"');
const refund = (order: string) => ({ name: 'run_skill', arguments: { name: 'refund', parameters: { order } } });

async function connectCurrent(autoFulfill: boolean) {
  const [cwd, home] = [temporaryFolder(REFUND), temporaryFolder()];
  const client = new Client(
    { name: 'new-client', version: '1' },
    {
      capabilities: { elicitation: {} },
      versionNegotiation: { mode: { pin: '2026-07-28' } },
      inputRequired: { autoFulfill },
    },
  );
  onTestFinished(() => client.close());
  const env = { SKILLWRIGHT_HOME: home, LC_ALL: 'C.UTF-8' };
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [...CLI_ARGUMENTS, 'serve'], cwd, env }),
  );
  vi.stubEnv('SKILLWRIGHT_HOME', home);
  const notes = () => (existsSync(`${cwd}/notes.txt`) ? readFileSync(`${cwd}/notes.txt`, 'utf8') : '');
  return { client, cwd, notes };
}

test('a client of 2026-07-28 gets the overview, is asked about side effects, and is named in the log', async () => {
  const { client, cwd, notes } = await connectCurrent(true);
  expect(client.getInstructions()).toContain('- refund:');
  client.setRequestHandler('elicitation/create', ({ params }) => ({
    action: 'accept',
    content: { run: params.message.includes('A1') },
  }));
  expect((await client.callTool(refund('A1'))).isError).toBe(false);
  expect((await client.callTool(refund('A2'))).isError).toBe(true);
  expect(notes()).toBe('A1\n');
  expect(readCalls([cwd]).map(({ caller, outcome }) => `${caller} ${outcome}`)).toEqual([
    'new-client refused',
    'new-client succeeded',
  ]);
});

test('a yes counts once, and for the call that was shown', async () => {
  const { client, notes } = await connectCurrent(false);
  const send = (params: object): Promise<any> => client.callTool(params as never, { allowInputRequired: true });
  const inputResponses = { confirmation: { action: 'accept', content: { run: true } } };
  const { requestState } = await send({ ...refund('A1'), inputResponses });
  expect(notes()).toBe('');
  await send({ ...refund('B2'), inputResponses, requestState });
  expect((await send({ ...refund('A1'), inputResponses, requestState })).isError).toBe(true);
  expect(notes()).toBe('A1\n');
});

test('an unknown tool is a protocol error, and the first 2 KB of the instructions say what to do', async () => {
  const many = Array.from({ length: 60 }, (_, n) =>
    skill(`chart_${n}`, 'description: Draws the chart of one port.', ''),
  );
  const { client } = await connect(Object.assign({}, ...many));
  await expect(client.callTool({ name: 'chart_1' })).rejects.toMatchObject({ code: -32602 });
  expect(client.getInstructions()!.length).toBeGreaterThan(2048);
  expect(client.getInstructions()!.slice(0, 2048)).toMatch(/do not guess[^]*may be cut[^]*find_skills/);
});
