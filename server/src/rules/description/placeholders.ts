import { escaped } from '../../base/patterns';
import { unwrapped } from '../../base/values';

/** What the fixes leave for the author. They are in the description's language, which need not be the editor's. */
export const BLANKS = {
  en: {
    task: '[what it does, and to what]',
    requests: '[asks for what, in their own words]',
    nearMiss: '[the nearest request to leave alone]',
    difference: '[the requests that only the other skill takes]',
  },
  zh: {
    task: '[对什么做什么]',
    requests: '[提出什么请求，用他们的原话]',
    nearMiss: '[最容易混淆却不该接的请求]',
    difference: '[只该由另一个技能处理的请求]',
  },
};

/** Templates and snippets leave ordinary words, which count only within the sentence that they came in. */
const OUTLINE = [
  /^Does something(?=\.)/,
  /(?<=Use when the user )needs it(?=\.)/,
  /^处理各种事情(?=。)/,
  /(?<=当用户)需要(?=时使用。)/,
  // After "only", the author means it.
  /anything else(?=\.)(?<=Do not use for anything else)(?<!\b(?:[Oo]nly|ONLY)\b.*)/,
  /其他情况(?=。)(?<=不适用于其他情况)(?<![仅只].*)/,
];

const PLACEHOLDER = new RegExp(
  [...Object.values(BLANKS).flatMap(Object.values).map(escaped), ...OUTLINE.map(({ source }) => source)].join('|'),
  'g',
);

/** The words of our own templates, snippets and fixes that a description still holds. */
export function placeholdersIn(description: string): string[] {
  return unwrapped(description).match(PLACEHOLDER) ?? [];
}
