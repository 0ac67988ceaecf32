const CJK = /[\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff]/g;
/** From a letter or digit up to the next space or CJK character. */
// oxlint-disable-next-line no-control-regex
const WORD = /[\dA-Za-z\u00c0-\u1fff\uac00-\ud7af][^\0- \u3040-\u30ff\u3400-\u9fff\uf900-\ufaff]*/g;
const EXTRA_TOKENS_PER_CJK_CHARACTER = 0.85;
const CJK_CHARACTERS_PER_WORD = 1.6;

export interface Size {
  /** Runs between spaces that hold a letter or digit, plus Chinese text at its average word length. */
  words: number;
  lines: number;
  /** An estimate: an exact tokenizer costs more than all other checks together, and models differ anyway. */
  tokens: number;
}

export function sizeOf(text: string): Size {
  const cjk = countOf(CJK, text);
  const lineFeeds = countOf(/\n/g, text);
  return {
    words: countOf(WORD, text) + Math.round(cjk / CJK_CHARACTERS_PER_WORD),
    lines: text === '' || text.endsWith('\n') ? lineFeeds : lineFeeds + 1,
    tokens: Math.ceil(text.length / 4 + cjk * EXTRA_TOKENS_PER_CJK_CHARACTER),
  };
}

export const countTokens = (text: string): number => sizeOf(text).tokens;
export const countWords = (text: string): number => sizeOf(text).words;

export function hasCjk(text: string): boolean {
  return text.search(CJK) !== -1;
}

function countOf(pattern: RegExp, text: string): number {
  let count = 0;
  while (pattern.test(text)) count++;
  return count;
}
