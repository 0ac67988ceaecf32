import { lazy } from './memoize';

const CJK = /[\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff]/;
const EXTRA_TOKENS_PER_CJK_CHARACTER = 0.85;
const CJK_CHARACTERS_PER_WORD = 1.6;

export interface Size {
  /** Runs between spaces that hold a letter or digit, plus Chinese text at its average word length. */
  words: number;
  lines: number;
  /** An estimate: an exact tokenizer costs more than all other checks together, and models differ anyway. */
  tokens: number;
}

/** One bit each, so that the count needs no branches. A mark neither starts a word nor ends one. */
const [SPACE, LETTER, MARK, LINE_FEED, CJK_CHARACTER] = [0, 1, 2, 4, 8];

const kinds = lazy(() => {
  const table = new Uint8Array(0x10000).fill(MARK);
  const mark = (kind: number, ...ranges: string[]): void =>
    ranges.forEach((range) => table.fill(kind, range.charCodeAt(0), range.charCodeAt(2) + 1));
  mark(SPACE, '\0- ');
  mark(LINE_FEED, '\n-\n');
  mark(LETTER, '0-9', 'A-Z', 'a-z', '\u00c0-\u1fff', '\uac00-\ud7af');
  mark(CJK_CHARACTER, '\u3040-\u30ff', '\u3400-\u9fff', '\uf900-\ufaff');
  return table;
});

const chunk = new Uint16Array(0x4000);
const chunkBytes = Buffer.from(chunk.buffer);

/** Every SKILL.md passes through here, and a typed array is read several times faster than a string. */
export function sizeOf(text: string): Size {
  const [table, codes] = [kinds(), chunk];
  let words = 0;
  let lineFeeds = 0;
  let cjk = 0;
  let inWord = 0;
  for (let start = 0; start < text.length; start += chunk.length) {
    const length = chunkBytes.write(text.slice(start, start + chunk.length), 'utf16le') / 2;
    for (let index = 0; index < length; index++) {
      const kind = table[codes[index] as number] as number;
      words += kind & 1 & ~inWord;
      inWord = (kind & 1) | (inWord & (kind >> 1));
      lineFeeds += (kind >> 2) & 1;
      cjk += kind >> 3;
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
  return CJK.test(text);
}
