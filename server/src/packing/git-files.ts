// What git ignores, and which files it knows to be runnable.
import { spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import ignore, { type Ignore } from 'ignore';
import { memoizeByText } from '../base/memoize';
import { onPath } from '../execution/interpreters';
import { repositoryAround } from '../library/discovery';
import { disk } from '../library/files/disk';
import { INSTRUCTIONS_FILE } from '../library/skill';
import { ancestorsOf, childOf, isInside, relative, resolve } from '../protocol/paths';

/** Patterns in .gitignore syntax, and the folder that they start at. */
interface IgnoreFile {
  base: string;
  rules: Ignore;
}

interface Repository {
  /** The mode of each tracked file, such as `100755`. Empty without git. */
  modes: ReadonlyMap<string, string>;
  /** The repository's own `info/exclude`, then the user's. */
  excludes: IgnoreFile[];
}

/** Asks git once for each repository. It lasts for one run. */
export class GitFiles {
  private readonly repositoryAt = memoizeByText(readRepository);
  private readonly gitignoreIn = memoizeByText((folder) => readIgnoreFile(childOf(folder, '.gitignore'), folder));

  /** `folder` has its links resolved, and `name` starts there. */
  modeOf(folder: string, name: string): string | undefined {
    const root = repositoryAround(folder, disk);
    return root && this.repositoryAt(root).modes.get(childOf(folder, name).normalize());
  }

  /** Whether git ignores a file of the skill in `folder`. It never ignores one that it tracks. */
  ignoredIn(folder: string): (name: string) => boolean {
    const root = repositoryAround(folder, disk);
    const above = [...ancestorsOf(folder)].filter((each) => !root || isInside(each, root));
    const outer = [
      ...above.flatMap((each) => this.gitignoreIn(each)),
      ...(root ? this.repositoryAt(root).excludes : []),
    ];
    // Authors often keep all of `.claude` out of git. Then only patterns such as `*.log` say something of a skill's files.
    const hidesSkill = (file: IgnoreFile): boolean => isIgnored([file], childOf(folder, INSTRUCTIONS_FILE));
    const inherited = outer
      .map((file) => (hidesSkill(file) ? { ...file, base: folder } : file))
      .filter((file) => !hidesSkill(file));
    return (name) => {
      const path = childOf(folder, name);
      const within = [...ancestorsOf(path)].filter((each) => isInside(each, folder));
      const files = [...within.flatMap((each) => this.gitignoreIn(each)), ...inherited];
      return isIgnored(files, path) && !this.modeOf(folder, name);
    };
  }
}

/** The nearest file that says anything decides. */
function isIgnored(files: IgnoreFile[], path: string): boolean {
  for (const { base, rules } of files) {
    const { ignored, unignored } = rules.test(relative(base, path));
    if (ignored || unignored) return ignored;
  }
  return false;
}

function readIgnoreFile(path: string, base: string): IgnoreFile[] {
  const source = disk.read(path);
  // A comment in another encoding does not stop git either.
  return source ? [{ base, rules: ignore({ allowRelativePaths: true }).add(source.ascii ?? source.text) }] : [];
}

function readRepository(root: string): Repository {
  const program = onPath(['git']);
  const options = { cwd: root, encoding: 'utf8', windowsHide: true, maxBuffer: Infinity } as const;
  // A repository's settings may name a monitor, which git would start.
  const git = (...args: string[]): string =>
    (program && spawnSync(program, ['-c', 'core.fsmonitor=false', ...args], options).stdout) || '';
  const entries = git('ls-files', '--stage', '-z').matchAll(/(\d+) \w+ \d\t([^\0]+)/g);
  const excludes = [
    git('rev-parse', '--git-path', 'info/exclude').trim() || '.git/info/exclude',
    git('config', '--path', 'core.excludesFile').trim() ||
      `${process.env.XDG_CONFIG_HOME || `${homedir()}/.config`}/git/ignore`,
  ];
  return {
    modes: new Map(Array.from(entries, ([, mode = '', name = '']) => [childOf(root, name).normalize(), mode])),
    excludes: excludes.flatMap((path) => readIgnoreFile(resolve(root, path), root)),
  };
}
