import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { newSkill, type Request } from '../../../server/src/editing/scaffold/new-skill';
import { TEMPLATES } from '../../../server/src/library/templates';
import { examplesOf } from '../../../server/src/library/examples';
import { findings, memoryWorkspace, ROOT, type Files } from '../../support/library';
import { applied, open } from '../support';
import { SUBJECTS } from './subjects';

const plan = (files: Files, request: Partial<Request>) =>
  newSkill({ name: 'clean-csv', template: 'python', start: ROOT, ...request }, memoryWorkspace(files));
const create = (files: Files, request: Partial<Request>) => applied(files, plan(files, request));
const otherFindings = (files: Files) => findings(files).filter(({ rule }) => rule !== 'template-leftover');
const faults = (files: Files) =>
  otherFindings(files).flatMap(({ severity, file, message }) => (severity === 'info' ? [] : `${file}: ${message}`));

describe.each(['en', 'zh'] as const)('in %s', (language) => {
  const requests = TEMPLATES.map(({ name: template }, index) => {
    const { name, [language]: description } = SUBJECTS[index]!;
    return { template, name, description };
  });

  test.each(requests)('$template alone has only its leftovers to report, and meets the specification', (request) => {
    const files = create({}, request);
    expect(otherFindings(files).map(({ file, message }) => `${file}: ${message}`)).toEqual([]);
    const [, frontMatter, body] = files[`skills/${request.name}/SKILL.md`]!.split('---');
    expect(parse(frontMatter!)).toEqual({ name: request.name, description: request.description });
    expect(/[\u4e00-\u9fff]/.test(body!)).toBe(language === 'zh');
    const kinds = examplesOf(open(files, `skills/${request.name}`).skill).map((example) => example.shouldTrigger);
    expect(new Set(kinds)).toEqual(new Set([true, false]));
  });

  test('all templates side by side have no other error or warning', () => {
    expect(faults(requests.reduce(create, {}))).toEqual([]);
  });

  test.each(TEMPLATES)('six skills from $name have no other error or warning', ({ name: template }) => {
    expect(faults(requests.map((request) => ({ ...request, template })).reduce(create, {}))).toEqual([]);
  });
});

test.each([
  'Prices: "net" or \'gross\', in $ # per unit, ${1:x} $1 \\n',
  '- [a] {b} *c &d !e | > % @ `f`',
  'before --- after ---- end',
  'no',
  '2024',
  '订单：退款 #1 😀',
])('the description %j is kept as typed', (description) => {
  const files = create({}, { description });
  expect(parse(files['skills/clean-csv/SKILL.md']!.split('---')[1]!, { version: '1.1' }).description).toBe(description);
  expect(open(files, 'skills/clean-csv').skill.description).toBe(description);
});

test('without a description, a finding in each file says that one is needed', () => {
  expect(findings(create({}, {}), 'vague-description')).toHaveLength(2);
});

describe('the name', () => {
  test.each(['../x', 'a/b', 'a\\b', '/tmp/x', '..', 'C:x'])('%s is a path', (name) => {
    expect(plan({}, { name })).toEqual({ refusal: expect.stringContaining('not a path') });
  });

  test.each(['', 'Clean CSV', 'a--b', '-a', '清洗', 'x'.repeat(65), 'nul'])('"%s" is refused', (name) => {
    expect(plan({}, { name })).toHaveProperty('refusal');
  });

  test('gets hyphens for underscores', () => {
    expect(plan({}, { name: 'clean_csv' })).toMatchObject({ folder: `${ROOT}/skills/clean-csv` });
  });

  test.each<Files>([
    { 'skills/clean-csv/notes.txt': '' },
    { 'skills/Clean-CSV/notes.txt': '' },
    { 'skills/clean_csv/notes.txt': '' },
    { 'skills/other/manifest.yaml': 'name: clean_csv\n' },
    { 'skills/other/SKILL.md': '---\nname: clean-csv\n---\n' },
  ])('is taken in %j', (files) => {
    expect(plan(files, {})).toEqual({ refusal: expect.stringContaining('is taken') });
  });
});

test.each<[string, string[], string, string]>([
  ['an empty folder', [], '', 'skills'],
  ["a host's folder", ['.claude/skills/a'], '', '.claude/skills'],
  ['the busiest of two', ['skills/a', '.agents/skills/b', '.agents/skills/c'], '', '.agents/skills'],
  ['skills at the top', ['a', 'b'], '', ''],
  ['a deeper library', ['plugin/skills/a'], '', 'plugin/skills'],
  ['the top one, not test data', ['skills/a', 'test/skills/b', 'test/skills/c'], '', 'skills'],
  ['a chosen category', ['skills/text/a'], 'skills/text', 'skills/text'],
  ['beside the chosen skill', ['skills/text/a'], 'skills/text/a/scripts', 'skills/text'],
  ['from an unrelated folder', ['.claude/skills/a'], 'docs', '.claude/skills'],
])('goes where skills are kept: %s', (_, folders, start, parent) => {
  const files = Object.fromEntries(folders.map((folder) => [`${folder}/SKILL.md`, '# A\n']));
  const under = (path: string) => (path ? `${ROOT}/${path}` : ROOT);
  expect(plan(files, { start: under(start) })).toMatchObject({ folder: `${under(parent)}/clean-csv` });
});

test('is listed in a registry, with the skills that it brings', () => {
  const files = create({ 'registry.json': '{"skills": []}' }, { template: 'composite', description: SUBJECTS[0]!.en });
  expect(JSON.parse(files['registry.json']!).skills.map((entry: any) => entry.path)).toEqual([
    'skills/clean-csv',
    'skills/demo-split-items',
    'skills/demo-rank-items',
  ]);
  expect(faults(files)).toEqual([]);
});

test.each([2, 4])('a registry that starts empty keeps its indent of %i', (indent) => {
  const saved = (value: unknown) => JSON.stringify(value, undefined, indent).replaceAll('\n', '\r\n');
  const first = create({ 'registry.json': saved({ skills: [] }) }, {});
  const text = create(first, { name: 'second' })['registry.json']!;
  expect(JSON.parse(text).skills).toHaveLength(2);
  expect(text).toBe(saved(JSON.parse(text)));
});
