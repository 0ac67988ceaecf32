import { excerpt } from '../../base/values';

const UNSEEN = /(?!(?<=\p{ExtPict})\ufe0f)[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Cc}]/gu;

export function codePointOf(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}

/** A stranger's text for a message: in quotes, on one line, and with nothing in it that hides or reorders text. */
export function shown(text: string, length = 300): string {
  const start = excerpt(text.replaceAll('\ufeff', `<${codePointOf('\ufeff')}>`), length);
  return `“${start.replace(UNSEEN, (character) => `<${codePointOf(character)}>`)}”`;
}
