import { lazy } from '../../base/memoize';
import { lineAt, type SourceFile, type Span } from '../../base/source';
import { valuesOf } from '../../base/values';
import { toInlineYaml } from '../../base/yaml/edit';
import type { Field } from '../../base/yaml/field';
import { isExamplePath } from '../../library/examples';
import { MANIFEST_FILES } from '../../library/manifest';
import { isInstructionsFileName, type Skill } from '../../library/skill';
import { antiExample, blankQuestion, parameter } from '../../library/templates/parts';
import {
  descriptionOutline,
  LANGUAGES,
  sayIn,
  stop,
  toPlainText,
  toSnippet,
  type SkillDraft,
  type TemplateLanguage,
  type Say,
} from '../../library/templates/template';
import {
  functionInstructions,
  functionManifest,
  pythonEntry,
  textParameter,
  typescriptEntry,
} from '../../library/templates/function';
import type { Workspace } from '../../library/workspace';
import { basename, dirname } from '../../protocol/paths';
import { cursorAt } from '../cursor';
import { unfinishedExample } from '../save-example';

/**
 * As VS Code reads it from a file under snippets/, for Insert Snippet. It has no prefix, because VS Code would suggest
 * it after any word that shares a few letters with that. Completion offers it instead, where it can stand.
 */
interface Snippet {
  description: string;
  /** Editors that predate this key offer the snippet in every file of its language. */
  include?: string[];
  isFileTemplate?: true;
  body: string[];
}

interface SnippetSource {
  file: string;
  word: 'manifest' | 'parameter' | 'example' | 'anti-example' | 'instructions' | 'entry';
  title: string;
  include?: string[];
  isWholeFile?: true;
  text: string;
}

const MANIFESTS = MANIFEST_FILES.map((name) => `**/${name}`);
const EXAMPLES = ['**/examples/**'];
const ANY_NAME = 'my-skill';
/** VS Code works it out as it inserts the snippet. */
const FOLDER_NAME = '${TM_DIRECTORY/^.*[\\\\\\/]//}';

function sourcesIn(language: TemplateLanguage, skillName = ANY_NAME): SnippetSource[] {
  const say = sayIn(language);
  const draft: SkillDraft = { name: stop(skillName), description: descriptionOutline(say), say };
  return [
    {
      file: 'yaml',
      word: 'manifest',
      title: say('Skill manifest', '技能清单'),
      include: MANIFESTS,
      isWholeFile: true,
      text: functionManifest(draft),
    },
    {
      file: 'yaml',
      word: 'parameter',
      title: say('Skill parameter', '技能参数'),
      include: MANIFESTS,
      text: parameter(textParameter(say)).trimEnd(),
    },
    {
      file: 'yaml',
      word: 'example',
      title: say('Skill example', '技能示例'),
      include: EXAMPLES,
      text: example(say, ['parameters:', `  ${stop(say('name: value', '参数名: 值'))}`, `result: ${stop('{}')}`]),
    },
    {
      file: 'yaml',
      word: 'anti-example',
      title: say('Skill anti-example', '技能反例'),
      include: EXAMPLES,
      text: antiExample(say, `instead: ${stop('other-skill')}\n`).trimEnd(),
    },
    {
      file: 'markdown',
      word: 'instructions',
      title: say('SKILL.md with the four sections', '包含四个部分的 SKILL.md'),
      include: ['**/SKILL.md', '**/skill.md'],
      isWholeFile: true,
      text: functionInstructions(draft),
    },
    {
      file: 'python',
      word: 'entry',
      title: say('Skill entry in Python', 'Python 技能入口'),
      isWholeFile: true,
      text: pythonEntry(say),
    },
    {
      file: 'typescript',
      word: 'entry',
      title: say('Skill entry in TypeScript', 'TypeScript 技能入口'),
      isWholeFile: true,
      text: typescriptEntry(say),
    },
  ];
}

/** In each language. A prefix is `skill-` and the name. */
export const namedSnippets = lazy(() =>
  LANGUAGES.flatMap((language) =>
    sourcesIn(language).map((source) => ({
      ...source,
      language,
      name: language === 'en' ? source.word : `${source.word}-${language}`,
    })),
  ),
);

