import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import which from 'which';
import { suiteFilesOf } from '../../server/src/library/suites';
import type { SuiteOptions } from '../../server/src/testing/suite';
import { isRunning, library, python, skill } from '../execution/support';
import { memoryWorkspace, skillwright, temporaryFolder } from '../support/library';
import { hasSandbox } from '../support/sandbox';

type Files = Record<string, string>;

const WITH_PYTEST = which
  .sync('python3', { all: true })
  .find((each) => spawnSync(each, ['-c', 'import pytest']).status === 0);
/** CI insists, as it does on the sandbox. */
const hasPytest = Boolean(process.env.SKILLWRIGHT_TEST_SANDBOX ?? WITH_PYTEST);

const PYTEST = `import unittest
import pytest

@pytest.mark.parametrize("n", [1, 2])
def test_odd(n):
    assert n % 2, "even"

@pytest.fixture
def broken():
    raise OSError("no disk")

def test_setup(broken): ...

@pytest.mark.skip(reason="later")
def test_skipped(): ...

class Report(unittest.TestCase):
    def test_title(self):
        def test_inner(): ...

    def test_parts(self):
        for n in (1, 2):
            with self.subTest(n):
                self.assertEqual(n, 2)

SAMPLE = """
def test_in_text(): ...
"""
`;
const NODE = `import assert from 'node:assert';
import { describe, it, test } from 'node:test';
describe('sum', () => {
  it('adds (a + b)', () => {});
  it('fails', () => assert.equal(1, 2));
});
test('outer', async (t) => {
  await t.test('inner', () => {});
});
test('fails', () => {});
test.skip('later', () => {});
`;

async function run(files: Files, options: SuiteOptions = {}) {
  const { folder, test: runAll } = library(skill('a', files));
  const listing = () => readdirSync(folder, { recursive: true }).sort();
  const before = listing();
  const results = await runAll({ kinds: ['suite'], python: () => WITH_PYTEST, ...options });
  expect(listing()).toEqual(before);
  return {
    results,
    lines: results.map(({ exampleId, status }) => `${exampleId.replace(/^tests\/[\w.]+(::)?/, '')} ${status}`.trim()),
  };
}

const only = (id: string): SuiteOptions => ({ select: ({ exampleId }) => exampleId === id });

test('tests are listed without running anything, and tools, samples and other frameworks are no suite', () => {
  const files = {
    'tests/test_a.py': PYTEST.replaceAll('\n', '\r\n'),
    'tests/a.test.mjs': NODE,
    'tests/helper.mjs': "import { mock } from 'node:test';",
    'tests/other.test.ts': "import { test } from 'vitest';\ntest('a', () => {});",
    'scripts/test_connection.py': 'def test_connection(url): ...\nif __name__ == "__main__": ...',
    'references/test_sample.py': 'def test_sample(): ...',
  };
  const [found] = memoryWorkspace(skill('a', files) as Files).skills;
  expect(
    suiteFilesOf(found!).map(({ id, tests }) => [
      id,
      tests.map((each) => `${each.id.slice(id.length + 2)}:${each.line}`),
    ]),
  ).toEqual([
    ['tests/a.test.mjs', ['sum::adds (a + b):3', 'sum::fails:4', 'outer:6', 'fails:9', 'later:10']],
    [
      'tests/test_a.py',
      ['test_odd:4', 'test_setup:11', 'test_skipped:14', 'Report::test_title:17', 'Report::test_parts:20'],
    ],
  ]);
});

test.each([
  [
    'pyproject.toml',
    '[tool.pytest.ini_options]\ntestpaths = ["./unit/"]\npython_files = [\n  "check_*.py", # ours\n]\n[tool.other]',
  ],
  ['pytest.ini', '[pytest]\r\ntestpaths = unit\r\npython_files =\r\n    check_*.py\r\n'],
])('%s says which files are tests', (name, text) => {
  const tests = Object.fromEntries(
    ['unit/check_a.py', 'unit/test_b.py', 'live/check_c.py'].map((path) => [path, 'def test_a(): ...']),
  );
  const [found] = memoryWorkspace(skill('a', { ...tests, [name]: text }) as Files).skills;
  expect(suiteFilesOf(found!).map(({ id }) => id)).toEqual(['unit/check_a.py']);
});

