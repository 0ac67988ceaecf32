import { expect, test } from 'vitest';
import { sideEffectsOf } from '../../server/src/library/side-effects';
import { HEAD, MANIFEST, skillOf } from './ship';

test.each([
  ['', 'unmarked'],
  ['side_effects: false', 'none'],
  ['side_effects: []', 'none'],
  ['side_effects: no', 'writes'],
  ['side_effects:', 'writes'],
  ['side-effects: false', 'writes'],
  ['side_efects: false', 'writes'],
])('%j means %s', (line, meaning) => expect(sideEffectsOf(skillOf({ [MANIFEST]: HEAD + line }))).toBe(meaning));
