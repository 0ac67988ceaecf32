import { expect, test } from 'vitest';
import { skillPage } from '../../server/src/rules/samples';
import { findings, type Files } from '../support/library';
import { codexPlugin, graded } from './tides';

test.each<[string, Files, string[]]>([
  ['a skeleton', codexPlugin('plugins/_example/'), []],
  ["a checker's tests", { 'tools/lint/index.js': '', 'tools/lint/tests/bad/SKILL.md': '# Bad' }, []],
  ['a hidden folder of tests', { '.test/skills/tides/manifest.yaml': 'dataset: a' }, []],
  ['a template at the top', { '.git/HEAD': '', ...skillPage({ path: 'template/SKILL.md' }) }, []],
  ['a copy from a past run', { 'benchmark/results/june/tides/SKILL.md': '# Tides' }, []],
])('%s is graded by what it stops', (_, files, expected) => {
  expect(graded(files)).toEqual(expected);
});

test.each([
  'skills/tides-workspace/iteration-2/eval-0/outputs',
  'skills/tides-workspace/skill-snapshot',
  'docs/zh-CN/skills/tides',
  'docs/examples/tides',
  'templates',
  'kit/references/templates',
])('the copy in %s is left out', (folder) => {
  expect(graded({ '.git/HEAD': '', [`${folder}/SKILL.md`]: '# Tides' })).toEqual([]);
});

test('an archived skill gets only advice, and costs its successor nothing', () => {
  const old = skillPage({ path: 'skills/archive/tide-times/SKILL.md', body: 'Read [this](gone.md).' });
  const found = findings({ ...skillPage(), ...old });
  expect(found.map(({ rule }) => rule)).toContain('broken-link');
  expect(found.filter(({ severity, file }) => severity !== 'info' || !file.includes('archive'))).toEqual([]);
});

test.each(['.system', 'skills/tide-times/examples'])('a skill in %s gets only advice', (folder) => {
  const inner = skillPage({ path: `${folder}/neaps/SKILL.md`, name: 'neaps', body: 'Read [this](gone.md).' });
  expect(graded({ ...skillPage(), ...inner })).toContain('info: broken-link');
});

test('invisible text counts in an archived skill too', () => {
  const old = skillPage({ path: 'archive/tide-times/SKILL.md', body: 'High\u202e water' });
  expect(graded(old)).toEqual(['warning: invisible-text']);
});

test("a skill's own template for skills is left out", () => {
  expect(graded({ ...skillPage(), 'skills/tide-times/templates/skill.md': '---\nname: your-skill\n---\n' })).toEqual(
    [],
  );
});
