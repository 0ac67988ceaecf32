import { isDeepStrictEqual } from 'node:util';
import { isCollection, isMap, isScalar, visit } from 'yaml';
import { withLongFractions } from '../matching/typed-number';
import { replace, type TextEdit } from '../text/changes';
import { lineAt, lineEndingOf, type Span } from '../text/source';
import { isValues, toJson } from '../text/values';
import { addEntry, addItem, isFlow, setValue, toYaml } from '../yaml/edit';
import type { Field } from '../yaml/field';

/** Edits that give a field a new value. What is equal is not touched, and no comment is lost. */
export function rewrite(field: Field, value: unknown): TextEdit[] {
  if (holds(field, value)) return [];
  return rewriteParts(field, value) ?? [replaceWhole(field, value)];
}

function holds(field: Field, value: unknown): boolean {
  return isDeepStrictEqual(withLongFractions(field.value, field), value);
}

/** Undefined where the collection cannot be changed piece by piece. */
function rewriteParts(field: Field, value: unknown): TextEdit[] | undefined {
  const isSameKind = isMap(field.node) ? isValues(value) : isCollection(field.node) && Array.isArray(value);
  if (!isSameKind) return undefined;
  const wanted = new Map(Object.entries(value as object));
  const children = field.children();
  const removed = children.filter(({ key }) => !wanted.has(String(key)));
  const cannotRemove = isFlow(field) || field.get('<<') || children.some(({ node }) => !node);
  if (removed.length === children.length || (removed.length > 0 && cannotRemove)) return undefined;

  const changed: TextEdit[] = [];
  const added: TextEdit[] = [];
  for (const [key, each] of wanted) {
    const child = field.get(key);
    if (child?.node) changed.push(...rewrite(child, each));
    else if (Array.isArray(value)) added.push(addItem(field, each));
    // A value that a merge key brings in is overridden here, and stays as it is for others.
    else if (!child || !holds(child, each)) added.push(addEntry(field, key, each));
  }
  return [...changed, ...removed.map(removeEntry), ...added];
}

function replaceWhole(field: Field, value: unknown): TextEdit {
  const { source, location, parent, node, key } = field;
  if (!parent || isFlow(parent)) {
    const isOnOneLine = !source.text.slice(location.start, location.end).includes('\n');
    if (isOnOneLine) return setValue(field, value);
    const lines = (isFlow(field) ? toJson(value, 2) : toYaml(value)).trimEnd().split('\n');
    const indent = /^ */.exec(source.text.slice(lineAt(source.text, location.start).start))?.[0].length ?? 0;
    return replaceLines(field, location, [...commentsIn(field, location), ...lines], indent);
  }
  const entry = entrySpan(field);
  const text = toYaml(typeof key === 'number' ? [value] : { [String(key)]: value });
  const lines = text.trimEnd().split('\n');
  const staysOnItsLine = lines.length === 1 || isFlow(field);
  if (staysOnItsLine && !node?.tag && entry.end === lineAt(source.text, entry.start).end && !isBlock(field))
    return setValue(field, value);
  return replaceLines(field, entry, [...commentsIn(field, entry), ...lines], columnOf(field, entry.start));
}

function removeEntry(field: Field): TextEdit {
  const { path, text } = field.source;
  const entry = entrySpan(field);
  const comments = commentsIn(field, entry);
  const line = lineAt(text, entry.start);
  const isAloneOnLine = line.start > 0 && text.slice(line.start, entry.start).trim() === '';
  if (comments.length > 0 || !isAloneOnLine) return replaceLines(field, entry, comments, columnOf(field, entry.start));
  return { path, start: lineAt(text, line.start - 1).end, end: entry.end, text: '' };
}

/** In a block collection: from the key or the dash to the end of the value's last line. */
function entrySpan(field: Field): Span {
  const { text } = field.source;
  const end = lineAt(text, field.location.end).end;
  if (field.keyNode || !field.parent) return { start: field.keyLocation.start, end };
  const column = columnOf(field, field.parent.location.start);
  let line = lineAt(text, field.location.start);
  while (line.start > 0 && text[line.start + column] !== '-') line = lineAt(text, line.start - 1);
  return { start: line.start + column, end };
}

function commentsIn({ source, node }: Field, span: Span): string[] {
  const between: string[] = [];
  let from = span.start;
  visit(node ?? null, {
    Scalar(_, { range, type }) {
      const [start = from, end = from] = range ?? [];
      // A comment may follow the `|` or `>` that opens a block of text.
      between.push(source.text.slice(from, type?.startsWith('BLOCK') ? lineAt(source.text, start).end : start));
      from = end;
    },
  });
  between.push(source.text.slice(from, span.end));
  return between.flatMap((text) => text.match(/(?<!\S)#.*/g) ?? []);
}

function replaceLines({ source }: Field, span: Span, lines: string[], indent: number): TextEdit {
  return replace({ ...span, path: source.path }, lines.join(lineEndingOf(source.text) + ' '.repeat(indent)));
}

const columnOf = ({ source }: Field, offset: number): number => offset - lineAt(source.text, offset).start;
const isBlock = (field: Field): boolean =>
  isScalar(field.node) ? Boolean(field.node.type?.startsWith('BLOCK')) : isCollection(field.node) && !isFlow(field);
