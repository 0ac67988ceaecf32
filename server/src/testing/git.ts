import { execFile } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { promisify } from 'node:util';
import { t } from '@vscode/l10n';
import { onPath } from '../execution/interpreters';
import { repositoryAround } from '../library/discovery';
import { disk } from '../library/files/disk';
import { basename, childOf } from '../protocol/paths';

export class GitError extends Error {}

export function repositoryOf(folder: string): string {
  const repository = repositoryAround(folder, disk);
  if (repository) return repository;
  throw new GitError(t('{0} is not in a git repository, so there is no other version to compare with.', folder));
}

async function git(repository: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
  const program = onPath(['git']);
  if (!program) throw new GitError(t('git was not found. Install it and put it on PATH.'));
  const options = { cwd: repository, env: { ...process.env, ...env }, windowsHide: true, maxBuffer: Infinity };
  const { stdout } = await promisify(execFile)(program, ['-c', 'core.splitIndex=false', ...args], options).catch(
    ({ stderr = '' }: { stderr?: string }) => {
      throw new GitError(stderr.trim());
    },
  );
  return stdout;
}

async function commitAt(repository: string, ref: string): Promise<string> {
  try {
    return (await git(repository, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`])).trim();
  } catch (error) {
    if ((await git(repository, ['rev-parse', '--is-shallow-repository'])).trim() !== 'true')
      throw new GitError((error as GitError).message || t('git knows no commit, branch or tag {0}.', ref));
    throw new GitError(
      t(
        'This is a shallow clone, and it lacks {0}. Fetch that with git fetch --unshallow origin "+refs/heads/*:refs/remotes/origin/*", or give actions/checkout "fetch-depth: 0".',
        ref,
      ),
    );
  }
}

/** Writes a commit's files into an empty folder, and returns their root. The repository and its index stay as they are. */
export async function checkOut(repository: string, ref: string, folder: string): Promise<string> {
  // A skill at the top of a repository goes by the name of its folder.
  const [root, env] = [`${folder}/files/${basename(repository)}`, { GIT_INDEX_FILE: `${folder}/index` }];
  await git(repository, ['read-tree', await commitAt(repository, ref)], env);
  await git(repository, ['checkout-index', '--all', `--prefix=${root}/`], env);
  // The search for settings ends at a repository's root.
  mkdirSync(`${root}/.git`, { recursive: true });
  return root;
}

/** The files in which the working copy differs from a ref: untracked ones, and both names of one that was renamed. */
export async function changedFiles(repository: string, ref: string): Promise<string[]> {
  const commit = await commitAt(repository, ref);
  const lists = await Promise.all([
    git(repository, ['diff', '--name-only', '--no-renames', '-z', commit, '--']),
    git(repository, ['ls-files', '--others', '--exclude-standard', '-z']),
  ]);
  return lists
    .flatMap((list) => list.split('\0').filter(Boolean))
    .map((name) => childOf(repository, name.replace(/\/$/, '')));
}

/** Undefined if the file did not exist then. `name` starts at the repository. */
export function textAt(repository: string, ref: string, name: string): Promise<string | undefined> {
  return git(repository, ['cat-file', 'blob', '--end-of-options', `${ref}:${name}`]).catch(() => undefined);
}
