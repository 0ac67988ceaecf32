const EXTRA_TOKENS_PER_CJK_CHARACTER = 0.85;
const CJK_CHARACTERS_PER_WORD = 1.6;

export interface Size {
  /** Runs between spaces that hold a letter or digit, plus Chinese text at its average word length. */
  words: number;
  lines: number;
  /** An estimate: an exact tokenizer costs more than all other checks together, and models differ anyway. */
  tokens: number;
}

const LINE_FEED = 0x0a;
const SPACE = 0x20;

const isCjk = (code: number): boolean =>
  code >= 0x3040 && (code <= 0x30ff || (code >= 0x3400 && code <= 0x9fff) || (code >= 0xf900 && code <= 0xfaff));

/** Latin, the alphabets that follow it in Unicode, and Hangul. */
const isLetterOrDigit = (code: number): boolean =>
  (code >= 0x61 && code <= 0x7a) ||
  (code >= 0x41 && code <= 0x5a) ||
  (code >= 0x30 && code <= 0x39) ||
  (code >= 0xc0 && code <= 0x1fff) ||
  (code >= 0xac00 && code <= 0xd7af);

/** Every SKILL.md is measured, so this is one pass. */
export function sizeOf(text: string): Size {
  let [words, cjk, lineFeeds, isInWord] = [0, 0, 0, false];
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code <= SPACE || isCjk(code)) {
      if (code === LINE_FEED) lineFeeds++;
      if (code > SPACE) cjk++;
      isInWord = false;
    } else if (!isInWord && isLetterOrDigit(code)) {
      words++;
      isInWord = true;
    }
  }
  return {
    words: words + Math.round(cjk / CJK_CHARACTERS_PER_WORD),
    lines: text === '' || text.endsWith('\n') ? lineFeeds : lineFeeds + 1,
    tokens: Math.ceil(text.length / 4 + cjk * EXTRA_TOKENS_PER_CJK_CHARACTER),
  };
}

export const countTokens = (text: string): number => sizeOf(text).tokens;
export const countWords = (text: string): number => sizeOf(text).words;

export function hasCjk(text: string): boolean {
  for (let index = 0; index < text.length; index++) if (isCjk(text.charCodeAt(index))) return true;
  return false;
}