/** The contents of snippets/, by file name. */
export function snippetFiles(): Record<string, Record<string, Snippet>> {
  const files: Record<string, Record<string, Snippet>> = {};
  for (const { file, title, include, isWholeFile, text } of namedSnippets()) {
    const body = toSnippet(text).replaceAll(ANY_NAME, FOLDER_NAME).split('\n');
    (files[`${file}.json`] ??= {})[title] = { description: title, include, isFileTemplate: isWholeFile, body };
  }
  return files;
}

export interface SnippetOffer {
  prefix: string;
  /** The form of the prefix that is being typed. */
  typedAs: string;
  title: string;
  /** It replaces `span`. */
  snippet: string;
  /** The same, for an editor without tab stops. */
  text: string;
  span: Span;
}

/** The snippets that can stand at the cursor, where the line holds nothing but the start of their prefix. */
export function snippetsAt(workspace: Workspace, path: string, offset: number): SnippetOffer[] {
  const source = workspace.files.read(path);
  if (!source || source.fault) return [];
  const line = lineAt(source.text, offset);
  // The word may go on past the cursor: a fast typist is ahead of the request, and no empty list is asked for again.
  const end = offset + (/^[a-z-]*/.exec(source.text.slice(offset, line.end))?.[0].length ?? 0);
  const typed = /^ *([a-z-]*)$/.exec(source.text.slice(line.start, end))?.[1];
  if (typed === undefined || source.text.slice(end, line.end).trim()) return [];

  const span = { start: end - typed.length, end };
  const begun = namedSnippets().flatMap(({ name, word, title, language }) => {
    const prefix = `skill-${name}`;
    const typedAs = [prefix, name].find((each) => each.startsWith(typed));
    return typedAs ? { word, prefix, typedAs, title, language, span } : [];
  });
  const fitting = begun.length > 0 ? snippetsThatFit(workspace, source, span, span.start - line.start) : [];
  return begun
    .filter(({ word }) => fitting.includes(word))
    .map((offer) => ({ ...offer, ...writtenFor(workspace, path, offer.word, offer.language) }));
}

/** With the name and the parameters of the skill that it is put into. */
function writtenFor(
  workspace: Workspace,
  path: string,
  word: SnippetSource['word'],
  language: TemplateLanguage,
): Pick<SnippetOffer, 'snippet' | 'text'> {
  const skill = workspace.skillAt(path);
  if (word === 'example' && skill) {
    const template = exampleOf(skill, sayIn(language));
    // Two parameters may start with the same value, and must not be typed as one.
    let stops = 0;
    return {
      snippet: toSnippet(template).replace(/(?<= \$\{)\d+/g, () => String(++stops)),
      text: toPlainText(template),
    };
  }
  const template = sourcesIn(language, basename(dirname(path))).find((each) => each.word === word)?.text ?? '';
  return { snippet: toSnippet(template), text: toPlainText(template) };
}

/** What Add Example writes, with a stop at each value. */
function exampleOf(skill: Skill, say: Say): string {
  const { question: _, ...call } = unfinishedExample(skill);
  const lines = Object.entries(call).flatMap(([key, value]) => {
    const entries = Object.entries(valuesOf(value));
    if (entries.length === 0) return `${key}: ${stop('{}')}`;
    return [`${key}:`, ...entries.map(([name, each]) => `  ${toInlineYaml(name)}: ${stop(toInlineYaml(each))}`)];
  });
  return example(say, lines);
}

function example(say: Say, lines: string[]): string {
  return [`- question: ${blankQuestion(say)}`, ...lines].join('\n  ');
}

function snippetsThatFit(
  workspace: Workspace,
  source: SourceFile,
  span: Span,
  indent: number,
): SnippetSource['word'][] {
  const { path, text } = source;
  const [before, after] = [text.slice(0, span.start), text.slice(span.end)];
  if (isInstructionsFileName(basename(path))) return span.start === 0 && !after.trim() ? ['instructions'] : [];
  const isEmptyYaml = indent === 0 && !(before + after).replace(/^[ \t]*(#.*|---)/gm, '').trim();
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
