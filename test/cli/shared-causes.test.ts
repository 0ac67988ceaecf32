import { expect, test } from 'vitest';
import { skillPage } from '../../server/src/rules/rule';
import { skillwright, temporaryFolder } from '../support/library';

test.each([
  [5, [0, 0, 0, 0, 0]],
  [6, [5]],
])('%i skills with the same open fence are reported with %j other places', async (length, expected) => {
  const pages = Array.from({ length }, (_, index) =>
    skillPage({ path: `skills/s${index}/SKILL.md`, name: `s${index}`, body: '```sh\nls\n\nThen.' }),
  );
  const { json } = await skillwright(['check', '--format', 'json'], {
    cwd: temporaryFolder(Object.assign({}, ...pages)),
  });
  const found = json().diagnostics.filter(({ rule }: any) => rule === 'unclosed-fence');
  expect(found.map(({ related = [] }) => related.length)).toEqual(expected);
});

test('the sources that a moved marketplace has lost are one finding', async () => {
  const plugins = Array.from({ length: 6 }, (_, index) => ({ name: `p${index}`, source: `./p${index}` }));
  const marketplace = JSON.stringify({ name: 'sea', owner: { name: 'Ada' }, plugins });
  const { json } = await skillwright(['check', '--format', 'json'], {
    cwd: temporaryFolder({ '.claude-plugin/marketplace.json': marketplace }),
  });
  expect(json().diagnostics).toMatchObject([{ rule: 'plugin-path', related: { length: 5 } }]);
  expect(json().diagnostics[0].related[4].message).toContain('./p5');
});
