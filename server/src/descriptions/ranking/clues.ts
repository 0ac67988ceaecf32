import { hasCjk } from '../../base/measure';
import { escapedPhrase } from '../../base/patterns';
import { simplified } from '../chinese';
import { isPlain, synonymsOf, topicsOf } from './glossary';
import { blankChineseStopWords, isStopWord, wordsIn, type Word } from './terms';

/** Something in a question that a skill can match. */
export interface Clue extends Word {
  /** A word may give a second clue, its `topic`. For a `hint`, see `hintsIn`. */
  kind: 'word' | 'topic' | 'hint';
  weight: number;
  /** The terms that match it, each with the share of the weight that it earns. */
  matches: { term: string; share: number }[];
}

/** A clue that a skill holds, and what it adds to the score. */
export interface ClueMatch {
  clue: Clue;
  value: number;
}

/** A trigger keyword with no word that counts elsewhere, such as "down" or 怎么办. Its author says that it counts here. */
export interface BareKeyword {
  term: string;
  pattern: RegExp;
}

/** A Chinese word gives several pairs and characters, where an English one gives one stem. */
const WEIGHTS = { stem: 1, pair: 0.8, topic: 0.5, hint: 0.2 };
/** A translation is one term, and has to make up for the hints that the word itself would have matched. */
const SHARES = { translation: 1.2, synonym: 0.7 };
const PLAIN_SHARE = 0.7;
/** A request mostly says what it wants first, and the circumstances after. */
const LEAD_ADVANTAGE = 0.4;
/** What follows is pasted material rather than a request. */
const LONGEST_QUESTION = 4_000;
/** Joins what the stemmer leaves apart, such as `retro` and `retrospective`, or `optimise` and `optimize`. */
const PREFIX_LENGTH = 5;
const PUNCTUATION = /[,.;:"()\n]/;
const TOKEN = /[a-z]+|[\u3400-\u9fff]/gi;

export function cluesIn(question: string, keywords: readonly BareKeyword[]): Clue[] {
  const text = simplified(question.slice(0, LONGEST_QUESTION));
  const words = wordsIn(text);
  const clues = new Map<string, Clue>();
  const add = (word: Word, kind: Clue['kind'], weight: number, matches: Clue['matches']): void => {
    const key = `${kind} ${word.term}`;
    if (clues.has(key) || matches.length === 0) return;
    const emphasis = (1 + LEAD_ADVANTAGE * (0.5 - word.start / text.length)) * (isPlain(word.term) ? PLAIN_SHARE : 1);
    clues.set(key, { ...word, kind, weight: weight * emphasis, matches });
  };
  for (const word of words) {
    add(word, 'word', hasCjk(word.term) ? WEIGHTS.pair : WEIGHTS.stem, withSynonyms(text, word));
    add(word, 'topic', WEIGHTS.topic, shareOut(topicsOf(text, word)));
  }
  for (const word of findBareKeywords(text, keywords)) add(word, 'word', WEIGHTS.stem, shareOut([word.term]));
  for (const hint of hintsIn(text, words)) add(hint, 'hint', WEIGHTS.hint, shareOut([hint.term]));
  return [...clues.values()];
}

function withSynonyms(text: string, word: Word): Clue['matches'] {
  const synonyms = synonymsOf(text, word).map((term) => ({
    term,
    share: hasCjk(term) === hasCjk(word.term) ? SHARES.synonym : SHARES.translation,
  }));
  return [{ term: word.term, share: 1 }, ...synonyms];
}

/** A word of several topics says less for each. */
function shareOut(terms: string[]): Clue['matches'] {
  return terms.map((term) => ({ term, share: 1 / terms.length }));
}

/** Clues as they were typed, weightiest first. Topics and hints are shown only where nothing else explains a match. */
export function asTyped(question: string, matches: ClueMatch[]): string[] {
  const words = matches.filter(({ clue }) => clue.kind === 'word');
  const runs: { start: number; end: number; value: number }[] = [];
  for (const { clue, value } of (words.length > 0 ? words : matches).toSorted((a, b) => a.clue.start - b.clue.start)) {
    // Chinese pairs that overlap are joined up again.
    const last = runs.at(-1);
    if (last && clue.start < last.end) Object.assign(last, { end: clue.end, value: last.value + value });
    else runs.push({ start: clue.start, end: clue.end, value });
  }
  return runs.sort((a, b) => b.value - a.value).map(({ start, end }) => question.slice(start, end));
}

/** Weaker evidence than words: the starts of stems, short phrases, and single Chinese characters. */
export function hintsIn(text: string, words: Word[]): Word[] {
  return [...prefixesOf(words), ...phrasesIn(text, words), ...turnsOfPhraseIn(text), ...charactersIn(text)];
}

function prefixesOf(words: Word[]): Word[] {
  return words
    .filter(({ term }) => term.length >= PREFIX_LENGTH)
    .map((word) => ({ ...word, term: `${word.term.slice(0, PREFIX_LENGTH)}*` }));
}

/** Stems that follow one another. */
function phrasesIn(text: string, words: Word[]): Word[] {
  return words.flatMap((word, index) => {
    const next = words[index + 1];
    if (!next || next.start < word.end || hasCjk(word.term + next.term)) return [];
    if (PUNCTUATION.test(text.slice(word.end, next.start))) return [];
    return { term: `${word.term} ${next.term}`, start: word.start, end: next.end };
  });
}

/** A stop word says something beside another word, as in "find out" or 目的. */
function turnsOfPhraseIn(text: string): Word[] {
  const blanked = hasCjk(text) ? blankChineseStopWords(text) : text;
  const turns: Word[] = [];
  let last: { token: string; start: number; isStop: boolean } | undefined;
  for (const { 0: written, index: start } of text.matchAll(TOKEN)) {
    const token = written.toLowerCase();
    const isStop = blanked[start] === ' ' || isStopWord(token);
    if (last && last.isStop !== isStop && /^ ?$/.test(text.slice(last.start + last.token.length, start)))
      turns.push({ term: `${last.token}+${token}`, start: last.start, end: start + token.length });
    last = { token, start, isStop };
  }
  return turns;
}

function charactersIn(text: string): Word[] {
  if (!hasCjk(text)) return [];
  const characters = blankChineseStopWords(text).split('');
  return characters.flatMap((term, start) => (hasCjk(term) ? { term, start, end: start + 1 } : []));
}

export function bareKeywordsIn(keywords: readonly string[]): BareKeyword[] {
  return keywords.filter((keyword) => wordsIn(keyword).length === 0).map(toBareKeyword);
}

function toBareKeyword(keyword: string): BareKeyword {
  // IT and WHO are not "it" and "who".
  const isAcronym = /^[A-Z]{2,}$/.test(keyword);
  const [before, after] = [/^\w/, /\w$/].map((edge) => (edge.test(keyword) ? '\\b' : ''));
  return {
    term: `=${isAcronym ? keyword : keyword.toLowerCase()}`,
    pattern: new RegExp(`${before}${escapedPhrase(keyword)}${after}`, isAcronym ? '' : 'i'),
  };
}

function findBareKeywords(text: string, keywords: readonly BareKeyword[]): Word[] {
  return keywords.flatMap(({ term, pattern }) => {
    const match = pattern.exec(text);
    return match ? { term, start: match.index, end: match.index + match[0].length } : [];
  });
}
