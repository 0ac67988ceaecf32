import { expect, test } from 'vitest';
import { skillPage } from '../../server/src/rules/rule';
import { type Files } from '../support/library';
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
