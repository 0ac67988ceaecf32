import { MANIFEST_FILES } from '../skill/file-names';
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

/** As VS Code reads it from a file under snippets/. */
export interface Snippet {
  prefix: string[];
  description: string;
  /** Editors that predate this key offer the snippet in every file of its language. */
  include?: string[];
  isFileTemplate?: true;
  body: string[];
}

interface Source {
  file: string;
  word: string;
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

/** The contents of snippets/, by file name. */
export function snippetFiles(): Record<string, Record<string, Snippet>> {
  const files: Record<string, Record<string, Snippet>> = {};
  for (const language of LANGUAGES) {
    for (const { file, word, title, include, isWholeFile, text } of sourcesIn(language)) {
      const suffix = language === 'en' ? '' : `-${language}`;
      // A bare word would crowd the suggestions in code that has nothing to do with skills.
      const prefix = [`skill-${word}${suffix}`, ...(include ? [word + suffix] : [])];
      const body = toSnippet(isWholeFile ? text : text.trimEnd()).split('\n');
      (files[`${file}.json`] ??= {})[title] = {
        prefix,
        description: title,
        include,
        isFileTemplate: isWholeFile,
        body,
      };
    }
  }
  return files;
}
