import { afterEach, describe, expect, it, vi } from 'vitest';
import { openAiCompatibleModel, type Endpoint } from '../../server/src/agents/model-endpoint';
import { completion, failure, loopback, send } from './loopback';

const KEY = 'key-of-this-test';
const AT_ONCE = { 'retry-after': '0' };

const ask = (endpoint: Omit<Endpoint, 'model'>, signal?: AbortSignal) =>
  openAiCompatibleModel({ model: 'small', ...endpoint }).chat({ messages: [{ role: 'user', text: '你好' }] }, signal);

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

  it('is asked twice more after a rate limit, and no more', async () => {
    const { baseUrl, requests } = await loopback((response, _, count) =>
      count === 6 ? send(response, 200, completion('Hello')) : send(response, 429, failure('Slow down'), AT_ONCE),
    );
    await expect(ask({ baseUrl })).rejects.toThrow('rate limit');
    expect(requests).toHaveLength(3);
    expect((await ask({ baseUrl })).text).toBe('Hello');
  });

  it.each([
    ['{"choices": [', 'not a chat completion'],
    [{ choices: [] }, 'not a chat completion'],
    ['null', 'not a chat completion'],
    [completion(null), 'not a chat completion'],
    [completion('{"ski', 'length'), 'cut off'],
    [completion('', 'content_filter'), 'refused'],
  ])('that answers %j has failed', async (body, message) => {
    const { baseUrl } = await loopback((response) => send(response, 200, body));
    await expect(ask({ baseUrl })).rejects.toThrow(message);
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

  it('refuses a key that cannot be sent, without showing it', () => {
    const endpoint = { model: 'small', baseUrl: 'http://localhost/v1', apiKey: 'first\nsecond' };
    expect(() => openAiCompatibleModel(endpoint)).toThrow(/^The key holds a space or/);
  });
});
