import { TextDocument, type Position, type Range } from 'vscode-languageserver-textdocument';
import { memoize } from './memoize';
import type { SourceFile, Span } from './source';

const linesOf = memoize(({ text }: SourceFile) => TextDocument.create('', '', 0, text));

/** Most findings are in the first lines, and need no index of the rest. */
const HEAD_LENGTH = 2000;

/** Lines and UTF-16 columns, counted from 0. A file that is gone has only its start. */
export function rangeIn(source: SourceFile | undefined, { start, end }: Span): Range {
  if (!source) return { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };
  const lines = end < HEAD_LENGTH ? TextDocument.create('', '', 0, source.text.slice(0, end + 1)) : linesOf(source);
  return { start: lines.positionAt(start), end: lines.positionAt(end) };
}

export function offsetIn(source: SourceFile, position: Position): number {
  return linesOf(source).offsetAt(position);
}
