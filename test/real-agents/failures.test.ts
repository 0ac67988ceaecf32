import { mkdtempSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { AGENT_NAMES } from '../../server/src/protocol/evals';
import { ask, signIn } from './ask';

describe.each(AGENT_NAMES)('%s', (name) => {
  test("gives no answer for a model's error", async () => {
    await signIn(name, ({ body }) => ({ status: Number(/Fail with (\d+)/.exec(body)?.[1] ?? 400) }));
    const transcripts = await Promise.all(
      [401, 429, 500].map((status) => ask(name, { messages: [`Fail with ${status}`] })),
    );
    expect(transcripts.map(({ answer, error, isFatal }) => [answer, error, isFatal])).toEqual([
      ['', expect.stringMatching(/is not signed in.* Run "/), true],
      ['', expect.stringContaining('met a rate limit'), undefined],
      ['', expect.stringMatching(/failed\. .*(Something broke|high demand)/), undefined],
    ]);
  });

  test('says how to sign in', async () => {
    vi.stubEnv('HOME', mkdtempSync('/tmp/user-'));
    expect(await ask(name, { timeoutSeconds: 60 })).toMatchObject({
      error: expect.stringMatching(/is not signed in.* Run "/),
      isFatal: true,
    });
  });
});

test('opencode does not go on with another model than the one asked for', async () => {
  await signIn('opencode', () => 'At noon.');
  expect(await ask('opencode', {}, 'own/absent')).toMatchObject({
    error: expect.stringContaining('absent'),
    isFatal: true,
  });
});
