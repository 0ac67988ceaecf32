import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'pathe';
import { expect, test } from 'vitest';
import { python, skill } from '../execution/support';
import { skillwright, temporaryFolder } from '../support/library';

const EXAMPLE = '{name: three, parameters: {values: [1, 2, 9]}, result: {ok: true}}';
const PREAMBLE = 'import os, random, statistics, time';

const average = (name: string, expression: string, manifest = 'version: 1.2.0') =>
  skill(name, {
    manifest,
    examples: EXAMPLE,
    'entry.py': python(`values = parameters["values"]\nreturn {"ok": True, ${expression}}`, PREAMBLE),
  });

/** A repository with `before` committed, and `after` written over it. */
function repository(before: Record<string, string | Buffer>, after: Record<string, string | Buffer>) {
  const cwd = temporaryFolder(before);
  const git = (...args: string[]) =>
    execFileSync(
      'git',
      ['-c', 'user.name=A', '-c', 'user.email=a@example.com', '-c', 'commit.gpgsign=false', ...args],
      { cwd, encoding: 'utf8' },
    );
  git('init', '-q');
  git('add', '-A');
  git('commit', '-qm', 'First');
  for (const [path, text] of Object.entries(after)) {
    mkdirSync(dirname(`${cwd}/${path}`), { recursive: true });
    writeFileSync(`${cwd}/${path}`, text);
  }
  return { cwd, git, compare: (...args: string[]) => skillwright(['compare', ...args], { cwd }) };
}

const [MEAN, MEDIAN] = ['"value": statistics.mean(values)', '"value": statistics.median(values)'];

test('a change that the examples do not check still needs a new version', async () => {
  const { compare, git } = repository(
    { ...average('added', MEAN), ...average('silent', MEAN) },
    { ...average('added', `${MEAN}, "count": 3`), ...average('silent', MEDIAN) },
  );
  const status = git('status', '--porcelain');
  const { code, json } = await compare('HEAD', '--format', 'json');
  expect(code).toBe(1);
  expect(json().comparisons).toMatchObject([
    { status: 'unversioned', suggestedVersion: '1.3.0' },
    {
      status: 'unversioned',
      suggestedVersion: '2.0.0',
      changes: [{ example: 'three', differences: [{ path: 'value', expected: '4', actual: '2' }] }],
    },
  ]);
  expect(git('status', '--porcelain')).toBe(status);
});

test('a new version, a new skill and noise all pass, and a writer is not run', async () => {
  const noisy = average(
    'noisy',
    '"dice": random.random(), "latency_ms": time.time() % 1, "here": os.getcwd(), "code": __file__',
  );
  const { compare } = repository(
    { ...average('bumped', MEAN), ...noisy, ...average('writer', MEAN, 'side_effects: true') },
    { ...average('bumped', MEDIAN, 'version: 2.0.0'), ...average('fresh', MEAN), ...average('writer', MEDIAN, '') },
  );
  const { code, json } = await compare('HEAD', '--format', 'json');
  expect(json().comparisons.map(({ status }: any) => status)).toEqual(['changed', 'new', 'same', 'skipped']);
  expect(code).toBe(0);
});

test('the old version uses its own dependencies, and the packages that are installed now', async () => {
  const base = (n: number) =>
    skill('base', { 'entry.mjs': `import one from "one";\nexport default () => one + ${n};` });
  const user = skill('user', {
    manifest: 'version: 1.0.0\ndepends_on: [base]',
    'entry.py': python('return context["skills"]["base"]({})'),
    examples: EXAMPLE,
  });
  const { compare } = repository(
    { ...base(1), ...user },
    { ...base(2), 'node_modules/one/index.js': 'module.exports = 1;' },
  );
  const { code, stdout } = await compare('HEAD', 'skills/user');
  expect([code, stdout]).toEqual([1, expect.stringContaining('It was 2, and is now 3.')]);
});

test('the order of a Python set is no change', async () => {
  const { compare } = repository(average('tags', '"tags": list(set("abcdefghijkl"))'), {});
  expect(await compare('HEAD')).toMatchObject({ code: 0, stdout: expect.stringContaining('same result: 1 of 1') });
});

test('two crashes are no proof of sameness', async () => {
  const { code, stdout } = await repository(average('broken', '"value": 1 / 0'), {}).compare('HEAD');
  expect([code, stdout]).toEqual([1, expect.stringContaining('ZeroDivisionError')]);
});

