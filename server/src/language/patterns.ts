/** Some patterns take time with the square of a text's length, so they read no further. No host shows this much. */
export const LONGEST_JUDGED_TEXT = 3000;

/** Ways to say one thing, found in any letter case. */
export interface Wordings {
  test(text: string): boolean;
  /** The match that starts first, in lower case. */
  first(text: string): RegExpExecArray | undefined;
}

/**
 * Write the patterns in lower case, the commonest first. V8 compiles each when it is first run, and one joined
 * expression, or one that ignores case, takes several times as long.
 */
export function anyOf(...patterns: RegExp[]): Wordings {
  return {
    test(text) {
      const lowerCase = inLowerCase(text);
      return patterns.some((pattern) => pattern.test(lowerCase));
    },
    first(text) {
      const lowerCase = inLowerCase(text);
      const matches = patterns.map((pattern) => pattern.exec(lowerCase)).filter((match) => match !== null);
      return matches.sort((a, b) => a.index - b.index)[0];
    },
  };
}

/** Offsets still hold: only the dotted capital I would become two characters. */
function inLowerCase(text: string): string {
  return text.replaceAll('\u0130', 'I').toLowerCase();
}

/** Asked first, so that English text never pays for compiling a Chinese pattern. */
export function hasChinese(text: string): boolean {
  return /[\u3400-\u9fff]/.test(text);
}
