import { hasCjk } from '../text/measure';
import { lazy } from '../text/memoize';
import { GLOSSARY_ENTRIES } from './glossary-entries';
import { wordsIn, type Word } from './terms';

const CHINESE_WORD_LENGTHS = [4, 3, 2];

/** From an English stem or a whole Chinese word to the terms of the words that can stand for it. */
const glossary = lazy(() => {
  const related = new Map<string, string[]>();
  for (const entry of GLOSSARY_ENTRIES.split(/[,\n]/)) {
    const words = entry.trim().split(' ');
    // A long Chinese word is looked for by its last pair, since its first is often a word of its own.
    const terms = words.flatMap((word) => wordsIn(word).at(-1)?.term ?? []);
    for (const word of words) {
      const key = hasCjk(word) ? word : wordsIn(word)[0]?.term;
      if (key) related.set(key, [...new Set([...(related.get(key) ?? []), ...terms])]);
    }
  }
  return related;
});

/** The synonyms and translations of the word that starts here. */
export function relatedTerms(text: string, { term, start }: Word): string[] {
  const keys = hasCjk(term) ? CHINESE_WORD_LENGTHS.map((length) => text.slice(start, start + length)) : [term];
  const related = keys.map((key) => glossary().get(key)).find(Boolean);
  return related?.filter((each) => each !== term) ?? [];
}
