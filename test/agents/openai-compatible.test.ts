import { afterEach, describe, expect, it, vi } from 'vitest';
import type { Endpoint } from '../../server/src/agents/model-connection';
import { openAiCompatibleModel } from '../../server/src/agents/model-endpoint';
import type { Post } from '../../server/src/protocol/http';
import { completion, failure, loopback, send, sendStream } from './loopback';

const KEY = 'key-of-this-test';
const AT_ONCE = { 'retry-after': '0' };

const ask = (endpoint: Omit<Endpoint, 'model'>, signal?: AbortSignal) =>
  openAiCompatibleModel({ model: 'small', ...endpoint }).chat({ messages: [{ role: 'user', text: '你好' }] }, signal);

/** The reply to each question of one run, or the message of its error. */
async function askInTurn(endpoint: Omit<Endpoint, 'model'>, questions: number) {
  const model = openAiCompatibleModel({ model: 'small', ...endpoint });
  const outcomes = [];
  while (outcomes.length < questions)
    outcomes.push(await model.chat({ messages: [{ role: 'user', text: '你好' }] }).catch((error) => error.message));
  return outcomes;
}

afterEach(() => vi.unstubAllEnvs());

describe('an OpenAI-compatible endpoint', () => {
  it.each(['', '/', '/chat/completions'])('is asked for a chat completion, given as /v1%s', async (suffix) => {
    const { baseUrl, requests } = await loopback((response) => send(response, 200, completion('Hello')));
    const reply = await ask({ baseUrl: baseUrl + suffix, apiKey: `${KEY}\n` });
    expect(reply).toEqual({ text: 'Hello', usage: { input: 12, output: 3 } });
    expect(requests).toMatchObject([
      {
        url: '/v1/chat/completions',
        headers: { authorization: `Bearer ${KEY}` },
        body: { model: 'small', messages: [{ role: 'user', content: '你好' }] },
      },
    ]);
  });

  it('gets nothing from the variables that are meant for OpenAI', async () => {
    for (const name of ['API_KEY', 'ADMIN_KEY', 'ORG_ID', 'PROJECT_ID']) vi.stubEnv(`OPENAI_${name}`, 'foreign');
    vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'x-token: foreign');
    const { baseUrl, requests } = await loopback((response) => send(response, 200, completion('Hello')));
    await ask({ baseUrl });
    expect(requests[0]?.headers).not.toHaveProperty('authorization');
    expect(JSON.stringify(requests)).not.toContain('foreign');
  });

  it('is not followed to another address', async () => {
    const other = await loopback((response) => send(response, 200, completion('Hello')));
    const { baseUrl } = await loopback((response) => send(response, 307, '', { location: other.baseUrl }));
    await expect(ask({ baseUrl, apiKey: KEY })).rejects.toThrow('307');
    expect(other.requests).toEqual([]);
  });

  it('cannot put the key into a message or a reply', async () => {
    const { baseUrl } = await loopback((response, _, count) =>
      count === 1 ? send(response, 401, failure(`Incorrect key ${KEY}`)) : send(response, 200, completion(KEY)),
    );
    await expect(ask({ baseUrl, apiKey: KEY })).rejects.toThrow('did not accept the key: 401 Incorrect key ***');
    expect((await ask({ baseUrl, apiKey: KEY })).text).toBe('***');
  });

  it.each([
    [429, 7, 'rate limit'],
    [503, 3, 'answered with an error: 503 Slow down'],
    [400, 1, '400 Slow down'],
  ])('is asked again after status %i, up to %i requests', async (status, count, message) => {
    const { baseUrl, requests } = await loopback((response, _, sent) =>
      sent === 2 * count
        ? send(response, 200, completion('Hello'))
        : send(response, status, failure('Slow down'), AT_ONCE),
    );
    await expect(ask({ baseUrl })).rejects.toThrow(message);
    expect(requests).toHaveLength(count);
    expect((await ask({ baseUrl })).text).toBe('Hello');
  });

  it.each([
    ['{"choices": [', 'not a chat completion'],
    [{ choices: [] }, 'not a chat completion'],
    ['null', 'not a chat completion'],
    ['<html><title>Chat</title></html>', 'not a chat completion'],
    [failure('No such model'), 'answered with an error: 200 No such model'],
    [{ choices: [{ message: { content: 'Half' }, error: { code: 403, message: 'Gone' } }] }, '403 Gone'],
    [completion('Half', 'error'), 'broke off'],
    [completion('{"ski', 'length'), 'cut off'],
    [completion('', 'content_filter'), 'refused'],
  ])('that answers %j has failed', async (body, message) => {
    const { baseUrl } = await loopback((response) => send(response, 200, body));
    await expect(ask({ baseUrl })).rejects.toThrow(message);
  });

  it.each([
    [
      400,
      [{ error: { code: 400, message: 'API key not valid.', status: 'INVALID_ARGUMENT' } }],
      '400 API key not valid.',
    ],
    [404, { error: 'model "small" not found' }, '404 model "small" not found'],
    [400, { object: 'error', message: 'Too long' }, '400 Too long'],
    [404, { detail: 'Not Found' }, '404 Not Found'],
    [404, '404 page\nnot found', '404 404 page not found'],
    [502, '<html>\n<head><title>502 Bad Gateway</title></head><body><h1>nginx</h1></body></html>', '502 Bad Gateway'],
    [502, '<!DOCTYPE html><p>Down</p>', '502'],
  ])('that answers %i with %j is quoted plainly', async (status, body, words) => {
    const { baseUrl } = await loopback((response) => send(response, status, body, AT_ONCE));
    const message = `${new URL(baseUrl).host} answered with an error: ${words}`;
    await expect(ask({ baseUrl })).rejects.toMatchObject({ message });
  });

  it.each([
    [null, ''],
    [
      [
        { type: 'thinking', text: 'Hm' },
        { type: 'text', text: 'Hel' },
        { type: 'text', text: 'lo' },
      ],
      'Hello',
    ],
  ])('may give the content %j', async (content, text) => {
    const { baseUrl } = await loopback((response) => send(response, 200, completion(content)));
    expect(await ask({ baseUrl })).toMatchObject({ text });
  });

  it('is asked again after a reset', async () => {
    const { baseUrl } = await loopback((response, _, count) =>
      count === 1 ? response.socket?.resetAndDestroy() : send(response, 200, completion('Hello')),
    );
    expect(await ask({ baseUrl })).toMatchObject({ text: 'Hello' });
  });

  it('times out, even after it has begun to reply', async () => {
    const { baseUrl } = await loopback((response) =>
      response.writeHead(200, { 'content-type': 'application/json' }).write('{'),
    );
    await expect(ask({ baseUrl, timeoutMs: 300 })).rejects.toThrow('did not reply within 0.3 s');
  });

  it('can be cancelled while it is silent, or while a retry waits', async () => {
    for (const isSilent of [true, false]) {
      const controller = new AbortController();
      const { baseUrl, requests } = await loopback((response) => {
        if (!isSilent) send(response, 429, failure('Slow down'), { 'retry-after': '3600' });
        setTimeout(() => controller.abort(), 100);
      });
      await expect(ask({ baseUrl }, controller.signal)).rejects.toThrow('aborted');
      expect(requests).toHaveLength(1);
    }
  }, 20_000);

  it('that is down is named', async () => {
    const { baseUrl, close } = await loopback(() => undefined);
    await close();
    await expect(ask({ baseUrl })).rejects.toThrow(`${new URL(baseUrl).host} cannot be reached`);
  });

  it.each(['', 'localhost:11434', 'file:///v1', 'http://me:secret@localhost/v1'])('cannot be %j', (baseUrl) => {
    expect(() => openAiCompatibleModel({ model: 'small', baseUrl })).toThrow('plain http or https address');
  });

  it("at Azure's dated address is given the address to use", () => {
    const baseUrl = 'https://shop.azure.invalid/openai/deployments/small/chat/completions?api-version=2024-10-21';
    expect(() => openAiCompatibleModel({ model: 'small', baseUrl })).toThrow('https://shop.azure.invalid/openai/v1,');
  });

  it('refuses a key that cannot be sent, without showing it', () => {
    const endpoint = { model: 'small', baseUrl: 'http://localhost/v1', apiKey: 'first\nsecond' };
    expect(() => openAiCompatibleModel(endpoint)).toThrow(/^The key holds a space or/);
  });
});

