import type { Field } from '../base/yaml/field';
import { SCRIPT_NAME } from '../library/bundle/commands';
import { isAuthorsOwn } from '../library/bundle/skill-files';
import type { Library } from '../library/library';
import { EXAMPLES_FOLDER, type Skill } from '../library/skill';
import { dirname, resolve } from '../protocol/paths';

const DEEPEST_FOLDER = 4;

export function filesUnder(skill: Skill, folder: string, depth = 0): string[] {
  return skill.files.list(folder).flatMap(({ name, isFolder, isLink }) => {
    if (!isAuthorsOwn(name)) return [];
    if (!isFolder) return [`${folder}/${name}`];
    return isLink || depth === DEEPEST_FOLDER ? [] : filesUnder(skill, `${folder}/${name}`, depth + 1);
  });
}

/** The skill's folder and all that the author made within it, apart from the examples. */
export function foldersOf(skill: Skill, folder = skill.folder): string[] {
  const inner = skill.files
    .list(folder)
    .filter(({ name, isFolder, isLink }) => isFolder && !isLink && isAuthorsOwn(name))
    .map(({ name }) => `${folder}/${name}`)
    .filter((path) => path !== `${skill.folder}/${EXAMPLES_FOLDER}`);
  return [folder, ...inner.flatMap((path) => foldersOf(skill, path))];
}

export function scriptFilesOf(skill: Skill): string[] {
  return foldersOf(skill).flatMap((folder) =>
    skill.files
      .list(folder)
      .filter(({ name, isFolder }) => !isFolder && SCRIPT_NAME.test(name) && isAuthorsOwn(name))
      .map(({ name }) => `${folder}/${name}`),
  );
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
