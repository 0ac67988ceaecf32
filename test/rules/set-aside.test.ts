import { describe, expect, test } from 'vitest';
import { inMemory } from '../../server/src/library/files/file-system';
import { openWorkspace } from '../../server/src/library/workspace';
import { checkWorkspace } from '../../server/src/rules/check';
import { findings, type Files } from '../support/library';
import { forHosts, pageText } from './fixtures';
import { severities } from './tides';

const REPOSITORY = { '.git/HEAD': '' };
const PUBLISHED = { ...REPOSITORY, 'skills/sound/SKILL.md': pageText({ name: 'sound' }) };
const DEAD_LINK = pageText({ body: 'Read [this](gone.md).' });
const marketplace = (...sources: string[]) =>
  JSON.stringify({
    name: 'farm',
    owner: { name: 'Ada' },
    plugins: sources.map((source, index) => ({ name: `plugin-${index}`, source })),
  });
const lockedAs = (sourceType: string) => ({
  'skills-lock.json': JSON.stringify({ skills: { 'prune-trees': { sourceType } } }),
});
const OFFERED = {
  ...REPOSITORY,
  '.claude-plugin/marketplace.json': marketplace('./plugins/orchard'),
  'plugins/orchard/.claude-plugin/plugin.json': '{"name": "plugin-0"}',
};

test.each([
  ['Deprecated: use cut-trees.', 'info'],
  ['Deprecated alias of cut-trees.', 'info'],
  ['Deprecated saws are listed, with their successors.', 'warning'],
  ['Archived orchard maps from the years before the merger are found by date.', 'warning'],
])('a dead link in a skill that is described as %j gets %s', (description, grade) => {
  const text = pageText({ description: JSON.stringify(description), body: 'Read [this](gone.md).' });
  expect(severities({ 'skills/a/SKILL.md': text }, 'broken-link')).toEqual([grade]);
});

test.each([
  ['TREE_NAME', 'info'],
  ['label-template', 'warning'],
])('a dead link in a skill under templates that is named %s gets %s', (name, grade) => {
  const files = { 'templates/orchard/skills/a/SKILL.md': pageText({ name, body: 'Read [this](gone.md).' }) };
  expect(severities(files, 'broken-link')).toEqual([grade]);
});

test('namesakes that are both pages of another skill get advice', () => {
  const pages = {
    'skills/a/apples/cut/SKILL.md': pageText({ name: 'cut' }),
    'skills/a/pears/cut/SKILL.md': pageText({ name: 'cut', body: 'Pears.' }),
  };
  expect(severities(pages, 'duplicate-name')).toEqual(['warning', 'warning']);
  expect(severities({ ...pages, 'skills/a/SKILL.md': pageText() }, 'duplicate-name')).toEqual(['info', 'info']);
});

