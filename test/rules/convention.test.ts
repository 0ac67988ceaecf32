import { describe, expect, test } from 'vitest';
import { checkWorkspace } from '../../server/src/rules/check';
import { findings, memoryWorkspace, type Files } from '../support/library';
import { DESCRIPTION, forHosts, pageText } from './fixtures';
import { severities } from './tides';

const skills = (length: number, textOf: (name: string) => string, prefix = 'tree'): Files =>
  Object.fromEntries(Array.from({ length }, (_, n) => [`skills/${prefix}-${n}/SKILL.md`, textOf(`${prefix}-${n}`)]));
const bare = (name: string) => `# ${name}\n`;

describe.each([
  ['invalid-name', 'titles', (name: string) => pageText({ name: `The ${name}` }), []],
  ['invalid-name', 'snake_case', (name: string) => pageText({ name: name.replace('-', '_') }), []],
  ['invalid-name', 'Chinese names', (name: string) => pageText({ name: `修剪${name}` }), []],
  ['missing-field', 'no name', () => `---\ndescription: ${DESCRIPTION}\n---\n`, []],
  ['missing-field', 'no front matter', bare, ['warning']],
])('%s, for %s', (rule, _, withHabit, ofLibrary) => {
  const sound = skills(10, (name) => pageText({ name }), 'hedge');
  test.each<[string, Files, string[]]>([
    ['most of a large library', skills(10, withHabit), [...ofLibrary, ...Array(10).fill('info')]],
    ['a small library', skills(9, withHabit), Array(9).fill('warning')],
    ['half of a library', { ...skills(10, withHabit), ...sound }, Array(10).fill('warning')],
    ['a library for a host that minds', forHosts('claude-upload', skills(10, withHabit)), Array(10).fill('error')],
  ])('in %s', (_, files, expected) => expect(severities(files, rule)).toEqual(expected));
});

test('the one warning counts them, and lies on a skill that is in use', () => {
  const files = { 'skills/archive/old/SKILL.md': bare('old'), ...skills(10, bare) };
  expect(findings(files, 'missing-field').filter(({ severity }) => severity === 'warning')).toMatchObject([
    { file: 'skills/tree-0/SKILL.md', message: expect.stringContaining('10 of the 11 skills') },
  ]);
});

test("a convention that the plugin's host refuses stays an error in each skill", () => {
  const files = { '.codex-plugin/plugin.json': '{"name": "orchard"}', ...skills(10, bare) };
  expect(severities(files, 'missing-field')).toEqual(Array(10).fill('error'));
});

test.each(['# Pruning', 'Here is the skill that you asked for.'])(
  'fields below %j are told where they belong',
  (line) => {
    const files = { 'skills/a/SKILL.md': `${line}\n\n${pageText()}` };
    expect(findings(files, 'missing-field')).toMatchObject([{ message: expect.stringContaining('not read as front') }]);
  },
);

test.each([
  [9, 'warning'],
  [10, 'info'],
])('a prefix in the names of all %i skills of a plugin for Cursor gets %s', (count, grade) => {
  const plugin = { '.claude-plugin/plugin.json': '{"name": "farm"}', '.cursor-plugin/plugin.json': '{}' };
  const files = { ...plugin, ...skills(count, (name) => pageText({ name: `farm-${name}` })) };
  expect(severities(files, 'folder-name')).toEqual(Array(count).fill(grade));
});

test('a name that is too long is no part of a style', () => {
  const files = {
    ...skills(10, (name) => pageText({ name: name.replace('-', '_') })),
    'skills/z/SKILL.md': pageText({ name: 'Z'.repeat(65) }),
  };
  expect(severities(files, 'invalid-name')).toEqual([...Array(10).fill('info'), 'warning']);
});

test("somebody else's convention or README excuses nothing", () => {
  const hidden = pageText({ name: 'z', fields: 'disable-model-invocation: true\nuser-invocable: false' });
  const files = { ...skills(10, bare), 'skills/z/SKILL.md': hidden, 'README.md': 'We set user-invocable.' };
  const warned = checkWorkspace(memoryWorkspace(files, true)).filter(({ severity }) => severity === 'warning');
  expect(warned.map(({ rule }) => rule)).toEqual([...Array(10).fill('missing-field'), 'unreachable-skill']);
});
