import { expect, test } from 'vitest';
import { findings, type Files } from '../support/library';
import { SKILL, withBody, withScript } from './tides';

test.each<[string, Files]>([
  ['SKILL.md', { '.claude/skills/tide-times/SKILL.md': '../../../skills/tide-times/SKILL.md' }],
  ['a manifest', { 'skills/tides/manifest.yaml': '../../shared/潮汐.yaml' }],
  ['a script', withScript('tides.py', '../../../lib/tides.py')],
  ['a case file', withBody('Look it up.', { [`${SKILL}/evals.json`]: 'cases/evals.json' })],
  ['a plugin.json', withBody('Look it up.', { '.claude-plugin/plugin.json': '../shared/plugin.json' })],
])('%s that is a link checked out as text gives one finding, which names that cause', (_, files) => {
  const linked = Object.keys(files).at(-1);
  expect(findings(files).filter(({ file }) => file === linked)).toEqual([
    expect.objectContaining({ message: expect.stringContaining('core.symlinks'), fixes: undefined }),
  ]);
});

test.each(['../ports/SKILL.md\n', 'tides/ports.csv'])('a SKILL.md of %j is no link', (text) => {
  expect(findings({ [`${SKILL}/SKILL.md`]: text }, 'missing-field')).toMatchObject([
    { message: expect.stringContaining('no front matter') },
  ]);
});
