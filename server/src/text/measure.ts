const CJK = /[\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff]/;
const EXTRA_TOKENS_PER_CJK_CHARACTER = 0.85;
const CJK_CHARACTERS_PER_WORD = 1.6;

export function hasCjk(text: string): boolean {
  return CJK.test(text);
}

function isCjk(code: number): boolean {
  return (code >= 0x3040 && code <= 0x30ff) || (code >= 0x3400 && code <= 0x9fff) || (code >= 0xf900 && code <= 0xfaff);
}

function countCjk(text: string): number {
  if (!hasCjk(text)) return 0;
  let count = 0;
  for (let index = 0; index < text.length; index++) if (isCjk(text.charCodeAt(index))) count++;
  return count;
}

/** An estimate: an exact tokenizer costs more than all other checks together, and models differ anyway. */
export function countTokens(text: string): number {
  return Math.ceil(text.length / 4 + countCjk(text) * EXTRA_TOKENS_PER_CJK_CHARACTER);
}

/** Runs between spaces that hold a letter or digit, plus Chinese text at its average word length. */
export function countWords(text: string): number {
  let words = 0;
  let counted = false;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code <= 0x20 || isCjk(code)) counted = false;
    else if (!counted && isLetterOrDigit(code)) {
      counted = true;
      words++;
    }
  }
  return words + Math.round(countCjk(text) / CJK_CHARACTERS_PER_WORD);
}

function isLetterOrDigit(code: number): boolean {
  const lower = code | 0x20;
  const isAscii = (code >= 0x30 && code <= 0x39) || (lower >= 0x61 && lower <= 0x7a);
  return isAscii || (code >= 0xc0 && code < 0x2000) || (code >= 0xac00 && code <= 0xd7af);
}

export function countLines(text: string): number {
  let lines = text === '' || text.endsWith('\n') ? 0 : 1;
  for (let index = text.indexOf('\n'); index !== -1; index = text.indexOf('\n', index + 1)) lines++;
  return lines;
}
