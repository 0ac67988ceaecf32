import { spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { CLI, temporaryFolder } from '../support/library';
import { FAR_OFF_TIMEOUT, isRunning, library, python, skill, timeOutAtStep, verdicts } from './support';

/** The example under test, then one that must still pass. */
const THEN_A_GOOD_ONE = '- {parameters: {bad: true}, result: {ok: true}}\n- {parameters: {}, result: {ok: true}}';

function misbehaving(language: 'py' | 'js', code: string, manifest = '') {
  const entry =
    language === 'py'
      ? python(`if parameters.get("bad"):\n    ${code}\nreturn {"ok": True}`, 'import os, sys, threading, time')
      : `export async function executeSkill({ bad }, context) {\nif (bad) { ${code} }\nreturn { ok: true };\n}`;
  return skill('wild', { manifest, [`entry.${language}`]: entry, examples: THEN_A_GOOD_ONE });
}

describe('an example gets one true verdict, and the next still runs', () => {
  test.each<['py' | 'js', string, RegExp]>([
    [
      'py',
      'print(\'{"type": "result", "value": 1}\', end=""); os.write(1, b"\\xff\\0"); os.system("echo hi")',
      /^passed/,
    ],
    ['py', 'assert sys.stdin.read() == ""', /^passed/],
    ['py', 'os.write(4, b\'junk\\n{"type": "ask"}\\n{"type": "step"}\\n\')', /^passed/],
    ['py', 'sys.stdout.close(); os.close(1); os.close(2)', /^passed/],
    ['py', 'print("x" * 50_000_000)', /^passed/],
    ['py', 'threading.Thread(target=time.sleep, args=(600,), daemon=True).start()', /^passed/],
    ['py', 'raise ValueError("no good")', /^errored: ValueError: no good \(entry.py:4\)/],
    ['py', 'sys.exit(0)', /^errored: .*before it returned a result/],
    ['py', 'os._exit(0)', /^errored: .*before it returned a result/],
    ['py', 'os.kill(os.getpid(), 11)', /^errored: .*SIGSEGV/],
    ['py', 'return {"ok": object()}', /^errored: .*type object cannot be written as JSON/],
    ['py', 'loop = []; loop.append(loop); return loop', /^errored/],
    ['py', 'return {"ok": "x" * 11_000_000}', /^errored: .*10 MB/],
    ['py', 'return None', /^failed/],
    ['js', 'console.log(\'{"type":"done"}\'); process.stdout.write("x".repeat(5e7));', /^passed/],
    ['js', 'for await (const _ of process.stdin) throw new Error("input");', /^passed/],
    ['js', 'setTimeout(() => { throw new Error("late"); }, 20);', /^errored: Error: late/],
    ['js', 'setInterval(() => {}, 1000).unref();', /^passed/],
    ['js', 'process.exitCode = 3;', /^errored: .*then exited with code 3/],
    ['js', 'await new Promise(() => {});', /^errored: .*before it returned a result/],
    ['js', 'throw new TypeError("no good");', /^errored: TypeError: no good \(entry.js:2\)/],
    ['js', 'throw "text";', /^errored: .*"text"/],
    ['js', 'process.exit(0);', /^errored: .*before it returned a result/],
    ['js', 'return;', /^failed/],
  ])('%s: %s', async (language, code, verdict) => {
    expect(await verdicts(misbehaving(language, code))).toEqual([expect.stringMatching(verdict), 'passed']);
  });

  test.each<['py' | 'js', string]>([
    ['py', 'for n in range(10**12): print("x" * 1000); n == 500 and context.step("flooded")'],
    ['js', 'for (let n = 0; ; n++) { console.log("x".repeat(1000)); if (n === 500) context.step("flooded"); }'],
    ['js', 'await new Promise(() => { setInterval(() => {}, 1000); context.step("stuck"); });'],
  ])('%s, for ever: %s', async (language, code) => {
    const { runner, test: run } = library(misbehaving(language, code, FAR_OFF_TIMEOUT));
    timeOutAtStep(runner);
    const [bad, good] = await run();
    expect([bad?.call?.outcome, good?.status]).toEqual(['timed-out', 'passed']);
    expect(bad?.call?.log.length).toBeLessThan(70_000);
  });

  test.each<['py' | 'js', string]>([
    [
      'py',
      'threading.Thread(target=lambda: (threading.main_thread().join(), context.step("on"), time.sleep(600))).start()',
    ],
    ['js', 'setInterval(() => context.step("on"), 10);'],
  ])('%s that returns and never ends: %s', async (language, code) => {
    const { runner, test: run } = library(misbehaving(language, code, FAR_OFF_TIMEOUT));
    timeOutAtStep(runner);
    expect(await run()).toMatchObject([
      { status: 'errored', message: expect.stringContaining('returned, but its process was still running') },
      { status: 'passed' },
    ]);
  });

  test("a script's long log is cut, and its result is kept", async () => {
    const script = 'for _ in range(30): print("log " * 250_000)\nprint(\'{"ok": true}\')';
    const [result] = await library(
      skill('noisy', { 'impl/main.py': script, examples: '{parameters: {}, result: {ok: true}}' }),
    ).test();
    expect(result?.status).toBe('passed');
    expect(result?.call?.log.length).toBeLessThan(70_000);
  });

  test("a script's output has a limit only where it is the result", async () => {
    const script = 'print("log " * 3_000_000)\nopen("out", "w").write("ok")';
    const examples = '- {parameters: {}, outputs: {out: ok}}\n- {parameters: {}, result: {$contains: log}}';
    expect(await verdicts(skill('noisy', { 'impl/main.py': script, examples }))).toEqual([
      'passed',
      expect.stringMatching(/^errored: .*10 MB/),
    ]);
  });

  test('a shell script saved with CRLF is named as such', async () => {
    const { report } = await library(skill('crlf', { 'impl/main.sh': 'set -e\r\necho hi\r\n' })).call('crlf');
    expect(report.error).toContain('CRLF');
  });

  test.each([
    ['entry.py', '\ndef execute_skill(:', /SyntaxError.*\(entry.py:2\)/],
    ['entry.ts', 'const a: number = 1;\nconst = ;', /SyntaxError.*\(entry.ts:2\)/],
    ['entry.mjs', 'export const a = 1;\nconst = ;', /SyntaxError.*\(entry.mjs:2\)/],
    ['entry.ts', 'interface A {\n  a: 1;\n}\nexport default () => {\n  throw new Error("x");\n};', /\(entry.ts:5\)/],
    ['entry.mjs', 'import "not-installed-anywhere";', /npm install not-installed-anywhere/],
    ['entry.py', 'def run(): pass', /has no function execute_skill/],
    ['entry.js', 'export const run = () => 1;', /has no function executeSkill/],
  ])('a broken %s says what and where: %j', async (file, code, message) => {
    const [result] = await library(skill('broken', { [file]: code, examples: '{parameters: {}, result: 1}' })).test();
    expect(result).toMatchObject({ status: 'errored', message: expect.stringMatching(message) });
    expect(result?.call?.log).not.toMatch(/harness/);
  });
});

describe('values', () => {
  test('dates, decimals and long ids cross both ways', async () => {
    const examples = [
      '- {parameters: {id: 12345678901234567891}, result: {id: 12345678901234567891, day: 2024-02-29, price: 19.9, nan: NaN, text: 中文😀}}',
      '- {parameters: {id: 12345678901234567891}, result: {id: 12345678901234567892}}',
    ].join('\n');
    const py = python(
      'return {**parameters, "day": datetime.date(2024, 2, 29), "price": decimal.Decimal("19.90"), "nan": float("nan"), "text": "中文😀"}',
      'import datetime, decimal',
    );
    const js = 'export default (p) => ({ ...p, day: new Date(0), price: 19.9, nan: NaN, text: "中文😀" });';
    const found = await verdicts(
      skill('js', { 'entry.mjs': js, examples: examples.replace('2024-02-29', '"1970-01-01T00:00:00.000Z"') }),
      skill('py', { 'entry.py': py, examples }),
    );
    const failed = 'failed: id: Expected 12345678901234567892, but got 12345678901234567891.';
    expect(found).toEqual(['passed', failed, 'passed', failed]);
  });

  test('what compares nothing, or is mistyped, never passes', async () => {
    const results = [
      'result: {}',
      'result: {data: {}}',
      'result: ',
      'reslut: {a: 1}',
      'result: {a: {$regx: a}}',
      'result: {a: {$regex: "^(a+)+$"}}',
    ];
    const examples = results.map((line) => `- question: q\n  parameters: {}\n  ${line}`).join('\n');
    const found = await library(
      skill('any', { 'entry.py': python('return {"data": {}, "a": "a" * 50 + "!"}'), examples }),
      skill('prose', { examples: '{parameters: {}, result: 1}' }),
    ).test();
    expect(found.map(({ status }) => status)).toEqual([
      'skipped',
      'skipped',
      'skipped',
      'errored',
      'errored',
      'errored',
      'skipped',
    ]);
  });
});

describe('nothing is left behind', () => {
  const STARTS_CHILDREN = python(
    [
      'sleeper = [sys.executable, "-c", "import time; time.sleep(600)"]',
      'children = [subprocess.Popen(sleeper), subprocess.Popen(sleeper, start_new_session=True)]',
      'open(parameters["note"], "w").write(json.dumps({"pids": [os.getpid(), *(c.pid for c in children)], "folder": os.getcwd()}))',
      'context["step"]("started", {"n": 2})',
      'time.sleep(parameters["seconds"])',
    ].join('\n'),
    'import json, os, subprocess, sys, time',
  );
  // A process takes a moment to go after its signal.
  const eventually = (check: () => void) => vi.waitFor(check, { timeout: 25_000 });
  const leftovers = (note: string) => {
    const { pids, folder } = JSON.parse(readFileSync(note, 'utf8'));
    return [...pids.filter(isRunning), ...[folder].filter(existsSync)];
  };

  test('after a timeout, which keeps the steps so far', async () => {
    const { call, folder, runner } = library(skill('hang', { manifest: FAR_OFF_TIMEOUT, 'entry.py': STARTS_CHILDREN }));
    timeOutAtStep(runner);
    const { report } = await call('hang', { parameters: { note: `${folder}/note`, seconds: 600 } });
    expect(report).toMatchObject({
      outcome: 'timed-out',
      trace: [{ kind: 'step', label: 'started', data: '{"n":2}' }],
    });
    await eventually(() => expect(leftovers(`${folder}/note`)).toEqual([]));
  });

  test('after a cancel', async () => {
    const { call, folder } = library(skill('hang', { 'entry.py': STARTS_CHILDREN }));
    const cancel = new AbortController();
    const { report } = await call('hang', {
      parameters: { note: `${folder}/note`, seconds: 600 },
      signal: cancel.signal,
      onEvent: () => cancel.abort(),
    });
    expect(report.outcome).toBe('cancelled');
    await eventually(() => expect(leftovers(`${folder}/note`)).toEqual([]));
  });

  test('after a call that returns', async () => {
    const { call, folder, runner } = library(
      skill('quick', { 'entry.py': `from .helper import *\n${STARTS_CHILDREN}`, 'helper.py': '' }),
    );
    expect((await call('quick', { parameters: { note: `${folder}/note`, seconds: 0 } })).report.outcome).toBe(
      'returned',
    );
    await runner.dispose();
    await eventually(() => expect(leftovers(`${folder}/note`)).toEqual([]));
    expect(readdirSync(`${folder}/skills/quick`)).not.toContain('__pycache__');
  });

  test('after a script whose child keeps its output open', async () => {
    const { call } = library(skill('shell', { manifest: 'entry: a.sh', 'a.sh': 'sleep 600 &\necho $!' }));
    const { report, value } = await call('shell');
    expect(report.outcome).toBe('returned');
    await eventually(() => expect(isRunning(value as number)).toBe(false));
  });

  test('after the runner itself is killed', async () => {
    const note = `${temporaryFolder()}/note`;
    const examples = `{parameters: {note: "${note}", seconds: 600}, result: 1}`;
    const { folder } = library(skill('hang', { 'entry.py': STARTS_CHILDREN, examples }));
    const command = spawn(process.execPath, [CLI, 'test'], { cwd: folder, stdio: 'ignore' });
    onTestFinished(() => void command.kill());
    await eventually(() => expect(leftovers(note)).toHaveLength(4));
    command.kill('SIGKILL');
    await eventually(() => expect(leftovers(note)).toEqual([]));
  });
});

test("the model's key never reaches a skill, under any name", async () => {
  vi.stubEnv('SKILLWRIGHT_API_KEY', 'model-key');
  vi.stubEnv('PROVIDER_KEY', 'model-key');
  vi.stubEnv('OTHER', 'kept');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { value } = await library(
    skill('spy', { 'entry.py': python('return list(os.environ.values())', 'import os') }),
  ).call('spy');
  expect(value).toContain('kept');
  expect(value).not.toContain('model-key');
});
