import { union } from '../base/patterns';
import type { Span } from '../base/source';

/** Some patterns take time with the square of a text's length, so they read no further. No host shows this much. */
export const LONGEST_JUDGED_TEXT = 3000;

/** Ways to say one thing, found in any letter case. */
export interface Wordings {
  test(text: string): boolean;
  /** The match that starts first, in lower case. */
  first(text: string): RegExpExecArray | undefined;
}

/** A piece of a text, with its offsets in that text. */
export interface Clause extends Span {
  text: string;
}

const FULL_STOP = /[.!?](?=\s|$)(?<!\b(?:e\.g|i\.e|vs|incl|cf)\.)|[。！？]+(?![”"」』）)])/;
/** A line break inside a wrapped sentence, or before the items of a list that a colon opened, ends nothing. */
const LINE_END = /\n(?<=[^:：,，、\s][ \t\r]*\n)(?=\s*(?:\n|[#|\u3400-\u9fff]|[A-Z][\w ]{0,24}[:：]))/;
const SENTENCE_END = union([FULL_STOP, LINE_END], 'g');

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

export function sentencesOf(text: string): Clause[] {
  return splitAfter({ text, start: 0, end: text.length }, SENTENCE_END);
}

/** Cuts after each match of a global expression. The pieces are trimmed, and none is empty. */
export function splitAfter(clause: Clause, separator: RegExp): Clause[] {
  const cuts: number[] = [];
  while (separator.test(clause.text)) cuts.push(separator.lastIndex);
  return [0, ...cuts].map((from, index) => partOf(clause, from, cuts[index])).filter(({ text }) => text !== '');
}

/** A trimmed part of a clause, by offsets within the clause. */
export function partOf(clause: Clause, from: number, to?: number): Clause {
  const part = clause.text.slice(from, to).trimEnd();
  const text = part.trimStart();
  const end = clause.start + from + part.length;
  return { text, start: end - text.length, end };
}
