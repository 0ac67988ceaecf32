import { TextDocument, type Position, type Range } from 'vscode-languageserver-textdocument';
import { memoize } from './memoize';

/** Offsets into a JavaScript string. They become lines and columns only at the boundary. */
export interface Span {
  start: number;
  end: number;
}

/** Every path in the server is absolute and uses forward slashes. */
export interface Location extends Span {
  path: string;
}

export interface SourceFile {
  path: string;
  /** Without the byte order mark, as an editor shows it. */
  text: string;
  hasByteOrderMark: boolean;
  /** Why the file cannot be used. Its text is then empty, or only the start of the file. */
  fault?: string;
  /** Of a file that is not UTF-8: its ASCII, which is enough to tell its keys. */
  ascii?: string;
}

export const isJsonFile = ({ path }: SourceFile): boolean => /\.jsonl?$/i.test(path);
export const isLinesFile = ({ path }: SourceFile): boolean => /\.jsonl$/i.test(path);

/** The line around an offset, without its line ending. */
export function lineAt(text: string, offset: number): Span {
  const start = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
  const next = text.indexOf('\n', offset);
  const end = next === -1 ? text.length : next;
  return { start, end: end > start && text[end - 1] === '\r' ? end - 1 : end };
}

export function firstLineOf(source: SourceFile): Location {
  return { path: source.path, ...lineAt(source.text, 0) };
}

export function lineEndingOf(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}

/** A file of which nothing can be read. */
export function unreadableSource(path: string, fault: string): SourceFile {
  return { path, text: '', hasByteOrderMark: false, fault };
}

/** Most findings are about front matter, and need no index of all the lines below it. */
const NEAR_THE_TOP = 2000;

const linesIn = (text: string): TextDocument => TextDocument.create('', '', 0, text);
const linesOf = memoize(({ text }: SourceFile) => linesIn(text));

/** Lines and UTF-16 columns, counted from 0. A file that is gone has only its start. */
export function rangeIn(source: SourceFile | undefined, { start, end }: Span): Range {
  if (!source) return { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };
  const last = Math.max(start, end);
  const lines = last < NEAR_THE_TOP ? linesIn(source.text.slice(0, last + 1)) : linesOf(source);
  return { start: lines.positionAt(start), end: lines.positionAt(end) };
}

export function offsetIn(source: SourceFile, position: Position): number {
  return linesOf(source).offsetAt(position);
}
