import { stemmer } from 'stemmer';
import { hasCjk } from '../../base/measure';
import { lazy, memoizeByText } from '../../base/memoize';
import type { Span } from '../../base/source';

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

const ENGLISH_STOP_WORDS = `
a about above after again against all already also always am an and another any anyone anything are aren around as at
be because been before being below between both but by can cannot could couldn d did didn do does doesn doing don down
during e each eg either else etc even ever every few for from further g had has have haven having he hello her here hey hi
him his how however i ie if in including into is isn it its itself just kindly let like ll m many may maybe me might more
most much must my myself need needed needs no nor not now of off on once only onto or other others our ours out over own
per please rather re really s same shall she should so some someone something such sure t than thank thanks that the their
them then there these they thing things this those through to too under until up upon us use used uses using ve very via
want wanted wants was wasn we were what whatever when whenever where whether which while who whom whose why will with
within without won would yes yet you your yours
ask asked asking asks assist give help helping helps mention mentions say says tell trigger triggered triggers user`;

const CHINESE_STOP_WORDS =
  /请?帮我|请?帮忙|给我|请问|麻烦|我们|你们|他们|我想|想要|需要|可以|能否|能不能|是不是|有没有|是否|怎么样|怎么办|怎么|怎样|如何|为什么|什么|哪些|哪个|一下|一个|一份|一些|这个|那个|这些|那些|这种|这样|以及|或者|还是|但是|而且|因为|所以|如果|然后|已经|就是|还有|进行|当用户|时使用|适用于|用于|触发|使用|[的了吗呢吧啊呀么我你他她它这那是和与或把被也都很又]/g;

const englishStopWords = lazy(() => new Set(ENGLISH_STOP_WORDS.trim().split(/\s+/)));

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
  const parts = CAMEL_CASE.test(word) ? [word, ...(word.match(CAMEL_CASE_PART) ?? [])] : [word];
  return parts
    .map((part) => (FULL_WIDTH.test(part) ? part.normalize('NFKC') : part).toLowerCase())
    .filter((part) => !isStopWord(part))
    .map(stemmer);
});

/** Words that say nothing about a request's subject, those that descriptions use to introduce it included. */
export function isStopWord(lowerCase: string): boolean {
  return englishStopWords().has(lowerCase);
}

/** Chinese has no spaces, so its stop words become spaces. Offsets still hold. */
export function blankChineseStopWords(text: string): string {
  return text.replace(CHINESE_STOP_WORDS, (word) => ' '.repeat(word.length));
}
