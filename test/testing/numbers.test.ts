import { expect, test } from 'vitest';
import { fromExactJson } from '../../server/src/base/values';
import { changesBetween } from '../../server/src/testing/compare-example';
import { library, python, skill, verdicts } from '../execution/support';

const AMOUNT = '12345678901234567.25';
const OTHER = '12345678901234567.75';
const echo = (examples: string, manifest = '') =>
  skill('echo', { manifest: `entry: echo.py\n${manifest}`, 'echo.py': 'import sys\nprint(sys.argv[-1])', examples });

test.each([
  ['0.10000000000000000001', '0.100000000000000000010', '0.1'],
  ['0.1', '0.10', '0.10000000000000000001'],
  [AMOUNT, '1.234567890123456725e16', OTHER],
  ['12345678901234568', '12345678901234568.0', OTHER],
  ['9007199254740993.0', '9007199254740993', '9007199254740992'],
  ['99999999.99999999', '99999999.999999990', '99999999.999999991'],
  ['+.10000000000000000001', '0.10000000000000000001', '0.1'],
  ['1', '1.0', '1.00000000000000000001'],
  ['1e3', '1000', '1000.1'],
  ['0x10', '16', '10'],
  ['100000000000000000000000', '1e+23', '99999999999999991611392'],
  ['0.30000000000000004', '0.30000000000000004', '0.3'],
  ['0', '-0.0', '1e-400'],
  ['1e400', '10e399', '1e401'],
  [`{$contains: ${AMOUNT}}`, `[${AMOUNT}]`, `[${OTHER}]`],
  [`{$unordered: [{a: ${AMOUNT}}, 1]}`, `[1, {"a": ${AMOUNT}0}]`, `[1, {"a": ${OTHER}}]`],
  [`{$approx: ${AMOUNT}, $within: 0.25}`, '12345678901234567.5', OTHER],
  ['{$approx: -9007199254740993, $within: 1}', '-9007199254740994', '-9007199254740995'],
  ['{$approx: 1000000000.2, $within: 0.1}', '1000000000.3000001', '1000000000.300001'],
  ['{$approx: 0.2, $within: 0.1}', '0.30000000000000004', '0.300001'],
  [`{$approx: ${AMOUNT}}`, OTHER, '1e999999999'],
  ['{$type: integer}', '12345678901234567891.0', AMOUNT],
  ['{$type: number}', AMOUNT, '{}'],
])('%s matches %s, and not %s', async (expected, ...printed) => {
  const examples = printed.map((text) => `- {args: ['${text}'], result: ${expected}}`).join('\n');
  expect((await library(echo(examples)).test()).map(({ status }) => status)).toEqual(['passed', 'failed']);
});

test('digits reach through an alias and a merge key', async () => {
  const examples = [
    `- {parameters: {a: &amount ${AMOUNT}}, result: *amount}`,
    `- {args: ['{"a": ${AMOUNT}}'], result: &total {a: *amount}}`,
    `- {args: [*amount], result: ${AMOUNT}}`,
    `- {args: ['{"a": 12345678901234568}'], result: {<<: *total}}`,
  ];
  expect(await verdicts(echo(examples.join('\n')))).toEqual([
    ...Array(3).fill('passed'),
    `failed: a: Expected ${AMOUNT}, but got 12345678901234568.`,
  ]);
});

test('a Decimal keeps its digits through a return schema, and so does a JSON file', async () => {
  const entry = python(
    `open("out.json", "w").write("[${AMOUNT}]")\nreturn {"sum": Decimal("${AMOUNT}"), "rates": {Decimal("0.5"): {Decimal("10.5"), Decimal("9.5")}}}`,
    'from decimal import Decimal',
  );
  const examples = [
    `- {parameters: {}, result: {sum: ${AMOUNT}, rates: {"0.5": [9.5, 10.5]}}, outputs: {out.json: [${AMOUNT}]}}`,
    `- {parameters: {}, result: {sum: ${OTHER}}}`,
    `- {parameters: {}, outputs: {out.json: [${OTHER}]}}`,
  ].join('\n');
  expect(
    await verdicts(skill('sum', { manifest: 'return: {sum: {type: number}}', 'entry.py': entry, examples })),
  ).toEqual([
    'passed',
    `failed: sum: Expected ${OTHER}, but got ${AMOUNT}.`,
    `failed: outputs["out.json"][0]: Expected ${OTHER}, but got ${AMOUNT}.`,
  ]);
});

test('a JavaScript function gets a plain number', async () => {
  const examples = `{parameters: {a: ${AMOUNT}}, result: number}`;
  expect(await verdicts(skill('js', { 'entry.mjs': 'export default (p) => typeof p.a;', examples }))).toEqual([
    'passed',
  ]);
});

test('two versions differ in a last digit, but not in a spelling', () => {
  const changes = changesBetween(fromExactJson(`[${AMOUNT}, ${AMOUNT}]`), fromExactJson(`[${AMOUNT}0, ${OTHER}]`));
  expect(changes.map(({ path }) => path)).toEqual([[1]]);
});
