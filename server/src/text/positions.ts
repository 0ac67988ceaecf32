import { TextDocument, type Position, type Range } from 'vscode-languageserver-textdocument';
import { memoize } from './memoize';
import type { SourceFile, Span } from './source';

const linesOf = memoize(({ text }: SourceFile) => TextDocument.create('', '', 0, text));

/** Most findings are in the first lines, and need no index of a long page. */
const HEAD_LENGTH = 2000;
const headLinesOf = memoize(({ text }: SourceFile) => TextDocument.create('', '', 0, text.slice(0, HEAD_LENGTH)));

/** Lines and UTF-16 columns, counted from 0. A file that is gone has only its start. */
export function rangeIn(source: SourceFile | undefined, { start, end }: Span): Range {
  if (!source) return { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };
  const lines = end < HEAD_LENGTH ? headLinesOf(source) : linesOf(source);
  return { start: lines.positionAt(start), end: lines.positionAt(end) };
}

export function offsetIn(source: SourceFile, position: Position): number {
  return linesOf(source).offsetAt(position);
}