test('an unknown ref, or no repository, is wrong use', async () => {
  const files = average('mean', MEAN);
  expect(await repository(files, {}).compare('no-such-branch')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no-such-branch'),
  });
  expect((await skillwright(['compare', 'HEAD'], { cwd: temporaryFolder(files) })).code).toBe(2);
});

test('nor are two crashes of a script', async () => {
  const files = skill('broken', { 'impl/main.py': 'print(1 / 0)', examples: EXAMPLE });
  const { code, stdout } = await repository(files, {}).compare('HEAD');
  expect([code, stdout]).toEqual([1, expect.stringContaining('ZeroDivisionError')]);
});

test('a field of a row is noise only if it is unsteady, whatever its name', async () => {
  const tracks = (seconds: number) =>
    average('tracks', `"rows": [{"duration": ${seconds}, "latency_ms": random.random()}]`);
  const { json } = await repository(tracks(2.5), tracks(3.5)).compare('HEAD', '--format', 'json');
  expect(json().comparisons).toMatchObject([{ changes: [{ differences: [{ path: 'rows[0].duration' }] }] }]);
});

test('an old version that lacks a file which git ignores is not called different', async () => {
  const { compare } = repository(
    {
      ...average('local', '"rate": open(os.path.dirname(__file__) + "/data/rate.txt").read()'),
      '.gitignore': 'rate.txt',
      'skills/local/data/rate.txt': '3',
    },
    {},
  );
  expect((await compare('HEAD', '--format', 'json')).json().comparisons).toMatchObject([
    { status: 'errored', message: expect.stringContaining('without data/rate.txt') },
  ]);
});

test('every written file is compared by content, and what was ignored is named', async () => {
  const writer = (name: string, total: number) =>
    average(name, `"took": time.time(), "written": write(${total})`, 'version: 1.2.0');
  const withWrite = (files: Record<string, string | Buffer>) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, path.endsWith('.py') ? text + WRITE : text]));
  const WRITE = `def write(total):
    import zipfile
    with zipfile.ZipFile(time.strftime("out_%Y%m%d_%H%M%S.zip"), "w") as out:
        out.writestr("a.txt", f"{random.random()}\\n{total}")`;
  const { compare } = repository(
    withWrite({ ...writer('changed', 100), ...writer('same', 100) }),
    withWrite(writer('changed', 999)),
  );
  const [changed, same] = (await compare('HEAD', '--format', 'json')).json().comparisons;
  expect(changed.changes[0].differences).toMatchObject([
    { path: 'outputs["out_*.zip"] a.txt line 2', message: '100, now 999.' },
  ]);
  expect(same).toMatchObject({
    status: 'same',
    message: expect.stringContaining('Ignored: took; outputs["out_*.zip"] a.txt line 1;'),
  });
});

test('a lowered or reworded version is refused, and a raise that breaks a range is warned of', async () => {
  const user = skill('user', { manifest: 'depends_on: [used@^1.0.0]' });
  const short = (version: string, expression: string) => ({
    ...average('short', expression, ''),
    'skills/short/SKILL.md': `---\nmetadata:\n  version: "${version}"\n---\n`,
  });
  const { compare } = repository(
    { ...average('lowered', MEAN), ...short('1.1', MEAN), ...average('used', MEAN), ...user },
    { ...average('lowered', MEAN, 'version: 1.1.9'), ...short('1.1.0', MEDIAN), ...average('used', MEDIAN) },
  );
  expect((await compare('HEAD', '--format', 'json')).json().comparisons).toMatchObject([
    { status: 'unversioned', suggestedVersion: '1.2.0', message: expect.stringContaining('gone down') },
    { status: 'unversioned', suggestedVersion: '2.0.0' },
    { breaks: [{ skill: 'user', range: '^1.0.0' }], message: expect.stringContaining('will break user') },
    { status: 'skipped' },
  ]);
});

test('a version that deletes its input has changed', async () => {
  const tidy = (body: string) =>
    skill('tidy', {
      examples: '{parameters: {}, files: [notes.txt], result: 1}',
      'examples/notes.txt': 'Keep me.',
      'entry.py': python(`${body}\nreturn 1`, 'import os'),
    });
  const { json } = await repository(tidy(''), tidy('os.remove("notes.txt")')).compare('HEAD', '--format', 'json');
  expect(json().comparisons).toMatchObject([
    { status: 'unversioned', changes: [{ differences: [{ path: 'deleted', actual: '["notes.txt"]' }] }] },
  ]);
});
