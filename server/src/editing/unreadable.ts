import { t } from '@vscode/l10n';
import type { Refusal } from '../base/changes';
import { INPUT_LIMITS } from '../base/limits';
import type { SourceFile } from '../base/source';
import type { YamlFile } from '../base/yaml/parse';
import { exampleFilesOf, examplesOf } from '../library/examples';
import type { FileSystem } from '../library/files/file-system';
import type { Skill } from '../library/skill';
import { relative } from '../protocol/paths';
import { scriptFilesOf, foldersOf } from './skill-files';

// An edit that passed over a file which cannot be read would silently leave that file out of date.

/** Refuses an edit if one of these unreadable files or folders may hold one of the words that it changes. */
export function refusalFor(paths: string[], words: string[], root: string, files: FileSystem): Refusal | undefined {
  for (const path of paths) {
    const source = files.read(path);
    if (source && !words.some((word) => mayHold(source, word))) continue;
    const refusal = t('{0} may need this change too, but cannot be read. Fix it first.', relative(root, path));
    return { refusal: source?.fault ? `${refusal} ${source.fault}` : refusal };
  }
  return undefined;
}

function mayHold({ text, fault, ascii }: SourceFile, word: string): boolean {
  if (!fault) return text.includes(word);
  return ascii === undefined || /[^ -~]/.test(word) || ascii.includes(word);
}

export function brokenAmong(files: (YamlFile | undefined)[]): string[] {
  return files.flatMap((file) => (file?.isBroken ? file.source.path : []));
}

export function unreadableDefinitions({ manifest, instructions }: Skill): string[] {
  const page = instructions?.source.fault ? [instructions.source.path] : [];
  return [...brokenAmong([manifest, instructions?.frontMatter]), ...page];
}

export function unreadableExamples(skill: Skill): string[] {
  const examples = examplesOf(skill);
  const broken = examples.flatMap(({ field, location }) => (field ? [] : location.path));
  if (examples.length <= INPUT_LIMITS.examplesPerSkill) return broken;
  return [...broken, ...exampleFilesOf(skill).map(({ path }) => path)];
}

export function unreadableCode(skill: Skill): string[] {
  return [
    ...scriptFilesOf(skill).filter((path) => skill.files.read(path)?.fault),
    ...foldersOf(skill).filter((folder) => skill.files.isLocked(folder)),
  ];
}
