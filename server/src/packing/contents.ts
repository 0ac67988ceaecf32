// Which of a skill's files go into its archive, and why the others stay out.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { t } from '@vscode/l10n';
import ignore from 'ignore';
import { ARCHIVE_LIMITS } from '../base/limits';
import { lazy } from '../base/memoize';
import { CONFIG_FILE } from '../library/config';
import { BASELINE_FILE, isIgnoredBy } from '../library/discovery';
import { examplesOf } from '../library/examples';
import { disk } from '../library/files/disk';
import { EXAMPLES_FOLDER, isSkillFileName, type Skill } from '../library/skill';
import { suiteFilesOf } from '../library/suites';
import { holdsCases, isLocalFile, isReport, usesFile } from '../library/withheld';
import type { LeftOutReason } from '../protocol/packing';
import { basename, childOf, isInside, relative } from '../protocol/paths';
import type { GitFiles } from './git-files';

export interface PackedFile {
  /** From the skill's folder. */
  name: string;
  path: string;
  size: number;
  isRunnable: boolean;
  bytes(): Buffer;
}

export interface Contents {
  /** Sorted by name. */
  files: PackedFile[];
  /** By path. A folder stands for all that it holds. */
  leftOut: Map<string, LeftOutReason>;
  /** What can be neither packed nor passed over. */
  faults: { path: string; message: string }[];
}

export interface Selection {
  /** With its links resolved. */
  out: string;
  /** In .gitignore syntax: tests, cases and ignored files to pack all the same. */
  keep: string[];
  git: GitFiles;
}

const TEST = /(?:^|\/)(?:tests?|__tests__)\/|(?:^|\/)conftest\.py$|\.(?:test|spec)\.(?:[cm]?[jt]sx?|sh)$|\.bats$/;
/** Tests in these are part of what the skill teaches or hands out. */
const HANDED_OUT = /(?:^|\/)(?:assets|examples?|samples?|references?|resources|[^/]*templates?)\//i;
const AUTHORS_SETTINGS = [CONFIG_FILE, BASELINE_FILE];

export function contentsOf(skill: Skill, selection: Selection): Contents {
  const contents: Contents = { files: [], leftOut: new Map(), faults: [] };
  const realFolder = disk.realPath(skill.folder);
  const whyLeftOut = reasonsFor(skill, realFolder, selection);

  const visit = (path: string, isLink: boolean, realParent: string, above: string[]): void => {
    const name = relative(skill.folder, path);
    const fail = (message: string): void => void contents.faults.push({ path, message });
    const real = isLink ? disk.realPath(path) : childOf(realParent, basename(path));
    const stats = statSync(path, { throwIfNoEntry: false });
    const isFolder = stats?.isDirectory() === true;
    const isArchive =
      (realParent === selection.out && /\.zip(?:\.\d+\.partial)?$/.test(name)) || isOwnArchive(skill, name);
    const reason = isLocal(path, name, isFolder) ? 'local' : isArchive ? 'archive' : !isFolder && whyLeftOut(name);
    if (reason) return void contents.leftOut.set(path, reason);
    if (isLink) {
      // Such a folder is not entered, so its name has to decide.
      const folderReason = isFolder && !isInside(real, realFolder) && whyLeftOut(`${name}/`);
      if (folderReason) return void contents.leftOut.set(path, folderReason);
      if (!stats || above.includes(real))
        return fail(t('This symbolic link leads nowhere, or in a circle. Remove it.'));
      if (!isInside(real, realFolder))
        return fail(t('This symbolic link leads out of the skill. Put a copy of its target in its place.'));
    }
    const realName = relative(realFolder, real);
    if (!isFolder && realName !== name && (realName.split('/').some(isLocalFile) || whyLeftOut(realName)))
      return fail(t('This symbolic link leads to {0}, which is left out of the archive.', realName));
    if (isFolder) return enter(path, real, above);
    if (stats && !stats.isFile()) return void contents.leftOut.set(path, 'local');
    if (!stats || /[\\\p{Cc}]/u.test(path.slice(skill.folder.length)))
      return fail(t('This name is not UTF-8, or has a backslash or a control character. Rename the file.'));

    const bytes = lazy(() => readFileSync(path));
    if (stats.size < ARCHIVE_LIMITS.bytes && isReport(path, () => bytes().toString()))
      return void contents.leftOut.set(path, 'case');
    // Windows has no run bit.
    const isRunnable =
      process.platform === 'win32' ? selection.git.modeOf(realFolder, realName) === '100755' : (stats.mode & 0o100) > 0;
    contents.files.push({ name: name.normalize(), path, size: stats.size, isRunnable, bytes });
  };
  const enter = (folder: string, real: string, above: string[]): void => {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = childOf(folder, entry.name);
      try {
        visit(path, entry.isSymbolicLink(), real, [...above, real]);
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        if (!code) throw error;
        const reason = whyLeftOut(`${relative(skill.folder, path)}${entry.isDirectory() ? '/' : ''}`);
        if (reason) contents.leftOut.set(path, reason);
        else contents.faults.push({ path, message: t('This file cannot be read ({0}). Check its permissions.', code) });
      }
    }
  };
  enter(skill.folder, realFolder, []);

  contents.files.sort((a, b) => (a.name < b.name ? -1 : 1));
  for (const [index, { name, path }] of contents.files.entries())
    if (name === contents.files[index - 1]?.name)
      contents.faults.push({ path, message: t('Another file has this name, with its accents encoded another way.') });
  return contents;
}

