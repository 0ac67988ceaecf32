import { afterEach, expect, test, vi } from 'vitest';
import { skillwright, temporaryFolder } from '../support/library';
import { library, python, skill, verdicts } from './support';

const KEY = 'PLANTED key+/0=é';
const PREAMBLE = `import json, os, sys, urllib.parse as url
key = os.environ["KILN_API_KEY"]
forms = " ".join([key, url.quote(key), url.quote_plus(key), url.quote(url.quote(key, safe="")), url.urlencode({"k": key})])`;

afterEach(() => void vi.unstubAllEnvs());

test.each([
  ['an error', 'raise RuntimeError(forms)'],
  ['a log and a step', 'print(forms); print(forms, file=sys.stderr); context.step(forms, {key: forms}); return 0'],
  ['a result that is shortened for a message', 'return {"n": "x" * 50 + forms}'],
  ['a file', 'open("out", "w").write(forms); return {"n": 1}'],
  ['a long log, at the cut', 'print("x" * 15_992 + " " + url.quote(key) + " " + "y" * 99_000); return 0'],
])('a key in %s reaches no verdict', async (_, body) => {
  vi.stubEnv('KILN_API_KEY', KEY);
  const examples = '{parameters: {}, result: {n: 1}, outputs: {out: ""}}';
  const manifest = 'return: {n: {type: integer}}';
  const results = await library(skill('leak', { manifest, 'entry.py': python(body, PREAMBLE), examples })).test();
  expect(results[0]?.status).toMatch(/failed|errored/);
  expect(JSON.stringify(results)).not.toContain('PLANT');
});

test("keys in a skill's .env, or a dependency's, are masked, and its settings are not", async () => {
  const env =
    'KILN_TOKEN="PLANTED-one"\nDB_PASSWORD=abc#PLANTED-two # old\nAPPID=PLANTED0123456789abc\nMODEL=firing-3-5-20260101';
  const { call } = library(
    skill('inner', { '.env': env, 'entry.py': python('return open(__file__.replace("entry.py", ".env")).read()') }),
    skill('outer', {
      manifest: 'depends_on: [inner]',
      'entry.py': python('text = context.skills.inner({})\nreturn [text, len(text)]'),
    }),
  );
  expect((await call('outer')).value).toEqual([
    'KILN_TOKEN="[secret]"\nDB_PASSWORD=[secret] # old\nAPPID=[secret]\nMODEL=firing-3-5-20260101',
    env.length,
  ]);
});

test('a verdict rests on what the skill gave, not on what is shown of it', async () => {
  vi.stubEnv('POSTGRES_PASSWORD', 'postgres');
  const examples = ['postgres', '{$regex: ^postg}', '"[secret]"']
    .map((result) => `- {parameters: {}, result: ${result}}`)
    .join('\n');
  expect(await verdicts(skill('db', { 'entry.py': python('return "postgres"'), examples }))).toEqual([
    'passed',
    'passed',
    expect.stringMatching(/^failed/),
  ]);
});

test.each([
  ['check'],
  ['check', '--format', 'github'],
  ['check', '--format', 'sarif'],
  ['test'],
  ['test', '--format', 'json'],
  ['test', '--format', 'junit'],
])("users' text is no command to a terminal or a CI service, in %s %s %s", async (...args) => {
  const text = JSON.stringify('x\n  ::error::planted ##[error]planted \u001b[2J\u009b2J');
  const cwd = temporaryFolder(
    skill('odd', {
      'entry.py': python(`print(${text})`),
      examples: `- {name: ${text}, parameters: {}, result: 1}\n- {${text}: 1, parameters: {}, result: 1}`,
    }),
  );
  const { stdout } = await skillwright(args, { cwd });
  expect(stdout).toContain('planted');
  expect(stdout).not.toMatch(/^\s*::error::planted|##\[|(?!\n)\p{Cc}/mu);
});
