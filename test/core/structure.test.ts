import { describe, expect, test } from 'vitest';
import { examplesOf } from '../../server/src/skill/examples';
import { parametersOf } from '../../server/src/skill/parameters';
import { sideEffectsOf } from '../../server/src/skill/side-effects';
import { countWords } from '../../server/src/text/measure';
import { findings, memoryWorkspace, type Files } from '../support/library';

const MANIFEST = 'skills/ship/manifest.yaml';
const EXAMPLE = 'skills/ship/examples/a.yaml';
const HEAD = 'name: ship\ndescription: Books a courier.\n';
const SCHEMA = `${HEAD}parameters:\n  zip_code: { type: string, required: true }\n  weight: { type: integer, maximum: 30 }\n`;
const skillOf = (files: Files) => memoryWorkspace(files).skills[0]!;
const brief = (files: Files, rule: string) =>
  findings(files, rule).map(({ underlined, message }) => [underlined, message]);

describe('yaml-syntax names the cause', () => {
  test.each([
    ['when_to_use: Use for: parcels', 'Use for: parcels', /in quotes/],
    ['when_to_use: "parcels', expect.any(String), /never closed/],
    ['trigger_keywords: [a, b\nkind: tool', expect.any(String), /bracket/],
    ['parameters:\n\tzip: {}', '\t', /tab/],
    ['parameters:\n\u3000zip: {}\n  a: {}', '\u3000', /full-width/],
    ['parameters:\n\u00a0\u00a0zip: {}', '\u00a0\u00a0', /no-break/],
    ['timeout:\u30005', ':\u3000', /needs a space/],
    ['timeout：5\nkind: tool', '：', /full-width colon/],
    ['timeout:5', ':', /needs a space/],
    ['parameters: { zip：1 }', '：', /full-width colon/],
    ['name: again', 'name', /twice/],
    ['kind: *tool', '*tool', /alias/],
    ['kind: &a [*a]', '*a', /alias/],
    [`x: ${'['.repeat(20_000)}${']'.repeat(20_000)}`, 'name: ship', /levels deep/],
  ])('case %#', (line, underlined, message) => {
    expect(brief({ [MANIFEST]: HEAD + line }, 'yaml-syntax')).toEqual([[underlined, expect.stringMatching(message)]]);
  });

  test('aliases that multiply are refused', () => {
    const levels = Array.from(
      { length: 12 },
      (_, level) => `a${level + 1}: &a${level + 1} [${`*a${level},`.repeat(9)}]`,
    );
    expect(findings({ [MANIFEST]: `${HEAD}a0: &a0 [x]\n${levels.join('\n')}` })).toMatchObject([
      { message: expect.stringMatching(/aliases/) },
    ]);
  });

  test('a value that only lacks quotes is still read', () => {
    const skill = skillOf({ 'a/SKILL.md': '---\ndescription: Two steps: pack\n  and send\nname: ship\n---\n' });
    expect([skill.name, skill.description, skill.isBroken]).toEqual(['ship', 'Two steps: pack and send', false]);
  });
});

describe('manifest-schema', () => {
  test.each([
    ['version: 1.0', '1.0', /Write it as 1\.0\.0/],
    ['timeout: 30s', '30s', /must be a number/],
    ['call: kwarg', 'kwarg', /one of: function, kwargs/],
    ['paramters: {}', 'paramters', /Did you mean parameters/],
    ['parameters:\n  n: { type: int }', 'int', /one of: string/],
    ['parameters:\n  n: string', 'n', /needs a schema/],
    ['parameters:\n  - type: string', 'type: string', /no name/],
    ['parameters:\n  n: { type: string, requried: true }', 'requried', /Did you mean required/],
    ['parameters:\n  n: { pattern: "(" }', '"("', /regular expression/],
    ['parameters:\n  n: { enum: [甲，乙] }', '甲，乙', /full-width comma/],
    ['parameters:\n  type: object\n  properties:\n    n: { required: true }', 'true', /list of names/],
    ['return:\n  $ref: "#/$defs/row"', '#/$defs/row', /points at nothing/],
  ])('%j', (line, underlined, message) => {
    expect(brief({ [MANIFEST]: HEAD + line }, 'manifest-schema')).toEqual([
      [underlined, expect.stringMatching(message)],
    ]);
  });

  test('allows keys of its own, and takes missing fields from the front matter', () => {
    const files = { [MANIFEST]: 'author: us\ntags: [a]\ngame: chess', 'skills/ship/SKILL.md': `---\n${HEAD}---\n` };
    expect(findings(files, 'manifest-schema')).toEqual([]);
  });

  test('a misspelt required key is one error', () => {
    expect(findings({ [MANIFEST]: 'name: ship\ndescripton: Books.' }, 'manifest-schema')).toMatchObject([
      { severity: 'error', underlined: 'descripton' },
    ]);
  });

  test('the three forms of parameters give one schema, even for a parameter called type', () => {
    const forms = [
      '{ type: object, properties: { type: { type: string } }, required: [type] }',
      '{ type: { type: string, required: true } }',
      '[{ name: type, type: string, required: true }]',
    ];
    for (const form of forms) {
      expect(parametersOf(skillOf({ [MANIFEST]: `${HEAD}parameters: ${form}` }))?.schema).toEqual({
        type: 'object',
        properties: { type: { type: 'string' } },
        required: ['type'],
      });
    }
  });
});

