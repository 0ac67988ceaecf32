import { ABSTRACT_CHARACTERS, CHINESE_WORDS } from '../language/vagueness/chinese-words';
import { ENGLISH_WORDS } from '../language/vagueness/english-words';
import { lazy } from '../text/memoize';
import { termsIn } from './terms';

const plainTerms = lazy(() => {
  const english = [ENGLISH_WORDS.grammar, ENGLISH_WORDS.generic, ENGLISH_WORDS.praise].join(' ');
  const chinese = [CHINESE_WORDS.grammar, CHINESE_WORDS.generic, CHINESE_WORDS.praise].join(' ');
  return new Set([...termsIn(english), ...chinese.split(/\s+/), ...ABSTRACT_CHARACTERS]);
});

/** Whether a term fits any task, although it may happen to be rare in one library. */
export function isPlain(term: string): boolean {
  return plainTerms().has(term);
}
