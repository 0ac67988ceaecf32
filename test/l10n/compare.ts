type Pair = [english: string, chinese: string];

const CODE = /\{\d+\}|`[^`]+`|--[a-z][a-z-]*|\(command:[^)]+\)/g;
/** Written the same in Chinese. */
const NAMES = /\{\d+\}|JSON|\b[kM]B\b/g;

const distinct = (text: string, pattern: RegExp) => [...new Set(text.match(pattern))].sort();

export const placeholdersIn = (text: string) => distinct(text, /\{\d+\}/g);

export function untranslated(pairs: Pair[]) {
  return pairs.filter(
    ([english, chinese]) => /[a-z]/i.test(english.replace(NAMES, '')) && !/\p{sc=Han}/u.test(chinese),
  );
}

export function withOtherCode(pairs: Pair[]) {
  return pairs.filter(([english, chinese]) => distinct(english, CODE).join() !== distinct(chinese, CODE).join());
}
