import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { parseArgsStringToArgv } from 'string-argv';
import { expect, test } from 'vitest';
import { skillwright, temporaryFolder } from '../../support/library';
import { SUBJECTS } from './subjects';

test.each(['en', 'zh'] as const)('every template passes its examples and its probes, in %s', async (language) => {
  const cwd = temporaryFolder();
  const { templates } = (await skillwright(['new', '--list', '--format', 'json'], { cwd })).json();
  expect(templates).toHaveLength(SUBJECTS.length);
  for (const [index, { name, [language]: description }] of SUBJECTS.entries()) {
    const created = await skillwright(['new', name, '--template', templates[index], '--description', description], {
      cwd,
    });
    expect(created).toMatchObject({ code: 0, stderr: '' });
  }

  const run = await skillwright(['test', '--probe', '--allow-side-effects', '--format', 'json'], { cwd });
  const results: { skill: string; kind: string; status: string }[] = run.json().results;
  expect(results.filter(({ kind, status }) => kind === 'run' && status !== 'passed')).toEqual([]);
  expect(results.filter(({ status }) => status === 'failed' || status === 'errored')).toEqual([]);
  expect(new Set(results.filter(({ kind }) => kind === 'run').map(({ skill }) => skill)).size).toBe(7);
});

test.each(['python', 'instructions', 'writing'])(
  'the command that is suggested after %s succeeds',
  async (template) => {
    const cwd = temporaryFolder({ 'my plugin/skills/old/SKILL.md': '# Old\n' });
    const { stdout } = await skillwright(['new', 'fresh', '--template', template], { cwd });
    const [, suggestion] = stdout.split('Then run: skillwright ');
    expect(await skillwright(parseArgsStringToArgv(suggestion!), { cwd })).toMatchObject({ code: 0, stderr: '' });
  },
);

test('wrong use exits with 2 and changes nothing', async () => {
  const cwd = temporaryFolder({ 'skills/taken/SKILL.md': 'mine' });
  for (const args of [[], ['taken'], ['../out'], ['fresh', '--template', 'cobol']]) {
    expect(await skillwright(['new', ...args], { cwd })).toMatchObject({ code: 2, stdout: '' });
  }
  expect(readdirSync(`${cwd}/skills`, { recursive: true })).toHaveLength(2);
  expect(readFileSync(`${cwd}/skills/taken/SKILL.md`, 'utf8')).toBe('mine');
});

test('from inside a skill, the new one goes beside it', async () => {
  const root = temporaryFolder({ 'skills/old/SKILL.md': '# Old\n', 'skills/old/scripts/a.py': '' });
  await skillwright(['new', 'fresh'], { cwd: `${root}/skills/old/scripts` });
  expect(readdirSync(`${root}/skills`)).toEqual(['fresh', 'old']);
});

test.skipIf(process.platform === 'win32').each(['R&D (old)', "Li's $HOME", '技能'])(
  'a shell reads the suggested path as it is: %s',
  async (folder) => {
    const cwd = temporaryFolder({ [`${folder}/skills/old/SKILL.md`]: '# Old\n' });
    const [, path] = (await skillwright(['new', 'fresh'], { cwd })).stdout.split('Then run: skillwright test ');
    expect(execFileSync('sh', ['-c', `printf %s ${path}`], { encoding: 'utf8' })).toBe(`${folder}/skills/fresh`);
  },
);

test.each([
  ['Translates a document. Use when the user asks for a 中文 version.', 'When to use'],
  ['把 CSV 或 Excel 文件导入 PostgreSQL。', '何时使用'],
])('the text is in the main language of the description: %s', async (description, heading) => {
  const cwd = temporaryFolder();
  await skillwright(['new', 'fresh', '--description', description], { cwd });
  expect(readFileSync(`${cwd}/skills/fresh/SKILL.md`, 'utf8')).toContain(`## ${heading}`);
});

test('a blank description counts as none', async () => {
  const { stdout } = await skillwright(['new', 'fresh', '--description', ' '], { cwd: temporaryFolder() });
  expect(stdout).toContain('Write its description first');
});

test('a read-only registry is reported, and so is the skill that was made', async () => {
  const cwd = temporaryFolder({ 'registry.json': '{"skills": []}' });
  chmodSync(`${cwd}/registry.json`, 0o444);
  expect(await skillwright(['new', 'fresh'], { cwd })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Created fresh'),
    stderr: expect.stringContaining('could not be added to registry.json'),
  });
});

/** Runs `new`, with something happening just as a file of the skill is written. */
async function createWhile(event: string, files = {}) {
  const preload = `
const fs = require('node:fs');
const write = fs.writeFileSync;
fs.writeFileSync = (path, ...rest) => {
  if (path.endsWith('fresh/SKILL.md')) { ${event} }
  write(path, ...rest);
};`;
  const cwd = temporaryFolder({ ...files, 'preload.cjs': preload });
  const env = { NODE_OPTIONS: '--require ./preload.cjs' };
  const { code } = await skillwright(['new', 'fresh', '--template', 'composite'], { cwd, env });
  return { cwd, code };
}

test('a full disk leaves nothing behind', async () => {
  const { cwd, code } = await createWhile("throw new Error('ENOSPC');");
  expect([code, readdirSync(cwd)]).toEqual([2, ['preload.cjs']]);
});

test('a folder that takes one of the names meanwhile is left as it is, and alone', async () => {
  const { cwd, code } = await createWhile(
    "fs.mkdirSync('skills/demo-rank-items'); write('skills/demo-rank-items/notes.md', 'mine');",
  );
  expect([code, readdirSync(`${cwd}/skills`)]).toEqual([2, ['demo-rank-items']]);
  expect(readdirSync(`${cwd}/skills/demo-rank-items`)).toEqual(['notes.md']);
});

test.skipIf(process.platform === 'win32')('an interrupt takes effect once the skill is whole and listed', async () => {
  const { cwd, code } = await createWhile("process.kill(process.pid, 'SIGINT');", {
    'registry.json': '{"skills": []}',
  });
  expect([code, readdirSync(`${cwd}/skills`)]).toEqual([null, ['demo-rank-items', 'demo-split-items', 'fresh']]);
  expect(JSON.parse(readFileSync(`${cwd}/registry.json`, 'utf8')).skills).toHaveLength(3);
});

test('runs at once all end up in the registry', async () => {
  const cwd = temporaryFolder({ 'registry.json': '{"skills": []}' });
  const names = ['one', 'three', 'two'];
  await Promise.all(names.map((name) => skillwright(['new', name], { cwd })));
  const { skills } = JSON.parse(readFileSync(`${cwd}/registry.json`, 'utf8'));
  expect(skills.map(({ name }: any) => name).sort()).toEqual(names);
});

test('a registry that cannot be read is not passed over', async () => {
  const cwd = temporaryFolder({ 'registry.json': '{"skills": [' });
  const { code, stderr } = await skillwright(['new', 'fresh'], { cwd });
  expect([code, readdirSync(cwd)]).toEqual([2, ['registry.json']]);
  expect(stderr).toContain('registry.json may need this change too');
});