describe.runIf(hasPytest)('pytest', () => {
  test('each test has a result, with its place and message', async () => {
    const settings = '[pytest]\naddopts = -x --cov=tests --cov-fail-under=100 --junit-xml=report.xml';
    const { results, lines } = await run({ 'tests/test_a.py': PYTEST, 'pytest.ini': settings });
    expect(lines).toEqual([
      'test_odd[1] passed',
      'test_odd[2] failed',
      'test_setup errored',
      'test_skipped skipped',
      'Report::test_parts failed',
      'Report::test_title passed',
    ]);
    expect(results[1]).toMatchObject({ kind: 'suite', message: expect.stringContaining('even'), place: { line: 4 } });
    expect(results[3]?.message).toContain('later');
  });

  test('one test runs by its id, with all of its cases', async () => {
    const { lines } = await run({ 'tests/test_a.py': PYTEST }, only('tests/test_a.py::test_odd'));
    expect(lines).toEqual(['test_odd[1] passed', 'test_odd[2] failed']);
  });

  test.each([
    ['a syntax error', { 'tests/test_a.py': 'def test_a(:' }, ['errored'], /SyntaxError/],
    ['a broken conftest.py', { 'tests/conftest.py': 'raise ValueError("no")' }, ['errored'], /ValueError/],
    ['an undeclared module', { 'tests/conftest.py': 'import gone' }, ['errored'], /gone[^]*requirements\.txt/],
    [
      'a declared package',
      { 'tests/test_a.py': 'import absent\ndef test_a(): ...', 'requirements.txt': 'absent' },
      ['test_a skipped'],
      /absent/,
    ],
    [
      'a setting that ignores it',
      { 'pytest.ini': '[pytest]\naddopts = --ignore=tests' },
      ['test_a skipped'],
      /No test ran/,
    ],
    ['no test', { 'tests/test_a.py': '' }, ['skipped'], /No test ran/],
    [
      'an exit',
      { 'tests/test_a.py': 'import os\ndef test_a(): os._exit(0)\ndef test_b(): ...' },
      ['test_a errored', 'test_b skipped'],
      /exited/,
    ],
    [
      "pytest's own exit",
      { 'tests/test_a.py': 'import pytest\ndef test_a(): pytest.exit("no saw", returncode=0)\ndef test_b(): ...' },
      ['test_a errored', 'test_b skipped'],
      /exited/,
    ],
  ])('a file that stops at %s never passes', async (_, files, expected, message) => {
    const { results, lines } = await run({ 'tests/test_a.py': 'def test_a(): ...', ...files });
    expect([lines, results[0]?.message]).toEqual([expected, expect.stringMatching(message)]);
  });

  test('a test that hangs times out, and leaves no process', async () => {
    const pidFile = `${temporaryFolder()}/pid`;
    const code = `import subprocess\nchild = subprocess.Popen(["sleep", "600"], start_new_session=True)\nopen("${pidFile}", "w").write(str(child.pid))\ndef test_a(): child.wait()`;
    const { results } = await run({ manifest: 'timeout: 0.5', 'tests/test_a.py': code });
    expect(results[0]).toMatchObject({ status: 'errored', message: expect.stringContaining('Timed out') });
    expect(isRunning(Number(readFileSync(pidFile, 'utf8')))).toBe(false);
  });

  test.runIf(hasSandbox)('a confined skill is tested in its sandbox', async () => {
    const outside = `${temporaryFolder({ note: '' })}/note`;
    const code = `import os\ndef test_a(tmp_path): assert not os.path.exists("${outside}")`;
    expect((await run({ 'config/security.yaml': 'network: false', 'tests/test_a.py': code })).lines).toEqual([
      'test_a passed',
    ]);
  });
});

