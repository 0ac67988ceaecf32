/** Some patterns take time with the square of a text's length, so they read no further. No host shows this much. */
export const LONGEST_JUDGED_TEXT = 3000;

/** Asked first, because an expression is compiled when it is first run, and a long one takes milliseconds. */
export function hasChinese(text: string): boolean {
  return /[\u3400-\u9fff]/.test(text);
}

/** One expression that matches wherever any of these does, in any letter case. */
export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'i');
}
