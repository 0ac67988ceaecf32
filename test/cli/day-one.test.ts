import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { KnownFindings } from '../../server/src/rules/baseline';
import { pageText } from '../rules/fixtures';
import { skillwright, temporaryFolder, type Files } from '../support/library';
import { startServer } from '../support/lsp';

const [A, B, BASELINE] = ['skills/a/SKILL.md', 'skills/b/SKILL.md', 'skillwright-baseline.json'];
const FEES = 'Prices a berth by length. Use when a skipper asks what a night costs. Not for fuel.';
const link = (name: string) => `See [it](references/${name}.md).\n\n`;
const a = (body: string) => pageText({ name: 'a', body });
const b = (body: string, description = FEES) => pageText({ name: 'b', description, body });

function repository(files: Files) {
  const cwd = temporaryFolder(files);
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@a.test', ...args], { cwd, stdio: 'pipe' });
  git('init');
  git('add', '.');
  git('commit', '-m', 'Start');
  const run = (...args: string[]) => skillwright(args, { cwd });
  const found = async (...args: string[]) =>
    (await run('check', '--format=json', '--quiet', ...args))
      .json()
      .diagnostics.map(({ file, rule }: any) => `${file} ${rule}`);
  return { cwd, git, run, found, write: (file: string, text: string) => writeFileSync(`${cwd}/${file}`, text) };
}

test('a baseline outlasts moved lines and another locale, and hides no new fault', async () => {
  const { cwd, run, found, write } = repository({ [A]: a(link('one')), [B]: b(link('one')) });
  await skillwright(['check', '--write-baseline'], { cwd, env: { LC_ALL: 'zh_CN.UTF-8' } });
  write(A, a(`# Moved\n\n${link('one')}`).replaceAll('\n', '\r\n'));
  expect(await run('check', '--max-warnings=0')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('left out by the baseline: 2.'),
  });
  write(A, a(link('one') + link('three')));
  write(B, b(link('two')));
  expect(await found()).toEqual([`${A} broken-link`, `${B} broken-link`]);
  expect(await found('--untrusted')).toHaveLength(3);
});

test("the warning for a library's convention comes back for one skill more, and not for one less", async () => {
  const pages = Array.from({ length: 12 }, (_, index) => [`skills/b${index}/SKILL.md`, `# Berth ${index}\n`]);
  const { run, found, write } = repository({ ...Object.fromEntries(pages), [A]: '# Tides\n', [B]: b('') });
  expect(await found()).toEqual([`${A} missing-field`]);
  await run('check', '--write-baseline');
  write(A, a(''));
  expect(await found()).toEqual([]);
  write(B, '# Fees\n');
  expect(await found()).toEqual([`${B} missing-field`]);
  expect(await found('--no-baseline', 'skills/b3')).toEqual(['skills/b3/SKILL.md missing-field']);
});

test('mending a skill ends a convention, and makes no new finding of the skills that still follow it', async () => {
  const pages = Array.from({ length: 9 }, (_, index) => [`skills/b${index}/SKILL.md`, `# Berth ${index}\n`]);
  const { run, found, write } = repository({ ...Object.fromEntries(pages), [A]: '# Tides\n' });
  await run('check', '--write-baseline');
  write(A, a(''));
  expect(await found()).toEqual([]);
  expect(await found('--changed', 'HEAD', '--no-baseline')).toEqual([]);
  expect(await found('--no-baseline')).toHaveLength(9);
  write('skillwright.yaml', 'rules: {missing-field: warning}');
  expect(await found()).toHaveLength(9);
});

test("a run on one path keeps the others' entries, and pruning adds none", async () => {
  const { cwd, run, found, write } = repository({ [A]: a(link('one')), [B]: b(link('one')) });
  await run('check', '--write-baseline');
  write(A, a(link('two')));
  await run('check', '--prune-baseline', 'skills/a');
  expect(JSON.parse(readFileSync(`${cwd}/${BASELINE}`, 'utf8')).findings.map(({ path }: any) => path)).toEqual([B]);
  write(BASELINE, '<<<<<<< HEAD');
  expect(await found()).toContain(`${BASELINE} invalid-config`);
});

test('settings cannot hide an untrusted file that is named', async () => {
  const cwd = temporaryFolder({ [A]: a(link('one')), 'skillwright.yaml': 'ignore: ["*"]' });
  expect((await skillwright(['check', '--untrusted', A], { cwd })).stdout).toContain('broken-link');
  expect((await skillwright(['check', A], { cwd })).stdout).not.toContain('broken-link');
});

