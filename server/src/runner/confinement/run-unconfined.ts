// What we later run outside the sandbox, and what steers that. It stays read-only inside a folder that a skill may
// write to, or the skill could leave code there for the next call to run with the user's rights.
import { existsSync } from 'node:fs';
import { CONFIG_FILE } from '../../config/config';
import { ancestorsOf, childOf, dirname, isAbsolute, isInside } from '../../protocol/paths';
import { isSkillFileName } from '../../skill/file-names';
import { securityFilesOf } from '../../skill/security-file';
import type { Skill } from '../../skill/skill';
import { disk } from '../../workspace/disk';
import { collectionsOf } from '../../workspace/layout';

/** Looked for in each folder above a skill, so a new one would be used too. */
const SOUGHT = [CONFIG_FILE, '.venv', 'node_modules'];
/** Guarded only where they exist: a placeholder of such a name would mislead git or a version manager. */
const KEPT = ['.git', '.python-version', '.tool-versions'];
const SEARCH_PATHS = ['PATH', 'PYTHONPATH', 'NODE_PATH'];

/** `folder` is where the call runs. */
export function runUnconfined(skill: Skill, folder: string): string[] {
  const above = [...ancestorsOf(skill.folder)];
  const named = (names: string[], folders: string[]): string[] =>
    folders.flatMap((each) => names.map((name) => childOf(each, name)));
  return [
    ...named(SOUGHT, above),
    ...named(KEPT, [folder, ...above]).filter(existsSync),
    ...securityFilesOf(skill).map(({ path }) => path),
    ...(isInside(folder, skill.collection) ? [] : [skill.collection]),
    ...otherSkills(skill, folder).map(disk.realPath),
  ];
}

/** The folders in which programs and packages are sought, each virtual environment as a whole. */
export function searchedFolders(env: NodeJS.ProcessEnv): string[] {
  return SEARCH_PATHS.flatMap((name) => env[name]?.split(':') ?? [])
    .filter((path) => isAbsolute(path) && existsSync(path))
    .flatMap((path) => (existsSync(`${dirname(path)}/pyvenv.cfg`) ? [dirname(path), path] : [path]))
    .map(disk.realPath);
}

/** Those that guarding the skill's own collection does not cover. */
function otherSkills({ collection, libraryRoot }: Skill, folder: string): string[] {
  const isSkill = (path: string): boolean => disk.list(path).some(({ name }) => isSkillFileName(name));
  const neighbours = disk
    .list(collection)
    .filter(({ isFolder, isLink }) => isFolder && (isLink || isInside(folder, collection)))
    .map(({ name }) => childOf(collection, name));
  return [...neighbours.filter(isSkill), ...collectionsOf(libraryRoot).filter(existsSync)].filter(
    (path) => !isInside(folder, path),
  );
}