function isLocal(path: string, name: string, isFolder: boolean): boolean {
  // A project's template has one, to set up its tools.
  if (name.endsWith('/.envrc') && HANDED_OUT.test(name)) return false;
  if (isLocalFile(path) || basename(path) === 'node_modules') return true;
  return isFolder && disk.kindOf(`${path}/pyvenv.cfg`) !== undefined;
}

/** From an earlier run into another folder, or from skill-creator. */
const isOwnArchive = (skill: Skill, name: string): boolean =>
  [`${skill.name}.zip`, `${skill.name}.skill`].includes(basename(name)) && !HANDED_OUT.test(name);

/** Takes a file's path from the skill's folder, or a folder's with a closing slash. */
function reasonsFor(
  skill: Skill,
  realFolder: string,
  { keep, git }: Selection,
): (name: string) => LeftOutReason | false {
  const kept = ignore({ allowRelativePaths: true }).add(keep);
  const isGitIgnored = git.ignoredIn(realFolder);
  const suites = new Set(suiteFilesOf(skill).map(({ id }) => id));
  const isCase = casesOf(skill);
  return (name) => {
    if (isSkillFileName(name) || kept.ignores(name)) return false;
    if (AUTHORS_SETTINGS.includes(name)) return 'local';
    if (isIgnoredBy(skill.config, childOf(skill.folder, name)) || isGitIgnored(name)) return 'ignored';
    if (isCase(name)) return 'case';
    const outsideTests = name.replace(/(^|\/)(?:tests?|__tests__)\/.*/s, '$1');
    return (TEST.test(name) || suites.has(name)) && !HANDED_OUT.test(outsideTests) && 'test';
  };
}

/** `examples/` is ours only where it holds examples of ours, and even then the skill may use some of its files. */
function casesOf(skill: Skill): (name: string) => boolean {
  const exampleFiles = new Set(examplesOf(skill).map(({ location }) => location.path));
  const inputs = new Set(examplesOf(skill).flatMap(({ fixtures }) => fixtures));
  return (name) => {
    const path = childOf(skill.folder, name);
    if (exampleFiles.has(path)) return true;
    const isInExamples = name.startsWith(`${EXAMPLES_FOLDER}/`);
    if ((isInExamples && exampleFiles.size > 0) || inputs.has(path))
      return (isInExamples || holdsCases(skill, path)) && !usesFile(skill, path);
    const steps = name.split('/');
    return steps.some((_, index) => holdsCases(skill, childOf(skill.folder, steps.slice(0, index + 1).join('/'))));
  };
}
