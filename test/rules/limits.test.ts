import { expect, test } from 'vitest';
import { skillPage } from '../../server/src/rules/samples';
import { findings, type Files } from '../support/library';
import { SKILL, withBody, withScript } from './tides';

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

// A pattern that backtracks over these would never end.
test.each<[string, Files]>([
  [
    'a long list of whose files they are',
    withBody(`Read the harbour's ${'`a.md`  and '.repeat(60)}then \`references/b.md\`.`),
  ],
  ['a long usage line', withScript('a.py', `import sys\nprint(sys.argv[1], "Usage: a.py${' <port>'.repeat(60)} etc")`)],
])('%s is checked to its end', (_, files) => {
  const page = `${files[`${SKILL}/SKILL.md`]}\nRun \`python scripts/a.py --all\`, and read [this](gone.md).`;
  expect(findings({ ...files, [`${SKILL}/SKILL.md`]: page }, 'broken-link')).toHaveLength(1);
});
