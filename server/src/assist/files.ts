import { isInside } from '../protocol/paths';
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

export function codeFilesOf(skill: Skill): string[] {
  const examples = `${skill.folder}/${EXAMPLES_FOLDER}`;
  return filesUnder(skill, skill.folder).filter((path) => CODE_FILE.test(path) && !isInside(path, examples));
}
