import { stemmer } from 'stemmer';
import { hasCjk } from '../text/measure';
import { memoizeByText } from '../text/memoize';
import type { Span } from '../text/source';
import { blankChineseStopWords, isStopWord } from './stop-words';

/** A stem or a pair of Chinese characters, with the place where it is written. */
export interface Word extends Span {
  term: string;
}

/** Chinese and Japanese characters, or the letters and digits of other scripts. Unicode classes are far slower. */
const RUN =
  /[\u3040-\u30ff\u3400-\u9fff]+|[0-9A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff\uac00-\ud7af\uff10-\uff19\uff21-\uff3a\uff41-\uff5a]+/g;
const FULL_WIDTH = /[\uff10-\uff5a]/;
const CAMEL_CASE = /[a-z][A-Z]|[A-Z]{2}[a-z]{2}/;
const CAMEL_CASE_PART = /[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+/g;

export function wordsIn(text: string): Word[] {
  const words: Word[] = [];
  const isChinese = hasCjk(text);
  const searched = isChinese ? blankChineseStopWords(text) : text;
  for (let match; (match = RUN.exec(searched));) {
    const [run, start] = [match[0], match.index];
    if (isChinese && hasCjk(run)) addCharacterPairs(words, run, start);
    else for (const term of termsOfWord(run)) words.push({ term, start, end: start + run.length });
  }
  return words;
}

/** Stems and single Chinese characters. Without their places, they cost half as much as `wordsIn`. */
export function termsIn(text: string): Set<string> {
  const terms = new Set<string>();
  const isChinese = hasCjk(text);
  for (const run of (isChinese ? blankChineseStopWords(text) : text).match(RUN) ?? [])
    for (const term of isChinese && hasCjk(run) ? run : termsOfWord(run)) terms.add(term);
  return terms;
}

export function chineseShareOf(words: Word[]): number {
  return words.filter(({ term }) => hasCjk(term)).length / (words.length || 1);
}

/** Overlapping pairs find Chinese words without a dictionary. */
function addCharacterPairs(words: Word[], run: string, offset: number): void {
  for (let index = 0; index + 1 < run.length; index++)
    words.push({ term: run.slice(index, index + 2), start: offset + index, end: offset + index + 2 });
}

/** `parseCsv` is also `parse` and `csv`. */
const termsOfWord = memoizeByText((word): string[] => {
  const terms: string[] = [];
  for (const part of CAMEL_CASE.test(word) ? [word, ...(word.match(CAMEL_CASE_PART) ?? [])] : [word]) {
    const lowerCase = (FULL_WIDTH.test(part) ? part.normalize('NFKC') : part).toLowerCase();
    if (!isStopWord(lowerCase)) terms.push(stemmer(lowerCase));
  }
  return terms;
});
