import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { python, skill } from '../execution/support';
import { CLI, skillwright, temporaryFolder } from '../support/library';

const ECHO = 'export default (parameters) => parameters;';
const echo = (name: string, examples: string, manifest = '') => skill(name, { manifest, 'entry.mjs': ECHO, examples });
const good = (name: string) => `- {name: ${name}, parameters: {a: 1}, result: {a: 1}}\n`;

async function run(cwd: string, ...args: string[]) {
  const { code, json } = await skillwright(['test', '--format', 'json', ...args], { cwd });
  return { code, results: json().results.map(({ example, status }: any) => `${example} ${status}`) };
}

test('prints each difference, exits 1, and leaves no temporary file', async () => {
  const cwd = temporaryFolder(
    echo('echo', `${good('fine')}- {name: off, parameters: {a: [1, "\\e[2J"]}, result: {a: [2, x]}}`),
  );
  const TMPDIR = temporaryFolder();
  const { code, stdout } = await skillwright(['test'], { cwd, env: { TMPDIR } });
  expect(code).toBe(1);
  expect(stdout).toContain('a[0]: Expected 2, but got 1.');
  expect(stdout).toContain('skills/echo/examples/cases.yaml:2');
  expect(stdout).toContain('1 passed, 1 failed');
  expect(stdout).not.toContain('\x1b');
  expect(readdirSync(TMPDIR)).toEqual([]);
});

test('a pass names a parameter that the skill does not have', async () => {
  const cwd = temporaryFolder(echo('echo', good('fine'), 'parameters: { b: { type: number } }'));
  expect((await skillwright(['test'], { cwd })).stdout).toContain('This skill has no parameter a');
});

test('a run in which nothing was tested does not exit 0', async () => {
  const cwd = temporaryFolder({
    ...echo('pay', good('pays'), 'side_effects: true'),
    ...echo('ask', '{name: asks, question: Do the work of ask}'),
  });
  expect(await run(cwd)).toEqual({
    code: 1,
    results: [expect.stringMatching(/asks (estimated|unsure)/), 'pays skipped'],
  });
  expect((await skillwright(['test'], { cwd })).stderr).toContain('See why examples were skipped');
  expect((await run(cwd, '--pass-with-no-tests')).code).toBe(0);
  expect((await run(cwd, '--allow-side-effects')).code).toBe(0);
});

test('--filter, a file and --shard choose tests', async () => {
  const cwd = temporaryFolder({
    ...echo('alpha', good('one') + good('two')),
    ...echo('beta', good('three')),
    'skills/alpha/examples/more.yaml': good('four'),
  });
  expect((await run(cwd, '--filter', 'BETA')).results).toEqual(['three passed']);
  expect((await run(cwd, '--filter', 'two')).results).toEqual(['two passed']);
  expect((await run(cwd, 'skills/alpha/examples/more.yaml')).results).toEqual(['four passed']);
  expect((await run(cwd, '--shard', '1/2')).results).toEqual(['one passed', 'four passed']);
  expect((await run(cwd, '--shard', '2/2')).results).toEqual(['two passed', 'three passed']);
  expect((await skillwright(['test', '--shard', '3/2'], { cwd })).code).toBe(2);
});

test('JUnit keeps text as text', async () => {
  const examples =
    '- {name: "<a> & \\"b\\" \\0", parameters: {}, result: {a: 1}}\n- {name: empty, parameters: {}, result: {}}';
  const { stdout } = await skillwright(['test', '--format', 'junit'], { cwd: temporaryFolder(echo('echo', examples)) });
  expect(stdout).toContain('<testsuite name="echo" tests="2" failures="1" errors="0" skipped="1"');
  expect(stdout).toContain('name="&lt;a&gt; &amp; &quot;b&quot; \\u0000"');
});

