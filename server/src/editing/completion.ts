import { t } from '@vscode/l10n';
import { isJsonFile, type Span } from '../base/source';
import { toJson } from '../base/values';
import { toInlineYaml } from '../base/yaml/edit';
import type { ScriptOption } from '../library/bundle/option';
import type { Skill } from '../library/skill';
import type { Workspace } from '../library/workspace';
import { bundleCompletionsAt } from './bundle-completion';
import { cursorAt } from './cursor';
import { guidedTextAt } from './file-guides';
import { guideAt, literal } from './guide';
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
}

export function completionsAt(workspace: Workspace, path: string, offset: number): Completion[] {
  const guided = guidedTextAt(workspace, path, offset);
  if (!guided) return bundleCompletionsAt(workspace, path, offset);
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
    const { about, detail, isCollection } = guide?.child?.(key, map) ?? {};
    const colon = cursor.hasColon ? '' : isCollection && !isJson ? ':' : ': ';
    return { kind: 'key', label: key, text: write(key) + colon, span, detail, about };
  });
  return [...values, ...keys];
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
  const heading = [`**${literal(key)}**`, guide.detail && literal(guide.detail)].filter(Boolean).join(' · ');
  return { span: word, markdown: [heading, guide.about].filter(Boolean).join('\n\n') };
}

function optionCard({ flags, choices = [], help = '' }: ScriptOption): string {
  const heading = [`**${literal(flags.join(', '))}**`, literal(choices.join(' | '))].filter(Boolean).join(' · ');
  return `${heading}\n\n${literal(help)}`.trim();
}

function skillCard({ name, version, description }: Skill): string {
  const heading = `**${literal(name)}** ${literal(version ?? '')}`.trim();
  return `${heading}\n\n${literal(description) || t('It has no description.')}`;
}
