import { expect, test } from 'vitest';
import { skillPage } from '../../server/src/rules/samples';
import { skillwright, temporaryFolder } from '../support/library';

/** Stands in for a machine with this many cores. */
const withCores = (count: number) => `--require ./cores-${count}.cjs`;
const library = (root: string, size: number) =>
  Array.from({ length: size }, (_, index) =>
    skillPage({
      path: `${root}/skills/tide-${index}/SKILL.md`,
      name: `tide-${index % 240}`,
      description: `Finds the tides of port ${index % 7}.`,
      body: `See [the ports](ports-${index}.md).`,
    }),
  );

test('threads report just what one thread does', async () => {
  const cwd = temporaryFolder(
    Object.assign(
      { 'small/skills/tide-1/skillwright.yaml': 'rulez: {}' },
      ...[1, 8].map((count) => ({ [`cores-${count}.cjs`]: `require('os').availableParallelism = () => ${count};` })),
      ...library('large', 250),
      ...library('middling', 150),
      ...library('small', 3),
    ),
  );
  await skillwright(['check', 'large/skills/tide-77', 'large/skills/tide-201', '--write-baseline'], { cwd });
  const check = (cores: number) =>
    skillwright(['check', '--format', 'json'], { cwd, env: { NODE_OPTIONS: withCores(cores) } });
  const [alone, shared] = [(await check(1)).json(), (await check(8)).json()];
  expect(shared).toEqual(alone);
  expect([shared.skills, shared.leftOut.baseline > 0]).toEqual([403, true]);
  expect(shared.diagnostics.map(({ rule }) => rule)).toEqual(
    expect.arrayContaining(['invalid-config', 'duplicate-name', 'broken-link']),
  );
});