test('the text report leads with errors, and sums up advice unless asked for all', async () => {
  const topics = ['apples', 'boats', 'clocks', 'drums', 'engines', 'fences'];
  const advised = topics.map((name) => [
    `${name}/skills/${name}/SKILL.md`,
    pageText({ name, description: `Use when asked to price ${name} for an auction of ${name}.` }),
  ]);
  const cwd = temporaryFolder({ ...Object.fromEntries(advised), 'z/.claude-plugin/plugin.json': '{' });
  const headings = async (...args: string[]) =>
    (await skillwright(['check', ...args], { cwd })).stdout.match(/(?<=:\d+ )\w+ [\w-]+.*/g);
  expect(await headings()).toEqual(['error plugin-syntax', 'info missing-anti-example and 5 more like it']);
  expect(await headings('--all-advice')).toHaveLength(7);
});

test('--changed reports changed skills, and what they cause next door', async () => {
  const { cwd, git, run, found, write } = repository({ [A]: a(link('one')), [B]: b('Hi') });
  expect((await run('check', '--changed=HEAD')).stdout).toContain('left out by --changed: 1.');
  write(B, pageText({ name: 'b' }));
  expect(await found('--changed=HEAD')).toEqual([`${A} overlapping-skills`, `${B} overlapping-skills`]);
  write(B, b('Hi'));
  write('skills/a/untracked.txt', '');
  expect(await found('--changed=HEAD')).toEqual([`${A} broken-link`]);
  git('clone', '--depth=1', `file://${cwd}`, 'shallow');
  const shallow = await skillwright(['check', '--changed=origin/other'], { cwd: `${cwd}/shallow` });
  expect(shallow).toMatchObject({ code: 2, stderr: expect.stringContaining('fetch-depth: 0') });
});

test('compare fails a plugin that changed and kept its version', async () => {
  const manifest = (version: string) => JSON.stringify({ name: 'orchard', version });
  const { run, write } = repository({ [A]: a('Hi'), '.claude-plugin/plugin.json': manifest('1.0.0') });
  const compared = async () => {
    const { code, json } = await run('compare', 'HEAD', '--format=json');
    return [code, json().plugins[0].status];
  };
  write('README.md', 'No user loads this.');
  expect(await compared()).toEqual([0, 'same']);
  write(A, a('Hello'));
  expect(await compared()).toEqual([1, 'unversioned']);
  write('.claude-plugin/plugin.json', manifest('1.0.1'));
  expect(await compared()).toEqual([0, 'changed']);
});

test('the editor follows the baseline, and checks a plugin as it is typed', async () => {
  const [plugin, fixture] = ['.claude-plugin/plugin.json', 'tests/c/SKILL.md'];
  const { cwd, run } = repository({
    [A]: a(link('one')),
    [plugin]: '{"name": "p", "skills": "./gone"}',
    [fixture]: a(link('one')),
  });
  const server = await startServer(cwd);
  const shown = (file: string) => expect.poll(() => server.rules(file), { timeout: 20_000 });
  await shown(plugin).toEqual(['plugin-path']);
  await shown(A).toEqual(['broken-link']);
  expect(server.rules(fixture)).toEqual([]);
  await server.open(fixture);
  await shown(fixture).toContain('broken-link');

  await run('check', '--write-baseline');
  await server.watched('created', BASELINE);
  await shown(A).toEqual([]);
  await shown(plugin).toEqual([]);
  rmSync(`${cwd}/${BASELINE}`);
  await server.watched('deleted', BASELINE);
  await shown(A).toEqual(['broken-link']);

  await server.open(plugin);
  await server.type(plugin, '{"name": "p",}');
  await shown(plugin).toEqual(['plugin-syntax']);
  const [{ range }] = server.diagnostics(plugin) as [any];
  const actions = await server.request('textDocument/codeAction', {
    textDocument: { uri: server.uri(plugin) },
    range,
    context: { diagnostics: [] },
  });
  expect(actions[0].title).toBe('Remove the comma');
});

test('an entry accounts for one finding, and for none that is worse or has a new rival', () => {
  const entry = { path: '/a', rule: 'r', severity: 'warning' as const, related: ['/b', '/c'] };
  const known = new KnownFindings([entry]);
  const tries = [{ severity: 'error' as const }, { related: ['/d'] }, { related: ['/b'] }, {}];
  expect(tries.map((change) => known.take({ ...entry, ...change }))).toEqual([false, false, true, false]);
});
