import { hasCjk } from '../../base/measure';
import { lazy } from '../../base/memoize';
import { ABSTRACT_CHARACTERS, CHINESE_WORDS } from '../vagueness/chinese-words';
import { ENGLISH_WORDS } from '../vagueness/english-words';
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

const plainTerms = lazy(() => {
  const english = [ENGLISH_WORDS.grammar, ENGLISH_WORDS.generic, ENGLISH_WORDS.praise].join(' ');
  const chinese = [CHINESE_WORDS.grammar, CHINESE_WORDS.generic, CHINESE_WORDS.praise].join(' ');
  return new Set([...termsIn(english), ...chinese.split(/\s+/), ...ABSTRACT_CHARACTERS]);
});

/** The synonyms and translations of the word that starts here. */
export function synonymsOf(text: string, { term, start }: Word): string[] {
  const keys = hasCjk(term) ? CHINESE_WORD_LENGTHS.map((length) => text.slice(start, start + length)) : [term];
  return (keys.map((key) => synonyms().get(key)).find(Boolean) ?? []).filter((each) => each !== term);
}

/** Whether a term fits any task, although it may happen to be rare in one library. */
export function isPlain(term: string): boolean {
  return plainTerms().has(term);
}
