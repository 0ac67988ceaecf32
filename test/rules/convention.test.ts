import { describe, expect, test } from 'vitest';
import { findings, type Files } from '../support/library';
import { DESCRIPTION, forHosts, pageText } from './fixtures';

const skills = (length: number, textOf: (name: string) => string, prefix = 'tree'): Files =>
  Object.fromEntries(Array.from({ length }, (_, n) => [`skills/${prefix}-${n}/SKILL.md`, textOf(`${prefix}-${n}`)]));
const grades = (files: Files, rule: string) => findings(files, rule).map(({ severity }) => severity);

describe.each([
  ['invalid-name', (name: string) => pageText({ name: `The ${name}` })],
  ['missing-field', () => `---\ndescription: ${DESCRIPTION}\n---\n`],
])('%s', (rule, withHabit) => {
  const sound = skills(10, (name) => pageText({ name }), 'hedge');
  test.each<[string, Files, string[]]>([
    ['most of a large library', skills(10, withHabit), Array(10).fill('info')],
    ['a small library', skills(9, withHabit), Array(9).fill('warning')],
    ['half of a library', { ...skills(10, withHabit), ...sound }, Array(10).fill('warning')],
    ['a library for a host that minds', forHosts('agent-skills', skills(10, withHabit)), Array(10).fill('error')],
  ])('in %s', (_, files, expected) => expect(grades(files, rule)).toEqual(expected));
});

test('skills that Codex is not shown take none of its listing', () => {
  const wordy = forHosts(
    'codex',
    skills(25, (name) => pageText({ name, description: `${DESCRIPTION} `.repeat(9) })),
  );
  const hidden = Object.keys(wordy)
    .slice(0, 10)
    .map((path) => [path.replace('SKILL.md', 'agents/openai.yaml'), 'policy: {allow_implicit_invocation: false}']);
  const namesCodex = (files: Files) =>
    findings(files, 'overview-budget').some(({ message }) => message.includes('Codex'));
  expect([namesCodex(wordy), namesCodex({ ...wordy, ...Object.fromEntries(hidden) })]).toEqual([true, false]);
});

test('a long page inside another skill is read on demand, and gets advice', () => {
  const long = pageText({ body: 'Cut above a bud.\n'.repeat(3000) });
  const files = { 'skills/a/SKILL.md': long, 'skills/a/pears/SKILL.md': long };
  expect(grades(files, 'oversized-skill-md')).toEqual(['warning', 'info']);
});
