import { visit } from 'yaml';
import { lineAt, type Span } from '../source';
import type { Field } from './field';

// Which lines of a block collection, comments included, belong to which entry.

/** Starts each line of an entry that is gone, and is kept for the sake of its comments. */
const WAS = '# was: ';

export const columnAt = (text: string, offset: number): number => offset - lineAt(text, offset).start;

export function startsLine(text: string, offset: number): boolean {
  return text.slice(lineAt(text, offset).start, offset).trim() === '';
}

/** From the key or the dash to the end of the value's last line, and of the comments that are indented under it. */
export function entrySpan(field: Field): Span {
  const { text } = field.source;
  const start = field.keyNode || !field.parent ? field.keyLocation.start : dashOf(field, field.parent);
  return { start, end: endOfIndentedComments(text, field.location.end, columnAt(text, start)) };
}

function dashOf({ source: { text }, location }: Field, list: Field): number {
  const column = columnAt(text, list.location.start);
  let line = lineAt(text, location.start);
  while (line.start > 0 && !/^[ -]*-$/.test(text.slice(line.start, line.start + column + 1)))
    line = lineAt(text, line.start - 1);
  return line.start + column;
}

/** The end of the line at `offset`, or of the comments after it that are indented beyond `column`. */
export function endOfIndentedComments(text: string, offset: number, column: number): number {
  const comments = new RegExp(String.raw`(?:\s*\n {${column + 1},}#[^\r\n]*)*`, 'y');
  const { end } = lineAt(text, offset);
  comments.lastIndex = end;
  return end + (comments.exec(text)?.[0].length ?? 0);
}

/** An entry with the comments above it. It starts where its line does, unless it shares that line with a dash. */
export function commentedSpan(field: Field, previous?: Span): Span {
  const { text } = field.source;
  const entry = entrySpan(field);
  if (!startsLine(text, entry.start)) return entry;
  let { start } = lineAt(text, entry.start);
  for (let line = lineAt(text, start); line.start > 0;) {
    line = lineAt(text, line.start - 1);
    if (previous && line.start < previous.end) break;
    const content = text.slice(line.start, line.end).trim();
    if (content.startsWith(WAS.trim()) || /^[^#]/.test(content)) break;
    if (content !== '') start = line.start;
  }
  return { start, end: entry.end };
}

/** The comments within a span around a field. */
export function commentsIn({ source: { text }, node, keyNode }: Field, span: Span): string[] {
  const between: string[] = [];
  let from = span.start;
  for (const part of [keyNode, node]) {
    visit(part ?? null, {
      Scalar(_, { range, type }) {
        const [start = from, end = from] = range ?? [];
        if (start < from || start === end) return;
        // A comment may follow the `|` or `>` that opens a block of text.
        between.push(text.slice(from, type?.startsWith('BLOCK') ? lineAt(text, start).end : start));
        from = end;
      },
    });
  }
  between.push(text.slice(from, span.end));
  return between.flatMap((each) => each.match(/(?<!\S)#.*/g) ?? []);
}

/** An entry's lines as comments, so that those among them stay with what they describe. */
export function commentedOut(text: string, span: Span, column: number): string[] {
  const lines = text.slice(span.start, span.end).split(/\r?\n/);
  return lines.map((line) => (WAS + line.replace(new RegExp(`^ {0,${column}}`), '')).trimEnd());
}
