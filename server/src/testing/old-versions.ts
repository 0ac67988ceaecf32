import { existsSync, mkdtempSync, symlinkSync } from 'node:fs';
import type { Skill } from '../library/skill';
import { openWorkspace, type Workspace } from '../library/workspace';
import { ancestorsOf, isInside, join, relative } from '../protocol/paths';
import { checkOut, repositoryOf } from './git';

export interface Version {
  skill: Skill;
  workspace: Workspace;
}

/** Each of the skills that existed at a git ref, as it was then. Their files are written into the empty `folder`. */
export async function versionsAt(ref: string, skills: Skill[], folder: string): Promise<Map<Skill, Version>> {
  const versions = new Map<Skill, Version>();
  for (const repository of new Set(skills.map((skill) => repositoryOf(skill.folder)))) {
    const own = skills.filter((skill) => repositoryOf(skill.folder) === repository);
    const root = await checkOut(repository, ref, join(mkdtempSync(`${folder}/`)));
    const inOld = (path: string): string =>
      isInside(path, repository) ? join(root, relative(repository, path)) : root;
    for (const skill of own) linkPackages(skill.folder, repository, root);
    const workspace = openWorkspace(own.flatMap((skill) => [inOld(skill.libraryRoot), inOld(skill.folder)]));
    const byFolder = new Map(workspace.skills.map((skill) => [skill.folder, skill]));
    for (const skill of own) {
      const old =
        byFolder.get(inOld(skill.folder)) ??
        workspace.libraries.find((library) => library.root === inOld(skill.libraryRoot))?.current(skill.name);
      if (old) versions.set(skill, { skill: old, workspace });
    }
  }
  return versions;
}

/** Installed packages are not in git, so the old code uses those of the working copy. */
function linkPackages(skillFolder: string, repository: string, root: string): void {
  for (const folder of [skillFolder, ...ancestorsOf(skillFolder)].filter((each) => isInside(each, repository))) {
    const old = join(root, relative(repository, folder));
    const isMissing = existsSync(`${folder}/node_modules`) && existsSync(old) && !existsSync(`${old}/node_modules`);
    if (isMissing) symlinkSync(`${folder}/node_modules`, `${old}/node_modules`, 'junction');
  }
}
