import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, symlinkSync } from 'node:fs';
import { promisify } from 'node:util';
import { t } from '@vscode/l10n';
import { onPath } from '../execution/interpreters';
import type { Skill } from '../library/skill';
import { openWorkspace, type Workspace } from '../library/workspace';
import { ancestorsOf, isInside, join, relative } from '../protocol/paths';

export interface Version {
  skill: Skill;
  workspace: Workspace;
}

export class GitError extends Error {}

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

function repositoryOf(folder: string): string {
  const repository = [folder, ...ancestorsOf(folder)].find((each) => existsSync(`${each}/.git`));
  if (repository) return repository;
  throw new GitError(t('{0} is not in a git repository, so there is no other version to compare with.', folder));
}

/** Writes a commit's files into an empty folder, and returns their root. The repository and its index stay as they are. */
async function checkOut(repository: string, ref: string, folder: string): Promise<string> {
  const program = onPath(['git']);
  if (!program) throw new GitError(t('git was not found. Install it and put it on PATH.'));
  const root = `${folder}/files`;
  const git = async (...args: string[]): Promise<string> => {
    const options = { cwd: repository, env: { ...process.env, GIT_INDEX_FILE: `${folder}/index` }, windowsHide: true };
    const { stdout } = await promisify(execFile)(program, ['-c', 'core.splitIndex=false', ...args], options).catch(
      ({ stderr }: { stderr?: string }) => {
        throw new GitError(stderr?.trim() || t('git knows no commit, branch or tag {0}.', ref));
      },
    );
    return stdout.trim();
  };
  await git('read-tree', await git('rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`));
  await git('checkout-index', '--all', `--prefix=${root}/`);
  // The search for settings ends at a repository's root.
  mkdirSync(`${root}/.git`, { recursive: true });
  return root;
}

/** Installed packages are not in git, so the old code uses those of the working copy. */
function linkPackages(skillFolder: string, repository: string, root: string): void {
  for (const folder of [skillFolder, ...ancestorsOf(skillFolder)].filter((each) => isInside(each, repository))) {
    const old = join(root, relative(repository, folder));
    const isMissing = existsSync(`${folder}/node_modules`) && existsSync(old) && !existsSync(`${old}/node_modules`);
    if (isMissing) symlinkSync(`${folder}/node_modules`, `${old}/node_modules`, 'junction');
  }
}
