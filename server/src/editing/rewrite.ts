import { isDeepStrictEqual } from 'node:util';
import { isCollection, isMap, isScalar } from 'yaml';
import { applyEdits, replace, type TextEdit } from '../base/changes';
import { lineAt, lineEndingOf, type Span } from '../base/source';
import { isValues, toJson } from '../base/values';
import { addEntry, addItem, isFlow, joinIndented, setValue, toYaml } from '../base/yaml/edit';
import { columnAt, commentedOut, commentedSpan, commentsIn, entrySpan, startsLine } from '../base/yaml/entry-lines';
import type { Field } from '../base/yaml/field';
import { exactValueOf } from '../base/yaml/typed-number';

/** Between brackets, entries have no lines of their own that a comment could move with. */
export class CommentInBrackets extends Error {}

/** An entry of a block collection, and the lines that are its own. */
interface Entry {
  field: Field;
  span: Span;
  hasComments: boolean;
}

/**
 * Edits that give a field a new value. What is equal is not touched. A comment stays with its key or item; where that
 * is gone, both are kept as a comment.
 */
export function rewrite(field: Field, value: unknown): TextEdit[] {
  if (holds(field, value)) return [];
  return rewriteCollection(field, value) ?? [replaceWhole(field, value)];
}

const holds = (field: Field, value: unknown): boolean => isDeepStrictEqual(exactValueOf(field), value);

/** Undefined where the collection cannot be changed piece by piece. */
function rewriteCollection(field: Field, value: unknown): TextEdit[] | undefined {
  const isSameKind = isMap(field.node) ? isValues(value) : isCollection(field.node) && Array.isArray(value);
  if (isFlow(field) && commentsIn(field, field.location).length > 0 && !(isSameKind && keepsEntries(field, value)))
    throw new CommentInBrackets();
  if (!isSameKind) return undefined;
  const entries = isFlow(field) ? [] : entriesOf(field);
  const isCommentedList = Array.isArray(value) && entries.some(({ hasComments }) => hasComments);
  return isCommentedList ? rearrange(field, entries, value) : rewriteByKey(field, entries, value as object);
}

function keepsEntries(field: Field, value: unknown): boolean {
  if (!isDeepStrictEqual(Object.keys(field.value as object).sort(), Object.keys(value as object).sort())) return false;
  return !Array.isArray(value) || sameItems(field.children(), value).every((old, index) => old === index);
}

/** For each item, the old one that equals it or is the same row, or else one that `isSpare` lets it take the place of. */
function sameItems(
  fields: Field[],
  items: unknown[],
  isSpare: (old: number) => boolean = () => false,
): (number | undefined)[] {
  const olds = fields.map(exactValueOf);
  const isOnlyMatch = (old: number, index: number): boolean =>
    isSameRow(olds[old], items[index]) &&
    items.filter((item) => isSameRow(olds[old], item)).length === 1 &&
    olds.filter((each) => isSameRow(each, items[index])).length === 1;
  const isEqual = (old: number, index: number): boolean => isDeepStrictEqual(olds[old], items[index]);
  return pairItems(olds.length, items.length, [isEqual, isOnlyMatch, isSpare]);
}

function entriesOf(collection: Field): Entry[] {
  const written = collection.children().filter(({ node }) => node);
  let span: Span | undefined;
  return written
    .sort((a, b) => a.location.start - b.location.start)
    .map((field) => {
      span = commentedSpan(field, span);
      return { field, span, hasComments: commentsIn(field, span).length > 0 };
    });
}

function rewriteByKey(field: Field, entries: Entry[], value: object): TextEdit[] | undefined {
  const wanted = new Map(Object.entries(value));
  const children = field.children();
  const isGone = ({ key }: Field): boolean => !wanted.has(String(key));
  const cannotRemove = isFlow(field) || field.get('<<') || children.some(({ node }) => !node);
  if (children.every(isGone) || (children.some(isGone) && cannotRemove)) return undefined;

  const changed: TextEdit[] = [];
  const added: TextEdit[] = [];
  for (const [key, each] of wanted) {
    const child = field.get(key);
    if (child?.node) changed.push(...rewrite(child, each));
    else if (Array.isArray(value)) added.push(addItem(field, each));
    // A value that a merge key brings in is overridden here, and stays as it is for others.
    else if (!child || !holds(child, each)) added.push(addEntry(field, key, each));
  }
  return [...changed, ...entries.filter((entry) => isGone(entry.field)).map(removeEntry), ...added];
}

