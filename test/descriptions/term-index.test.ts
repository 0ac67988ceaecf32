import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TermIndex, termIndexer } from '../../server/src/descriptions/ranking/term-index';

const TERMS = ['tide', 'berth', 'fee', 'wind', '潮'];
const terms = fc.shuffledSubarray(TERMS);

test('after any edits, every index answers as one that was made afresh', () => {
  const edits = fc.array(fc.tuple(fc.nat(15), terms), { maxLength: 30, size: 'max' });
  fc.assert(
    fc.property(fc.array(terms, { minLength: 16, maxLength: 16 }), edits, (first, changes) => {
      const versions = [first];
      for (const [place, changed] of changes) versions.push(versions.at(-1)!.with(place, changed));
      const indexes = versions.map(termIndexer());
      const answers = (index: TermIndex) => TERMS.map((term) => index.holdersOf(term));
      expect(indexes.map(answers)).toEqual(versions.map((each) => answers(new TermIndex(each))));
    }),
    { seed: 8 },
  );
});
