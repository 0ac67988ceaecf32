import fc from 'fast-check';
import { expect, test } from 'vitest';
import { acceptResult } from '../../server/src/assist/accept-result';
import { rewrite } from '../../server/src/assist/rewrite';
import { examplesOf } from '../../server/src/skill/examples';
import { applyEdits } from '../../server/src/text/changes';
import { toJson } from '../../server/src/text/values';
import { toSourceFile } from '../../server/src/workspace/source-file';
import { toYaml } from '../../server/src/yaml/edit';
import { parseYaml } from '../../server/src/yaml/parse';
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
  ['keeps $exact exact', '$exact:\n  a: 1\n', { a: 1, b: 2 }, '$exact:\n  a: 1\n  b: 2\n'],
  ['keeps $unordered in its order', '$unordered: [b, a, c]\n', ['a', 'b', 'd'], '$unordered: [b, a, "d"]\n'],
  ['replaces a pattern that no longer holds', 'a: { $regex: ^A } # id\n', { a: 'B1' }, 'a: B1 # id\n'],
  ['follows a renamed field', 'ok: true\ntotal: 3 # rows\n', { ok: true, sum: 3 }, 'ok: true\n# rows\nsum: 3\n'],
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
  ['keeps the comments of a value that changes its kind', 'a:\n  - 1 # one\n', { a: 'x' }, '# one\na: x\n'],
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

test('rewriting any value to any other gives that value, and keeps every comment', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(1, null, true, '', 'x', 'a: b', 'two\nlines\n', 'end\n\n', '- # no'),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom('a', 'b', 'c'), tie('value'), { noNullPrototype: true }),
    ),
  }));
  const commented = (data: unknown) => toYaml(data).replace(/(?<=[:-] (?:1|null|true|x))$/gm, (_, at) => ` # c${at}.`);
  const style = fc.constantFrom(commented, toJson, (data: unknown) => toJson(data, 2));
  const read = (text: string) => parseYaml(toSourceFile('/a.yaml', text));
  const property = fc.property(value, value, style, (from, to, write) => {
    const before = write({ result: from, last: 1 });
    const after = applyEdits(before, rewrite(read(before).root!, { result: to, last: 1 }));
    expect(read(after).faults).toEqual([]);
    expect(write === commented ? read(after).root!.value : JSON.parse(after)).toEqual({ result: to, last: 1 });
    expect(after.match(/# c\d+\./g)?.sort()).toEqual(before.match(/# c\d+\./g)?.sort());
  });
  fc.assert(property, { seed: 4, numRuns: 1000 });
});
