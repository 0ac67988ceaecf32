import { mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { inMemory, reusingListings } from '../../server/src/library/files/file-system';
import { openWorkspace } from '../../server/src/library/workspace';
import { checkWorkspace } from '../../server/src/rules/check';
import { findings, memoryWorkspace, ROOT, temporaryFolder, type Files } from '../support/library';

const page = (name: string) => `---\nname: ${name}\ndescription: Does ${name}.\n---\n`;
const folders = (files: Files) => memoryWorkspace(files).skills.map(({ folder }) => folder.slice(ROOT.length + 1));

test('finds every layout, in hidden folders too', () => {
  const files = {
    '.claude/skills/a/SKILL.md': page('a'),
    'b/SKILL.md': '# No front matter',
    'b/manifest.yml': 'version: 1.0.0',
    'skills/c/skill.yaml': 'name: c',
    'tools/d/manifest.yaml': 'name: d\ndescription: Does d.\ntimeout: 5',
  };
  expect(folders(files)).toEqual(['.claude/skills/a', 'b', 'skills/c', 'tools/d']);
});

test.each([
  ['skills', 'unreadable-file'],
  ['skills/a', 'unreadable-file'],
  ['skills/a/examples', 'invalid-example'],
  ['skills/a/examples/more', 'invalid-example'],
  ['skills/a/config', 'invalid-security'],
])('the locked folder %s is an error, not an empty folder', (folder, rule) => {
  const locked = `${ROOT}/${folder}`;
  const texts = new Map([[`${locked}/hidden.yaml`, '']]).set(`${ROOT}/skills/a/SKILL.md`, page('a'));
  const open = inMemory(texts);
  const isHidden = (path: string) => path.startsWith(`${locked}/`);
  const workspace = openWorkspace([ROOT], {
    ...open,
    isLocked: (path) => path === locked,
    list: (path) => (path === locked ? [] : open.list(path)),
    read: (path) => (isHidden(path) ? undefined : open.read(path)),
    kindOf: (path) => (isHidden(path) ? undefined : open.kindOf(path)),
  });
  expect(checkWorkspace(workspace).filter(({ severity }) => severity === 'error')).toMatchObject([
    { rule, message: expect.stringContaining('permissions') },
  ]);
});

test.each(
  Object.entries({
    Kubernetes: ['skills/web/manifest.yaml', 'apiVersion: v1\nkind: Pod\n---\napiVersion: v1\nkind: Service'],
    'a Helm template': ['skills/web/manifest.yaml', 'apiVersion: v1\nkind: Pod\nspec: {{ .Values.spec }\n'],
    Slack: ['skills/bot/manifest.yaml', 'display_information:\n  name: Bot'],
    'Cloud Foundry': ['manifest.yml', 'applications:\n  - name: web'],
    Alexa: ['skills/quiz/skill.yaml', 'manifest:\n  apis: {}'],
    'a package': [
      'lib/manifest.yaml',
      'name: lib\ndescription: A library\nversion: 1\ndependencies:\n  left-pad: 1.0.0',
    ],
    'a data file': ['skills/a/assets/manifest.yaml', 'name: icons\ndescription: Icons\nversion: 2'],
    'a page about skills': ['docs/skill.md', '# What a skill is'],
  }),
)('leaves alone %s', (_, [path, text]) => {
  expect(folders({ [path]: text })).toEqual([]);
  expect(findings({ [path]: text })).toEqual([]);
});

test('skips node_modules and ignored folders, but not a host folder that is only kept out of git', () => {
  const files = {
    '.gitignore': 'build/\n.claude\n',
    'skillwright.yaml': 'ignore: [./vendor, "**/draft-*"]',
    ...Object.fromEntries(
      ['node_modules/x', 'build/x', 'vendor/x', 'skills/draft-x', 'skills/kept', '.claude/skills/local'].map(
        (folder) => [`${folder}/SKILL.md`, page('x')],
      ),
    ),
  };
  expect(folders(files)).toEqual(['.claude/skills/local', 'skills/kept']);
});

test('a linked skill counts once, at its real place, and a loop of links ends', () => {
  const folder = temporaryFolder({ 'skills/a/SKILL.md': page('a'), '.claude/skills/.keep': '' });
  symlinkSync(`${folder}/skills/a`, `${folder}/.claude/skills/a`, 'junction');
  symlinkSync(`${folder}/skills`, `${folder}/skills/loop`, 'junction');
  symlinkSync(`${folder}/skills/self`, `${folder}/skills/self`);
  expect(openWorkspace([folder]).skills.map((skill) => skill.folder)).toEqual([`${folder}/skills/a`]);
});

test.each([
  ['.agents', 'plugin', 'skills'],
  ['.agents', 'skills', 'plugin'],
  ['skills', 'plugin', '.agents'],
])('a skill and its links that arrive as %s, %s, %s count once, also in a root behind a link', (...order) => {
  const parent = temporaryFolder({ 'real/.keep': '', 'new/skills/a/SKILL.md': page('a') });
  const root = `${parent}/root`;
  symlinkSync(`${parent}/real`, root, 'junction');
  const workspace = openWorkspace([root]);
  renameSync(`${parent}/new/skills`, `${root}/skills`);
  for (const holder of ['.agents', 'plugin']) {
    mkdirSync(`${root}/${holder}/skills`, { recursive: true });
    symlinkSync(`${root}/skills/a`, `${root}/${holder}/skills/a`, 'junction');
  }
  Array.from(workspace.refresh(order.map((name) => `${root}/${name}`)));
  expect(workspace.skills.map(({ folder }) => folder)).toEqual([`${root}/skills/a`]);
});

test.each(['.claude/skills', 'skills'])('two roots that link to one skill from %s both have it', (place) => {
  const parent = temporaryFolder({
    'shared/a/SKILL.md': page('a'),
    [`one/${place}/.keep`]: '',
    [`two/${place}/.keep`]: '',
  });
  const roots = [`${parent}/one`, `${parent}/two`];
  const links = roots.map((root) => `${root}/${place}/a`);
  for (const link of links) symlinkSync(`${parent}/shared/a`, link, 'junction');
  expect(openWorkspace(roots).skills.map(({ folder }) => folder)).toEqual(links);
});

describe('libraries', () => {
  const files = Object.fromEntries(
    ['one/skills/a', 'one/skills/group/b', 'one/.claude/skills/c', 'two/skills/a'].map((folder) => [
      `${folder}/SKILL.md`,
      page(folder.at(-1)!),
    ]),
  );

  test('are told apart by their skills folders', () => {
    const names = memoryWorkspace(files).libraries.map(({ skills }) => skills.map(({ name }) => name));
    expect(names).toEqual([['c', 'a', 'b'], ['a']]);
  });

  test('are read whole when only one file is named', () => {
    const workspace = openWorkspace([`${temporaryFolder(files)}/one/skills/a/SKILL.md`]);
    expect(workspace.skills.map(({ name }) => name)).toEqual(['a']);
    expect(workspace.libraries[0]?.skills).toHaveLength(3);
  });
});

test('a SKILL.md that links to nothing is a skill that cannot be read', () => {
  const folder = temporaryFolder({ 'skills/a/notes.md': '' });
  symlinkSync('nowhere', `${folder}/skills/a/SKILL.md`);
  expect(checkWorkspace(openWorkspace([folder]))).toMatchObject([
    { rule: 'unreadable-file', message: expect.stringMatching(/link to nothing/) },
  ]);
});

test('a check reads the README above its skills once', () => {
  const read = vi.fn(inMemory(new Map([[`${ROOT}/README.md`, '# Tides']])).read);
  const files = reusingListings({ ...inMemory(new Map()), read });
  expect([1, 2].map(() => files.read(`${ROOT}/README.md`)?.text)).toEqual(['# Tides', '# Tides']);
  expect(read).toHaveBeenCalledTimes(1);
});
