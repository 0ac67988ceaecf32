import { memoizeByText } from '../../base/memoize';
import type { Span } from '../../base/source';
import { hasChinese, simplified } from '../chinese';
import { DIMENSIONS, entryOf, normalize, type Entry } from './table';

export type WordVector = Entry & Span;

// scripts/train/word-vectors/vocabulary.py must find the same words.
const RUN = /[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|[A-Z]|[\u3400-\u9fff]+/g;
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

/** The meaning of a text as one vector of length 1, or of zeros if the table has none of its words. */
export function embed(text: string): Float32Array {
  return meanOf(wordVectorsIn(text));
}

export function meanOf(words: readonly Pick<Entry, 'vector' | 'weight'>[]): Float32Array {
  const sum = new Float32Array(DIMENSIONS);
  for (const { vector, weight } of words)
    for (let index = 0; index < DIMENSIONS; index++)
      sum[index] = (sum[index] as number) + weight * (vector[index] as number);
  return normalize(sum);
}

/** The English and Chinese words of a text that the table has, in order. Both languages share one space. */
export function wordVectorsIn(text: string): WordVector[] {
  const words: WordVector[] = [];
  const plain = simplified(text).replace(FULL_WIDTH_LETTER, (letter) => letter.normalize('NFKC'));
  for (const { 0: run, index } of plain.matchAll(RUN)) {
    const isChinese = hasChinese(run);
    for (let at = 0; at < run.length;) {
      const entry = isChinese ? longestEntryAt(run, at) : englishEntryOf(run);
      const length = isChinese ? (entry?.word.length ?? 1) : run.length;
      const start = index + at;
      if (entry)
        words.push({ word: entry.word, vector: entry.vector, weight: entry.weight, start, end: start + length });
      at += length;
    }
  }
  return words;
}

const englishEntryOf = memoizeByText((written): Entry | undefined => {
  const word = written.toLowerCase();
  const bases = ENDINGS.filter(([ending]) => word.endsWith(ending))
    .map(([ending, replacement]) => word.slice(0, -ending.length) + replacement)
    .filter((base) => base.length >= SHORTEST_BASE);
  return entryOf(word) ?? bases.map(entryOf).find(Boolean);
});

function longestEntryAt(run: string, at: number): Entry | undefined {
  for (let length = Math.min(LONGEST_CHINESE_WORD, run.length - at); length > 0; length--) {
    const entry = entryOf(run.slice(at, at + length));
    if (entry) return entry;
  }
  return undefined;
}
