import { existsSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { findAgent } from '../../server/src/agents/agent';
import { AGENT_NAMES } from '../../server/src/protocol/evals';
import { ask, firedIn, signIn } from './ask';
import { inTurn, TOKENS } from './scripted-model';
import { AGENTS } from './users';

const isRunning = (command: string) =>
  readdirSync('/proc').some((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ').startsWith(command);
    } catch {
      return false;
    }
  });

describe.each(AGENT_NAMES)('%s', (name) => {
  const { load, read, shell } = AGENTS[name];

  test('has a conversation recorded, and writes only in its workspace', async () => {
    const outside = mkdtempSync('/tmp/outside-');
    const calls = () => [
      shell(`ls ${skillsFolder}/winds`),
      load('absent'),
      load('tides'),
      read(`${skillsFolder}/winds/SKILL.md`),
      shell(write),
    ];
    const write = `echo "12 00" > tide.txt; touch ${outside}/a`;
    const { requests } = await signIn(name, (request) =>
      inTurn(...calls(), request.body.includes('Say it again') ? 'Still noon.' : 'At noon.')(request),
    );
    const { skillsFolder } = findAgent({ name });

    const transcript = await ask(name, { messages: ['When is high water?', 'Say it again.'] });
    const tools = transcript.steps.filter(({ kind }) => kind === 'tool');
    expect(transcript.error).toBeUndefined();
    expect(transcript.answer).toBe('Still noon.');
    expect(transcript.steps.filter(({ kind }) => kind === 'message').map(({ text }) => text)).toEqual([
      'At noon.',
      'Still noon.',
    ]);
    expect(tools.map(({ skill }) => skill)).toEqual([undefined, undefined, 'tides', 'winds', undefined]);
    expect(tools.map(({ command }) => command)).toEqual(calls().map(({ input }) => input.command ?? input.cmd));
    expect(tools[0].tool).toBe(shell('').tool);
    expect(transcript.files).toEqual({ 'tide.txt': { text: '12 00\n', bytes: 6 } });
    expect(existsSync(`${outside}/a`)).toBe(false);
    // None is spent on a title. OpenCode counts only the last of each turn.
    expect([requests.length, transcript.tokens]).toEqual([7, (name === 'opencode' ? 2 : 7) * TOKENS]);
  });

  test('runs no command for a judge', async () => {
    await signIn(name, inTurn(shell('touch a'), 'No.'));
    const { error, files } = await ask(name, { refusesTools: true });
    expect([error, files]).toEqual([undefined, {}]);
  });

  test('loads a skill by its command, with the chosen model, and leaves no process', async () => {
    const sleep = `sleep 9${process.pid}`;
    const { requests } = await signIn(name, async ({ step }) => {
      if (step === 0) return shell(`setsid ${sleep} >/dev/null 2>&1 </dev/null & sleep 1`);
      return vi.waitUntil(() => isRunning(sleep), 60_000).then(() => 'Done.');
    });
    const transcript = await ask(
      name,
      { messages: [name === 'codex' ? 'Use $winds.' : '/winds now'] },
      name === 'opencode' ? 'own/other' : 'other',
    );
    const { url, body } = requests[0];
    expect(transcript.answer).toBe('Done.');
    expect(url + body).toMatch(/"model":"other"|models\/other:/);
    expect(firedIn(transcript)).toEqual(body.includes('almanac of winds') ? ['winds'] : []);
    expect(isRunning(sleep)).toBe(false);
  });
});
