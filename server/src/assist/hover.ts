import { t } from '@vscode/l10n';
import type { Skill } from '../skill/skill';
import type { Span } from '../text/source';
import type { Workspace } from '../workspace/workspace';
import { cursorAt } from './cursor';
import { guidedTextAt } from './document';
import { guideAt, literal } from './guide';
import { symbolAt } from './navigation';

export interface Hover {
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
