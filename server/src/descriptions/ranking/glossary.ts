import { hasCjk } from '../../base/measure';
import { lazy } from '../../base/memoize';
import { ABSTRACT_CHARACTERS, CHINESE_WORDS } from '../vagueness/chinese-words';
import { ENGLISH_WORDS } from '../vagueness/english-words';
import { SYNONYMS } from './synonyms';
import { termsIn, wordsIn, type Word } from './terms';
import { COMPUTING_TOPICS, LIFE_TOPICS, WORK_TOPICS } from './topics';

/** From an English stem or a whole Chinese word to terms. */
type Glossary = Map<string, string[]>;

const CHINESE_WORD_LENGTHS = [4, 3, 2];

const synonyms = lazy(() =>
  // A long Chinese word is looked for by its last pair, since its first is often a word of its own.
  glossaryOf(SYNONYMS.split(/[,\n]/), (words) => words.flatMap((word) => wordsIn(word).at(-1)?.term ?? [])),
);

const topics = lazy(() =>
  glossaryOf([COMPUTING_TOPICS, WORK_TOPICS, LIFE_TOPICS].join('').split(/\n(?! )/), (_, place) => [`#${place}`]),
);

const plainTerms = lazy(() => {
  const english = [ENGLISH_WORDS.grammar, ENGLISH_WORDS.generic, ENGLISH_WORDS.praise].join(' ');
  const chinese = [CHINESE_WORDS.grammar, CHINESE_WORDS.generic, CHINESE_WORDS.praise].join(' ');
  return new Set([...termsIn(english), ...chinese.split(/\s+/), ...ABSTRACT_CHARACTERS]);
});

/** The synonyms and translations of the word that starts here. */
export function synonymsOf(text: string, word: Word): string[] {
  return lookUp(synonyms(), text, word).filter((term) => term !== word.term);
}

/** A term for each topic that the word belongs to: `rain` and `forecast` have one in common. */
export function topicsOf(text: string, word: Word): string[] {
  return lookUp(topics(), text, word);
}

/** Whether a term fits any task, although it may happen to be rare in one library. */
export function isPlain(term: string): boolean {
  return plainTerms().has(term);
}

function lookUp(glossary: Glossary, text: string, { term, start }: Word): string[] {
  const keys = hasCjk(term) ? CHINESE_WORD_LENGTHS.map((length) => text.slice(start, start + length)) : [term];
  return keys.map((key) => glossary.get(key)).find(Boolean) ?? [];
}

function glossaryOf(entries: string[], termsOf: (words: string[], place: number) => string[]): Glossary {
  const glossary: Glossary = new Map();
  for (const [place, entry] of entries.entries()) {
    const words = entry.trim().split(/\s+/);
    const terms = termsOf(words, place);
    for (const word of words) {
      const key = hasCjk(word) ? word : wordsIn(word)[0]?.term;
      if (key) glossary.set(key, [...new Set([...(glossary.get(key) ?? []), ...terms])]);
    }
  }
  return glossary;
}
