import { basename } from '../protocol/paths';
import { namedSnippets, type Source } from '../scaffold/snippets';
import { isExamplePath } from '../skill/examples';
import { isInstructionsFileName, MANIFEST_FILES } from '../skill/file-names';
import { lineAt, type SourceFile, type Span } from '../text/source';
import type { Workspace } from '../workspace/workspace';
import type { Field } from '../yaml/field';
import { cursorAt } from './cursor';

export interface SnippetOffer {
  prefix: string;
  /** The form of the prefix that is being typed. */
  typedAs: string;
  title: string;
  /** With the marks of `scaffold/tab-stops`. It replaces `span`. */
  template: string;
  span: Span;
}

/** The snippets that can stand at the cursor, where the line holds nothing but the start of their prefix. */
export function snippetsAt(workspace: Workspace, path: string, offset: number): SnippetOffer[] {
  const source = workspace.files.read(path);
  if (!source || source.fault) return [];
  const line = lineAt(source.text, offset);
  const typed = /^ *([a-z-]*)$/.exec(source.text.slice(line.start, offset))?.[1];
  if (typed === undefined || source.text.slice(offset, line.end).trim()) return [];

  const span = { start: offset - typed.length, end: offset };
  const begun = namedSnippets().flatMap(({ name, word, title, text }) => {
    const prefix = `skill-${name}`;
    const typedAs = [prefix, name].find((each) => each.startsWith(typed));
    return typedAs ? { word, prefix, typedAs, title, template: text, span } : [];
  });
  const fitting = begun.length > 0 ? snippetsThatFit(workspace, source, span, span.start - line.start) : [];
  return begun.filter(({ word }) => fitting.includes(word));
}

function snippetsThatFit(workspace: Workspace, source: SourceFile, span: Span, indent: number): Source['word'][] {
  const { path, text } = source;
  const [before, after] = [text.slice(0, span.start), text.slice(span.end)];
  if (isInstructionsFileName(basename(path))) return span.start === 0 && !after.trim() ? ['instructions'] : [];
  const isEmptyYaml = indent === 0 && !(before + after).replace(/^\s*(#.*|---)/gm, '').trim();
  if (MANIFEST_FILES.includes(basename(path)) && isEmptyYaml) return ['manifest'];

  const skill = workspace.skillAt(path);
  // Deeper lines below belong to the entry above, which a snippet would cut in two.
  const indentBelow = /^( *)[^\s#]/m.exec(after)?.[1]?.length ?? 0;
  if (!skill || indentBelow > indent) return [];
  if (path === skill.manifest?.source.path) {
    const { keyOf } = cursorAt(source, { start: 0, end: text.length }, span.end);
    return keyOf && holdsParameters(keyOf) ? ['parameter'] : [];
  }
  if (!isExamplePath(skill, path) || !/\.ya?ml$/i.test(path)) return [];
  const asItem = { ...source, text: `${before}- ${after}` };
  const list = cursorAt(asItem, { start: 0, end: asItem.text.length }, span.start + 2).valueOf?.parent;
  return list && !list.parent && Array.isArray(list.value) ? ['example', 'anti-example'] : [];
}

/** The snippet is in the short form, which is an error inside JSON Schema. */
function holdsParameters(map: Field): boolean {
  const isSchema = map.get('properties') || map.get('type')?.value === 'object';
  return !map.parent?.parent && (map.key === 'parameters' || map.key === 'return') && !isSchema;
}
