import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DRAFTS, GOOD, LIBRARY, PAGE, replyTo } from '../suggesting/script';
import { skillwright, temporaryFolder } from '../support/library';
import { signIn } from './ask';

// Each request is a conversation, so the questions are few.
const FEW = { own: DRAFTS.own.slice(0, 2), rivals: { winds: DRAFTS.rivals.winds.slice(0, 2) } };

test('suggest asks Claude Code, each time in a new conversation', async () => {
  const textsIn = (value: any): string[] =>
    typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(textsIn);
  const model = await signIn('claude-code', ({ body }) =>
    replyTo(textsIn(JSON.parse(body).messages).join('\n'), [GOOD], FEW),
  );
  const cwd = temporaryFolder(LIBRARY);
  const { json } = await skillwright(
    ['suggest', PAGE, '--agent', 'claude-code', '--yes', '--write', '--format', 'json'],
    { cwd },
  );
  expect(json()).toMatchObject({ verdict: 'maybe-better', model: 'claude-code', heldOut: { length: 2 } });
  expect(readFileSync(`${cwd}/${PAGE}`, 'utf8')).toContain(GOOD);
  expect(model.requests.filter(({ body }) => body.includes('"role":"assistant"'))).toEqual([]);
});