test('--update rewrites what differs, but accepts no crash or broken contract', async () => {
  const examples =
    '# Kept.\n- name: stale\n  parameters: {a: 1, b: text}\n  result: {a: 2, b: {$contains: ex}} # Too.\n';
  const cwd = temporaryFolder({
    ...echo('echo', examples),
    ...echo('strict', '{name: broken, parameters: {a: x}, result: {a: 1}}', 'return: {a: {type: integer}}'),
    ...skill('wild', { 'entry.py': python('raise ValueError()'), examples: good('crash') }),
  });
  const expected = { code: 1, results: ['stale passed', 'broken failed', 'crash errored'] };
  expect(await run(cwd, '--update')).toEqual(expected);
  expect(readFileSync(`${cwd}/skills/echo/examples/cases.yaml`, 'utf8')).toBe(examples.replace('a: 2', 'a: 1'));
  expect(await run(cwd)).toEqual(expected);
});

test('--update writes every digit of a long fraction', async () => {
  const sum = '12345678901234567.25';
  const example = (a: string, b: string) =>
    `name: sum\nparameters: {c: 0.10000000000000000001}\nresult:\n  a: ${a}\n  b: ${b}\n  c: ${sum}\n`;
  const script = `print('{"a": ${sum}, "b": 0.1, "c": ${sum}}')`;
  const cwd = temporaryFolder(
    skill('sum', { 'impl/main.py': script, examples: example('1', '0.10000000000000000001') }),
  );
  expect((await run(cwd, '--update')).results).toEqual(['sum passed']);
  expect(readFileSync(`${cwd}/skills/sum/examples/cases.yaml`, 'utf8')).toBe(example(sum, '0.1'));
});

test('--update follows an error path to a new exit code, but never into a crash or out of success', async () => {
  const example = (name: string, code: string, exit: number, error = 'old') =>
    `- {name: ${name}, args: [${code}], exit: ${exit}, result: {error: ${error}}}\n`;
  const refused = example('crash', 'x', 1) + example('broke', '2', 0);
  const cwd = temporaryFolder(
    skill('exits', {
      'impl/main.py': 'import sys\nprint(\'{"error": "new"}\')\nsys.exit(int(sys.argv[1]))',
      examples: example('same', '2', 2) + example('moved', '3', 2) + refused,
    }),
  );
  expect((await run(cwd, '--update')).results).toEqual(['same passed', 'moved passed', 'crash failed', 'broke failed']);
  expect(readFileSync(`${cwd}/skills/exits/examples/cases.yaml`, 'utf8')).toBe(
    example('same', '2', 2, '"new"') + example('moved', '3', 3, '"new"') + refused,
  );
});

test('a skip for side effects names the option that allows them', async () => {
  const cwd = temporaryFolder(echo('writer', good('writes'), 'side_effects: true'));
  expect((await skillwright(['test'], { cwd })).stdout).toContain(
    'were not allowed. To run it, pass --allow-side-effects.',
  );
});

test('--watch runs again the skills that a change affects', async () => {
  const cwd = temporaryFolder({
    ...skill('base', { 'entry.mjs': ECHO }),
    ...skill('user', {
      manifest: 'depends_on: [base]',
      'entry.mjs': 'export default (p, c) => c.skills.base(p);',
      examples: good('uses'),
    }),
    ...echo('other', good('apart')),
  });
  const command = spawn(process.execPath, [CLI, 'test', '--watch'], {
    cwd,
    env: { ...process.env, LC_ALL: 'C', NO_COLOR: '1' },
  });
  onTestFinished(() => void command.kill());
  let output = '';
  command.stdout.on('data', (text) => (output += text));
  await vi.waitFor(() => expect(output).toContain('2 passed'), { timeout: 25_000 });
  output = '';
  writeFileSync(`${cwd}/skills/base/entry.mjs`, 'export default () => ({ a: 7 });');
  await vi.waitFor(() => expect(output).toContain('1 failed'), { timeout: 25_000 });
  expect(output).not.toContain('apart');
  cpSync(`${cwd}/skills/other`, `${cwd}/more/other`, { recursive: true });
  await vi.waitFor(() => expect(output).toContain('apart'), { timeout: 25_000 });
  command.kill('SIGINT');
  expect(await once(command, 'exit')).toEqual([130, null]);
});
