import { t } from '@vscode/l10n';
import type { Refusal } from '../base/changes';
import { INPUT_LIMITS } from '../base/limits';
import type { SourceFile } from '../base/source';
import type { Field } from '../base/yaml/field';
import type { YamlFile } from '../base/yaml/parse';
import { exampleFilesOf, examplesOf } from '../library/examples';
import type { FileSystem } from '../library/files/file-system';
import type { Library } from '../library/library';
import { EXAMPLES_FOLDER, type Skill } from '../library/skill';
import { dirname, relative, resolve } from '../protocol/paths';

const DEEPEST_FOLDER = 4;
const CODE_FILE = /\.(py|[cm]?[jt]s|(ba|z)?sh|ps1|rb|pl|php|lua|r)$/i;
const NOT_THE_AUTHORS = /^(\.|node_modules$|__pycache__$|venv$|site-packages$)/;

export function filesUnder(skill: Skill, folder: string, depth = 0): string[] {
  return skill.files.list(folder).flatMap(({ name, isFolder, isLink }) => {
    if (NOT_THE_AUTHORS.test(name)) return [];
    if (!isFolder) return [`${folder}/${name}`];
    return isLink || depth === DEEPEST_FOLDER ? [] : filesUnder(skill, `${folder}/${name}`, depth + 1);
  });
}

/** The skill's folder and all that the author made within it, apart from the examples. */
function foldersOf(skill: Skill, folder = skill.folder): string[] {
  const inner = skill.files
    .list(folder)
    .filter(({ name, isFolder, isLink }) => isFolder && !isLink && !NOT_THE_AUTHORS.test(name))
    .map(({ name }) => `${folder}/${name}`)
    .filter((path) => path !== `${skill.folder}/${EXAMPLES_FOLDER}`);
  return [folder, ...inner.flatMap((path) => foldersOf(skill, path))];
}

export function codeFilesOf(skill: Skill): string[] {
  return foldersOf(skill).flatMap((folder) =>
    skill.files
      .list(folder)
      .filter(({ name, isFolder }) => !isFolder && CODE_FILE.test(name) && !NOT_THE_AUTHORS.test(name))
      .map(({ name }) => `${folder}/${name}`),
  );
}

// An edit that passed over a file which cannot be read would leave that file behind, unseen.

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
    ...codeFilesOf(skill).filter((path) => skill.files.read(path)?.fault),
    ...foldersOf(skill).filter((folder) => skill.files.isLocked(folder)),
  ];
}

export function unreadableInLibrary(library: Library): string[] {
  return brokenAmong([library.registry(), ...new Set(library.skills.map(({ config }) => config.file))]);
}

/** By its path where an entry has one, since versions of one skill may lie side by side. */
export function registryEntriesOf(skill: Skill, library: Library): Field[] {
  const entries = library.registry()?.root?.get('skills')?.children() ?? [];
  const named = entries.filter((entry) => entry.get('name')?.text === skill.name);
  const here = entries.filter((entry) => {
    const path = entry.get('path')?.text;
    return path !== undefined && resolve(dirname(entry.source.path), path) === skill.folder;
  });
  return here.length > 0 || library.named(skill.name).length > 1 ? here : named;
}
