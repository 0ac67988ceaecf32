import { union } from '../base/patterns';
import type { Span } from '../base/source';

/** A piece of a text, with its offsets in that text. */
export interface Clause extends Span {
  text: string;
}

const FULL_STOP = /[.!?](?=\s|$)(?<!\b(?:e\.g|i\.e|vs|incl|cf)\.)|[。！？]+(?![”"」』）)])/;
/** A line break inside a wrapped sentence, or before the items of a list that a colon opened, ends nothing. */
const LINE_END = /\n(?<=[^:：,，、\s][ \t\r]*\n)(?=\s*(?:\n|[#|\u3400-\u9fff]|[A-Z][\w ]{0,24}[:：]))/;
/** American style puts a sentence's stop inside its last quotation. */
const QUOTED_STOP = /\.["”'’](?=\s+[A-Z])/;
const SENTENCE_END = union([FULL_STOP, QUOTED_STOP, LINE_END], 'g');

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
function partOf(clause: Clause, from: number, to?: number): Clause {
  const part = clause.text.slice(from, to).trimEnd();
  const text = part.trimStart();
  const end = clause.start + from + part.length;
  return { text, start: end - text.length, end };
}
