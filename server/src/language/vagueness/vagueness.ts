import { lazy } from '../../text/memoize';
import type { Span } from '../../text/source';
import { splitExclusions } from '../exclusions';
import { namesAction } from './actions';
import { tellingPhrases, type VaguenessKind } from './phrases';
import { wordsOf, type Word } from './words';

/** Its span covers the empty words. */
export interface Vagueness extends Span {
  kind: VaguenessKind;
}

/** The specific weight that a description needs: a base, and more for each empty word. */
const NEEDED = {
  withAction: { base: 0.9, perGenericWord: 0.05, perTellingWord: 0.25 },
  withoutAction: { base: 2.1, perGenericWord: 0.15, perTellingWord: 0.7 },
};
/** With this much, no amount of padding makes a description vague. */
const ALWAYS_ENOUGH = 7;
const TELLING_CLASSES = ['praise', 'persona', 'note', 'manner', 'filler'] as const;

const phrases = lazy(tellingPhrases);

/**
 * Asks whether anything specific is left once the empty words are set aside. The more empty words and telling phrases
 * a description has, the more must be left.
 */
export function findVagueness(description: string): Vagueness | undefined {
  const text = splitExclusions(description).positive.trimEnd();
  const words = new Map<string, Word>();
  let specific = 0;
  for (const word of wordsOf(text)) {
    if (words.has(word.text)) continue;
    words.set(word.text, word);
    specific += word.weight;
    if (specific >= ALWAYS_ENOUGH) return undefined;
  }

  const ofClass = (wanted: Word['wordClass']): Word[] => [...words.values()].filter((w) => w.wordClass === wanted);
  const telling = TELLING_CLASSES.map((kind) => ({ kind, words: ofClass(kind) }));
  const phrase = phrases().find(({ pattern }) => pattern.test(text));
  const isAboutWork = namesAction(text, [...words.values()]) || ofClass('specific').some((word) => word.isTechnical);
  const { base, perGenericWord, perTellingWord } = isAboutWork ? NEEDED.withAction : NEEDED.withoutAction;
  const needed =
    base +
    (phrase?.strength ?? 0) +
    perGenericWord * ofClass('generic').length +
    perTellingWord * telling.flatMap(({ words }) => words).length;
  if (specific >= needed) return undefined;

  const match = phrase?.pattern.exec(text);
  const [commonest] = telling.sort((a, b) => b.words.length - a.words.length);
  const [first, last] = [commonest?.words[0], commonest?.words.at(-1)];
  if (phrase && match) return { kind: phrase.kind, start: match.index, end: match.index + match[0].length };
  if (commonest && first && last) return { kind: commonest.kind, start: first.start, end: last.end };
  return { kind: 'generic', start: 0, end: description.length };
}
