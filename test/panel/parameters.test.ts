import { describe, expect, test } from 'vitest';
import { brief, readable } from '../../client/webview/panel/format';
import { fieldProblem, formToJson, jsonProblem, jsonToForm } from '../../client/webview/panel/parameters';
import { callOf, EMPTY_DRAFT, withFiles } from '../../client/webview/panel/try-draft';
import { callFormOf } from '../../server/src/adapters/lsp/call-forms';
import { fromJson } from '../../server/src/base/values';
import { memoryWorkspace, type Files } from '../support/library';

const formOf = (files: Files) => callFormOf(memoryWorkspace(files).skills[0]!);

const form = formOf({
  'skills/find_order/entry.py': '',
  'skills/find_order/scripts/helper.py': '',
  'skills/find_order/manifest.yaml': `name: find_order
description: Finds an order.
parameters:
  order_id: { type: integer, required: true, description: The order's number. }
  weight: { type: number }
  postcode: { type: string }
  size: { enum: [small, 2], default: small }
  is_gift: { type: boolean }
  tags: { type: array, items: { type: string } }
  address: { type: object }
  constructor: { type: string }
`,
});
const fields = form.fields!;
const field = (name: string) => fields.find((each) => each.name === name)!;

describe('the form of a skill', () => {
  test('has a control that suits each parameter', () => {
    expect(fields.map(({ control }) => control)).toEqual([
      'integer',
      'number',
      'text',
      'choice',
      'choice',
      'lines',
      'json',
      'text',
    ]);
    expect(field('order_id')).toMatchObject({ required: true, description: "The order's number." });
    expect(field('size')).toMatchObject({ choices: ['"small"', '2'], default: '"small"' });
    expect(form.scripts).toEqual([]);
  });

  test('offers the scripts of a skill with no entry, without its tests and fixtures', () => {
    const others = [
      'lib/util.mjs',
      'scripts/fill.py',
      'scripts/__init__.py',
      'scripts/test_fill.py',
      'scripts/notes.md',
      'scripts/run.sh',
      'examples/demo.py',
    ];
    const { scripts } = formOf({
      'skills/pdf/SKILL.md': '---\nname: pdf\ndescription: Fills forms.\n---\n',
      ...Object.fromEntries(others.map((path) => [`skills/pdf/${path}`, path.endsWith('.py') ? 'print(1)' : ''])),
    });
    expect(scripts).toEqual(['scripts/fill.py', 'scripts/run.sh', 'lib/util.mjs']);
  });
});

describe('what is typed', () => {
  const typed: [string, string][] = [
    ['order_id', '12345678901234567891'],
    ['postcode', '01234'],
    ['size', '2'],
    ['is_gift', 'false'],
    ['tags', 'a "b"\n中文'],
    ['address', '{"id":98765432109876543210}'],
  ];

  test('keeps its type and every digit, and leaves out what is empty', () => {
    expect(fromJson(formToJson(fields, typed))).toEqual({
      order_id: 12345678901234567891n,
      postcode: '01234',
      size: 2,
      is_gift: false,
      tags: ['a "b"', '中文'],
      address: { id: 98765432109876543210n },
    });
  });

  test('comes back from JSON unchanged', () => {
    expect(jsonToForm(fields, formToJson(fields, typed))).toEqual(typed);
  });

  test.each([
    '{"other": 1}',
    '{"postcode": 1234}',
    '{"postcode": ""}',
    '{"order_id": "1"}',
    '{"size": "huge"}',
    '{"tags": []}',
    '{"tags": [1]}',
    '{"weight": null}',
    '{',
  ])('stays JSON where the form cannot hold it: %s', (json) => expect(jsonToForm(fields, json)).toBeUndefined());

  test.each([
    ['order_id', '1.5'],
    ['order_id', '1, "is_gift": true'],
    ['weight', '1,5'],
    ['address', '{street: 1}'],
  ])('makes no call while %s is %s', (name, text) => {
    expect(fieldProblem(field(name), text)).toBeTypeOf('string');
    expect(callOf(form, { ...EMPTY_DRAFT, typed: [[name, text]] })).toBeUndefined();
  });

  test('must be an object, as JSON', () => {
    expect(jsonProblem('[1]')).toMatch(/object/);
    expect(jsonProblem(' {"a": 1}')).toBeUndefined();
  });

  test('is shown with every digit', () => {
    expect(brief('{"id":12345678901234567891,"tags":["a,b","c\\":d"]}')).toBe(
      'id: 12345678901234567891, tags: ["a,b", "c\\":d"]',
    );
    expect(readable('{"order_id":12345678901234567891,"weight":1.50}')).toBe(
      '{\n  "order_id": 12345678901234567891,\n  "weight": 1.50\n}',
    );
  });
});

test.each([
  [['source_path', 'output_path', 'title'], ['/a/in.csv'], [['source_path', 'in.csv']]],
  [['old_file', 'new_file'], ['/a/in.csv'], []],
  [['source_path'], ['/a/in.csv', '/b/in.csv'], []],
])('among %j, attaching %j fills in %j', (names, picked, typed) => {
  const texts = { ...form, fields: names.map((name) => ({ ...field('postcode'), name })) };
  expect(withFiles(texts, { options: [], commands: [] }, EMPTY_DRAFT, picked)).toMatchObject({ typed, files: picked });
});
