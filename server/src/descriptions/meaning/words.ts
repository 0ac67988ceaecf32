import { memoizeByText } from '../../base/memoize';
import type { Span } from '../../base/source';
import { simplified } from '../chinese';
import { DIMENSIONS, entryOf, normalize, type WordMeaning } from './table';

export type WordVector = WordMeaning & Span;

// scripts/train/word-vectors/vocabulary.py must find the same words.
const RUN = /[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|[A-Z]|([\u3400-\u9fff]+)/g;
const FULL_WIDTH_LETTER = /[Ａ-Ｚａ-ｚ]/g;
const LONGEST_CHINESE_WORD = 4;
const SHORTEST_BASE = 3;
const ENDINGS = [
  ['s', ''],
  ['es', ''],
  ['ies', 'y'],
  ['ed', 'e'],
  ['ed', ''],
  ['ied', 'y'],
  ['ing', 'e'],
  ['ing', ''],
  ['ly', ''],
] as const;

/** The meaning of some words as one vector of length 1, or of zeros if there are none. */
export function meanOf(words: readonly Pick<WordMeaning, 'vector' | 'weight'>[]): Float32Array {
  const sum = new Float32Array(DIMENSIONS);
  for (const { vector, weight } of words)
    for (let index = 0; index < DIMENSIONS; index++)
      sum[index] = (sum[index] as number) + weight * (vector[index] as number);
  return normalize(sum);
}

const findWords = wordFinder(entryOf);

/** The English and Chinese words of a text that the table has, in order. Both languages share one space. */
export function wordVectorsIn(text: string): WordVector[] {
  const words: WordVector[] = [];
  for (const { entry, start, end } of findWords(text))
    if (entry) words.push({ word: entry.word, vector: entry.vector, weight: entry.weight, start, end });
  return words;
}

/** Cuts a text into the words of a vocabulary. An English word or a Chinese character outside it has no entry. */
export function wordFinder<Known extends { word: string }>(
  lookUp: (word: string) => Known | undefined,
): (text: string) => (Span & { entry: Known | undefined })[] {
  const englishEntryOf = memoizeByText((written) => {
    const word = written.toLowerCase();
    return lookUp(word) ?? basesOf(word).map(lookUp).find(Boolean);
  });
  const longestEntryAt = (run: string, at: number): Known | undefined => {
    for (let length = Math.min(LONGEST_CHINESE_WORD, run.length - at); length > 0; length--) {
      const entry = lookUp(run.slice(at, at + length));
      if (entry) return entry;
    }
    return undefined;
  };
  return (text) => {
    const words = [];
    const plain = simplified(text).replace(FULL_WIDTH_LETTER, (letter) => letter.normalize('NFKC'));
    for (let match; (match = RUN.exec(plain));) {
      const { 0: run, 1: chinese, index } = match;
      if (!chinese) words.push({ entry: englishEntryOf(run), start: index, end: index + run.length });
      else
        for (let at = 0; at < run.length;) {
          const entry = longestEntryAt(run, at);
          const length = entry?.word.length ?? 1;
          words.push({ entry, start: index + at, end: index + at + length });
          at += length;
        }
    }
    return words;
  };
}

function basesOf(word: string): string[] {
  return ENDINGS.filter(([ending]) => word.endsWith(ending))
    .map(([ending, replacement]) => word.slice(0, -ending.length) + replacement)
    .filter((base) => base.length >= SHORTEST_BASE);
}
