import { expect, test } from 'vitest';
import { clip } from '../../server/src/base/values';
import { sampleOf } from '../../server/src/library/sample-value';

test('a text is never cut inside an emoji', () => {
  expect([2, 3, 4].map((length) => clip('a📦b', length))).toEqual(['a…', 'a📦…', 'a📦b']);
});

test('a sample follows a $ref to a name that holds a slash or a tilde', () => {
  expect(sampleOf({ $ref: '#/$defs/km~1h~0', $defs: { 'km/h~': { const: 12 } } }, 'speed')).toBe(12);
});
