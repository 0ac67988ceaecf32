import { LosslessNumber } from 'lossless-json';
import { expect, test } from 'vitest';
import { holdsMask, MASK, maskSecrets, secretsIn } from '../../server/src/base/secrets';

test('finds the secrets of an environment, and nothing else in it', () => {
  const secrets = secretsIn({
    KILN_API_KEY: 'glaze-and-fire',
    PGPASSWORD: 'porcelain',
    DATABASE_URL: 'postgres://potter:stoneware-9@db/kilns',
    GITHUB_TOKEN: 'short',
    PWD: '/home/potter/kilns',
    SSH_AUTH_SOCK: '/run/agent.sock',
    TOKEN_FILE: '/home/potter/token',
    TOKENIZERS_PARALLELISM: 'disabled',
  });
  expect(secrets).toEqual(['glaze-and-fire', 'porcelain', 'stoneware-9']);
});

test('masks known values at any depth, in keys and as numbers', () => {
  const value = { rows: [{ note: 'use porcelain twice: porcelain', porcelain: 12345678 }], id: 2n ** 64n };
  expect(maskSecrets(value, ['porcelain', '12345678'])).toEqual({
    rows: [{ note: `use ${MASK} twice: ${MASK}`, [MASK]: MASK }],
    id: 2n ** 64n,
  });
});

test('masks all that lies under a secret key, and the argument after a secret flag', () => {
  expect(maskSecrets({ credentials: { key: 'abc' }, _: ['--token', 'abc', 'kiln'] }, [])).toEqual({
    credentials: { key: MASK },
    _: ['--token', MASK, 'kiln'],
  });
});

test.each([
  'password',
  'apiKey',
  'client_secret',
  'access_token',
  'Authorization',
  '密码',
  '访问令牌',
  '登录口令',
  '密碼',
  'API 金鑰',
  'pwd',
  'db_pass',
  'api_keys',
])('masks under %s', (key) => {
  expect(maskSecrets({ [key]: 'abc' }, [])).toEqual({ [key]: MASK });
});

test.each(['max_tokens', 'token_count', 'sort_key', 'next_page_token', 'author', 'boarding_pass'])(
  'leaves %s alone',
  (key) => {
    expect(maskSecrets({ [key]: 'abc' }, [])).toEqual({ [key]: 'abc' });
  },
);

test.each([
  [`key sk-${'a1'.repeat(12)}.`, `key ${MASK}.`],
  [`ghp_${'A'.repeat(36)}`, MASK],
  ['mysql://potter:clay@db/kilns', `mysql://potter:${MASK}@db/kilns`],
  ['Bearer abc123def456', `Bearer ${MASK}`],
  ['/kilns?api_key=abc&page=2', `/kilns?api_key=${MASK}&page=2`],
  ["KeyError in {'password': 'clay'}", `KeyError in {'password': '${MASK}'}`],
  ['the task-list-of-the-whole-week-2', 'the task-list-of-the-whole-week-2'],
  ['curl -H "Authorization: Basic cG90dGVyOmNsYXk="', `curl -H "Authorization: Basic ${MASK}"`],
  ['fire --db-password stoneware --hot', `fire --db-password ${MASK} --hot`],
  ['My password is clay4ever, I think', `My password is ${MASK}, I think`],
  ['密码是clay4ever，请登录', `密码是${MASK}，请登录`],
  ['The password is incorrect. Token: 123456', 'The password is incorrect. Token: 123456'],
  ['Bearer responsibilities', 'Bearer responsibilities'],
])('masks by shape: %s', (text, masked) => {
  expect(maskSecrets(text, [])).toBe(masked);
  expect(holdsMask({ notes: [masked] })).toBe(masked !== text);
});

test('masks a long fraction under a secret key, and no other', () => {
  const long = new LosslessNumber('0.12345678901234567890');
  expect(maskSecrets({ password: long, share: long }, [])).toEqual({ password: MASK, share: long });
});
