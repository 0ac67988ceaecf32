import { EXAMPLES_FOLDER } from '../skill/file-names';
import type { Skill } from '../skill/skill';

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
export function foldersOf(skill: Skill, folder = skill.folder): string[] {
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
