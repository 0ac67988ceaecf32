import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { promisify } from 'node:util';
import { t } from '@vscode/l10n';
import pLimit from 'p-limit';
import type { RunOptions } from '../execution/call';
import { onPath, pythonChosenFor } from '../execution/interpreters';
import type { Runner } from '../execution/runner';
import { entryOf } from '../library/entry';
import { exampleProblems } from '../library/example-problems';
import { examplesOf, type Example } from '../library/examples';
import { semver } from '../library/library';
import type { Skill } from '../library/skill';
import { openWorkspace, type Workspace } from '../library/workspace';
import { ancestorsOf, isInside, join, relative } from '../protocol/paths';
import type { Comparison } from '../protocol/results';
import { compareExample, type ExampleComparison } from './compare-example';
import { obstacleTo, SKILLS_AT_ONCE } from './suite';
import { exampleRequest } from './verdict';

interface CompareOptions extends Omit<RunOptions, 'debug'> {
  /** All of the workspace's if absent. */
  skills?: Skill[];
}

interface Version {
  skill: Skill;
  workspace: Workspace;
}

const MOST_DIFFERENCES = 100;

/** Runs today's examples on the working copy and on a git ref. Throws a GitError where that version cannot be had. */
export async function compareWith(
  runner: Runner,
  workspace: Workspace,
  ref: string,
  options: CompareOptions = {},
): Promise<Comparison[]> {
  const { skills = workspace.skills } = options;
  const comparisons: Comparison[] = [];
  for (const repository of new Set(skills.map(({ folder }) => repositoryOf(folder)))) {
    const own = skills.filter(({ folder }) => repositoryOf(folder) === repository);
    const found = await runner.inScratchFolder(async (folder) => {
      const root = await checkOut(repository, ref, folder);
      const inOld = (path: string): string =>
        isInside(path, repository) ? join(root, relative(repository, path)) : root;
      for (const skill of own) linkPackages(skill.folder, repository, root);
      const old = openWorkspace(own.flatMap((skill) => [inOld(skill.libraryRoot), inOld(skill.folder)]));
      const byFolder = new Map(old.skills.map((skill) => [skill.folder, skill]));
      return pLimit(SKILLS_AT_ONCE).map(own, (skill) => {
        const before =
          byFolder.get(inOld(skill.folder)) ??
          old.libraries.find((library) => library.root === inOld(skill.libraryRoot))?.current(skill.name);
        return compareSkill(runner, { skill, workspace }, before && { skill: before, workspace: old }, options);
      });
    });
    comparisons.push(...found);
  }
  return comparisons;
}

async function compareSkill(
  runner: Runner,
  current: Version,
  old: Version | undefined,
  { signal, allowSideEffects, python }: CompareOptions,
): Promise<Comparison> {
  const { skill } = current;
  const about = { skill: skill.name, folder: skill.folder, version: skill.version, oldVersion: old?.skill.version };
  if (!old) return { ...about, status: 'new', message: t('It did not exist yet.'), changes: [] };

  const chosen = pythonChosenFor(skill, python?.(skill));
  const outcomes = new Map<Example, ExampleComparison>();
  for (const example of examplesOf(skill).filter(({ expectsRun }) => expectsRun)) {
    const obstacle = obstacleTo(skill, example);
    if (obstacle) {
      const isBroken = exampleProblems(skill, example).length > 0;
      outcomes.set(example, isBroken ? { errored: obstacle.message } : { skipped: obstacle.message });
      continue;
    }
    const call = exampleRequest(skill, current.workspace.libraryOf(skill), example);
    const request = {
      ...call,
      // Each Python process orders a set in its own way, and keeps to it, so a second run would not show it as noise.
      env: { PYTHONHASHSEED: '0', ...call.env },
      signal,
      allowSideEffects,
      python: () => chosen,
    };
    const oldRequest = {
      ...request,
      skill: old.skill,
      library: old.workspace.libraryOf(old.skill),
      entry: entryOf(old.skill, example.entryOverride),
    };
    outcomes.set(example, await compareExample(runner, example, oldRequest, request));
  }
  const changes = [...outcomes].flatMap(([{ name, id }, outcome]) =>
    'differences' in outcome && outcome.differences.length > 0
      ? { example: name, exampleId: id, differences: outcome.differences.slice(0, MOST_DIFFERENCES) }
      : [],
  );
  return { ...about, changes, ...conclusion(about, changes, outcomes) };
}

function conclusion(
  { version, oldVersion }: Pick<Comparison, 'version' | 'oldVersion'>,
  changes: Comparison['changes'],
  outcomes: Map<Example, ExampleComparison>,
): Pick<Comparison, 'status' | 'message' | 'suggestedVersion' | 'needsConfirmation'> {
  if (changes.length > 0 && (version === oldVersion || version === undefined)) {
    const suggestedVersion = nextVersion(oldVersion, changes);
    const message = version
      ? t('Its behaviour has changed, but its version is still {0}. Change it to {1}.', version, suggestedVersion)
      : t('Its behaviour has changed, and it has no version to say so. Add "version: {0}".', suggestedVersion);
    return { status: 'unversioned', message, suggestedVersion };
  }
  const errors = [...outcomes].flatMap(([{ name }, outcome]) =>
    'errored' in outcome ? `${name}: ${outcome.errored}` : [],
  );
  if (errors.length > 0) return { status: 'errored', message: errors.join('\n') };
  if (changes.length > 0)
    return { status: 'changed', message: t('Its behaviour has changed, and its version is now {0}.', version ?? '') };
  const compared = [...outcomes.values()].filter((outcome) => 'differences' in outcome).length;
  if (compared > 0)
    return { status: 'same', message: t('Examples that give the same result: {0} of {1}.', compared, outcomes.size) };
  const [first] = outcomes.values();
  return first && 'skipped' in first
    ? { status: 'skipped', message: first.skipped, needsConfirmation: first.needsConfirmation }
    : { status: 'skipped', message: t('It has no example to run.') };
}

/** Callers survive a new field, but not a changed or missing one. Before 1.0.0 the minor number takes both. */
function nextVersion(version: string | undefined, changes: Comparison['changes']): string {
  const parsed = semver().parse(version);
  if (!parsed) return '1.0.0';
  const onlyAdds = changes.every(({ differences }) => differences.every(({ expected }) => expected === undefined));
  return parsed.inc(onlyAdds || parsed.major === 0 ? 'minor' : 'major').version;
}

export class GitError extends Error {}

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
