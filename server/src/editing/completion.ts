import { t } from '@vscode/l10n';
import { isJsonFile, lineAt, lineEndingOf, type SourceFile, type Span } from '../base/source';
import { toJson } from '../base/values';
import { isFlow, toInlineYaml } from '../base/yaml/edit';
import { columnAt } from '../base/yaml/entry-lines';
import { Field } from '../base/yaml/field';
import type { ScriptOption } from '../library/bundle/option';
import type { Skill } from '../library/skill';
import type { Workspace } from '../library/workspace';
import { bundleCompletionsAt } from './bundle-completion';
import { cursorAt } from './cursor';
import { guidedTextAt, type GuidedText } from './file-guides';
import { guideAt, escapeMarkdown, type Guide } from './guide';
import { symbolAt } from './navigation';

export interface Completion {
  kind: 'key' | 'value' | 'file' | 'folder';
  label: string;
  /** Replaces `span`. */
  text: string;
  span: Span;
  detail?: string;
  /** Markdown. */
  about?: string;
  /** There is more to choose from where the cursor ends. */
  leadsOn?: boolean;
}

export function completionsAt(workspace: Workspace, path: string, offset: number): Completion[] {
  const guided = guidedTextAt(workspace, path, offset);
  if (!guided) return bundleCompletionsAt(workspace, path, offset);
  const column = keyColumnBelowDash(guided.source.text, offset);
  return column === undefined ? guidedCompletions(guided, offset) : reindented(guided, offset, column);
}

/** Enter after a list's item leaves the cursor under its dash. A key belongs in that item, or else beside the list's own. */
function keyColumnBelowDash(text: string, offset: number): number | undefined {
  const line = lineAt(text, offset);
  const indent = /^( *)[\w$]*$/.exec(text.slice(line.start, line.end))?.[1];
  if (indent === undefined || offset < line.start + indent.length) return undefined;
  const above = text.slice(0, line.start).trimEnd().split('\n');
  if (!above.at(-1)?.startsWith(`${indent}- `)) return undefined;
  const key = above
    .map((each) => /^(( *)(?:- +)?)[\w$-]+:(?!\S) *(.?)/.exec(each))
    .findLast((match) => match && (match[2] ?? '').length <= indent.length);
  const [, lead, , value = ''] = key ?? [];
  // In a block of text, a dash starts no item.
  return /[|>]/.test(value) ? undefined : lead?.length;
}

/** The completions that the line would have at another column. Each of them moves it there. */
function reindented({ source, span, guide }: GuidedText, offset: number, column: number): Completion[] {
  const line = lineAt(source.text, offset);
  const typed = source.text.slice(line.start, line.end).trimStart();
  const shift = column + typed.length - (line.end - line.start);
  const text = source.text.slice(0, line.start) + ' '.repeat(column) + typed + source.text.slice(line.end);
  const moved = { source: { ...source, text }, span: { ...span, end: span.end + shift }, guide };
  return guidedCompletions(moved, offset + shift).map((completion) => ({
    ...completion,
    text: ' '.repeat(Math.max(shift, 0)) + completion.text,
    span: { start: line.end - typed.length + Math.min(shift, 0), end: line.end },
  }));
}

function guidedCompletions(guided: GuidedText, offset: number): Completion[] {
  const cursor = cursorAt(guided.source, guided.span, offset);
  const isJson = isJsonFile(guided.source);
  const write = isJson || cursor.isQuoted ? toJson : toInlineYaml;
  const { keyOf: map, valueOf: field, word: span } = cursor;

  const choices = (field && guideAt(guided.guide, field)?.values?.(field)) ?? [];
  const values = choices.map(({ value, about }): Completion => {
    const label = typeof value === 'string' ? value : toJson(value);
    return { kind: 'value', label, text: write(value), span, about };
  });
  if (!map) return values;

  const guide = guideAt(guided.guide, map);
  const unwritten = [...new Set(guide?.keys?.(map))].filter((key) => !map.get(key));
  const keys = unwritten.map((key): Completion => {
    const inner = guide?.child?.(key, map) ?? {};
    const completion: Completion = {
      kind: 'key',
      label: key,
      text: write(key),
      span,
      detail: inner.detail,
      about: inner.about,
    };
    if (cursor.hasColon) return completion;
    const below = inner.holds && !isJson && !isFlow(map) ? newLineUnder(guided.source, span) : undefined;
    const opening = below ? below + (inner.holds === 'list' ? '- ' : '') : ' ';
    const empty = new Field(map.source, null, undefined, map, key);
    const leadsOn = inner.holds && !below ? false : hasChoices(inner, empty);
    return { ...completion, text: `${completion.text}:${opening}`, leadsOn };
  });
  return [...values, ...keys];
}

/** Undefined where the key already has something after it or under it. */
function newLineUnder({ text }: SourceFile, key: Span): string | undefined {
  const column = columnAt(text, key.start);
  const { end } = lineAt(text, key.end);
  const indentBelow = /^( *)[^\s#]/m.exec(text.slice(end))?.[1]?.length ?? 0;
  if (text.slice(key.end, end).trim() || indentBelow > column) return undefined;
  return lineEndingOf(text) + ' '.repeat(column + 2);
}

function hasChoices(guide: Guide, empty: Field): boolean {
  if (guide.holds === 'map') return Boolean(guide.keys?.(empty).length);
  if (guide.holds !== 'list') return Boolean(guide.values?.(empty).length);
  const item = guide.child?.(0, empty);
  return Boolean(item?.values?.(new Field(empty.source, null, undefined, empty, 0)).length);
}

interface Hover {
  span: Span;
  markdown: string;
}

export function hoverAt(workspace: Workspace, path: string, offset: number): Hover | undefined {
  const found = symbolAt(workspace, path, offset);
  if (found?.kind === 'skill' && !found.mention.isDeclaration)
    return { span: found.mention.location, markdown: skillCard(found.skill) };
  if (found?.kind === 'option' && !found.mention.isDeclaration)
    return { span: found.mention.location, markdown: optionCard(found.mention.option) };

  const guided = guidedTextAt(workspace, path, offset);
  if (!guided) return undefined;
  const { word, hasColon, keyOf: map } = cursorAt(guided.source, guided.span, offset);
  const key = guided.source.text.slice(word.start, word.end).replace(/^["']|["']$/g, '');
  const guide = hasColon && map ? guideAt(guided.guide, map)?.child?.(key, map) : undefined;
  if (!guide?.about && !guide?.detail) return undefined;
  const heading = [`**${escapeMarkdown(key)}**`, guide.detail && escapeMarkdown(guide.detail)]
    .filter(Boolean)
    .join(' · ');
  return { span: word, markdown: [heading, guide.about].filter(Boolean).join('\n\n') };
}

function optionCard({ flags, choices = [], help = '' }: ScriptOption): string {
  const heading = [`**${escapeMarkdown(flags.join(', '))}**`, escapeMarkdown(choices.join(' | '))]
    .filter(Boolean)
    .join(' · ');
  return `${heading}\n\n${escapeMarkdown(help)}`.trim();
}

function skillCard({ name, version, description }: Skill): string {
  const heading = `**${escapeMarkdown(name)}** ${escapeMarkdown(version ?? '')}`.trim();
  return `${heading}\n\n${escapeMarkdown(description) || t('It has no description.')}`;
}