describe('an endpoint that serves only streams', () => {
  const piece = (delta: object, finish_reason: string | null = null) => ({ choices: [{ delta, finish_reason }] });
  const START = [piece({ reasoning_content: 'Hm', content: null }), piece({ content: '你' })];
  const streaming = (chunks: object[]) =>
    loopback((response, { body }) =>
      body.stream
        ? sendStream(response, chunks)
        : send(response, 400, failure('parameter.enable_thinking must be set to false for non-streaming calls')),
    );

  it('is asked for one from then on', async () => {
    const usage = { choices: [], usage: { prompt_tokens: 12, completion_tokens: 3 } };
    const { baseUrl, requests } = await streaming([...START, piece({ content: '好' }, 'stop'), usage]);
    const reply = { text: '你好', usage: { input: 12, output: 3 } };
    expect(await askInTurn({ baseUrl }, 2)).toEqual([reply, reply]);
    expect(requests.map(({ body }) => body.stream)).toEqual([undefined, true, true]);
  });

  it.each([
    [[], 'broke off'],
    [[piece({}, 'length')], 'cut off'],
    [[failure('Out of memory')], 'Out of memory'],
  ])('has failed if the stream ends in %j', async (end, message) => {
    await expect(ask(await streaming([...START, ...end]))).rejects.toThrow(message);
  });
});

