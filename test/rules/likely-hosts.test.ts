import { expect, test } from 'vitest';
import type { Files } from '../support/library';
import { pageText } from './fixtures';
import { severities } from './tides';

test.each([
  ['Skills for the orchard.', 'warning'],
  ['Copy them to ~/.claude/skills.', 'info'],
  ['For Claude Code and Copilot.', 'warning'],
  ['For Claude Code: npx skills add orchard', 'warning'],
  ['Copy them to ~/.pi/agent/skills.', 'info'],
  ['Copy them to ~/.agents/skills.', 'warning'],
  ['npx skills add orchard -a claude-code', 'info'],
])('beside the README %j, a colon that Claude Code takes gets %s', (readme, grade) => {
  const files = { 'README.md': readme, 'skills/a/SKILL.md': pageText({ description: 'Prunes trees: apples.' }) };
  expect(severities(files, 'yaml-syntax')).toEqual([grade]);
});

test.each([
  ['Run ~/.claude/skills/a/cut.sh.', 'info'],
  ['Run ~/.claude/skills/a/cut.sh or ~/.copilot/skills/a/cut.sh.', 'warning'],
  ['Ask Claude Code.', 'warning'],
])('with no README and the text %j, that colon gets %s', (body, grade) => {
  const files = { 'skills/a/SKILL.md': pageText({ description: 'Prunes trees: apples.', body }) };
  expect(severities(files, 'yaml-syntax')).toEqual([grade]);
});

test('a long page gets advice where the README speaks only of Codex', () => {
  const files = {
    'README.md': 'For Codex.',
    'skills/a/SKILL.md': pageText({ body: 'Cut above a bud.\n'.repeat(3000) }),
  };
  expect(severities(files, 'oversized-skill-md')).toEqual(['info']);
});

test.each<[string, string, Files]>([
  ['claude-skills/a', 'info', {}],
  ['platforms/claude/skills/a', 'info', {}],
  ['copilot-skills/a', 'warning', { 'README.md': 'For Claude Code.' }],
  ['claude-skills/a', 'warning', { 'README.md': 'Also for Copilot.' }],
  ['github-skills/a', 'info', { 'README.md': 'For Claude Code.' }],
  ['orchard-skills/a', 'warning', {}],
  ['skills/a', 'info', { 'skills/.bundled_manifest': '' }],
])('in %s that colon gets %s', (folder, grade, around) => {
  const files = {
    '.git/HEAD': '',
    ...around,
    [`${folder}/SKILL.md`]: pageText({ description: 'Prunes trees: apples.' }),
  };
  expect(severities(files, 'yaml-syntax')).toEqual([grade]);
});

test.each<[string, Parameters<typeof pageText>[0], string]>([
  ['accidental-command', { body: 'The form is !`command`.' }, 'info'],
  ['invalid-name', { name: 'Prune_Trees' }, 'info'],
  ['missing-field', { description: '""' }, 'warning'],
])('in a library for an agent that we do not know, %s of %j is graded %s', (rule, parts, grade) => {
  const gradeBeside = (readme: string) =>
    severities({ 'README.md': readme, 'skills/a/SKILL.md': pageText(parts) }, rule);
  expect(['Skills for React Native and Hermes.', 'Skills for Hermes Agent.'].flatMap(gradeBeside)).toEqual([
    'warning',
    grade,
  ]);
});

test.each([
  ['openclaw', 'info'],
  ['hermes', 'info'],
  ['orchard', 'warning'],
])('beside metadata for %s, a capital in the name gets %s', (key, grade) => {
  const text = pageText({ name: 'Prune', fields: `metadata:\n  ${key}: {}` });
  expect(severities({ 'skills/a/SKILL.md': text }, 'invalid-name')).toEqual([grade]);
});

test.each([
  [['CLAUDE.md'], 'info'],
  [['CLAUDE.md', 'AGENTS.md'], 'warning'],
  [['CLAUDE.md', 'README.md'], 'warning'],
])('in a repository with only %j, a colon that Claude Code takes gets %s', (names, grade) => {
  const files = {
    ...Object.fromEntries(['.git/HEAD', ...names].map((name) => [name, ''])),
    'skills/a/SKILL.md': pageText({ description: 'Prunes trees: apples.' }),
  };
  expect(severities(files, 'yaml-syntax')).toEqual([grade]);
});

test.each([
  ['Skills for Claude Code.', ['info']],
  ['Skills for Claude Code and Copilot.', ['error']],
])('beside the README %j, a bare plugin.json gives a list of hints %j', (readme, grades) => {
  const files = {
    'README.md': readme,
    'plugin.json': '{"name": "orchard"}',
    'skills/a/SKILL.md': pageText({ fields: 'argument-hint: [tree]' }),
  };
  expect(severities(files, 'invalid-field')).toEqual(grades);
});

test('a title for a name gets advice in a page of another skill', () => {
  const titled = pageText({ name: 'Prune Trees' });
  const files = { 'skills/a/SKILL.md': titled, 'skills/a/pears/SKILL.md': titled };
  expect(severities(files, 'invalid-name')).toEqual(['warning', 'info']);
});
