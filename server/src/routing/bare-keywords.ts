import { escapedPhrase } from '../text/regex';
import { wordsIn, type Word } from './terms';

/** A trigger keyword with no word that counts elsewhere, such as "down" or 怎么办. Its author says that it counts here. */
export interface BareKeyword {
  term: string;
  pattern: RegExp;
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

export function findBareKeywords(text: string, keywords: readonly BareKeyword[]): Word[] {
  return keywords.flatMap(({ term, pattern }) => {
    const match = pattern.exec(text);
    return match ? { term, start: match.index, end: match.index + match[0].length } : [];
  });
}
