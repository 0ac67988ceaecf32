import { MANIFEST_FILES } from '../skill/file-names';
import { lazy } from '../text/memoize';
import { descriptionOutline } from './description';
import { antiExample, parameter } from './parts';
import { stop, toSnippet } from './tab-stops';
import { LANGUAGES, sayIn, type Draft, type Language } from './template';
import {
  functionExample,
  functionInstructions,
  functionManifest,
  pythonEntry,
  textParameter,
  typescriptEntry,
} from './templates/function';

/**
 * As VS Code reads it from a file under snippets/, for Insert Snippet. It has no prefix, because VS Code would suggest
 * it after any word that shares a few letters with that. Completion offers it instead, where it can stand.
 */
export interface Snippet {
  description: string;
  /** Editors that predate this key offer the snippet in every file of its language. */
  include?: string[];
  isFileTemplate?: true;
  body: string[];
}

export interface Source {
  file: string;
  word: 'manifest' | 'parameter' | 'example' | 'anti-example' | 'instructions' | 'entry';
  title: string;
  include?: string[];
  isWholeFile?: true;
  text: string;
}

const MANIFESTS = MANIFEST_FILES.map((name) => `**/${name}`);
const EXAMPLES = ['**/examples/**'];

function sourcesIn(language: Language): Source[] {
  const say = sayIn(language);
  const draft: Draft = { name: stop('my-skill'), description: descriptionOutline(say), say };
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
      text: parameter(textParameter(say)),
    },
    {
      file: 'yaml',
      word: 'example',
      title: say('Skill example', '技能示例'),
      include: EXAMPLES,
      text: functionExample(draft),
    },
    {
      file: 'yaml',
      word: 'anti-example',
      title: say('Skill anti-example', '技能反例'),
      include: EXAMPLES,
      text: antiExample(say, `instead: ${stop('other-skill')}\n`),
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
      name: language === 'en' ? source.word : `${source.word}-${language}`,
      text: source.isWholeFile ? source.text : source.text.trimEnd(),
    })),
  ),
);

/** The contents of snippets/, by file name. */
export function snippetFiles(): Record<string, Record<string, Snippet>> {
  const files: Record<string, Record<string, Snippet>> = {};
  for (const { file, title, include, isWholeFile, text } of namedSnippets()) {
    const body = toSnippet(text).split('\n');
    (files[`${file}.json`] ??= {})[title] = { description: title, include, isFileTemplate: isWholeFile, body };
  }
  return files;
}
