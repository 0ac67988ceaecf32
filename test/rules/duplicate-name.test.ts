import { describe, expect, test } from 'vitest';
import { skillPage } from '../../server/src/rules/samples';
import { findings, type Files } from '../support/library';
import { afterFix, faults, filesOf, manifest, marks, page, pageText, under } from './fixtures';
import { severities, SKILL } from './tides';

describe('duplicate-name', () => {
  test('sits on the copy alone, as its only finding', () => {
    const files = { ...page(), 'skills/mow-lawn/SKILL.md': pageText() };
    expect(faults(files)).toEqual(['duplicate-name']);
    expect(filesOf(files, 'duplicate-name')).toEqual(['mow-lawn']);
    expect(marks(afterFix(files, 'duplicate-name'), 'duplicate-name')).toEqual([]);
  });

  test('sits on both where their claims are equal', () => {
    const files = {
      ...manifest('timeout: 5', 'prune', 'skills/a/prune'),
      ...manifest('timeout: 5', 'prune', 'skills/b/prune'),
    };
    expect(marks(files, 'duplicate-name')).toEqual(['warning: prune', 'warning: prune']);
  });

  test.each<[string, Files]>([
    ['several hosts', { ...page(), ...under('.claude', page()), ...under('.agents', page()) }],
    ['separate libraries', { ...under('north', page()), ...under('south', page()) }],
    [
      'versions',
      { ...manifest('version: 1.0.0'), ...manifest('version: 2.0.0', 'prune_trees', 'skills/prune_trees@2.0.0') },
    ],
  ])('%s do not compete', (_, files) => {
    expect(faults(files)).toEqual([]);
  });
});

test('a name that two callable skills share is an error', () => {
  const text = 'name: tides\ndescription: Finds tides.\nparameters: { port: { type: string } }';
  const files = { 'skills/a/manifest.yaml': text, 'skills/b/manifest.yaml': `${text}\ntimeout: 5` };
  expect(findings(files, 'duplicate-name')).toMatchObject([{ severity: 'error' }, { severity: 'error' }]);
});

test('a translation inside its skill is no duplicate, and needs no name', () => {
  const files = {
    ...skillPage(),
    ...skillPage({ path: `${SKILL}/fr/SKILL.md` }),
    [`${SKILL}/de/SKILL.md`]: '---\ndescription: Findet Hochwasser.\n---\n',
  };
  expect([...findings(files, 'duplicate-name'), ...findings(files, 'missing-field')]).toEqual([]);
});

test.each([
  ['', 'info'],
  ['Cut lower.', 'warning'],
])('a namesake in another category that adds %j gets %s', (added, severity) => {
  const files = { 'skills/a/prune-trees/SKILL.md': pageText(), 'skills/b/prune-trees/SKILL.md': pageText() + added };
  expect(findings(files, 'duplicate-name')).toMatchObject([{ severity }, { severity }]);
});

test('an experimental namesake gets advice, and the skill in use nothing', () => {
  const files = {
    'skills/custom/prune-trees/SKILL.md': pageText(),
    'skills/experimental/prune-trees/SKILL.md': pageText({ body: 'New.' }),
  };
  expect(findings(files, 'duplicate-name')).toMatchObject([
    { severity: 'info', file: expect.stringContaining('experimental') },
  ]);
});

test('an exact copy in a folder of the same name gets advice, whatever the skill is called', () => {
  const files = { 'skills/apples/cut/SKILL.md': pageText(), 'skills/pears/cut/SKILL.md': pageText() };
  expect(severities(files, 'duplicate-name')).toEqual(['info', 'info']);
});
