// A refresh token works once. If an agent renews its sign-in during a run and the new token is lost, the user is signed out.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { AgentName } from '../../server/src/protocol/evals';
import { ask, signIn } from './ask';
import { KEY, plant } from './users';

const [OLD, NEW] = ['old-refresh-0123456789-0123456789', 'new-refresh-0123456789-0123456789'];
const jwt = (claims: object) =>
  ['{"alg":"none"}', JSON.stringify(claims), 'x'].map((part) => Buffer.from(part).toString('base64url')).join('.');
const tokenUntil = (exp: number) =>
  jwt({ exp, 'https://api.openai.com/auth': { chatgpt_account_id: 'a', chatgpt_plan_type: 'plus' } });
const ACCESS = tokenUntil(4e9);

/** Stands in for the makers' sign-in servers, as a proxy with a certificate of its own. */
async function signInServer() {
  const folder = mkdtempSync('/tmp/certificate-');
  const names = 'subjectAltName=DNS:platform.claude.com,DNS:api.github.com,DNS:api.acme.ghe.com';
  execFileSync(
    '/usr/bin/openssl',
    `req -config /dev/null -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext ${names} -addext basicConstraints=CA:false -keyout key -out cert`.split(
      ' ',
    ),
    { cwd: folder, stdio: 'ignore' },
  );
  const spent: string[] = [];
  const shown = new Set<string>();
  const respond = async (request, response) => {
    if (request.headers.authorization) shown.add(`${request.headers.host} ${request.headers.authorization}`);
    const token = /(old|new)-refresh[\d-]+/.exec(String(Buffer.concat(await request.toArray())))?.[0];
    if (!token || !request.url.endsWith('/token')) return response.writeHead(404).end();
    const isSpent = spent.includes(token);
    spent.push(token);
    const renewed = {
      access_token: ACCESS,
      id_token: ACCESS,
      refresh_token: NEW,
      expires_in: 36_000,
      scope: 'user:inference',
    };
    response.writeHead(isSpent ? 400 : 200, { 'content-type': 'application/json' });
    response.end(JSON.stringify(isSpent ? { error: 'invalid_grant' } : renewed));
  };
  const secure = createSecureServer(
    { key: readFileSync(`${folder}/key`), cert: readFileSync(`${folder}/cert`) },
    respond,
  );
  const proxy = createServer(respond).on('connect', (_, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    secure.emit('connection', socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  const url = `http://127.0.0.1:${proxy.address().port}`;
  const env = {
    HTTPS_PROXY: url,
    NO_PROXY: '127.0.0.1',
    NODE_EXTRA_CA_CERTS: `${folder}/cert`,
    CODEX_REFRESH_TOKEN_URL_OVERRIDE: `${url}/token`,
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  return { spent, shown };
}

const EXPIRED = {
  'claude-code': {
    '.claude/.credentials.json': {
      claudeAiOauth: { accessToken: 'expired', refreshToken: OLD, expiresAt: 1, scopes: ['user:inference'] },
    },
  },
  codex: {
    '.codex/auth.json': {
      tokens: { id_token: tokenUntil(1), access_token: tokenUntil(1), refresh_token: OLD, account_id: 'a' },
      last_refresh: '2020-01-01T00:00:00Z',
    },
  },
};

describe.each(['claude-code', 'codex'] as const)('%s', (name) => {
  test('renews a sign-in once and for the user, with runs side by side', async () => {
    const { home, requests } = await signIn(name, () => 'At noon.');
    const { spent } = await signInServer();
    plant(home, EXPIRED[name]);
    const path = `${home}/${Object.keys(EXPIRED[name])[0]}`;

    const transcripts = await Promise.all([ask(name), ask(name)]);
    expect(transcripts.map(({ answer, error }) => error ?? answer)).toEqual(['At noon.', 'At noon.']);
    expect(requests.at(-1).headers.authorization).toBe(`Bearer ${ACCESS}`);
    expect(readFileSync(path, 'utf8')).toContain(NEW);
    expect(spent).toEqual([OLD]);
  });
});

test('codex cannot spend a token in a run, where it could not save the new one', async () => {
  const { home } = await signIn('codex', () => ({ status: 401 }));
  const { spent } = await signInServer();
  plant(home, {
    '.codex/auth.json': {
      ...EXPIRED.codex['.codex/auth.json'],
      tokens: { id_token: ACCESS, access_token: ACCESS, refresh_token: OLD, account_id: 'a' },
    },
  });
  expect([(await ask('codex')).answer, spent]).toEqual(['', []]);
});

test.each<[AgentName, string, (url: string) => [files: object, env: object]]>([
  ['claude-code', 'a variable', (url) => [{}, { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY }]],
  [
    'claude-code',
    'a helper',
    (url) => [{ '.claude/settings.json': { apiKeyHelper: 'cat ~/key' }, key: KEY }, { ANTHROPIC_BASE_URL: url }],
  ],
  [
    'codex',
    'a variable',
    (url) => [{ '.codex/config.toml': `openai_base_url = "${url}/v1"` }, { OPENAI_API_KEY: KEY }],
  ],
  [
    'codex',
    'its settings',
    (url) => [
      {
        '.codex/config.toml': `model_provider = "a"\n[model_providers.a]\nname = "A"\nbase_url = "${url}/v1"\nexperimental_bearer_token = "${KEY}"`,
      },
      {},
    ],
  ],
  ['gemini-cli', 'a variable', (url) => [{}, { GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: url, GEMINI_MODEL: 'm' }]],
])('%s takes a key from %s', async (name, _, setUp) => {
  const { url, requests } = await signIn(name, () => 'At noon.');
  const [files, env] = setUp(url);
  const HOME = mkdtempSync('/tmp/user-');
  plant(HOME, { ...files });
  for (const [variable, value] of Object.entries({ ...env, HOME })) vi.stubEnv(variable, value);
  const { answer, error } = await ask(name, { timeoutSeconds: 60 });
  expect(error ?? answer).toBe('At noon.');
  expect(JSON.stringify(requests.at(-1).headers)).toContain(KEY);
});

// GitHub's own API is not scripted, so the run goes no further than this.
test('copilot-cli shows its saved token only to the host that gave it', async () => {
  const { shown } = await signInServer();
  const user = { host: 'https://acme.ghe.com', login: 'me' };
  const authTokens = { [`${user.host}:me:github`]: { token: 'gho_saved' } };
  vi.stubEnv('HOME', mkdtempSync('/tmp/user-'));
  plant(process.env.HOME, { '.copilot/config.json': { lastLoggedInUser: user, loggedInUsers: [user], authTokens } });
  await ask('copilot-cli');
  expect([...shown]).toEqual(['api.acme.ghe.com Bearer gho_saved']);
});
