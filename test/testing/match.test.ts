import { describe, expect, test } from 'vitest';
import { fromJson } from '../../server/src/base/values';
import { withoutScratch, withScratch } from '../../server/src/library/scratch';
import { changesBetween } from '../../server/src/testing/compare-example';
import { comparesSomething, differences } from '../../server/src/testing/match';

describe('an expectation', () => {
  test.each<[string, unknown, unknown, unknown]>([
    ['ignores extra fields', { a: 1 }, { a: 1, b: 2 }, { b: 2 }],
    ['tells null from missing', { a: null }, { a: null }, {}],
    ['does not see inherited members', { constructor: { $absent: true } }, {}, { constructor: 1 }],
    ['holds lists to their order', [1, 2], [1, 2], [2, 1]],
    ['holds lists to their length', [1], [1], [1, 1]],
    ['needs all of $all', { $all: [{ $contains: 'a' }, { $contains: 'b' }] }, 'ab', 'a'],
    ['needs one of $any', { $any: [1, 2] }, 2, 3],
    ['turns $not round', { $not: { $contains: 'a' } }, 'b', 'a'],
    ['gives $not no missing value', { a: { $not: 1 } }, { a: 2 }, {}],
    ['gives $not no missing field', { $not: { status: 'failed' } }, { status: 'done' }, { state: 'failed' }],
    ['lets $any allow a missing value', { a: { $any: [{ $absent: true }, { $not: 1 }] } }, {}, { a: 1 }],
    ['gives $not of a pattern only text', { $not: { $regex: 'rm' } }, 'ls', ['rm']],
    ['gives $not of a substring no map', { $not: { $contains: 'rm' } }, 'ls', { a: 'rm' }],
    ['gives $not of a number no text', { $not: 0 }, 1, '0'],
    ['finds nothing in an empty list', { $not: { $contains: { $regex: 'rm' } } }, [], ['ls', 'rm a']],
    ['gives $not no list of another kind', { $not: { $contains: { $regex: 'rm' } } }, ['ls'], [{ a: 'rm' }]],
    ['pairs items that are joined matchers', { $unordered: [{ $any: [1, 2] }, 1] }, [1, 2], [2, 2]],
    ['tells true from 1', true, true, 1],
    ['tells a map from a list', {}, {}, []],
    ['counts every digit', 9007199254740993n, 9007199254740993n, 9007199254740992],
    ['searches with $regex', { $regex: 'b+' }, 'abbc', 'ac'],
    ['gives $regex only text', { $regex: '1' }, '1', 1],
    ['finds a substring', { $contains: 'b' }, 'abc', 'ac'],
    ['finds a list item', { $contains: { id: 2 } }, [{ id: 1 }, { id: 2, x: 0 }], [{ id: 1 }]],
    ['is relative with $approx', { $approx: 1e9 }, 1e9 + 900, 1e9 + 1100],
    ['is strict with $approx for small numbers', { $approx: 1e-15 }, 1e-15, 2e-15],
    ['is absolute with $within', { $approx: 1, $within: 0.1 }, 1.1, 1.11],
    ['gives $approx only numbers', { $approx: 1 }, 1, '1'],
    ['knows integers', { $type: 'integer' }, 12345678901234567890n, 1.5],
    ['does not take null for an object', { $type: 'object' }, {}, null],
    ['does not take null for absent', { a: { $absent: true } }, {}, { a: null }],
    ['requires a field with $absent: false', { a: { $absent: false } }, { a: 0 }, {}],
    ['is exact at any depth', { $exact: { a: { b: 1 } } }, { a: { b: 1 } }, { a: { b: 1, c: 2 } }],
    ['gives each $unordered item its own match', { $unordered: [{ $type: 'number' }, 1] }, [1, 2], [2, 2]],
    ['counts repeats in $unordered', { $unordered: [1, 1, 2] }, [2, 1, 1], [1, 2, 2]],
    ['applies every matcher', { $contains: 'a', $regex: 'z$' }, 'az', 'za'],
  ])('%s', (_, expected, good, bad) => {
    expect(differences(expected, good)).toEqual([]);
    expect(differences(expected, bad)).not.toEqual([]);
  });

  test('names each field that differs', () => {
    expect(differences({ data: { rows: [{ 'a b': 1 }], n: 2 } }, { data: { rows: [{ 'a b': 3 }] } })).toMatchObject([
      { path: 'data.rows[0]["a b"]', expected: '1', actual: '3' },
      { path: 'data.n', expected: '2', actual: undefined },
    ]);
  });

  test('advises quotes where the same digits come back as text', () => {
    expect(differences(1.1, '1.10')[0]?.message).toContain('quote it');
    expect(differences(1.1, '1.2')[0]?.message).not.toContain('quote it');
  });

  test('shows long texts where they part', () => {
    const start = 'the same words '.repeat(20);
    expect(differences(`${start}yes`, `${start}no`)[0]?.message).toMatch(/words yes".*words no"/);
  });

  test('never passes with an unknown matcher', () => {
    expect(differences({ $regx: 'a' }, 'a')).toHaveLength(1);
  });

  test('compares something only where it names a value', () => {
    expect([{}, { data: {} }, { a: { $contains: '' } }, undefined].filter(comparesSomething)).toEqual([]);
    expect([null, [], '', { $exact: {} }, { a: { $absent: true } }].every(comparesSomething)).toBe(true);
  });
});

test('${scratch} is literal inside a pattern, and can be put back', () => {
  const expected = withScratch({ a: { $regex: '^${scratch}/x' }, b: '${scratch}/y' }, '/t (1)/$&');
  expect(differences(expected, { a: '/t (1)/$&/x', b: '/t (1)/$&/y' })).toEqual([]);
  expect(withoutScratch('C:\\t\\out\\a.csv', 'C:/t')).toBe('${scratch}/out/a.csv');
});

test('JSON keeps long ids', () => {
  expect(fromJson('{"id": 12345678901234567891, "x": 0.12345678901234567}')).toEqual({
    id: 12345678901234567891n,
    x: 0.12345678901234566,
  });
});

test('two results are compared as data', () => {
  expect(changesBetween({ a: { $regex: 'x' }, gone: null }, { a: { $regex: 'x' }, added: 1 })).toEqual([
    { path: ['gone'], before: null },
    { path: ['added'], after: 1 },
  ]);
});

test.each([{ $all: [] }, { $any: [] }, { $not: { $any: [] } }, { $not: { $file: 'a' } }])(
  'nothing meets %j',
  (expected) => {
    expect(differences(expected, 'a')).not.toEqual([]);
  },
);

test.each([
  [{ $all: [{}, {}] }, false],
  [{ $all: [{}, 1] }, true],
  [{ $any: [{ $contains: '' }, 'a'] }, false],
  [{ $not: '' }, true],
])('whether %j compares something is %s', (expected, does) => {
  expect(comparesSomething(expected)).toBe(does);
});
