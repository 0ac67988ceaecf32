import { chmodSync, readFileSync } from 'node:fs';
import { parseArgsStringToArgv } from 'string-argv';
import { expect, test } from 'vitest';
import { skillwright, temporaryFolder } from '../support/library';

const ECHO = 'def execute_skill(parameters, context):\n    return parameters\n';
const skill = (name: string, examples: string, code = ECHO) => ({
  [`skills/${name}/manifest.yaml`]: `name: ${name}\ndescription: Echoes.\n`,
  [`skills/${name}/entry.py`]: code,
  [`skills/${name}/examples/e.yaml`]: examples,
});
const example = (gives: string, expects: string) => `- parameters: ${gives}\n  result: ${expects}\n`;
const examplesIn = (cwd: string, name: string) => readFileSync(`${cwd}/skills/${name}/examples/e.yaml`, 'utf8');

async function update(cwd: string, ...args: string[]) {
  const { code, json } = await skillwright(['test', '--update', '--format', 'json', ...args], { cwd });
  const results: { status: string; message: string }[] = json().results;
  return { code, statuses: results.map(({ status }) => status), messages: results.map(({ message }) => message) };
}

test('an example whose file is read-only, or is saved during the run, stays failed', async () => {
  const stale = example('{n: 2}', '{n: 1}');
  const saves = `${ECHO}with open(__file__.replace("entry.py", "examples/e.yaml"), "a", newline="") as file: file.write("# Saved.\\n")\n`;
  const cwd = temporaryFolder({ ...skill('a', stale), ...skill('b', stale, saves), ...skill('c', stale) });
  chmodSync(`${cwd}/skills/a/examples/e.yaml`, 0o444);
  const { code, statuses, messages } = await update(cwd);
  expect([code, statuses]).toEqual([1, ['failed', 'failed', 'passed']]);
  expect(messages[0]).toContain('skills/a/examples/e.yaml could not be written');
  expect(messages[1]).toContain('has changed since it was read');
  expect(['a', 'b', 'c'].map((name) => examplesIn(cwd, name))).toEqual([
    stale,
    `${stale}# Saved.\n`,
    example('{n: 2}', '{n: 2}'),
  ]);
});

test('a success that became a failure is updated only for the example that is named', async () => {
  const examples = [
    example('{success: false, error: No API key}', '{success: true, n: 1}'),
    example('{error: No API key}', '{n: 1}'),
    example('{status: error, message: down}', '{status: ok}'),
    example('{error: down, n: 1}', '{error: {$absent: true}, n: 1}'),
  ];
  const cwd = temporaryFolder(skill('a', examples.join('')));
  const { code, statuses, messages } = await update(cwd);
  expect([code, statuses]).toEqual([1, ['failed', 'failed', 'failed', 'failed']]);
  expect(examplesIn(cwd, 'a')).toBe(examples.join(''));

  const advice = parseArgsStringToArgv(/--accept-failure .*/.exec(messages[1]!)![0]);
  expect((await update(cwd, ...advice)).statuses).toEqual(['failed', 'passed', 'failed', 'failed']);
  expect(examplesIn(cwd, 'a')).toBe(examples.join('').replace('result: {n: 1}', 'result: { error: No API key }'));
});

test('a failure that was expected, and a verdict that is no failure, are updated', async () => {
  const examples = [
    example('{success: false, error: new}', '{success: false, error: old}'),
    example('{error: new}', '{$exact: {error: {$contains: old}}}'),
    example('{status: error, message: a, n: 2}', '{status: error, n: 1}'),
    example('{ok: false}', '{ok: true}'),
  ];
  const { statuses } = await update(temporaryFolder(skill('a', examples.join(''))));
  expect(statuses).toEqual(['passed', 'passed', 'passed', 'passed']);
});

test('an exit code that was zero needs the same decision', async () => {
  const text = (exit: number) => `question: q\nentry: fail.py\nargs: []\nexit: ${exit}\n`;
  const cwd = temporaryFolder({ ...skill('a', text(0)), 'skills/a/fail.py': 'raise SystemExit(3)\n' });
  expect((await update(cwd)).messages[0]).toContain('--accept-failure');
  expect(examplesIn(cwd, 'a')).toBe(text(0));
  await update(cwd, '--accept-failure', './skills/a/examples/e.yaml#0');
  expect(examplesIn(cwd, 'a')).toBe(text(3));
});

test.each(['skills/a/examples/e.yaml#1', 'skills/a/examples/e.yaml', 'skills/b/examples/e.yaml#0'])(
  'accepting the failure of %s, where there is no example, is refused before anything is written',
  async (address) => {
    const stale = example('{n: 2}', '{n: 1}');
    const cwd = temporaryFolder(skill('a', stale));
    const { code, stderr } = await skillwright(['test', '--update', '--accept-failure', address], { cwd });
    expect([code, examplesIn(cwd, 'a')]).toEqual([2, stale]);
    expect(stderr).toContain(`No example is at ${address}.`);
  },
);
