import { hasCjk } from '../../base/measure';
import { escapedPhrase } from '../../base/patterns';
import { synonymsOf } from './glossary';
import type { Subject } from './subjects';
import { blankChineseStopWords, isStopWord, wordsIn, type Word } from './terms';

/** A `stem`, or a `pair` of Chinese characters, is a word. The others are weaker evidence: see `hintsIn`. */
export type ClueKind = 'stem' | 'pair' | 'prefix' | 'phrase' | 'character';

/** Something in a question that a skill can match. */
export interface Clue extends Word {
  kind: ClueKind;
  synonyms?: string[];
}

export interface Question {
  clues: Clue[];
  /** The clues that are words. */
  words: Clue[];
  /** The weightiest first. A word that many skills hold weighs less. */
  subjects: Subject[];
  vector: Float32Array;
}

/** A trigger keyword with no word that counts elsewhere, such as "down" or 怎么办. Its author says that it counts here. */
export interface BareKeyword {
  term: string;
  pattern: RegExp;
}

/** Joins what the stemmer leaves apart, such as `retro` and `retrospective`, or `optimise` and `optimize`. */
const PREFIX_LENGTH = 5;
const PUNCTUATION = /[,.;:"()\n]/;
const TOKEN = /[a-z]+|[\u3400-\u9fff]/gi;

/** Each clue once, at its first place. The text is in simplified characters. */
export function cluesIn(text: string, keywords: readonly BareKeyword[]): Clue[] {
  const words = wordsIn(text);
  const clues = [
    ...words.map((word): Clue => ({
      ...word,
      kind: hasCjk(word.term) ? 'pair' : 'stem',
      synonyms: synonymsOf(text, word),
    })),
    ...ofKind('stem', findBareKeywords(text, keywords)),
    ...hintsIn(text, words),
  ];
  const seen = new Set<string>();
  return clues.filter(({ term }) => !seen.has(term) && seen.add(term));
}

export function isWord({ kind }: Clue): boolean {
  return kind === 'stem' || kind === 'pair';
}

/** The starts of stems, short phrases, and single Chinese characters. */
export function hintsIn(text: string, words: Word[]): Clue[] {
  return [
    ...ofKind('prefix', prefixesOf(words)),
    ...ofKind('phrase', [...phrasesIn(text, words), ...turnsOfPhraseIn(text)]),
    ...ofKind('character', charactersIn(text)),
  ];
}

function ofKind(kind: ClueKind, words: Word[]): Clue[] {
  return words.map(({ term, start, end }) => ({ kind, term, start, end }));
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
