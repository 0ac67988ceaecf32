import type { Span } from '../text/source';
import { toJson } from '../text/values';
import type { Workspace } from '../workspace/workspace';
import { toInlineYaml } from '../yaml/edit';
import type { Field } from '../yaml/field';
import { cursorAt, type Cursor } from './cursor';
import { guidedTextAt } from './document';
import { guideAt, type Guide } from './guide';

export interface Completion {
  kind: 'key' | 'value';
  label: string;
  /** Replaces `span`. */
  text: string;
  span: Span;
  detail?: string;
  /** Markdown. */
  about?: string;
}

type Write = (value: unknown) => string;

export function completionsAt(workspace: Workspace, path: string, offset: number): Completion[] {
  const guided = guidedTextAt(workspace, path, offset);
  if (!guided) return [];
  const cursor = cursorAt(guided.source, guided.span, offset);
  const isJson = /\.jsonl?$/i.test(path);
  const write: Write = isJson || cursor.isQuoted ? toJson : toInlineYaml;
  const { keyOf, valueOf } = cursor;
  return [
    ...(valueOf ? valueCompletions(guideAt(guided.guide, valueOf), valueOf, cursor, write) : []),
    ...(keyOf ? keyCompletions(guideAt(guided.guide, keyOf), keyOf, cursor, write, isJson) : []),
  ];
}

function keyCompletions(
  guide: Guide | undefined,
  map: Field,
  cursor: Cursor,
  write: Write,
  isJson: boolean,
): Completion[] {
  return [...new Set(guide?.keys?.(map))]
    .filter((key) => !map.get(key))
    .map((key) => {
      const { about, detail, isCollection } = guide?.child?.(key, map) ?? {};
      const colon = cursor.hasColon ? '' : isCollection && !isJson ? ':' : ': ';
      return { kind: 'key', label: key, text: write(key) + colon, span: cursor.word, detail, about };
    });
}

function valueCompletions(guide: Guide | undefined, field: Field, { word }: Cursor, write: Write): Completion[] {
  return (guide?.values?.(field) ?? []).map(({ value, about }) => ({
    kind: 'value',
    label: typeof value === 'string' ? value : toJson(value),
    text: write(value),
    span: word,
    about,
  }));
}
