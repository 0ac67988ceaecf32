import { expect, test } from 'vitest';
import { pluginManifest } from '../../server/src/rules/samples';
import { findings, type Files } from '../support/library';
import { DESCRIPTION, forHosts, manySkills, pageText } from './fixtures';
import { severities } from './tides';

test('skills that Codex is not shown take none of its listing', () => {
  const wordy = forHosts(
    'codex',
    manySkills(25, (name) => pageText({ name, description: `${DESCRIPTION} `.repeat(9) })),
  );
  const hidden = Object.keys(wordy)
    .slice(0, 10)
    .map((path) => [path.replace('SKILL.md', 'agents/openai.yaml'), 'policy: {allow_implicit_invocation: false}']);
  const namesCodex = (files: Files) =>
    findings(files, 'overview-budget').some(({ message }) => message.includes('Codex'));
  expect([namesCodex(wordy), namesCodex({ ...wordy, ...Object.fromEntries(hidden) })]).toEqual([true, false]);
});

test("pages inside a skill of Claude Code's take none of its listing", () => {
  const pages = Object.entries(manySkills(30, (name) => pageText({ name, description: `${DESCRIPTION} `.repeat(9) })));
  const under = (folder: string) =>
    Object.fromEntries(pages.map(([path, text]) => [path.replace('skills', folder), text]));
  const top = { '.claude/skills/prune-trees/SKILL.md': pageText() };
  expect(severities({ ...top, ...under('.claude/skills') }, 'overview-budget')).toEqual(['warning']);
  expect(severities({ ...top, ...under('.claude/skills/prune-trees') }, 'overview-budget')).toEqual([]);
});

test('the listing of an archived plugin gets advice', () => {
  const wordy = manySkills(30, (name) => pageText({ name, description: `${DESCRIPTION} `.repeat(9) }));
  const under = (folder: string): Files =>
    Object.fromEntries(Object.entries({ ...wordy, ...pluginManifest() }).map(([path, text]) => [folder + path, text]));
  expect(['plugins/a/', 'archive/a/'].map((folder) => severities(under(folder), 'overview-budget'))).toEqual([
    ['warning'],
    ['info'],
  ]);
});
