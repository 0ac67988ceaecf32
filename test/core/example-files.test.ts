import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { INPUT_LIMITS } from '../../server/src/base/limits';
import { examplesOf } from '../../server/src/library/examples';
import { openWorkspace } from '../../server/src/library/workspace';
import { findings, temporaryFolder } from '../support/library';
import { brief, HEAD, MANIFEST, skillOf } from './ship';

const EXAMPLE = 'skills/ship/examples/a.yaml';
const SCHEMA = `${HEAD}parameters:\n  zip_code: { type: string, required: true }\n  weight: { type: integer, maximum: 30 }\n`;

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

describe('unread-examples', () => {
  const TRIPLE = '{ "question": "Hi", "parameters": {}, "result": 1 }';

  test.each([
    ['examples/a.yaml', `# Saved calls\nexamples:\n  - ${TRIPLE}`, ['examples']],
    ['examples/a.json', `{\n  "cases": [${TRIPLE}]\n}`, ['"cases"']],
    ['example/a.jsonl', TRIPLE, [TRIPLE]],
    ['examples/a.yaml', 'examples:\n  - { question: Hi, answer: Hello }', []],
    ['examples/a.yaml', `question: Hi\ncontext:\n  cases: [${TRIPLE}]`, []],
    ['Examples/a.yaml', 'question: Hi', []],
    ['examples/a.yaml', 'cases:\n  - { parameters: {}, result: 1 }', ['cases']],
    ['examples/a.yaml', 'cases:\n  - { parameters: {}, result: 1, loss: 0.2 }', []],
  ])('%s with %j', (file, text, underlined) => {
    const found = findings({ [MANIFEST]: HEAD, [`skills/ship/${file}`]: text }, 'unread-examples');
    expect(found.map((finding) => finding.underlined)).toEqual(underlined);
  });
});
