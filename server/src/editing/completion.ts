import { t } from '@vscode/l10n';
import type { Span } from '../base/source';
import { toJson } from '../base/values';
import { toInlineYaml } from '../base/yaml/edit';
import type { Field } from '../base/yaml/field';
import type { Skill } from '../library/skill';
import type { Workspace } from '../library/workspace';
import { cursorAt, type Cursor } from './cursor';
import { guideAt, literal, type Guide } from './guide';
import { guidedTextAt } from './guides';
import { symbolAt } from './navigation';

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

interface Hover {
  span: Span;
  markdown: string;
}

export function hoverAt(workspace: Workspace, path: string, offset: number): Hover | undefined {
  const found = symbolAt(workspace, path, offset);
  if (found?.kind === 'skill' && !found.mention.isDeclaration)
    return { span: found.mention.location, markdown: skillCard(found.skill) };

  const guided = guidedTextAt(workspace, path, offset);
  if (!guided) return undefined;
  const { word, hasColon, keyOf: map } = cursorAt(guided.source, guided.span, offset);
  const key = guided.source.text.slice(word.start, word.end).replace(/^["']|["']$/g, '');
  const guide = hasColon && map ? guideAt(guided.guide, map)?.child?.(key, map) : undefined;
  if (!guide?.about && !guide?.detail) return undefined;
  const heading = [`**${literal(key)}**`, guide.detail && literal(guide.detail)].filter(Boolean).join(' · ');
  return { span: word, markdown: [heading, guide.about].filter(Boolean).join('\n\n') };
}

function skillCard({ name, version, description }: Skill): string {
  const heading = `**${literal(name)}** ${literal(version ?? '')}`.trim();
  return `${heading}\n\n${literal(description) || t('It has no description.')}`;
}
