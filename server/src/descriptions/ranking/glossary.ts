import { hasCjk } from '../../base/measure';
import { lazy } from '../../base/memoize';
import { ABSTRACT_CHARACTERS, PLAIN_CHINESE, PLAIN_ENGLISH } from './plain-words';
import { SYNONYMS } from './synonyms';
import { termsIn, wordsIn, type Word } from './terms';

const CHINESE_WORD_LENGTHS = [4, 3, 2];

/** From an English stem or a whole Chinese word to terms. */
const synonyms = lazy(() => {
  const glossary = new Map<string, string[]>();
  for (const entry of SYNONYMS.split(/[,\n]/)) {
    const words = entry.trim().split(/\s+/);
    // A long Chinese word is looked for by its last pair, since its first is often a word of its own.
    const terms = words.flatMap((word) => wordsIn(word).at(-1)?.term ?? []);
    for (const word of words) {
      const key = hasCjk(word) ? word : wordsIn(word)[0]?.term;
      if (key) glossary.set(key, [...new Set([...(glossary.get(key) ?? []), ...terms])]);
    }
  }
  return glossary;
});

const plainTerms = lazy(
  () => new Set([...termsIn(PLAIN_ENGLISH), ...PLAIN_CHINESE.split(/\s+/), ...ABSTRACT_CHARACTERS]),
);

/** The synonyms and translations of the word that starts here. */
export function synonymsOf(text: string, { term, start }: Word): string[] {
  const keys = hasCjk(term) ? CHINESE_WORD_LENGTHS.map((length) => text.slice(start, start + length)) : [term];
  return (keys.map((key) => synonyms().get(key)).find(Boolean) ?? []).filter((each) => each !== term);
}

/** Whether a term fits any task, although it may happen to be rare in one library. */
export function isPlain(term: string): boolean {
  return plainTerms().has(term);
}
