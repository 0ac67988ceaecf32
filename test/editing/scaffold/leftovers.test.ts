import { describe, expect, test } from 'vitest';
import { draftExample } from '../../../server/src/editing/save-example';
import { newSkill, templatesFor } from '../../../server/src/editing/scaffold/new-skill';
import { namedSnippets } from '../../../server/src/editing/scaffold/snippets';
import { examplesOf } from '../../../server/src/library/examples';
import { testsOnlyTheTemplate } from '../../../server/src/library/templates/leftovers';
import { toPlainText, type TemplateLanguage } from '../../../server/src/library/templates/template';
import { skillPage } from '../../../server/src/rules/samples';
import { findings, memoryWorkspace, ROOT, type Files } from '../../support/library';
import { applied, open } from '../support';

const description = 'Converts a temperature. Use when the user gives degrees. Not for the weather.';
const create = (template: string, language: TemplateLanguage = 'en') =>
  applied({}, newSkill({ name: 'demo', template, language, description, start: ROOT }, memoryWorkspace({})));
const leftovers = (files: Files) => findings(files, 'template-leftover');
const places = (files: Files) => leftovers(files).map(({ file }) => file.split('/').at(-1));
const edited = (files: Files, ...changes: [string | RegExp, string][]) =>
  Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, changes.reduce((all, [a, b]) => all.replaceAll(a, b), text)]),
  );

const [PAGE, EXAMPLES] = ['skills/demo/SKILL.md', 'skills/demo/examples/examples.yaml'];

describe.each(['en', 'zh'] as const)('in %s', (language) => {
  test.each([
    ['python', { 'SKILL.md': 3, 'manifest.yaml': 2, 'entry.py': 1, 'examples.yaml': 3 }],
    ['typescript', { 'SKILL.md': 3, 'manifest.yaml': 2, 'entry.ts': 1, 'examples.yaml': 3 }],
    ['script', { 'SKILL.md': 3, 'manifest.yaml': 1, 'main.py': 1, 'examples.yaml': 3 }],
    ['instructions', { 'SKILL.md': 4, 'examples.yaml': 2 }],
    ['writing', { 'SKILL.md': 3, 'manifest.yaml': 1, 'entry.py': 1, 'examples.yaml': 3 }],
    // Each of its two demos has one finding, in its manifest.
    ['composite', { 'SKILL.md': 3, 'manifest.yaml': 5, 'entry.py': 1, 'examples.yaml': 3 }],
  ])('%s has one finding for each step, with either line ending', (template, counts) => {
    const expected = Object.entries(counts).flatMap(([file, count]) => Array(count).fill(file));
    const files = create(template, language);
    expect(places(files).sort()).toEqual(expected.sort());
    expect(places(edited(files, ['\n', '\r\n'])).sort()).toEqual(expected);
  });

  test('the questions of SKILL.md go into the examples', () => {
    const files = create('python', language);
    const [question, nearMiss] = leftovers(files);
    expect(leftovers(files).flatMap(({ fixes = [] }) => fixes)).toEqual([]);
    files[PAGE] = files[PAGE]!.replace(question!.underlined!, 'Convert: 20 °C # now').replace(
      nearMiss!.underlined!,
      '"Is it warm\n  in Oslo?"',
    );
    const [fix] = leftovers(files).flatMap(({ fixes = [] }) => fixes);
    const after = applied(files, { changes: fix! });
    expect(examplesOf(open(after).skill).map(({ question, shouldTrigger }) => [question, shouldTrigger])).toEqual([
      ['Convert: 20 °C # now', true],
      ['Is it warm in Oslo?', false],
    ]);
    expect(places(after)).toEqual(['SKILL.md', 'manifest.yaml', 'manifest.yaml', 'entry.py', 'examples.yaml']);
  });
});

test('snippets leave the same steps, but for a call', () => {
  const text = (file: string, name: string) =>
    toPlainText(namedSnippets().find((each) => each.file === file && each.name === name)!.text);
  const files = {
    [PAGE]: text('markdown', 'instructions-zh'),
    'skills/demo/manifest.yaml': text('yaml', 'manifest'),
    'skills/demo/entry.ts': text('typescript', 'entry').replaceAll("'", '"'),
    [EXAMPLES]: `${text('yaml', 'example')}\n${text('yaml', 'anti-example')}`,
  };
  expect(places(files)).toEqual(places(create('typescript')).slice(0, -1));
});

test('the question that Add Example writes is a leftover', () => {
  const files = skillPage({ path: PAGE, name: 'demo' });
  expect(leftovers(applied(files, draftExample(open(files).skill)))).toMatchObject([
    { underlined: 'What would a user ask?' },
  ]);
});

test('with every tab stop filled, the code is still marked', () => {
  const files = { ...create('python'), [PAGE]: '# Mine\n' };
  expect(leftovers(files)).toContainEqual(
    expect.objectContaining({
      underlined: 'length = len(text)',
      message: expect.stringContaining('counts characters'),
    }),
  );
});

test('a skill that counts characters in its own words is finished', () => {
  const files = edited(
    create('python'),
    [/Use demo on "hello"\./g, 'How long is "hello"?'],
    [/Tell me a joke about penguins\./g, 'How many words has this?'],
    [/The text to work on.*/g, 'What to measure.'],
    [/How many characters it has\./g, 'Its number of code points.'],
    [/Characters: /g, 'Length: '],
  );
  expect(leftovers(files)).toEqual([]);
});

test('a sentence that quotes a template is no leftover', () => {
  expect(leftovers({ [PAGE]: '- Never say: Tell me a joke about penguins.\n' })).toEqual([]);
});

test.each<[string, Files]>([
  ['python', {}],
  [
    'instructions',
    { 'skills/a/SKILL.md': '', 'skills/b/SKILL.md': '', 'skills/c/SKILL.md': '', 'skills/c/entry.py': '' },
  ],
  ['typescript', { 'skills/a/SKILL.md': '', 'skills/a/entry.mjs': '' }],
  ['script', { 'skills/a/manifest.yaml': 'name: a\nentry: scripts/a.py\n' }],
])('%s is offered first among %j', (name, files) => {
  expect(templatesFor(ROOT, memoryWorkspace(files))[0]!.name).toBe(name);
});

test.each<[string, Files, string[]]>([
  ['', {}, ['Add entry.py']],
  ['', { 'skills/demo/scripts/run.py': '' }, ['Name the script']],
  ['', { 'skills/demo/entry.js': '' }, []],
  ['call: stdin\n', {}, []],
  ['enrty: run.py\n', {}, []],
  ['handler: main\nruntime: wasm\n', {}, []],
])('parameters beside %j and %j', (fields, files, messages) => {
  const manifest = `name: demo\n${fields}parameters:\n  degrees: { type: number }\n`;
  const found = findings({ 'skills/demo/manifest.yaml': manifest, ...files }, 'parameters-without-code');
  expect(found.map((each) => each.message)).toEqual(messages.map((each) => expect.stringContaining(each)));
});

test("an example tests only the template until the code is the author's", () => {
  const isTemplates = (files: Files) => {
    const { skill } = open(files);
    return testsOnlyTheTemplate(skill, examplesOf(skill)[0]!.id);
  };
  expect(['python', 'typescript', 'script', 'writing'].filter((name) => !isTemplates(create(name)))).toEqual([]);
  const own = 'def execute_skill(parameters, context):\n    return {"success": True}\n';
  expect(isTemplates({ ...create('python'), 'skills/demo/entry.py': own })).toBe(false);
});
