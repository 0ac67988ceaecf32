import { expect, test } from 'vitest';
import { acceptResult } from '../../server/src/editing/accept-result';
import { examplesOf } from '../../server/src/library/examples';
import { applied, open, returned, SCRATCH } from './support';

function accept(text: string, result: unknown, { name = 'a.yaml', index = 0, report = {} } = {}) {
  const path = `skills/demo/examples/${name}`;
  const files = { 'skills/demo/manifest.yaml': 'name: demo\n', [path]: text };
  const { skill } = open(files);
  const proposal = acceptResult(skill, examplesOf(skill)[index]!, returned(result, report), {
    A_TOKEN: 'hunter2-hunter2',
  });
  return 'refusal' in proposal ? proposal.refusal : applied(files, proposal)[path];
}

const example = (result: string) => `question: q\nresult:\n${result.replace(/^(?=.)/gm, '  ')}`;

test.each<[string, string, unknown, string]>([
  [
    'changes only what differs',
    '# why\ntotal: 3 # rows\nid: { $regex: ^A } # any\n',
    { total: 4, id: 'A1', extra: 1, latency_ms: 2 },
    '# why\ntotal: 4 # rows\nid: { $regex: ^A } # any\n',
  ],
  [
    'keeps a matcher that can take the new value',
    'a: { $approx: 1, $within: 0.1 }\n',
    { a: 2 },
    'a: { $approx: 2, $within: 0.1 }\n',
  ],
  [
    'keeps the parts of $all that hold',
    '$all: [{ a: { $not: 0 } }, { b: 1 }]\n',
    { a: 1, b: 2 },
    '$all: [{ a: { $not: 0 } }, { b: 2 }]\n',
  ],
  ['keeps a $any that holds', 'a: { $any: [1, 2] }\nb: 1\n', { a: 2, b: 2 }, 'a: { $any: [1, 2] }\nb: 2\n'],
  ['replaces a $not that does not', 'a: { $not: 1 }\n', { a: 1 }, 'a: 1\n'],
  ['keeps $exact exact', '$exact:\n  a: 1\n', { a: 1, b: 2 }, '$exact:\n  a: 1\n  b: 2\n'],
  ['keeps $unordered in its order', '$unordered: [b, a, c]\n', ['a', 'b', 'd'], '$unordered: [b, a, "d"]\n'],
  ['replaces a pattern that no longer holds', 'a: { $regex: ^A } # id\n', { a: 'B1' }, 'a: B1 # id\n'],
  [
    'follows a renamed field',
    'ok: true\ntotal: 3 # rows\n',
    { ok: true, sum: 3 },
    'ok: true\n# was: total: 3 # rows\nsum: 3\n',
  ],
  [
    'keeps a comment with an item that is gone',
    '- ann # owes\n- bob # paid\n',
    ['bob'],
    '# was: - ann # owes\n- bob # paid\n',
  ],
  ['gives no comment to the item that takes its place', '- ann # owes\n', ['cy'], '# was: - ann # owes\n- cy\n'],
  ['keeps an item that is gone only once', '# was: - 3 # north\n- 4\n', [5], '# was: - 3 # north\n- 5\n'],
  [
    'moves comments and matchers with their items',
    '# owes\n- ann\n- { $regex: ^b } # paid\n',
    ['bob', 'cy', 'ann'],
    '- { $regex: ^b } # paid\n- cy\n# owes\n- ann\n',
  ],
  [
    'knows a row by its id',
    '- id: 1 # a\n  n: 1\n- id: 2\n  n: 2 # b\n',
    [
      { id: 2, n: 3 },
      { id: 1, n: 1 },
    ],
    '- id: 2\n  n: 3 # b\n- id: 1 # a\n  n: 1\n',
  ],
  [
    'compares a new row like the last',
    '- id: 1 # first\n',
    [
      { id: 1, x: 0 },
      { id: 2, x: 0 },
    ],
    '- id: 1 # first\n- id: 2\n',
  ],
  ['drops rows that are gone', '- 1\n- 2\n- 3\n', [1], '- 1\n'],
  [
    'keeps the comments of a value that changes its kind',
    'a:\n  - 1 # one\n',
    { a: 'x' },
    '# was: a:\n# was:   - 1 # one\na: x\n',
  ],
  ['keeps every digit', 'id: 1\n', { id: 9007199254740993123n }, 'id: 9007199254740993123\n'],
  ['writes no scratch path', 'out: x\n', { out: `${SCRATCH}/y` }, 'out: "${scratch}/y"\n'],
  ['writes no secret', 'ok: true\nkey: x\n', { ok: true, key: 'hunter2-hunter2' }, 'ok: true\nkey:\n  $type: string\n'],
])('%s', (_, before, result, after) => {
  expect(accept(example(before), result)).toBe(example(after));
  const withCrlf = (text: string) => example(text).replaceAll('\n', '\r\n');
  expect(accept(withCrlf(before), result)).toBe(withCrlf(after));
});

test('keeps JSON Lines on one line each', () => {
  const line = (result: string) => `{"question": "a", "result": 1}\n{"question": "b", "result": ${result}}\n`;
  expect(accept(line('{"a": 1}'), { b: ['x\ny'] }, { name: 'a.jsonl', index: 1 })).toBe(line('{"b":["x\\ny"]}'));
});

test('leaves the blank lines of a text empty', () => {
  const text = (last: string) => example(`report: |\n  Tides\n\n  ${last}\n`);
  expect(accept(text('Dover'), { report: 'Tides\n\nOban\n' })).toBe(text('Oban'));
});

test('updates an output file', () => {
  const text = (content: string) => `question: q\noutputs:\n  out.csv: |\n    a\n    ${content}\n`;
  expect(accept(text('b'), '', { report: { outputs: { 'out.csv': 'a\r\nc\r\n' } } })).toBe(text('c'));
});

test.each<[string, unknown]>([
  ['an empty result', {}],
  ['only volatile fields', { latency_ms: 3 }],
  ['only a secret', { total: 'hunter2-hunter2' }],
])('never leaves an example that compares nothing: %s', (_, result) => {
  expect(accept(example('total: 3\n'), result)).toMatch(/no lasting value/);
});

test('never accepts a crash', () => {
  expect(accept(example('total: 3\n'), { total: 4 }, { report: { outcome: 'crashed' } })).toMatch(/did not return/);
});

test('leaves other examples alone where they share a value', () => {
  const text = '- question: a\n  result: &same\n    n: 1\n- question: b\n  result: *same\n';
  expect(accept(text, { n: 2 })).toMatch(/anchor/);
  expect(accept(text, { n: 2 }, { index: 1 })).toBe(text.replace(' *same', '\n    n: 2'));
});

test('an example that states its exit code can be made to expect a failure, but not a crash', () => {
  const text = (exit: number) => `question: q\nargs: []\nexit: ${exit}\n`;
  const report = { outcome: 'crashed', exitCode: 2 };
  expect(accept(text(0), '', { report })).toBe(text(2));
  expect(accept(text(0), '', { report: { ...report, stack: [{ path: 'a.py', line: 1 }] } })).toMatch(/did not return/);
});

test('refuses to shift items under the comments between brackets', () => {
  expect(accept(example('l: [\n  ann, # owes\n  bob ]\n'), { l: ['bob', 'cy'] })).toMatch(/between brackets/);
});
