import { insert, type TextEdit } from '../text/changes';
import { lineAt, lineEndingOf } from '../text/source';
import { toJson } from '../text/values';
import { addItem, isFlow } from '../yaml/edit';
import type { Field } from '../yaml/field';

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
