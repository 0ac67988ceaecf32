import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fromJson, toJson } from '../../server/src/base/values';
import { bumpVersion } from '../../server/src/editing/bump-version';
import {
  draftExample,
  exampleFromCall,
  saveExamples,
  saveQuestion,
  type RecordedCall,
} from '../../server/src/editing/save-example';
import { exampleProblems } from '../../server/src/library/example-problems';
import { examplesOf } from '../../server/src/library/examples';
import { differences } from '../../server/src/testing/match';
import { ROOT, type Files } from '../support/library';
import { applied, open, returned, SCRATCH } from './support';

const SKILL = {
  'skills/demo/manifest.yaml': 'name: demo\ndescription: Does things.\nversion: 1.2.3\n',
  'skills/demo/entry.py': '',
};
const NEW_FILE = 'skills/demo/examples/examples.yaml';

function saveCall(...args: Parameters<typeof exampleFromCall>) {
  const draft = exampleFromCall(...args);
  return 'refusal' in draft ? draft : saveExamples(args[0], [draft.example]);
}

function save(call: RecordedCall, files: Files = {}, environment = {}) {
  const all = { ...SKILL, ...files };
  const after = applied(all, saveCall(open(all).skill, call, environment));
  const { skill } = open(after);
  const examples = examplesOf(skill);
  expect(examples.flatMap((example) => exampleProblems(skill, example))).toEqual([]);
  return { after, examples, saved: examples.at(-1)!.field!.value as any };
}

const expected = (result: unknown) => save({ report: returned(result) }).saved.result;

describe('saving a call', () => {
  test('writes the triple to a new file, with every digit of a long id', () => {
    const id = 9007199254740993123n;
    const { after } = save({ question: 'Where is it?', parameters: { id }, report: returned({ id, zip: '007' }) });
    expect(after[NEW_FILE]).toBe(
      `- question: Where is it?\n  parameters:\n    id: ${id}\n  result:\n    id: ${id}\n    zip: "007"\n`,
    );
  });

  test('leaves out what describes the run, and keeps data with a similar name', () => {
    const data = { p95_latency_ms: 80, duration: 90, created_at: '2019-03-01T10:00:00Z', order_id: 7 };
    const meta = { latency_ms: 3, elapsedMs: 2.5, duration: 1, request_id: 'r-1', at: new Date().toISOString() };
    expect(expected({ data, meta, timestamp: Date.now() / 1000 })).toEqual({ data });
  });

  test('keeps a date or an id that the call was given', () => {
    const given = { day: new Date().toISOString().slice(0, 10), request_id: 'req-42' };
    expect(save({ parameters: given, report: returned(given) }).saved.result).toEqual(given);
  });

  test('turns text with a volatile part into a pattern that the next run meets', () => {
    const pattern = expected('Kept 3 rows (of 4) in 0.12s');
    expect(differences(pattern, 'Kept 3 rows (of 4) in 1.5s')).toEqual([]);
    expect(differences(pattern, 'Kept 2 rows (of 4) in 0.12s')).toHaveLength(1);
  });

  test('names the scratch folder ${scratch}, and never the folder of the skill', () => {
    expect(expected({ out: `${SCRATCH}/out.csv`, home: `${ROOT}/skills/demo` })).toEqual({ out: '${scratch}/out.csv' });
  });

  test('writes no secret, wherever it stands in the result', () => {
    const secret = 'hunter2-hunter2';
    const result = { ok: true, a: secret, b: [secret, 1], c: `sent ${secret} out`, [secret]: 1 };
    const { after, saved } = save({ report: returned(result) }, {}, { SHOP_API_KEY: secret });
    expect(after[NEW_FILE]).not.toContain('hunter2');
    expect(differences(saved.result, result)).toEqual([]);
  });

  test.each<[string, RecordedCall, RegExp]>([
    ['a secret in the input', { parameters: { q: 'hunter2-hunter2' }, report: returned(1) }, /key, token/],
    ['a crash', { report: { ...returned(1), outcome: 'crashed' } }, /did not return/],
    ['a result that is all volatile', { report: returned({ latency_ms: 4 }) }, /nothing to compare/],
    ['an empty result', { report: returned({}) }, /nothing to compare/],
    ['silence', { report: returned('') }, /empty script would pass/],
  ])('refuses %s', (_, call, reason) => {
    expect(saveCall(open(SKILL).skill, call, { TOKEN: 'hunter2-hunter2' })).toEqual({
      refusal: expect.stringMatching(reason),
    });
  });

  test('saves a script with its arguments, fixtures and exit code', () => {
    const call = {
      entry: `${ROOT}/skills/demo/scripts/x.py`,
      args: ['--in', `${SCRATCH}/a.csv`, '007'],
      files: { 'a.csv': `${ROOT}/skills/demo/examples/a.csv` },
      report: returned({ success: false }, { exitCode: 3 }),
    };
    expect(save(call, { 'skills/demo/scripts/x.py': '', 'skills/demo/examples/a.csv': '' }).saved).toEqual({
      entry: 'scripts/x.py',
      files: { 'a.csv': 'a.csv' },
      args: ['--in', '${scratch}/a.csv', '007'],
      result: { success: false },
      exit: 3,
    });
  });

  test.each([
    [
      'a.yaml',
      '# mine\r\n- question: a # why\r\n',
      '# mine\r\n- question: a # why\r\n\r\n- parameters: {}\r\n  result: 1\r\n',
    ],
    ['a.jsonl', '{"question":"a"}', '{"question":"a"}\n{"parameters":{},"result":1}'],
    ['a.json', '[{"question": "a"}]\n', '[{"question": "a"}, {"parameters":{},"result":1}]\n'],
    [
      'a.json',
      '[\n  {\n    "question": "a"\n  }\n]\n',
      '[\n  {\n    "question": "a"\n  },\n  {\n    "parameters": {},\n    "result": 1\n  }\n]\n',
    ],
  ])('appends to %s in its own style', (name, before, text) => {
    const path = `skills/demo/examples/${name}`;
    expect(save({ report: returned(1) }, { [path]: before }).after[path]).toBe(text);
  });

  test('never writes into a file that is not a list of examples', () => {
    const { after } = save({ report: returned(1) }, { [NEW_FILE]: 'rows: [1]\n' });
    expect(after[NEW_FILE]).toBe('rows: [1]\n');
    expect(after).toHaveProperty(['skills/demo/examples/examples-2.yaml']);
  });

  test('any result is met by its saved example, even after another is appended', () => {
    const text = fc.string({ unit: fc.constantFrom(...' \n\r\t#:-"\'$<|a1\\中') });
    const value = fc.oneof(fc.jsonValue({ maxDepth: 3 }), text, fc.dictionary(text, text), fc.bigInt());
    const file = fc.constantFrom(
      ['a.yaml', '- question: a\r\n'],
      ['a.yml', '- question: a'],
      ['a.jsonl', '{"question":"a"}\n'],
    );
    const property = fc.property(value, file, (data, [name, before]) => {
      const result = fromJson(toJson({ ok: true, data }));
      const first = save({ report: returned(result) }, { [`skills/demo/examples/${name}`]: before! });
      const second = save({ question: 'b', report: returned(1) }, first.after);
      expect(differences(second.examples[1]!.field!.get('result')!.value, result)).toEqual([]);
    });
    fc.assert(property, { seed: 4, numRuns: 500 });
  });
});

