import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { examples, manifest, SHOP, TRACK } from '../descriptions/support';
import { skillwright, temporaryFolder } from '../support/library';
import { completion, failure, loopback, send } from './loopback';

const KEY = 'key-of-this-test';
const ENTRY = `
import { appendFileSync } from 'node:fs';
export default ({ number }) => {
  appendFileSync(new URL('runs.txt', import.meta.url), 'run ');
  return { number, place: 'Leeds', key: process.env.SKILLWRIGHT_API_KEY ?? 'absent' };
};`;

function library(fields: object = {}) {
  const cwd = temporaryFolder({
    ...SHOP,
    ...manifest('track-parcel', TRACK, { parameters: { number: { type: 'string', required: true } }, ...fields }),
    'skills/track-parcel/entry.mjs': ENTRY,
    ...examples('track-parcel', {
      question: 'Where is parcel A7?',
      parameters: { number: 'A7' },
      result: { place: 'Leeds', key: 'absent' },
    }),
  });
  const runs = `${cwd}/skills/track-parcel/runs.txt`;
  return { cwd, runs: () => (existsSync(runs) ? readFileSync(runs, 'utf8') : '') };
}

const asking = () => ({
  cwd: temporaryFolder({ ...SHOP, ...examples('track-parcel', { question: 'Where is parcel A7?' }) }),
});

const model = () =>
  loopback((response, _, count) =>
    send(response, 200, completion(['{"skill": "track-parcel"}', '{"number": "A7"}'][count - 1] ?? 'In Leeds.')),
  );

describe('skillwright test --model', () => {
  it('runs the whole chain, with the key sent to the endpoint and nowhere else', async () => {
    const { baseUrl, requests } = await model();
    const env = { SKILLWRIGHT_API_KEY: KEY, SKILLWRIGHT_BASE_URL: baseUrl };
    const { code, stdout, stderr } = await skillwright(['test', '--model', 'small'], { ...library(), env });
    expect(code).toBe(0);
    expect(stdout).toMatch(/✓ Choice[^]*✓ Parameters[^]*✓ Run[^]*✓ Answer[^]*Tokens: 36 in, 9 out/);
    expect(requests.map(({ headers }) => headers.authorization)).toEqual(Array(3).fill(`Bearer ${KEY}`));
    expect(stdout + stderr + JSON.stringify(requests.map(({ body }) => body))).not.toContain(KEY);
  });

  it.each([
    [[], ''],
    [['--allow-side-effects'], 'run '],
  ])('with %j runs a skill that writes: %j', async (flags, expected) => {
    const { baseUrl } = await model();
    const { cwd, runs } = library({ side_effects: true });
    await skillwright(['test', '--model', 'small', '--base-url', baseUrl, ...flags], { cwd });
    expect(runs()).toBe(expected);
  });

  it('errors on a rate limit', async () => {
    const { baseUrl } = await loopback((response) => send(response, 429, failure('Slow down'), { 'retry-after': '0' }));
    const { code, json } = await skillwright(
      ['test', '--model', 'm', '--base-url', baseUrl, '--format', 'json'],
      library(),
    );
    expect(code).toBe(1);
    expect(json().results.map(({ kind, status }: any) => `${kind} ${status}`)).toEqual([
      'run passed',
      'trigger errored',
    ]);
  });

  it.each([
    ['Not {"skill": null}, I think.\n</think>\n\n{"skill": "track-parcel"}', 'passed'],
    ['Not {"skill": null}.</think>{"skill": "track-parcel"}', 'passed'],
    ['{"why": "a </think> tag", "skill": "track-parcel"}', 'passed'],
    ['<think>Perhaps {"skill": "track-parcel"}', 'errored'],
    [null, 'errored'],
  ])('takes no reasoning for the reply: %j is %s', async (content, status) => {
    const { baseUrl } = await loopback((response) => send(response, 200, completion(content)));
    const { json } = await skillwright(['test', '--model', 'm', '--base-url', baseUrl, '--format', 'json'], asking());
    expect(json().results).toMatchObject([{ status }]);
  });

  it.each([
    [[], 'passed'],
    [['--max-input-tokens', '32000'], 'errored'],
  ])('with a history of 32,000 tokens and %j is %s', async (flags, status) => {
    const { baseUrl } = await model();
    const args = ['test', '--model', 'm', '--base-url', baseUrl, '--history-tokens', '32000', '--format', 'json'];
    expect((await skillwright([...args, ...flags], asking())).json().results).toMatchObject([{ status }]);
  });

  it('counts the tokens of a reply that was cut off', async () => {
    const { baseUrl } = await loopback((response) => send(response, 200, completion('Well', 'length')));
    const { stdout } = await skillwright(['test', '--model', 'm', '--base-url', baseUrl], asking());
    expect(stdout).toMatch(/cut off[^]*Tokens: 12 in, 3 out/);
  });

  it('sends nothing unless a model is named', async () => {
    const { baseUrl, requests } = await model();
    const { code } = await skillwright(['test'], { ...library(), env: { SKILLWRIGHT_BASE_URL: baseUrl } });
    expect([code, requests]).toEqual([0, []]);
  });

  it("takes no endpoint from the workspace's files or from OpenAI's variable", async () => {
    const { baseUrl, requests } = await model();
    const cwd = temporaryFolder({
      ...SHOP,
      '.env': `SKILLWRIGHT_BASE_URL=${baseUrl}`,
      'skillwright.yaml': `base_url: ${baseUrl}`,
    });
    const env = { SKILLWRIGHT_BASE_URL: '', OPENAI_BASE_URL: baseUrl };
    const outcome = await skillwright(['test', '--model', 'small'], { cwd, env });
    expect(outcome).toMatchObject({ code: 2, stderr: expect.stringContaining('--base-url') });
    expect(requests).toEqual([]);
  });

  it.each([
    [['--repeats', '3'], '--model'],
    [['--model', 'small', '--repeats', '0'], 'from 1 to 100'],
    [['--model', 'small', '--base-url', 'localhost'], 'http or https'],
  ])('calls %j wrong use', async (flags, message) => {
    expect(await skillwright(['test', ...flags], library())).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  });
});