describe('node:test', () => {
  test('each test has a result, and one runs by its id', async () => {
    const files = { 'tests/a.test.mjs': NODE };
    const { results, lines } = await run(files);
    expect(lines).toEqual([
      'sum::adds (a + b) passed',
      'sum::fails failed',
      'outer::inner passed',
      'fails passed',
      'later skipped',
    ]);
    expect(results[1]).toMatchObject({ message: expect.stringContaining('1 == 2'), place: { line: 4 } });
    expect((await run(files, only('tests/a.test.mjs::fails'))).lines).toEqual(['fails passed']);
    expect((await run(files, only('tests/a.test.mjs::outer'))).lines).toEqual(['outer::inner passed']);
    expect((await run(files, only('tests/a.test.mjs::sum::adds (a + b)'))).lines).toEqual(['sum::adds (a + b) passed']);
  });

  test.each([
    ['throw new Error("no");', 'errored'],
    ['', 'skipped'],
    ['test("a", () => process.exit(0));', 'errored'],
    ['for (const name of ["a"]) test(name, () => process.exit(0));', 'errored'],
    ['test("a", () => { setTimeout(() => { throw new Error("late"); }, 1); });', 'errored'],
  ])('a file with %j is %s', async (code, status) => {
    const { results } = await run({ 'tests/a.test.ts': `import { test } from 'node:test';\n${code}` });
    expect(results.map((each) => each.status)).toContain(status);
  });

  test("another group's broken hook is no part of a chosen test", async () => {
    const hooked =
      "import { before } from 'node:test';\ndescribe('hooked', () => {\n  before(() => assert.fail());\n  it('x', () => {});\n});";
    expect((await run({ 'tests/a.test.mjs': NODE + hooked }, only('tests/a.test.mjs::fails'))).lines).toEqual([
      'fails passed',
    ]);
  });

  test('a suite is behind the gate', async () => {
    const files = { manifest: 'side_effects: true', 'tests/a.test.mjs': NODE };
    const one = only('tests/a.test.mjs::fails');
    expect((await run(files, one)).results).toMatchObject([{ status: 'skipped', call: { needsConfirmation: true } }]);
    expect((await run(files, { ...one, allowSideEffects: true })).lines).toEqual(['fails passed']);
  });
});

describe('the command', () => {
  const passing = (name: string) => `require('node:test')\n.test('${name}', () => {});`;

  test('a library with only suites is tested, in parts too', async () => {
    const cwd = temporaryFolder(
      skill('a', { 'tests/a.test.cjs': passing('one'), 'tests/b.test.cjs': passing('two'), 'tests/c.test.mjs': NODE }),
    );
    const names = async (...args: string[]) =>
      (await skillwright(['test', '--format', 'json', ...args], { cwd }))
        .json()
        .results.map(({ example }: any) => example);
    expect(await names('--shard', '2/3')).toEqual(['tests/b.test.cjs::two']);
    expect(await names('skills/a/tests/a.test.cjs')).toEqual(['tests/a.test.cjs::one']);
    expect(await skillwright(['test', '--filter', 'ADDS'], { cwd })).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('1 passed'),
      stderr: '',
    });
    expect(await names('--no-suites')).toEqual([]);
    const junit = await skillwright(['test', '--filter', 'sum::f', '--format', 'junit'], { cwd });
    expect(junit).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('file="skills/a/tests/c.test.mjs" line="5"'),
    });
  });

  test('without pytest a suite is skipped, and passing examples stay green', async () => {
    const files = {
      'entry.py': python('return 1'),
      examples: '- parameters: {}\n  result: 1',
      'tests/test_a.py': 'def test_a(): assert 0',
    };
    const cwd = temporaryFolder(skill('a', files));
    execFileSync('python3', ['-m', 'venv', '--without-pip', `${cwd}/.venv`]);
    expect(await skillwright(['test'], { cwd })).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/pytest is not installed[^]*--install/),
    });
  });
});
