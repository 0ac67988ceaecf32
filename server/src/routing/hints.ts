import { hasCjk } from '../text/measure';
import { blankChineseStopWords, isStopWord } from './stop-words';
import type { Word } from './terms';

/** Joins what the stemmer leaves apart, such as `retro` and `retrospective`, or `optimise` and `optimize`. */
const PREFIX_LENGTH = 5;
const PUNCTUATION = /[,.;:"()\n]/;
const TOKEN = /[a-z]+|[\u3400-\u9fff]/gi;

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
