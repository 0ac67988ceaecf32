import { expect, test } from 'vitest';
import { areStale } from '../../client/src/statuses';

const estimate = { status: 'unsure', isStale: true } as const;

test("an outdated estimate makes a skill's results stale only where there is no verdict", () => {
  expect(areStale([estimate])).toBe(true);
  expect(areStale([estimate, { status: 'passed', isStale: false }])).toBe(false);
  expect(areStale([{ status: 'failed', isStale: true }])).toBe(true);
});
