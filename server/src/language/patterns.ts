/** Some patterns take time with the square of a text's length, so they read no further. No host shows this much. */
export const LONGEST_JUDGED_TEXT = 3000;

/** One expression that matches wherever any of these does, in any letter case. */
export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'i');
}