/** Writes a list anew from its items' own lines, so that comments follow their items. */
function rearrange(list: Field, entries: Entry[], items: unknown[]): TextEdit[] | undefined {
  const { path, text } = list.source;
  const whole = { path, start: entries[0]?.span.start ?? 0, end: entries.at(-1)?.span.end ?? 0 };
  const fields = entries.map(({ field }) => field);
  const pairs = sameItems(fields, items, (old) => !entries[old]?.hasComments);
  if (items.length >= entries.length && entries.every((_, index) => pairs[index] === index))
    return rewriteByKey(list, entries, items);
  // The blank lines after a `|+` value are part of it, and would not move with it.
  if (items.length === 0 || /[|>]\d?\+/.test(text.slice(whole.start, whole.end))) return undefined;

  const column = columnAt(text, list.location.start);
  const indented = (lines: string[]): string[] => lines.map((line) => line && ' '.repeat(column) + line);
  const linesOf = (item: unknown, entry: Entry | undefined): string[] => {
    if (!entry) return indented(toYaml([item]).trimEnd().split('\n'));
    const { start, end } = entry.span;
    const edits = rewrite(entry.field, item).map((edit) => ({
      ...edit,
      start: edit.start - start,
      end: edit.end - start,
    }));
    return [' '.repeat(columnAt(text, start)) + applyEdits(text.slice(start, end), edits)];
  };
  const lines: string[] = [];
  for (let index = 0; index < Math.max(entries.length, items.length); index++) {
    const [previous, entry] = [entries[index - 1], entries[index]];
    const gap = previous && entry ? text.slice(previous.span.end, entry.span.start).split(/\r?\n/).slice(1, -1) : [];
    lines.push(...gap.filter((line) => index < items.length || line.trim() !== ''));
    if (entry?.hasComments && !pairs.includes(index)) lines.push(...indented(commentedOut(text, entry.span, column)));
    if (index < items.length) lines.push(...linesOf(items[index], entries[pairs[index] ?? -1]));
  }
  const written = lines.join(lineEndingOf(text));
  return [replace(whole, columnAt(text, whole.start) > 0 ? written.trimStart() : written)];
}

function replaceWhole(field: Field, value: unknown): TextEdit {
  const { source, location, parent, node, key } = field;
  const { text } = source;
  const line = lineAt(text, location.start);
  if (!parent || isFlow(parent)) {
    // Further lines would not be indented enough for a bracket that opens on this one.
    if (location.end <= line.end || (parent && parent.location.start >= line.start)) return setValue(field, value);
    const lines = (isFlow(field) ? toJson(value, 2) : toYaml(value)).trimEnd().split('\n');
    const indent = /^ */.exec(text.slice(line.start))?.[0].length ?? 0;
    return replaceLines(field, location, [...commentsIn(field, location), ...lines], indent);
  }
  const entry = entrySpan(field);
  const column = columnAt(text, entry.start);
  const firstLineEnd = lineAt(text, entry.start).end;
  const lines = toYaml(typeof key === 'number' ? [value] : { [String(key)]: value })
    .trimEnd()
    .split('\n');
  const staysOnItsLine = lines.length === 1 || isFlow(field);
  if (staysOnItsLine && !node?.tag && location.end <= firstLineEnd && !isBlock(field)) return setValue(field, value);
  const isAboutParts =
    isCollection(node) &&
    commentsIn(field, { start: field.keyNode ? firstLineEnd : entry.start, end: entry.end }).length > 0;
  const comments = isAboutParts ? commentedOut(text, entry, column) : commentsIn(field, entry);
  return replaceLines(field, entry, [...comments, ...lines], column);
}

function removeEntry({ field, span, hasComments }: Entry): TextEdit {
  const { path, text } = field.source;
  const { start } = entrySpan(field);
  const isAloneOnLine = startsLine(text, start);
  if (!hasComments && isAloneOnLine && span.start > 0)
    return { path, start: lineAt(text, span.start - 1).end, end: span.end, text: '' };
  const column = columnAt(text, start);
  const edit = replaceLines(field, span, hasComments ? commentedOut(text, span, column) : [], column);
  return isAloneOnLine ? { ...edit, text: ' '.repeat(column) + edit.text } : edit;
}

function replaceLines({ source }: Field, span: Span, lines: string[], indent: number): TextEdit {
  return replace({ ...span, path: source.path }, joinIndented(lines, indent, lineEndingOf(source.text)));
}

const isBlock = (field: Field): boolean =>
  isScalar(field.node) ? Boolean(field.node.type?.startsWith('BLOCK')) : isCollection(field.node) && !isFlow(field);

const NAMES_A_ROW = /(^|[_-])(id|uuid|key|name|title|slug|sku|path|file|url|email)$|[a-z](Id|ID|Name)$/;

/**
 * For each new item, the index of the old one that it is, by the first test that finds one. Each old item is used
 * once, and the one in the same place is tried first.
 */
export function pairItems(
  oldCount: number,
  newCount: number,
  tests: ((oldIndex: number, newIndex: number) => boolean)[],
): (number | undefined)[] {
  const unpaired = new Set(Array(oldCount).keys());
  const pairs = Array.from<number | undefined>({ length: newCount });
  for (const isPair of tests) {
    for (const candidatesFor of [(index: number) => [index], () => unpaired]) {
      for (const index of pairs.keys()) {
        if (pairs[index] !== undefined) continue;
        const found = [...candidatesFor(index)].find((old) => unpaired.has(old) && isPair(old, index));
        if (found !== undefined && unpaired.delete(found)) pairs[index] = found;
      }
    }
  }
  return pairs;
}

/** Whether a row is the same one with other figures: it has fields such as `id` or `name`, and none has changed. */
export function isSameRow(old: unknown, row: unknown): boolean {
  if (!isValues(old) || !isValues(row)) return false;
  const names = Object.keys(old).filter((key) => NAMES_A_ROW.test(key) && typeof old[key] !== 'object');
  return names.length > 0 && names.every((key) => isDeepStrictEqual(old[key], row[key]));
}
