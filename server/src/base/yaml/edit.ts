import { isLosslessNumber } from 'lossless-json';
import { Document, isCollection, isMap, isScalar, visit, type ScalarTag } from 'yaml';
import { insert, replace, type TextEdit } from '../changes';
import { lineAt, lineEndingOf } from '../source';
import { toJson } from '../values';
import { columnAt, endOfIndentedComments } from './entry-lines';
import type { Field } from './field';

/** In a block of text, space at either end would depend on the lines around it; a plain `<<` is a merge key. */
const NEEDS_QUOTES = /^\s|(\s\n|[^\S\n])$|^<<$/;

const LONG_FRACTION: ScalarTag = {
  tag: 'tag:yaml.org,2002:float',
  default: true,
  identify: isLosslessNumber,
  resolve: Number,
  stringify: ({ value }) => String(value),
};

/** A value as YAML in block style, ending in a line feed. Lines are never folded. */
export function toYaml(value: unknown): string {
  return documentOf(value, NEEDS_QUOTES).toString({ lineWidth: 0, doubleQuotedAsJSON: true });
}

/** A value on one line, quoted only where it must be. */
export function toInlineYaml(value: unknown): string {
  return documentOf(value, /\n/)
    .toString({ lineWidth: 0, collectionStyle: 'flow', doubleQuotedAsJSON: true })
    .trimEnd();
}

function documentOf(value: unknown, needsQuotes: RegExp): Document {
  const document = new Document(value, { aliasDuplicateObjects: false, customTags: [LONG_FRACTION] });
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === 'string' && needsQuotes.test(node.value)) node.type = 'QUOTE_DOUBLE';
    },
  });
  return document;
}

export const isFlow = (field: Field | undefined): boolean => isCollection(field?.node) && field.node.flow === true;

/** Replaces a value and nothing else. Inside brackets it writes JSON, which suits YAML and JSON files alike. */
export function setValue(field: Field, value: unknown): TextEdit {
  const isQuoted = isScalar(field.node) && field.node.type === 'QUOTE_DOUBLE';
  const text = isFlow(field.parent) || isQuoted ? toJson(value) : toInlineYaml(value);
  const [start = 0, end = 0] = field.node?.range ?? [];
  if (field.node && start === end) {
    const before = /\s/.test(field.source.text.charAt(start - 1)) ? '' : ' ';
    return insert(field.source.path, start, before + text + (field.source.text[start] === '#' ? ' ' : ''));
  }
  return replace(field.location, text);
}

/** Adds an entry at the end of a map. */
export function addEntry(map: Field, key: string, value: unknown): TextEdit {
  return append(map, `${JSON.stringify(key)}: ${toJson(value)}`, toYaml({ [key]: value }));
}

/** Adds an item at the end of a list. */
export function addItem(list: Field, value: unknown): TextEdit {
  return append(list, toJson(value), toYaml([value]));
}

function append(collection: Field, flowText: string, blockText: string): TextEdit {
  const { path, text } = collection.source;
  const { start, end } = collection.location;
  if (isFlow(collection)) {
    const last = lastWritten(collection);
    return last ? insert(path, last.location.end, `, ${flowText}`) : insert(path, start + 1, flowText);
  }
  const column = columnAt(text, start);
  const offset = endOfIndentedComments(text, endOfKeptLines(collection) ?? end, column);
  return insert(path, offset, joinIndented(['', ...blockText.trimEnd().split('\n')], column, lineEndingOf(text)));
}

/** The first line is where the text goes in, and an empty line gets no trailing spaces. */
export function joinIndented(lines: string[], column: number, lineEnding: string): string {
  return lines.map((line, index) => (index > 0 && line ? ' '.repeat(column) + line : line)).join(lineEnding);
}

/** Object keys that look like numbers are listed first, so the last child is not always the last one written. */
function lastWritten(collection: Field): Field | undefined {
  const children = collection.children();
  return (isMap(collection.node) ? children.toSorted((a, b) => a.location.end - b.location.end) : children).at(-1);
}

/** The blank lines after a last `|+` value are part of it. */
function endOfKeptLines(field: Field): number | undefined {
  const last = lastWritten(field);
  if (last) return endOfKeptLines(last);
  const { text } = field.source;
  const [start = 0, end = 0] = field.node?.range ?? [];
  return /^[|>]\d?\+/.test(text.slice(start, start + 3)) ? text.lastIndexOf('\n', end - 1) : undefined;
}

/** Adds items to a list in YAML or JSON, laid out like those that are there. */
export function appendItems(list: Field, items: unknown[]): TextEdit {
  if (isFlow(list)) return appendInBrackets(list, items);
  const { text } = list.source;
  const isSpaced = list.children().length === 1 || /\n\r?\n(#.*\r?\n)*- /.test(text.slice(list.location.start));
  const gap = isSpaced ? lineEndingOf(text) : '';
  return { ...addItem(list, null), text: items.map((item) => gap + addItem(list, item).text).join('') };
}

/** An empty list has no items to imitate, so it follows the file: spread over lines if its own line is indented. */
function fillBrackets({ source: { path, text }, location }: Field, items: unknown[]): TextEdit {
  const indent = /^[ \t]*/.exec(text.slice(lineAt(text, location.start).start, location.start))?.[0] ?? '';
  const json = toJson(items, indent ? Math.max(indent.length, 2) : undefined);
  return insert(path, location.start + 1, json.slice(1, -1).replaceAll('\n', lineEndingOf(text) + indent));
}

function appendInBrackets(list: Field, items: unknown[]): TextEdit {
  const { path, text } = list.source;
  const last = list.children().at(-1)?.location;
  if (!last) return fillBrackets(list, items);
  const line = lineAt(text, last.start);
  const indent = text.slice(line.start, last.start);
  if (indent.trim() !== '') return insert(path, last.end, items.map((item) => `, ${toJson(item)}`).join(''));

  const innerIndent = /\n([ \t]*)/.exec(text.slice(last.start, last.end))?.[1];
  const step = innerIndent === undefined ? undefined : Math.max(innerIndent.length - indent.length, 2);
  const lines = items.map((item) => `,\n${toJson(item, step)}`).join('');
  return insert(path, last.end, lines.replaceAll('\n', lineEndingOf(text) + indent));
}
