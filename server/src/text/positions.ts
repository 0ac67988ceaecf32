import { TextDocument, type Position, type Range } from 'vscode-languageserver-textdocument';
import { memoize } from './memoize';
import type { SourceFile, Span } from './source';

const linesOf = memoize(({ text }: SourceFile) => TextDocument.create('', '', 0, text));

/** Lines and UTF-16 columns, counted from 0. A file that is gone has only its start. */
export function rangeIn(source: SourceFile | undefined, { start, end }: Span): Range {
  const at = (offset: number): Position => (source ? linesOf(source).positionAt(offset) : { line: 0, character: 0 });
  return { start: at(start), end: at(end) };
}

export function offsetIn(source: SourceFile, position: Position): number {
  return linesOf(source).offsetAt(position);
}
