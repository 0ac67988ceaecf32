export type Language = 'en' | 'zh';

const SAMPLE_LENGTH = 200;
const HAN = /[\u3400-\u9fff]/g;
const LATIN_WORD = /[a-zà-ɏḀ-ỿ]+/gi;
/** Greek to Georgian (Cyrillic, Arabic and the Indic scripts among them), kana and Hangul. */
const OTHER_SCRIPT = /[\u0370-\u10ff\u3041-\u30fa\uac00-\ud7af]/g;
const ENGLISH_WORD =
  /\b(?:the|and|for|with|when|use|this|that|to|of|from|or|is|are|it|you|your|into|by|on|at|any|not)\b/gi;
/** The commonest short words of other languages in Latin letters, and any word with an accent. */
const FOREIGN_WORD = new RegExp(
  `(?<![\\w.-])(?:${`el la los las del de para por con una uno que y en cuando le les des du et une pour avec dans sur
  quand der das und ein eine einen mit von zu aus wenn oder ist nicht im il di che gli della em uma com dos ao quando
  het een van voor och att som og av til dan yang untuk dengan dari ve bir ile nie na dla ja`.replace(
    /\s+/g,
    '|',
  )})(?![\\w-])|[a-z]*[à-öø-ɏḀ-ỿ][a-zà-ɏḀ-ỿ]*`,
  'g',
);

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** Undefined for any other language: its wording cannot be judged. Chinese may hold many English terms. */
export function languageOf(whole: string): Language | undefined {
  const text = whole.slice(0, SAMPLE_LENGTH);
  const [han, otherScript, foreign] = [count(text, HAN), count(text, OTHER_SCRIPT), count(text, FOREIGN_WORD)];
  if (han + otherScript + foreign === 0) return 'en';
  const latinWords = count(text, LATIN_WORD);
  if (otherScript > Math.max(han / 10, latinWords)) return undefined;
  if (han > 0 && han >= latinWords / 2 && han >= 3 * count(text, ENGLISH_WORD)) return 'zh';
  return foreign > count(text, ENGLISH_WORD) && foreign >= latinWords / 8 ? undefined : 'en';
}
