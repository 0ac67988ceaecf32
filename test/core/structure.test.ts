import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { INPUT_LIMITS } from '../../server/src/base/limits';
import { countWords } from '../../server/src/base/measure';
import { examplesOf } from '../../server/src/library/examples';
import { parametersOf } from '../../server/src/library/parameters';
import { sideEffectsOf } from '../../server/src/library/side-effects';
import { openWorkspace } from '../../server/src/library/workspace';
import { findings, memoryWorkspace, temporaryFolder, type Files } from '../support/library';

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
    ['when_to_use: "parcels\nkind: tool', '"parcels', /never closed/],
    ['trigger_keywords: [a, b\nkind: tool', '[a, b', /bracket/],
    ['x: { a: [1], b: [2\nkind: tool', '[2', /bracket/],
    ['kind: tool\n timeout: 5', 'timeout: 5', /indentation/],
    ['x:\n  a: 1\n b: 2', 'b: 2', /indentation/],
    ['<<<<<<< HEAD\nkind: tool\n=======\n>>>>>>> main', '<<<<<<< HEAD', /git merge/],
    ['x: { 1: a, "1": b }', '"1"', /twice/],
    [`x: [${'1,'.repeat(200_000)}]`, 'name: ship', /200000 keys and values/],
    ['when_to_use: > Parcels', '> Parcels', /next line/],
    ['when_to_use: - Parcels', '- Parcels', /in quotes/],
    ['when_to_use: {size} parcels', '{size} parcels', /in quotes/],
    ['x: { path: ${scratch}/a }', '{', /holds a bracket/],
    ['x: { $regex: [a-z]+ }', '+', /holds a bracket/],
    ['x:\n  状态：好\n  a: 1', '：', /full-width colon/],
    ['x: { 状态：好 }', '：', /full-width colon/],
    ['注意：先称重\nkind: tool', '注意：先称重', /neither/],
    [`x:${'\n    - a'.repeat(40)}\nkind: tool\nweigh it first\ntimeout: 5`, 'weigh it first', /neither/],
    ['x: { <<: 3 }', 'name: ship', /must be a map/],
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

  test.each([
    [1000, 'x', []],
    [1001, 'x', [expect.stringMatching(/more than 1000 times/)]],
    [11, 'x'.repeat(100_000), [expect.stringMatching(/more than 1 MB/)]],
  ])('%i aliases', (count, value, messages) => {
    const text = `${HEAD}a: &a ${value}\nb: [${'*a,'.repeat(count)}]`;
    expect(findings({ [MANIFEST]: text }, 'yaml-syntax').map(({ message }) => message)).toEqual(messages);
  });

  test.each(['[x]', '[]'])('aliases that multiply %s are refused', (seed) => {
    const levels = Array.from(
      { length: 12 },
      (_, level) => `a${level + 1}: &a${level + 1} [${`*a${level},`.repeat(9)}]`,
    );
    expect(findings({ [MANIFEST]: `${HEAD}a0: &a0 ${seed}\n${levels.join('\n')}` })).toMatchObject([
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
    ['version: 1.0\nentry: ship.py', '1.0', /Write it as 1\.0\.0/],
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
    ['parameters:\n  - { nmae: n, type: string }', 'nmae', /Did you mean name/],
    ['parameters:\n  - { name: n, properties: [{ name: m, type: int }] }', 'int', /one of: string/],
    ['parameters:\n  n: { type: array, items: string }', 'items', /needs a schema/],
    ['parameters:\n  n: { type: [string, null] }', 'null', /needs quotes/],
    ['parameters:\n  n: { type: string, enum: [1.0, latest] }', '1.0', /Write "1\.0" in quotes/],
    ['parameters:\n  n: { description: Day, month, year, type: string }', 'Day, month, year', /comma ends the value/],
    ['parameters:\n  type: object\n  definitions: { n: { type: strin } }', 'strin', /one of: string/],
    ['when_to_use:\n  - Asks: a courier', 'Asks: a courier', /in quotes/],
    ['enabled: no', 'no', /Write false/],
    ['timeout: "30"', '"30"', /Write 30/],
    ['return:\n  properties:\n    n: { $ref: "#/properties/n" }', 'return', /back to itself/],
    ['return:\n  $ref: "#/$defs/row"', '#/$defs/row', /points at nothing/],
  ])('%j', (line, underlined, message) => {
    expect(brief({ [MANIFEST]: HEAD + line }, 'manifest-schema')).toEqual([
      [underlined, expect.stringMatching(message)],
    ]);
  });

  test.each([
    'trigger_keywords:',
    'parameters:\n  n: { nullable: true, anyOf: [{ type: string }] }',
    'return:\n  description: The booking',
    'parameters:\n  n: { type: string, id: legacy }',
    'parameters:\n  - { name: box, type: object, properties: [{ name: side, type: number, required: true }] }',
  ])('allows %j', (line) => expect(brief({ [MANIFEST]: HEAD + line }, 'manifest-schema')).toEqual([]));

  test.each(['depends_on: pack', 'call: kwarg'])('%j is one error', (line) => {
    expect(findings({ [MANIFEST]: HEAD + line }).filter(({ severity }) => severity === 'error')).toHaveLength(1);
  });

  test('a schema past the limit is refused', () => {
    const text = `${HEAD}parameters:\n  n: { description: ${'x'.repeat(250_000)} }`;
    expect(brief({ [MANIFEST]: text }, 'manifest-schema')).toEqual([['parameters', expect.stringMatching(/250000/)]]);
  });

  test('allows keys of its own, and takes missing fields from the front matter', () => {
    const files = { [MANIFEST]: 'author: us\ntags: [a]\ngame: chess', 'skills/ship/SKILL.md': `---\n${HEAD}---\n` };
    expect(findings(files, 'manifest-schema')).toEqual([]);
  });

  test("a name in another script is offered the folder's", () => {
    expect(brief({ [MANIFEST]: 'name: 寄快递\ndescription: Books.\nentry: ship.py' }, 'manifest-schema')).toEqual([
      ['寄快递', expect.stringMatching(/such as ship\./)],
    ]);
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
    ['question: Hi\nparameters: { weight: 1 }', 'parameters', /zip_code is required/],
    ['question: Hi\nparameters: { zip_code: 1.0 }', '1.0', /Write "1\.0" in quotes/],
    ['question: Hi\nparameters: { zip_code: 12345678901234567891 }', '12345678901234567891', /number \d{17}891\./],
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
    ['question: Hi\ntrigger: false\nexit: 2', 'exit', /only about firing/],
    ['question: Hi\ntrigger: no', 'no', /true or false/],
    ['question: Hi\nparameters: { zip_code: Leeds, UK }', 'Leeds, UK', /comma ends the value/],
    ['question: Hi\ntrigger: false\ninstead: ship', 'ship', /itself/],
    ['question: Where is order #12 now?', 'Where is order #12 now?', /starts a YAML comment/],
    ['question: Hi\nparameters:\n  zip_code:a', ':', /needs a space/],
    ['question: Hi\ncontext:\n  order: #12', '#12', /starts a YAML comment/],
    ['question: Hi\ncontext: { file: "C:\\new\\table.txt" }', '"C:\\new\\table.txt"', /starts an escape/],
    ['“question”: Hi', '“question”', /Did you mean question/],
    ['- question: Hi\n-question: Ho', '-', /hyphen and a space/],
    ['– question: Hi\r\n  trigger: false', '– ', /hyphen and a space/],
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

  test.each([
    ['{"question": "Hi", "result": None}', 'None', /Write null/],
    ['{"question": "Hi", // greeting\n"trigger": false}', '// greeting', /no comments/],
    ['// saved\n{"question": "Hi"}', '// saved', /no comments/],
    ['```json\n{"question": "Hi"}\n```', '```json', /code fence/],
    ['{\r"question": "Hi"\r}', '{', /carriage return/],
    ['{"question": "Hi"}\n{"question": "Ho"}', '{', /comma is missing/],
    ['{“question”: “Hi”}', '“', /full-width/],
    ['{”question”: ”Hi”}', '”', /full-width/],
    ['{‘question’: ‘Hi’}', '‘', /full-width/],
    ['{„question“: „Hi“}', '„', /full-width/],
  ])('%j is not JSON', (text, underlined, message) => {
    const files = { [MANIFEST]: HEAD, 'skills/ship/examples/a.json': text };
    expect(brief(files, 'invalid-example')).toEqual([[underlined, expect.stringMatching(message)]]);
  });

  test.each([
    ['[\n{"question": "a"},\n{"question": "b"}\n]', '[', /rename the file/],
    ['{\n"question": "a"\n}', '{', /one whole line/],
    ['{"question": "a"},\n{"question": "b"}', ',', /no comma/],
  ])('%j is not JSON Lines', (text, underlined, message) => {
    const files = { [MANIFEST]: HEAD, 'skills/ship/examples/a.jsonl': text };
    expect(brief(files, 'invalid-example')).toEqual([[underlined, expect.stringMatching(message)]]);
  });

  test('an example may carry notes', () => {
    const text = 'question: Hi #short\ndescription: A greeting\ntags: [smoke]\nx-owner: us';
    expect(brief({ [MANIFEST]: HEAD, [EXAMPLE]: text }, 'invalid-example')).toEqual([]);
  });

  test.each([
    ['track_parcle', ['warning: track_parcle']],
    ['track_parcel', []],
    ['web_search', ['info: web_search']],
  ])('instead: %s', (name, underlined) => {
    const files = {
      [MANIFEST]: HEAD,
      [EXAMPLE]: `question: Where is it?\ntrigger: false\ninstead: ${name}`,
      'skills/track_parcel/manifest.yaml': 'name: track_parcel',
    };
    expect(findings(files, 'invalid-example').map((each) => `${each.severity}: ${each.underlined}`)).toEqual(
      underlined,
    );
  });

  test('examples are found at any depth', () => {
    const files = { [MANIFEST]: HEAD, [`skills/ship/examples/${'a/'.repeat(20)}b.yaml`]: 'question: Hi' };
    expect(examplesOf(skillOf(files))).toHaveLength(1);
  });

  test('UTF-16 is named even without its byte order mark', () => {
    const folder = temporaryFolder({ [MANIFEST]: HEAD, [EXAMPLE]: Buffer.from('question: Hi', 'utf16le') });
    expect(examplesOf(openWorkspace([folder]).skills[0]!)).toMatchObject([
      { syntaxFaults: [{ message: expect.stringContaining('UTF-16') }] },
    ]);
  });

  test('a fixture is no example, whatever its keys', () => {
    const files = {
      [MANIFEST]: HEAD,
      [EXAMPLE]: 'question: Hi\nfiles: [faq.json]',
      'skills/ship/examples/faq.json': '[{"question": "a", "answer": "b"}]',
    };
    expect(examplesOf(skillOf(files)).map(({ name }) => name)).toEqual(['Hi']);
  });

  test('past the limit on examples there is one finding', () => {
    const lines = '{"question": "a"}\n'.repeat(2600);
    const files = {
      [MANIFEST]: HEAD,
      ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`skills/ship/examples/${name}.jsonl`, lines])),
    };
    expect(findings(files, 'invalid-example')).toMatchObject([
      { file: 'skills/ship/examples/b.jsonl', message: expect.stringMatching(/more than 5000/) },
    ]);
  });

  test.each([
    '^(a+)+$',
    '^(a|a){1,99}$',
    `^${'a*'.repeat(15)}$`,
    `^${'a{0,60}'.repeat(15)}$`,
    `^${'a?'.repeat(50)}a{50}$`,
    `^${'(a|a)'.repeat(50)}$`,
  ])('the pattern %s, which backtracks for ever, is stopped', (pattern) => {
    const limit = vi.spyOn(INPUT_LIMITS, 'patternMilliseconds', 'get').mockReturnValue(50 as never);
    onTestFinished(() => limit.mockRestore());
    const files = {
      [MANIFEST]: `${HEAD}parameters:\n  a: { pattern: "${pattern}" }`,
      [EXAMPLE]: `question: Hi\nparameters: { a: ${'a'.repeat(60)}b }`,
    };
    expect(findings(files, 'invalid-example')).toMatchObject([{ message: expect.stringMatching(/takes too long/) }]);
  });

  test('a file that is not UTF-8 is an example only if it has the keys of one', () => {
    const gbk = Buffer.from([0xb6, 0xa9, 0xb5, 0xa5]);
    const folder = temporaryFolder({
      [MANIFEST]: HEAD,
      'skills/ship/examples/data.json': Buffer.concat([Buffer.from('{"title": "'), gbk, Buffer.from('"}')]),
      'skills/ship/examples/data.yaml': Buffer.from('\ufefftitle: 订单', 'utf16le'),
      'skills/ship/examples/gbk.yaml': Buffer.concat([Buffer.from('question: '), gbk]),
      'skills/ship/examples/wide.yaml': Buffer.from('\ufeffname: 订单\r\nquestion: 订单', 'utf16le'),
    });
    const examples = examplesOf(openWorkspace([folder]).skills[0]!);
    expect(examples.map(({ name, syntaxFaults }) => [name, syntaxFaults[0]?.message])).toEqual([
      ['gbk.yaml', expect.stringContaining('UTF-8')],
      ['wide.yaml', expect.stringContaining('UTF-8')],
    ]);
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

describe('unread-examples', () => {
  const TRIPLE = '{ "question": "Hi", "parameters": {}, "result": 1 }';

  test.each([
    ['examples/a.yaml', `# Saved calls\nexamples:\n  - ${TRIPLE}`, ['examples']],
    ['examples/a.json', `{\n  "cases": [${TRIPLE}]\n}`, ['"cases"']],
    ['example/a.jsonl', TRIPLE, [TRIPLE]],
    ['examples/a.yaml', 'examples:\n  - { question: Hi, answer: Hello }', []],
    ['examples/a.yaml', `question: Hi\ncontext:\n  cases: [${TRIPLE}]`, []],
    ['Examples/a.yaml', 'question: Hi', []],
  ])('%s with %j', (file, text, underlined) => {
    const found = findings({ [MANIFEST]: HEAD, [`skills/ship/${file}`]: text }, 'unread-examples');
    expect(found.map((finding) => finding.underlined)).toEqual(underlined);
  });
});

test('settings under the other extension are not passed over', () => {
  expect(findings({ [MANIFEST]: HEAD, 'skillwright.yml': 'hosts: [codex]' }, 'invalid-config')).toMatchObject([
    { file: 'skillwright.yml', message: expect.stringContaining('Rename') },
  ]);
});

test('dependencies joined by a full-width comma are told so', () => {
  expect(brief({ [MANIFEST]: `${HEAD}depends_on: [pack，weigh]` }, 'unknown-dependency')).toEqual([
    ['pack，weigh', expect.stringContaining('full-width comma')],
  ]);
});

test.each(['\u200b---', '  ---', '----', '—', '```yaml\n---'])(
  'front matter that opens with %j is told why',
  (line) => {
    const [finding] = findings({ 'skills/ship/SKILL.md': `${line}\n${HEAD}---\n` }, 'missing-field');
    expect(finding?.message).toContain('exactly ---');
    expect(finding?.fixes).toBeUndefined();
  },
);

describe('suppression', () => {
  const count = (text: string) => findings({ [MANIFEST]: HEAD + text }, 'manifest-schema').length;
  test.each([
    ['# skillwright-disable-next-line manifest-schema\ntimeout: a\nkind: b', 1],
    ['timeout: a\nnote: Write `# skillwright-disable` to be quiet', 1],
    ['timeout: a # skillwright-disable-line\nkind: b', 1],
    ['timeout: a\nkind: b\n# skillwright-disable broken-link, manifest-schema -- known', 0],
    ['timeout: a\nkind: b\n# skillwright-disable broken-link', 2],
  ])('%j leaves %i', (text, left) => expect(count(text)).toBe(left));
});

test('each link of a linked image has its own place', () => {
  const files = { 'skills/ship/SKILL.md': '[![map](map.png)](route.md)' };
  expect(findings(files, 'broken-link').map(({ underlined }) => underlined)).toEqual(['map.png', 'route.md']);
});
