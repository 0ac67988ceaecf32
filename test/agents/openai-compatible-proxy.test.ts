import dns from 'node:dns';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import type { Endpoint } from '../../server/src/agents/model-connection';
import { openAiCompatibleModel } from '../../server/src/agents/model-endpoint';
import type { Post } from '../../server/src/protocol/http';
import { temporaryFolder, skillwright } from '../support/library';
import { examples, SHOP } from '../descriptions/support';
import { completion, loopback, send } from './loopback';

const ask = async (baseUrl: string, more: Partial<Endpoint> = {}) =>
  (await openAiCompatibleModel({ model: 'small', baseUrl, ...more }).chat({ messages: [{ role: 'user', text: 'Hi' }] }))
    .text;

/** It also stands in for a proxy, which answers by itself and passes nothing on. */
async function answering(text: string) {
  const { baseUrl, requests, server } = await loopback((response) => send(response, 200, completion(text)));
  const tunnels: unknown[] = [];
  server.on('connect', ({ url, headers }, socket) => {
    tunnels.push([url, headers['proxy-authorization']]);
    socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
  });
  const { host, port } = new URL(baseUrl);
  return { host, port, requests, tunnels };
}

beforeEach(() => {
  for (const name of Object.keys(process.env).filter((each) => /_proxy$/i.test(each))) vi.stubEnv(name, undefined);
  // Every name leads to this machine, so no request can leave it.
  const { lookup } = dns;
  vi.spyOn(dns, 'lookup').mockImplementation((_name, ...rest) => lookup('127.0.0.1', ...rest));
});

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe('the way to an endpoint', () => {
  it.each([
    ['llm.corp.invalid', '', 'proxy'],
    ['llm.corp.invalid', 'other.invalid, orp.invalid', 'proxy'],
    ['llm.corp.invalid', 'other.invalid, llm.corp.invalid', 'direct'],
    ['llm.corp.invalid', '.corp.invalid', 'direct'],
    ['llm.corp.invalid', 'corp.invalid', 'direct'],
    ['llm.corp.invalid', '*', 'direct'],
    ['localhost', '', 'direct'],
    ['llm.localhost', '', 'direct'],
    ['127.0.0.1', '', 'direct'],
    ['localhost.corp.invalid', '', 'proxy'],
  ])('at %s with NO_PROXY=%j is: %s', async (name, exempt, way) => {
    const [proxy, direct] = [await answering('proxy'), await answering('direct')];
    vi.stubEnv('HTTP_PROXY', `http://${proxy.host}`);
    vi.stubEnv('NO_PROXY', exempt);
    expect(await ask(`http://${name}:${direct.port}/v1`)).toBe(way);
  });

  it.each([
    ['HTTPS_PROXY', 'http://'],
    ['https_proxy', ''],
    ['ALL_PROXY', 'http://'],
  ])('with https is a tunnel through %s=%s…, which is named without its password', async (name, scheme) => {
    const { host, port, tunnels } = await answering('proxy');
    vi.stubEnv(name, `${scheme}me:made-up@${host}`);
    const message = await ask(`https://model.invalid:${port}/v1`).catch((error) => error.message);
    expect(tunnels).toEqual([[`model.invalid:${port}`, `Basic ${btoa('me:made-up')}`]]);
    expect(message).toContain('407');
    expect(message).toContain(`(through the proxy ${host})`);
    expect(message).not.toContain('made-up');
  });

  it('does not go round a proxy that it cannot use', async () => {
    const { host, port } = await answering('direct');
    vi.stubEnv('ALL_PROXY', `socks5://${host}`);
    await expect(ask(`http://model.invalid:${port}/v1`)).rejects.toThrow('not an http or https address');
  });

  it.each([
    ['http://model.invalid', 'editor'],
    ['https://localhost', 'editor'],
    ['http://llm.localhost', 'direct'],
  ])('at %s from an editor is: %s', async (origin, way) => {
    const { port } = await answering('direct');
    const throughEditor: Post = async () => ({
      kind: 'reply',
      status: 200,
      body: JSON.stringify(completion('editor')),
    });
    expect(await ask(`${origin}:${port}/v1`, { throughEditor })).toBe(way);
  });

  it('goes through the proxy from the built command line', async () => {
    const { host, requests } = await answering('{"skill": "track-parcel"}');
    const cwd = temporaryFolder({ ...SHOP, ...examples('track-parcel', { question: 'Where is parcel A7?' }) });
    const args = ['test', '--model', 'small', '--base-url', 'http://model.invalid/v1'];
    expect(await skillwright(args, { cwd, env: { HTTP_PROXY: `http://${host}` } })).toMatchObject({
      code: 0,
      stderr: '',
    });
    expect(requests).toMatchObject([{ url: 'http://model.invalid/v1/chat/completions' }]);
  });
});
