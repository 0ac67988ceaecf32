import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { completion, failure, loopback, send } from '../agents/loopback';
import { FAKE_AGENT } from '../eval/support';
import { skillwright, temporaryFolder } from '../support/library';
import { GOOD, isProposing, LIBRARY, PAGE, replyTo, VAGUE } from './script';

const SAVED = `\ufeff${LIBRARY[PAGE].replaceAll('\n', '\r\n')}`;

async function setUp(onPrompt: (prompt: string, cwd: string) => void = () => undefined) {
  const cwd = temporaryFolder({ ...LIBRARY, [PAGE]: SAVED });
  const { baseUrl, requests } = await loopback((response, { body }) => {
    const prompt = body.messages.map(({ content }) => content).join('\n\n');
    onPrompt(prompt, cwd);
    send(response, 200, { ...completion(replyTo(prompt)), usage: undefined });
  });
  return {
    cwd,
    requests,
    read: (path = PAGE) => readFileSync(`${cwd}/${path}`, 'utf8'),
    suggest: (...args: string[]) =>
      skillwright(['suggest', ...args, '--model', 'small', '--base-url', baseUrl], { cwd }),
  };
}

test('sends nothing without consent, and writes nothing without acceptance', async () => {
  const { suggest, requests, read, cwd } = await setUp();
  expect(await suggest('skills/tides')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/up to \d+.*pass --yes/s),
  });
  expect(requests).toEqual([]);

  const { code, stdout } = await suggest(PAGE, '--yes');
  expect(stdout).toContain(`-description: ${VAGUE}\n+description: ${GOOD}\n`);
  expect(stdout).toMatch(/0\/6 → 6\/6 +Its own questions.*2\/2 → 2\/2 +Rivals' questions/s);
  expect([code, read(), readdirSync(`${cwd}/skills/tides`)]).toEqual([0, SAVED, ['SKILL.md']]);
});

test('--write keeps the rest of the file, and --save-questions makes examples of the drafts', async () => {
  const { suggest, read } = await setUp();
  const { code, json } = await suggest('skills/tides', '--yes', '--write', '--save-questions', '--format', 'json');
  expect([code, json()]).toMatchObject([0, { verdict: 'better', folder: 'skills/tides', isWritten: true }]);
  expect(read()).toBe(SAVED.replace(VAGUE, GOOD));
  const saved = read('skills/tides/examples/examples.yaml');
  expect([saved.match(/question:/g)?.length, saved.match(/trigger: false/g)?.length]).toEqual([18, 6]);
});

test('refuses to write once the skill has changed', async () => {
  const { suggest, read } = await setUp(
    (prompt, cwd) => isProposing(prompt) && appendFileSync(`${cwd}/${PAGE}`, 'More.'),
  );
  const { code, stderr } = await suggest('skills/tides', '--yes', '--write');
  expect([code, stderr, read()]).toEqual([1, expect.stringContaining('tides has changed'), `${SAVED}More.`]);
});

test("a model's or an agent's failure is no verdict, and a folder that is no skill is wrong use", async () => {
  const cwd = temporaryFolder(LIBRARY);
  const { baseUrl } = await loopback((response) => send(response, 401, failure('No such key.')));
  const run = (...args: string[]) => skillwright(['suggest', '--yes', '--allow-unconfined', ...args], { cwd });
  const outcomes = await Promise.all([
    run(PAGE, '--model', 'small', '--base-url', baseUrl),
    run(PAGE, '--agent-command', FAKE_AGENT),
    run(PAGE),
    run('skills', '--agent-command', FAKE_AGENT),
  ]);
  expect(outcomes.map(({ code, stdout, stderr }) => [code, stdout, stderr])).toEqual([
    [1, '', expect.stringContaining('No such key.')],
    [1, '', expect.stringContaining('I do not know.')],
    [2, '', expect.stringContaining('--model')],
    [2, '', expect.stringContaining('not in a skill')],
  ]);
});