describe('a run', () => {
  it.each([
    [401, failure('Wrong key'), 1],
    [402, failure('No credit'), 1],
    [429, { error: { message: 'No credit', code: 'insufficient_quota' } }, 1],
    [429, failure('Slow down'), 3 * 7],
    [403, failure('Flagged'), 5],
  ])('of five questions that get status %i and %j sends %i requests', async (status, body, count) => {
    const { baseUrl, requests } = await loopback((response) => send(response, status, body, AT_ONCE));
    const messages = await askInTurn({ baseUrl }, 5);
    expect(messages).toEqual(Array(5).fill(messages[0]));
    expect(messages[0]).toContain(body.error.message);
    expect(requests).toHaveLength(count);
  });

  it('stops after three timeouts in a row', async () => {
    const reply = { kind: 'reply', status: 200, body: JSON.stringify(completion('Hello')) } as const;
    const throughEditor = vi.fn<Post>(async () =>
      throughEditor.mock.calls.length === 3 ? reply : { kind: 'timeout' },
    );
    const outcomes = await askInTurn({ baseUrl: 'https://model.invalid/v1', throughEditor }, 8);
    expect(outcomes.slice(3)).toEqual(Array(5).fill('The model did not reply within 120 s.'));
    expect(throughEditor).toHaveBeenCalledTimes(6);
  });
});

describe('a long request', () => {
  /** A token is a word here, so the counts are far from any estimate by length. */
  const words = (count: number) => ' woodpecker'.repeat(count);
  const counting = (read: (sizes: number[]) => number | undefined) =>
    loopback((response, { body }) => {
      const tokens = read(body.messages.map(({ content }) => content.split(' ').length - 1));
      const reply = completion('Hello', body.max_tokens ? 'length' : 'stop');
      if (tokens === undefined) send(response, 400, failure('Over the context size'));
      else send(response, 200, { ...reply, usage: { prompt_tokens: tokens, completion_tokens: 1 } });
    });
  const sum = (sizes: number[]) => sizes.reduce((all, size) => all + size, 0);
  const dropsMessages = (sizes: number[]): number => (sum(sizes) > 4096 ? dropsMessages(sizes.slice(1)) : sum(sizes));
  const conversation = (tokens: number) => ({
    messages: Array.from({ length: tokens / 300 }, () => ({ role: 'user' as const, text: words(300) })),
  });

  it.each([
    ['its end', (sizes: number[]) => Math.min(sum(sizes), 4096)],
    ['half of the context', (sizes: number[]) => (sum(sizes) > 4096 ? 2050 : sum(sizes))],
    ['its last messages', dropsMessages],
  ])('is an error where the server keeps only %s, however little is lost', async (_, read) => {
    const model = openAiCompatibleModel({ model: 'small', ...(await counting(read)) });
    expect(await model.chat(conversation(3300))).toMatchObject({ text: 'Hello' });
    for (const tokens of [4200, 21_000])
      await expect(model.chat(conversation(tokens))).rejects.toThrow('The server cuts a request of this length');
  });

  it('is an error where few bytes make many tokens', async () => {
    const model = openAiCompatibleModel({ model: 'small', ...(await counting((sizes) => Math.min(sum(sizes), 2048))) });
    await expect(model.chat({ messages: [{ role: 'user', text: ' '.repeat(3000) }] })).rejects.toThrow('server cuts');
  });

  it('costs a second request only if it is the longest yet, and that is counted', async () => {
    const { baseUrl, requests } = await counting(sum);
    const model = openAiCompatibleModel({ model: 'small', baseUrl });
    const inputs = [];
    for (const tokens of [300, 3000, 3000, 1500]) inputs.push((await model.chat(conversation(tokens))).usage?.input);
    expect(inputs).toEqual([300, 6512, 3000, 1500]);
    expect(requests.map(({ body }) => body.max_tokens)).toEqual([undefined, undefined, 1, undefined, undefined]);
  });

  it.each([
    ['refuses what is too long', (sizes: number[]) => (sum(sizes) > 4096 ? undefined : sum(sizes))],
    ['does not count', () => 0],
  ])('is answered by a server that %s', async (_, read) => {
    const model = openAiCompatibleModel({ model: 'small', ...(await counting(read)) });
    expect(await model.chat(conversation(3900))).toMatchObject({ text: 'Hello' });
  });
});
