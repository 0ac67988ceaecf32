import { hasCjk } from '../text/measure';
import { relatedTerms } from './glossary';
import { isPlain } from './plain-terms';
import { hintsIn, wordsIn, type Word } from './terms';

/** Something in a question that a skill can match. */
export interface Clue extends Word {
  weight: number;
  /** See `hintsIn`. */
  isHint: boolean;
  /** Other terms that match it, each with the share of the weight that it earns. */
  related: { term: string; share: number }[];
}

/** A clue that a skill holds, and what it adds to the score. */
export interface Finding {
  clue: Clue;
  value: number;
}

/** A Chinese word gives several pairs and characters, where an English one gives one stem. */
const WEIGHTS = { stem: 1, pair: 0.8, hint: 0.25 };
/** A translation is one term, and has to make up for the hints that the word itself would have matched. */
const SHARES = { translation: 1.2, synonym: 0.7 };
const PLAIN_SHARE = 0.7;
/** A request mostly says what it wants first, and the circumstances after. */
const LEAD_ADVANTAGE = 0.4;
/** What follows is pasted material rather than a request. */
const LONGEST_QUESTION = 4_000;

export function cluesIn(question: string): Clue[] {
  const text = question.slice(0, LONGEST_QUESTION);
  const words = wordsIn(text);
  const clues = new Map<string, Clue>();
  const add = (word: Word, weight: number, isHint: boolean, related: Clue['related'] = []): void => {
    const emphasis = 1 + LEAD_ADVANTAGE * (0.5 - word.start / text.length);
    if (!clues.has(word.term))
      clues.set(word.term, {
        ...word,
        weight: weight * emphasis * (isPlain(word.term) ? PLAIN_SHARE : 1),
        isHint,
        related,
      });
  };
  for (const word of words) {
    const isChinese = hasCjk(word.term);
    const related = relatedTerms(text, word).map((term) => ({
      term,
      share: hasCjk(term) === isChinese ? SHARES.synonym : SHARES.translation,
    }));
    add(word, isChinese ? WEIGHTS.pair : WEIGHTS.stem, false, related);
  }
  for (const hint of hintsIn(text, words)) add(hint, WEIGHTS.hint, true);
  return [...clues.values()];
}

/** Clues as they were typed, weightiest first. Hints are shown only where nothing else explains a match. */
export function asTyped(question: string, findings: Finding[]): string[] {
  const words = findings.filter(({ clue }) => !clue.isHint);
  const runs: { start: number; end: number; value: number }[] = [];
  for (const { clue, value } of (words.length > 0 ? words : findings).toSorted((a, b) => a.clue.start - b.clue.start)) {
    // Chinese pairs that overlap are joined up again.
    const last = runs.at(-1);
    if (last && clue.start < last.end) Object.assign(last, { end: clue.end, value: last.value + value });
    else runs.push({ start: clue.start, end: clue.end, value });
  }
  return runs.sort((a, b) => b.value - a.value).map(({ start, end }) => question.slice(start, end));
}
