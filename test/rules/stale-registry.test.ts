import { describe, expect, test } from 'vitest';
import { skillPage } from '../../server/src/rules/samples';
import { findings, type Files } from '../support/library';
import { afterFix, manifests, marks } from './fixtures';
import { SKILL, withBody } from './tides';

describe('registry.json', () => {
  const library = manifests({ prune: 'version: 1.1.0', graft: '' });
  const registry = (entries: object[]) => JSON.stringify({ owner: 'Ada', skills: entries }, null, 4);

  test('is synced, with its own keys and layout', () => {
    const stale = [{ name: 'prune', path: 'old/prune', version: '1.0.0', team: 'north' }, { name: 'mow' }];
    const files = { ...library, 'registry.json': registry(stale) };
    expect(findings(files, 'stale-registry').map(({ underlined }) => underlined)).toEqual([
      '"old/prune"',
      '"1.0.0"',
      '"mow"',
      '"skills"',
    ]);
    expect(afterFix(files, 'stale-registry')['registry.json']).toBe(
      registry([
        { name: 'prune', path: 'skills/prune', version: '1.1.0', team: 'north' },
        { name: 'graft', path: 'skills/graft', description: 'Use when asked for graft.' },
      ]),
    );
  });

  test.each([
    registry([
      { name: 'prune', path: './skills/prune/' },
      { name: 'graft', path: 'graft/manifest.yaml' },
    ]),
    registry([
      { id: 'prune', name: 'Tree Pruner', path: 'skills/prune' },
      { slug: 'graft', name: 'Grafting Guide' },
    ]),
    '{ "items": [{ "name": "button" }] }',
  ])('is in step, or not ours, case %#', (text) => {
    expect(marks({ ...library, 'registry.json': text }, 'stale-registry')).toEqual([]);
  });
});

test.each<[string, Files, number]>([
  [
    'stale-registry',
    withBody('', {
      'registry.json': '{"skills": [{"name": "tide-times"}]}',
      ...skillPage({ path: `${SKILL}/neaps/SKILL.md`, name: 'neaps' }),
    }),
    0,
  ],
])('%s speaks only where it is sure, case %#', (rule, files, count) => {
  expect(findings(files, rule)).toHaveLength(count);
});

test("a registry whose entries have no name and no path is another tool's", () => {
  expect(findings(withBody('', { 'registry.json': '{"skills": [{"id": "tides"}]}' }), 'stale-registry')).toEqual([]);
});
