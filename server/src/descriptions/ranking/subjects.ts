import { simplified } from '../chinese';
import { dot } from '../meaning/table';
import { meanOf, wordVectorsIn, type WordVector } from '../meaning/words';
import { blankChineseStopWords, isStopWord } from './terms';

/** A word that says what a text is about, at its first place. */
export interface Subject extends WordVector {
  count: number;
}

/** Words with this cosine are of one subject, as "snow" and "rain" are. Unrelated ones seldom reach it. */
const NEAR = 0.25;
/** As in "plan B" or `v2`. */
const SINGLE_LETTER = /^[a-z]$/;

export function subjectsIn(text: string): Subject[] {
  const subjects = new Map<string, Subject>();
  for (const { word, vector, weight, start, end } of wordVectorsIn(blankChineseStopWords(simplified(text)))) {
    const known = subjects.get(word);
    if (known) known.count++;
    else if (!isStopWord(word) && !SINGLE_LETTER.test(word))
      subjects.set(word, { word, vector, weight, start, end, count: 1 });
  }
  return [...subjects.values()];
}

/** A word says less each time that it is repeated. */
export function vectorOf(subjects: Subject[]): Float32Array {
  return meanOf(subjects.map(({ vector, weight, count }) => ({ vector, weight: weight * Math.sqrt(count) })));
}

export function isNearAny({ vector }: Subject, others: Subject[]): boolean {
  return others.some((other) => dot(vector, other.vector) >= NEAR);
}
