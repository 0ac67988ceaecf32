import { getOrCreate, lazy } from '../../base/memoize';

/** What a word means, and how much it says. */
export interface WordMeaning {
  /** As the table has it: in lower case and simplified characters, and often without its ending. */
  word: string;
  /** Of length 1. It is shared, so never change it. */
  vector: Float32Array;
  /** Near 0 for "the", and near 1 for a word that names a subject. */
  weight: number;
}

/** Written by scripts/train/word-vectors. */
interface TableFile {
  /** Sorted, with spaces between. */
  words: string;
  /** For each word, one character for its weight, then one for each two dimensions. */
  rows: string;
}

export const DIMENSIONS = 192;
const ROW_LENGTH = 1 + DIMENSIONS / 2;
const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const WEIGHT_OF_ONE = 32;
/** The eight values that stand for a normal distribution with the least error (Lloyd–Max). */
const LEVELS = [-2.152, -1.344, -0.756, -0.245, 0.245, 0.756, 1.344, 2.152];

const table = lazy(() => {
  const { words, rows } = require('./word-vectors.json') as TableFile;
  return { words: words.split(' '), rows, decoded: new Map<number, WordMeaning>() };
});

/** Rows are found by bisection and decoded on demand, so that loading builds nothing. */
export function entryOf(word: string): WordMeaning | undefined {
  const { words, rows, decoded } = table();
  let [low, high] = [0, words.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((words[middle] as string) < word) low = middle + 1;
    else high = middle;
  }
  if (words[low] !== word) return undefined;
  return getOrCreate(decoded, low, () => decode(word, rows.slice(low * ROW_LENGTH, (low + 1) * ROW_LENGTH)));
}

function decode(word: string, row: string): WordMeaning {
  const vector = new Float32Array(DIMENSIONS);
  for (let pair = 0; pair < DIMENSIONS / 2; pair++) {
    const digit = DIGITS.indexOf(row.charAt(pair + 1));
    vector[2 * pair] = LEVELS[digit >> 3] as number;
    vector[2 * pair + 1] = LEVELS[digit & 7] as number;
  }
  return { word, vector: normalize(vector), weight: DIGITS.indexOf(row.charAt(0)) / WEIGHT_OF_ONE };
}

/** The cosine, for vectors of length 1. */
export function dot(first: Float32Array, second: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < first.length; index++) sum += (first[index] as number) * (second[index] as number);
  return sum;
}

/** Scales a vector to length 1, in place. One of zeros stays so. */
export function normalize(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  for (let index = 0; index < vector.length; index++) vector[index] = (vector[index] as number) / length;
  return vector;
}