describe('invalid-example', () => {
  test.each([
    ['qestion: Hi\nparameters: { zip_code: a }', 'qestion', /Did you mean question/],
    ['question: Hi\nparameters: { weight: 1 }', 'parameters', /needs zip_code/],
    ['question: Hi\nparameters: { zip_code: 1.0 }', '1.0', /Write "1\.0" in quotes/],
    ['question: Hi\nparameters: { zip_code: a, weight: 31 }', '31', /at most 30/],
    ['question: Hi\nparameters: { zip_code: a, wieght: 3 }', 'wieght', /Did you mean weight/],
    ['question: Hi\nparameters: { zip_code: a }\nresult: { a: { $regexp: b } }', '$regexp', /Did you mean \$regex/],
    [
      'question: Hi\nparameters: { zip_code: a }\nresult: { a: { regex: b, $type: string } }',
      'regex',
      /Did you mean \$regex/,
    ],
    ['question: Hi\nfiles: [gone.csv]', 'gone.csv', /does not exist/],
    ['question: Hi\nparameters: { zip_code: a }\noutputs: { ../x: y }', '../x', /outside the scratch/],
    ['question: Hi\ntrigger: no', 'no', /true or false/],
    ['question：你好', '：', /full-width colon/],
    ['- question: Hi\n parameters: {', expect.any(String), /./],
  ])('%j', (text, underlined, message) => {
    expect(brief({ [MANIFEST]: SCHEMA, [EXAMPLE]: text }, 'invalid-example')).toEqual([
      [underlined, expect.stringMatching(message)],
    ]);
  });

  test.each([
    '',
    '# only a comment',
    'questions: [a, b]',
    'services:\n  web: {',
    '{"parameters": {}, "outputs": {}, "resources": []}',
  ])('passes over %j, which is no example', (text) =>
    expect(examplesOf(skillOf({ [MANIFEST]: SCHEMA, [EXAMPLE]: text }))).toEqual([]),
  );

  test('a fixture is no example, whatever its keys', () => {
    const files = {
      [MANIFEST]: HEAD,
      [EXAMPLE]: 'question: Hi\nfiles: [faq.json]',
      'skills/ship/examples/faq.json': '[{"question": "a", "answer": "b"}]',
    };
    expect(examplesOf(skillOf(files)).map(({ name }) => name)).toEqual(['Hi']);
  });

  test('a pattern that backtracks for ever is stopped', () => {
    const files = {
      [MANIFEST]: `${HEAD}parameters:\n  a: { pattern: "^(a+)+$" }`,
      [EXAMPLE]: `question: Hi\nparameters: { a: ${'a'.repeat(60)}b }`,
    };
    expect(findings(files, 'invalid-example')).toMatchObject([{ message: expect.stringMatching(/takes too long/) }]);
  });

  test('one broken line of JSON Lines hides no other', () => {
    const text = '{"question": "a"}\r\n\r\n{"question": "b"\r\n{"question": "c"}';
    const examples = examplesOf(skillOf({ [MANIFEST]: HEAD, 'skills/ship/examples/a.jsonl': text }));
    expect(examples.map(({ question, syntaxFaults }) => question ?? syntaxFaults.length)).toEqual(['a', 1, 'c']);
  });
});

test.each([
  [
    'a.yaml',
    '\ufeff\r\nquestion: Hi\r\nparameters:\r\n  zip: 00501\r\n  day: 2026-01-02\r\n  id: 12345678901234567891\r\n',
  ],
  [
    'a.json',
    '{\n\t"question": "Hi",\n\t"parameters": {\n\t\t"zip": "00501", "day": "2026-01-02", "id": 12345678901234567891,\n\t}\n}',
  ],
])('%s, as people save it, keeps every value', (name, text) => {
  const [example] = examplesOf(skillOf({ [MANIFEST]: HEAD, [`skills/ship/examples/${name}`]: text }));
  expect(example?.parameters).toEqual({ zip: '00501', day: '2026-01-02', id: 12345678901234567891n });
});

test.each([
  ['', 'unmarked'],
  ['side_effects: false', 'none'],
  ['side_effects: []', 'none'],
  ['side_effects: no', 'writes'],
  ['side_effects:', 'writes'],
  ['side-effects: false', 'writes'],
  ['side_efects: false', 'writes'],
])('%j means %s', (line, meaning) => expect(sideEffectsOf(skillOf({ [MANIFEST]: HEAD + line }))).toBe(meaning));

test('words are counted in English and Chinese, without Markdown marks', () => {
  expect([countWords('## Two words -'), countWords('查询订单的物流状态')]).toEqual([2, 6]);
});

describe('suppression', () => {
  const count = (text: string) => findings({ [MANIFEST]: HEAD + text }, 'manifest-schema').length;
  test.each([
    ['# skillwright-disable-next-line manifest-schema\ntimeout: a\nkind: b', 1],
    ['timeout: a # skillwright-disable-line\nkind: b', 1],
    ['timeout: a\nkind: b\n# skillwright-disable broken-link, manifest-schema -- known', 0],
    ['timeout: a\nkind: b\n# skillwright-disable broken-link', 2],
  ])('%j leaves %i', (text, left) => expect(count(text)).toBe(left));
});

test('each link of a linked image has its own place', () => {
  const files = { 'skills/ship/SKILL.md': '[![map](map.png)](route.md)' };
  expect(findings(files, 'broken-link').map(({ underlined }) => underlined)).toEqual(['map.png', 'route.md']);
});
