import type { Span } from '../../base/source';
import { wordFinder } from '../meaning/words';
import { hashOf } from './features';

/** What training made of a word's vector. The vectors themselves take too long to load for every check. */
export interface KnownWord {
  word: string;
  /** It names a thing or an action, rather than holding a sentence together. */
  isContent: boolean;
  /** Learnt qualities, each from 0 to 1. A sum of them tells, for one, how many concrete words a text has. */
  traits: number[];
}

export type Vocabulary = (text: string) => (Span & { entry: KnownWord })[];

export interface WordTable {
  /** Of the words, in rising order. The empty word stands for every word that is not listed. */
  hashes: Int32Array;
  /** For each word, 1 if it is content, then its traits. */
  rows: Uint8Array;
}

export const FULL_TRAIT = 255;

export function vocabularyOf({ hashes, rows }: WordTable): Vocabulary {
  const width = rows.length / hashes.length;
  const known = new Map<number, KnownWord>();
  const lookUp = (word: string): KnownWord | undefined => {
    const hash = hashOf(word);
    const met = known.get(hash);
    if (met) return met;
    let [low, high] = [0, hashes.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((hashes[middle] as number) < hash) low = middle + 1;
      else high = middle;
    }
    if (hashes[low] !== hash) return undefined;
    const traits: number[] = [];
    for (let at = 1; at < width; at++) traits.push((rows[low * width + at] as number) / FULL_TRAIT);
    return known.set(hash, { word, isContent: rows[low * width] === 1, traits }).get(hash);
  };
  const [find, unlisted] = [wordFinder(lookUp), lookUp('') as KnownWord];
  return (text) => find(text).map(({ entry = unlisted, start, end }) => ({ entry, start, end }));
}

/** Keeps the logarithm of a sum of traits finite. */
export const TRAIT_FLOOR = 0.5;
export const MOST_POOLED_WORDS = 60;

/** How much of each trait some words have together. A word that comes back counts once. */
export function pooledTraits(words: { entry: KnownWord }[]): number[] {
  const seen = new Set<KnownWord>();
  const sums = words[0]?.entry.traits.map(() => TRAIT_FLOOR) ?? [];
  for (const { entry } of words.slice(0, MOST_POOLED_WORDS)) {
    if (entry.word && seen.has(entry)) continue;
    seen.add(entry);
    for (let at = 0; at < sums.length; at++) sums[at] = (sums[at] as number) + (entry.traits[at] as number);
  }
  return sums.map((sum) => Math.log(sum));
}
