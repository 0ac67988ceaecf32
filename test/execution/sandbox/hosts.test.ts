// Both servers are the test's own, on loopback.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { isListed } from '../../../server/src/execution/sandbox/host-filter';
import { hasSandbox } from '../../support/sandbox';
import { library, python, skill } from '../support';

async function start(answer: (path: string) => string) {
  const heard: string[] = [];
  const server = createServer(({ url = '' }, response) => {
    heard.push(url);
    const text = answer(url);
    if (text.startsWith('http')) response.writeHead(302, { location: text });
    response.end(text);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  return { heard, port, host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}/` };
}

const hosts = (...listed: string[]) => ({ 'config/security.yaml': `allowed_hosts: ${JSON.stringify(listed)}` });
const FETCHERS = {
  'entry.py': python('return urlopen(parameters["url"]).read().decode()', 'from urllib.request import urlopen'),
  'entry.mjs': `export async function executeSkill({ url }) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(response.statusText);
    return response.text();
  }`,
};

describe.skipIf(!hasSandbox)('a skill that lists hosts', () => {
  test.each(Object.entries(FETCHERS))('reaches those and no other from %s, even by a redirect', async (name, code) => {
    const other = await start(() => 'private');
    const listed = await start((path) => (path === '/moved' ? other.url : 'high tide'));
    const { call } = library(skill('tides', { [name]: code, ...hosts(listed.host) }));
    expect((await call('tides', { parameters: { url: listed.url } })).value).toBe('high tide');
    for (const url of [other.url, `${listed.url}moved`])
      expect((await call('tides', { parameters: { url } })).report.error).toContain(`does not list ${other.host}`);
    expect(other.heard).toEqual([]);
  });

  test('has no way round the proxy', async () => {
    const { host, port, heard } = await start(() => 'high tide');
    const code = python(`return socket.socket().connect_ex(("127.0.0.1", ${port})) != 0`, 'import socket');
    const { call } = library(skill('tides', { 'entry.py': code, ...hosts(host) }));
    expect([(await call('tides')).value, heard]).toEqual([true, []]);
  });

  test('gains none by calling a skill that may reach all', async () => {
    const [listed, other] = [await start(() => 'high tide'), await start(() => 'private')];
    const { call } = library(
      skill('fetch', { 'entry.py': FETCHERS['entry.py'], 'config/security.yaml': 'network: true' }),
      skill('tides', {
        manifest: 'depends_on: [fetch]',
        'entry.py': python('return context.skills.fetch(parameters)'),
        ...hosts(listed.host),
      }),
    );
    expect((await call('tides', { parameters: { url: listed.url } })).value).toBe('high tide');
    expect((await call('tides', { parameters: { url: other.url } })).report.outcome).toBe('crashed');
    expect(other.heard).toEqual([]);
  });
});

test.each([
  ['api.example.com', 443, [['api.example.com']], true],
  ['API.example.com.', 443, [['api.example.com']], true],
  ['a.b.example.com', 443, [['*.example.com']], true],
  ['example.com', 443, [['*.example.com']], false],
  ['notexample.com', 443, [['*.example.com', 'example.com']], false],
  ['example.com', 80, [['example.com:443']], false],
  ['a.example.com', 443, [['*.example.com'], ['b.example.com']], false],
])('%s:%d on %j is %s', (host, port, lists, expected) => {
  expect(isListed(host, port, lists)).toBe(expected);
});