describe('saving a question', () => {
  const files = {
    ...SKILL,
    'skills/demo/examples/good.yaml': '- question: a\n',
    'skills/demo/examples/misses.yaml': '- question: b\n  trigger: false\n',
  };
  const ask = (question: string) =>
    saveQuestion(open(files).skill, { question, shouldTrigger: false, instead: 'x' }, {});

  test('puts an anti-example with the others', () => {
    expect(applied(files, ask('退款: #1'))['skills/demo/examples/misses.yaml']).toBe(
      '- question: b\n  trigger: false\n\n- question: "退款: #1"\n  trigger: false\n  instead: x\n',
    );
  });

  test('a call may repeat the question of an example, but not of an anti-example', () => {
    const call = (question: string) => saveCall(open(files).skill, { question, report: returned({ n: 1 }) }, {});
    expect(call('a')).toHaveProperty('changes');
    expect(call('B?')).toEqual({ refusal: 'This question is already an anti-example in examples/misses.yaml.' });
  });

  test('refuses to contradict an example', () => {
    expect(ask('a')).toEqual({ refusal: 'This question is already an example in examples/good.yaml.' });
  });
});

test('a drafted example fits the schema, and compares nothing until the author says what to expect', () => {
  const manifest = `name: demo
description: Does things.
parameters:
  type: object
  required: [order, mode, size, rate, tags, address, day]
  properties:
    order: { type: string, description: 'The order, such as A-100.' }
    mode: { enum: [fast, slow] }
    size: { type: integer, exclusiveMinimum: 10 }
    rate: { type: number, exclusiveMinimum: 0, exclusiveMaximum: 1 }
    tags: { type: array, minItems: 2, items: { type: boolean } }
    address: { $ref: '#/$defs/address' }
    day: { type: string, format: date }
    note: { type: string }
  $defs:
    address: { type: object, properties: { city: { type: string, examples: [Oslo] } } }
`;
  const files = { ...SKILL, 'skills/demo/manifest.yaml': manifest };
  const { skill } = open(applied(files, draftExample(open(files).skill)));
  const [example] = examplesOf(skill);
  expect(exampleProblems(skill, example!)).toEqual([]);
  expect(example!.field!.get('result')!.value).toEqual({});
  expect(example!.parameters).toEqual({
    order: 'A-100',
    mode: 'fast',
    size: 11,
    rate: 0.5,
    tags: [true, true],
    address: { city: 'Oslo' },
    day: '2025-01-31',
  });
});

test('a bump raises the version wherever it is stated', () => {
  const at = (version: string) => ({
    'skills/demo/manifest.yaml': `name: demo\nversion: ${version} # raise me\n`,
    'skills/demo/SKILL.md': `---\nmetadata:\n  version: "${version}"\n---\nSince 1.2.3.\n`,
    'registry.json': `{"skills": [{"name": "demo", "path": "skills/demo", "version": "${version}"}]}`,
  });
  const { skill, library } = open(at('1.2.3'));
  expect(applied(at('1.2.3'), bumpVersion(skill, library, '1.3.0'))).toEqual(at('1.3.0'));
});
