import { describe, expect, test } from 'vitest';
import { RULES } from '../../server/src/rules/rules';
import { findings } from '../support/library';

describe.each(RULES)('$name', ({ name, bad, good }) => {
  test('fires on the bad example of its page', () => expect(findings(bad, name)).not.toEqual([]));
  test('is silent on the good one', () => expect(findings(good, name)).toEqual([]));
});

test('no two rules share a name', () => {
  expect(new Set(RULES.map(({ name }) => name)).size).toBe(RULES.length);
});
