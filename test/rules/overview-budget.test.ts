import { describe, expect, test } from 'vitest';
import { instructionsFor, overviewTokens } from '../../server/src/library/overview';
import { pluginManifest, skillPage } from '../../server/src/rules/samples';
import { findings, memoryWorkspace, type Files } from '../support/library';
import { DESCRIPTION, filesOf, forHosts, manifests, manySkills, marks, pageText, under } from './fixtures';
import { severities } from './tides';

describe('the overview', () => {
  const library = (count: number, fields = ''): Files =>
    Object.fromEntries(
      Array.from({ length: count }, (_, index) => [
        `skills/s${index}/SKILL.md`,
        pageText({ name: `s${index}`, description: 'w'.repeat(420 + 4 * index), fields }),
      ]),
    );

  test('over its budget: one warning, and advice on the five costliest', () => {
    expect(marks({ ...library(40), 'skillwright.yaml': '' }, 'overview-budget')).toEqual(['warning: s39']);
    expect(marks(library(40), 'overview-budget')).toEqual(['info: s39']);
    expect(filesOf(library(40), 'costly-description')).toEqual(['s39', 's38', 's37', 's36', 's35']);
  });

  test('within it, a long description is no finding', () => {
    expect([...marks(library(10), 'overview-budget'), ...marks(library(10), 'costly-description')]).toEqual([]);
  });

  test("a host's own budget", () => {
    expect(findings(under('.github', library(26)), 'overview-budget')).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('Copilot CLI will cut') },
    ]);
    expect(marks(library(26), 'overview-budget')).toEqual(['info: s25']);
    expect(marks(under('.gemini', library(26)), 'overview-budget')).toEqual([]);
  });

  test('skills that only a person invokes cost nothing', () => {
    expect(marks(library(40, 'disable-model-invocation: true'), 'overview-budget')).toEqual([]);
  });
});

test('overview-budget fires exactly when the server would leave a skill out', () => {
  const files = manifests(Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`mow_lawn_${n}`, ''])));
  const all = memoryWorkspace(files).skills;
  const needed = overviewTokens(all);
  const outcomes = [needed, needed - 1].map((budget) => ({
    isReported:
      findings({ ...files, 'skillwright.yaml': `limits: { overview_tokens: ${budget} }` }, 'overview-budget').length >
      0,
    isWhole: all.every(({ name }) => instructionsFor(all, budget).includes(`- ${name}:`)),
  }));
  expect(outcomes).toEqual([
    { isReported: false, isWhole: true },
    { isReported: true, isWhole: false },
  ]);
});

test("our own budget is only advice in a host's folder, while the host's holds", () => {
  const description = 'Finds high and low water for a port, in metres or in feet. '.repeat(16);
  const files: Files = Object.assign(
    {},
    ...Array.from({ length: 24 }, (_, at) =>
      skillPage({ path: `.agents/skills/p${at}/SKILL.md`, name: `p${at}`, description }),
    ),
  );
  expect(findings(files, 'overview-budget')).toMatchObject([{ severity: 'info' }]);
  expect(findings({ ...files, 'skillwright.yaml': 'hosts: [codex]' }, 'overview-budget')).toMatchObject([
    { severity: 'warning' },
  ]);
});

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
