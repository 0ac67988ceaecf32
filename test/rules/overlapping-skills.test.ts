import { expect, test } from 'vitest';
import { skillPage } from '../../server/src/rules/samples';
import { findings, type Files } from '../support/library';
import { DESCRIPTION, filesOf, manifests, marks, page, pageText } from './fixtures';
import { severities } from './tides';

test('overlapping skills are reported until each points at the other', () => {
  const pair = (first: string, second: string) => ({
    ...page({ description: DESCRIPTION + first }),
    'skills/trim-trees/SKILL.md': pageText({ name: 'trim-trees', description: DESCRIPTION + second }),
  });
  const rule = 'overlapping-skills';
  expect(findings(pair('', ''), rule).map(({ related }) => related?.[0]?.location.path.split('/').at(-2))).toEqual([
    'trim-trees',
    'prune-trees',
  ]);
  expect(filesOf(pair(' In summer use trim-trees.', ''), rule)).toEqual(['trim-trees']);
  expect(filesOf(pair(' In summer use trim-trees.', ' In winter use prune-trees.'), rule)).toEqual([]);
});

test('a shared keyword, in a list or in text', () => {
  const files = manifests({ prune: 'trigger_keywords: [Tree, saw]', graft: 'trigger_keywords: 嫁接，tree' });
  expect(marks(files, 'shared-keyword')).toEqual(['info: tree', 'info: Tree']);
});

test.each([
  ['reply-all', 'info'],
  ['answer', 'warning'],
])('twins named reply and %s get %s', (name, severity) => {
  const rest = 'to a message from the harbour office, and keeps its thread. Use when a skipper gets harbour mail.';
  const files = {
    'skills/reply/SKILL.md': pageText({ name: 'reply', description: `Reply ${rest}` }),
    [`skills/${name}/SKILL.md`]: pageText({ name, description: `Reply-all ${rest}` }),
  };
  expect(findings(files, 'overlapping-skills')).toMatchObject([{ severity }, { severity }]);
});

test.each([
  ['', 2],
  ['MOVED - ', 0],
])('like descriptions that open with %j give %i overlaps', (lead, count) => {
  const description = `${lead}Finds high and low water times for a harbour. Use when a sailor asks for the tide times.`;
  const files = {
    ...skillPage({ description }),
    ...skillPage({ path: 'skills/tides/SKILL.md', name: 'tides', description }),
  };
  expect(findings(files, 'overlapping-skills')).toHaveLength(count);
});

test('twins for two products get advice, if one names its product', () => {
  const twin = (name: string, product: string): Files =>
    skillPage({
      path: `skills/${name}/SKILL.md`,
      name,
      description: `Finds high and low water times for a harbour in ${product}. Use when a sailor asks for the tide times at a harbour.`,
    });
  const files = { ...twin('noaa-tides', 'NOAA'), ...twin('at-tides', 'Admiralty') };
  expect(findings(files, 'overlapping-skills')).toMatchObject([{ severity: 'info' }, { severity: 'info' }]);
});

test('an overlap in a language that is not read gets advice', () => {
  const description = 'Находит время прилива и отлива для порта. Используй, когда моряк спрашивает о приливах.';
  const files = {
    ...skillPage({ description }),
    ...skillPage({ path: 'skills/tides/SKILL.md', name: 'tides', description }),
  };
  expect(findings(files, 'overlapping-skills')).toMatchObject([{ severity: 'info' }, { severity: 'info' }]);
});

test('skills that each dwell on their own format are named apart', () => {
  const about = (format: string): string =>
    `Reads, filters, sorts and converts ${format} tables of trees, from csv to json and back. Use when a grower has a table of trees to read, filter or sort.`;
  const pair = (...formats: string[]): Files =>
    Object.fromEntries(
      ['csv-tools', 'json-tools'].map((name, at) => [
        `skills/${name}/SKILL.md`,
        pageText({ name, description: about(formats[at] ?? '') }),
      ]),
    );
  expect([pair('long', 'wide'), pair('csv', 'json')].map((files) => severities(files, 'overlapping-skills'))).toEqual([
    ['warning', 'warning'],
    ['info', 'info'],
  ]);
});
