import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileError, validate, withDefaults } from '../../server/src/base/schema/validate';

const anything = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constantFrom([], Infinity, NaN, 10n ** 20n));
const usually = (value: fc.Arbitrary<unknown>) => fc.oneof({ arbitrary: value, weight: 6 }, anything);
const type = fc.constantFrom('string', 'integer', 'array', 'object', 'null');

const { schema } = fc.letrec((tie) => ({
  schema: fc
    .subarray(['type', 'enum', 'required', 'minimum', 'maxLength', 'default', 'properties', 'items'], { maxLength: 3 })
    .chain((keywords) => {
      const values: Record<string, fc.Arbitrary<unknown>> = {
        type: fc.oneof(type, fc.array(type, { maxLength: 2 })),
        enum: fc.array(anything, { maxLength: 2 }),
        required: fc.array(fc.string(), { maxLength: 2 }),
        minimum: fc.integer(),
        maxLength: fc.nat(),
        default: anything,
        properties: fc.dictionary(fc.constantFrom('a', '$id', '$ref', 'nullable'), tie('schema'), { maxKeys: 1 }),
        items: tie('schema'),
      };
      return fc.record(Object.fromEntries(keywords.map((keyword) => [keyword, usually(values[keyword]!)])));
    }),
}));

test('a schema is called usable exactly when it compiles', () => {
  fc.assert(
    fc.property(schema, (each) => {
      const compiles = !validate(each, null, 'it').some(({ keyword }) => keyword === 'schema');
      expect(compileError(each) === undefined).toBe(compiles);
    }),
    { seed: 8, numRuns: 1500 },
  );
});

test('bounds that JSON cannot write still hold', () => {
  const bounded = { type: 'number', minimum: -Infinity, maximum: 10n ** 20n };
  expect(validate(bounded, -1e300, 'it')).toEqual([]);
  expect(validate(bounded, 1e21, 'it')).toMatchObject([{ keyword: 'maximum' }]);
});

test('a pattern that is too large to run is a violation', () => {
  expect(validate({ pattern: 'ab'.repeat(17_000) }, 'a', 'it')).toMatchObject([{ keyword: 'schema' }]);
});

const ID = 12345678901234567891n;

test.each([
  [{ const: ID }, ID + 1n],
  [{ enum: [7, ID] }, ID + 1n],
  [{ maximum: ID }, ID + 1n],
  [{ minimum: ID }, ID - 1n],
])('a long number is held to %o by every digit', (items, wrong) => {
  const check = (id: bigint) => validate({ properties: { ids: { items } } }, { ids: [id] }, 'parameters');
  expect([check(ID), check(wrong)]).toMatchObject([
    [],
    [{ path: ['ids', '0'], message: expect.stringContaining(String(wrong)) }],
  ]);
});

test("a long number in a tuple is held to its own place's schema", () => {
  expect(validate({ prefixItems: [{ type: 'integer' }], items: { maximum: 5 } }, [ID], 'ids')).toEqual([]);
});

const OPTIONS = { $ref: '#/$defs/options' };

test.each([
  [OPTIONS, { dry_run: true }],
  [{ allOf: [OPTIONS] }, { dry_run: true }],
  [
    { allOf: [OPTIONS], properties: { count: { default: 1 } } },
    { dry_run: true, count: 1 },
  ],
  [{ anyOf: [OPTIONS, { type: 'null' }] }, { dry_run: true }],
  [{ anyOf: [OPTIONS, { type: 'object' }] }, {}],
  [{ $ref: '#/$defs/circle' }, {}],
  [{ $ref: '#/$defs/tree' }, { branch: {} }],
])('the defaults behind %j are %j', (options, filled) => {
  const $defs = {
    options: { properties: { dry_run: { default: true } } },
    circle: { $ref: '#/$defs/circle' },
    tree: { properties: { branch: { $ref: '#/$defs/tree', default: {} } } },
  };
  expect(withDefaults({ $defs, properties: { options } }, { options: {} })).toEqual({ options: filled });
});
