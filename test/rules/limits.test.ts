import { expect, test } from 'vitest';
import { skillPage } from '../../server/src/rules/samples';
import { findings } from '../support/library';

const SKILL = 'skills/tide-times';

test.each(['scripts/tides.py', 'references/ports.md'])('says that %s is too large to be checked', (name) => {
  const files = { ...skillPage({ body: `See [this](${name}).` }), [`${SKILL}/${name}`]: 'x = (\n'.repeat(200_000) };
  expect(findings(files)).toMatchObject([
    { rule: 'unreadable-file', severity: 'info', message: expect.stringMatching(/not checked/) },
  ]);
});

test('reports the cases past the limit', () => {
  const queries = Array.from({ length: 5_001 }, (_, index) => ({ query: `Tide ${index}`, should_trigger: true }));
  const files = { ...skillPage(), [`${SKILL}/evals/evals.json`]: JSON.stringify(queries) };
  expect(findings(files, 'unusable-case').map(({ message }) => message)).toEqual([
    expect.stringMatching(/more than 5000 cases/),
  ]);
});