describe('a dead link', () => {
  test.each<[string, string, Files]>([
    ['drafts/a', 'info', PUBLISHED],
    ['skills/_template', 'info', PUBLISHED],
    ['archived-skills/a', 'info', REPOSITORY],
    ['archive-tools/a', 'warning', REPOSITORY],
    ['skills/trees/a', 'warning', PUBLISHED],
    ['a', 'warning', PUBLISHED],
    ['skills/sound/assets/a', 'info', PUBLISHED],
    ['.agents/skills/a', 'info', lockedAs('github')],
    ['.agents/skills/a', 'warning', lockedAs('local')],
    ['skills/a', 'info', { 'skills/a/.clawhub/origin.json': '{}' }],
    ['skills/trees/a', 'info', { 'skills/.bundled_manifest': 'ferns:0a\nprune-trees:1b\n' }],
    ['skills/trees/a', 'warning', { 'skills/.bundled_manifest': 'ferns:0a\n' }],
    ['external/harbour/skills/a', 'info', REPOSITORY],
    ['skills/external/a', 'warning', REPOSITORY],
    ['.skills/upstream/a', 'info', REPOSITORY],
    ['plugins/upstream/skills/a', 'warning', { 'plugins/upstream/.claude-plugin/plugin.json': '{}' }],
    ['.windsurf/skills/a', 'warning', PUBLISHED],
    ['web/.claude/skills/a', 'warning', PUBLISHED],
    ['drafts/a', 'warning', REPOSITORY],
    ['drafts/a', 'warning', { ...REPOSITORY, 'skills/__init__.py': '' }],
    ['drafts/a', 'warning', { ...REPOSITORY, '.claude-plugin/marketplace.json': marketplace('https://a.test/b.git') }],
    ['packages/cli/skills/a', 'warning', PUBLISHED],
    ['apps/web/.windsurf/skills/a', 'warning', PUBLISHED],
    ...['https://a.test/b.git', './built'].map((source): [string, string, Files] => [
      'trials/hedges/skills/a',
      'warning',
      {
        ...OFFERED,
        '.claude-plugin/marketplace.json': marketplace('./plugins/orchard', source),
        'trials/hedges/.claude-plugin/plugin.json': '{}',
      },
    ]),
    ['drafts/a', 'warning', { 'skills/sound/SKILL.md': pageText() }],
    ['drafts/a', 'warning', forHosts('codex', PUBLISHED)],
    ['drafts/a', 'warning', { ...PUBLISHED, 'drafts/a/manifest.yaml': 'name: prune-trees' }],
    ['plugins/orchard/skills/a', 'warning', OFFERED],
    ['plugins/orchard/notes/a', 'info', { ...OFFERED, 'plugins/orchard/skills/b/SKILL.md': pageText() }],
    ['plugins/hedges/skills/a', 'warning', { ...OFFERED, 'plugins/hedges/.claude-plugin/plugin.json': '{}' }],
    ['trials/hedges/skills/a', 'info', { ...OFFERED, 'trials/hedges/.claude-plugin/plugin.json': '{}' }],
  ])('%#: in %s gets %s', (folder, grade, around) => {
    expect(severities({ ...around, [`${folder}/SKILL.md`]: DEAD_LINK }, 'broken-link')).toEqual([grade]);
  });

  test('says why it is advice', () => {
    expect(findings({ ...PUBLISHED, 'drafts/a/SKILL.md': DEAD_LINK }, 'broken-link')).toMatchObject([
      { message: expect.stringContaining('set aside') },
    ]);
  });

  test('has the severity that the settings give, and no word of advice', () => {
    const files = { 'skillwright.yaml': 'rules: {broken-link: error}', 'archive/a/SKILL.md': DEAD_LINK };
    expect(findings(files, 'broken-link')).toMatchObject([
      { severity: 'error', message: expect.not.stringContaining('advice') },
    ]);
  });

  test('is a warning in a draft that was asked for', () => {
    const files = Object.entries({ ...PUBLISHED, 'drafts/a/SKILL.md': DEAD_LINK });
    const disk = inMemory(new Map(files.map(([path, text]) => [`/farm/${path}`, text])));
    const found = checkWorkspace(openWorkspace(['/farm/drafts'], disk));
    expect(found.filter(({ rule }) => rule === 'broken-link')).toMatchObject([{ severity: 'warning' }]);
  });
});

test.each([
  ['plugins/orchard/.claude-plugin/plugin.json', 'error'],
  ['plugins/hedges/.claude-plugin/plugin.json', 'error'],
  ['trials/hedges/.claude-plugin/plugin.json', 'info'],
  ['.claude-plugin/plugin.json', 'error'],
  ['plugins/orchard/.claude-plugin/marketplace.json', 'info'],
  ['plugins/orchard/.agents/plugins/marketplace.json', 'error'],
])('broken JSON in %s gets %s', (path, grade) => {
  expect(severities({ ...OFFERED, [path]: '{"name": }' }, 'plugin-syntax')).toEqual([grade]);
});

test("a plugin's copy of a skill for another host is not its rival", () => {
  const withCopy = (folder: string) => ({
    ...OFFERED,
    'plugins/orchard/skills/prune/SKILL.md': pageText({ name: 'prune' }),
    [`plugins/orchard/${folder}/prune-it/SKILL.md`]: pageText({ name: 'prune-it' }),
  });
  expect(severities(withCopy('skills'), 'overlapping-skills')).toEqual(['warning', 'warning']);
  expect(severities(withCopy('pi/skills'), 'overlapping-skills')).toEqual([]);
});

test.each([
  [['ada/trees', 'ada/trees', 'bo/saws'], 'warning'],
  [['ada/trees', 'bo/saws', 'cy/seeds'], 'info'],
])('in `skills`, a dead link in a skill that is locked among %j gets %s', (sources, grade) => {
  const names = ['prune-trees', 'saws', 'seeds'];
  const skills = Object.fromEntries(names.map((name, at) => [name, { sourceType: 'github', source: sources[at] }]));
  const files = {
    ...Object.fromEntries(names.map((name) => [`skills/${name}/SKILL.md`, pageText({ name })])),
    'skills/prune-trees/SKILL.md': DEAD_LINK,
    'skills-lock.json': JSON.stringify({ skills }),
  };
  expect(severities(files, 'broken-link')).toEqual([grade]);
});
