// Skills and plugins that exist to test a tool, and are often faulty on purpose.
import { ancestorsOf, basename, childOf, dirname, isInside } from '../protocol/paths';
import type { FileSystem } from './files/file-system';
import type { Skill } from './skill';

const FIXTURES = /^(_*(test[-_]?)?fixtures?_*|test[-_]?data|__(tests|mocks)__|(mock|test|fixture)[-_]skills)$/i;
/** These may as well be a category of real skills. */
const TESTS = /^\.?(tests?|evals?|e2e)$/i;
/** A skill or plugin to copy, whose fields are placeholders. Directly in `skills`, a host would load it all the same. */
const TEMPLATE =
  /(\/(templates|assets)\/(skill|plugin)[-_](template|skeleton)|(?<!\/skills|^)\/_(example|template|skeleton))(\/|$)/;
/** Copies that a past run was given or made, as in the workspace that skill-creator keeps beside a skill. */
const RUN_RESULTS =
  /\/(bench(marks?)?|evals?|experiments?)\/(results?|runs?|outputs?)\/|-workspace\/(iteration-\d|skill-snapshot)/i;
/** Skills that are shown in a manual, or translated for one, without their files. */
const IN_A_MANUAL = /\/docs\/(examples|[a-z]{2}(-[A-Z]{2})?\/skills)\/|\/(docs|references|assets)\/templates$/;
const CODE = /\.([cm]?[jt]sx?|py|sh|bats|ps1|go|rs|rb|cs|java)$/;

/** Whether what lies in a folder is there for tests. */
export function isTestFolder(folder: string, files: FileSystem): boolean {
  const name = basename(folder);
  if (!FIXTURES.test(name) && !TESTS.test(name)) return false;
  const parent = dirname(folder);
  const holds = (place: string, ...names: string[]): boolean =>
    names.some((each) => files.kindOf(childOf(place, each)));
  // A skill, a plugin, a repository or a category of them may merely have such a name.
  if (/^(skills|plugins)$/.test(basename(parent)) && !holds(parent, '.git')) return false;
  if (holds(folder, 'SKILL.md', 'manifest.yaml', '.git') && !holds(parent, 'SKILL.md')) return false;
  if (FIXTURES.test(name) || name.startsWith('.')) return true;
  if (holds(parent, 'SKILL.md', 'manifest.yaml', 'skills', 'plugins', 'src')) return true;
  const holdsCode = (place: string): boolean => files.list(place).some((entry) => CODE.test(entry.name));
  return holdsCode(folder) || (holdsCode(parent) && !holds(parent, '.git'));
}

/** Whether a file or folder lies in a test folder below `root`. To name a test folder is to ask for what it holds. */
export function isFixture(path: string, root: string, files: FileSystem): boolean {
  const below = path.slice(root.length);
  if (TEMPLATE.test(below) || RUN_RESULTS.test(below) || IN_A_MANUAL.test(below)) return true;
  if (/.\/templates?$/.test(below) && files.kindOf(childOf(dirname(path), 'SKILL.md'))) return true;
  if (/^\/template(s$|(-skill)?(\/|$))/.test(below) && files.kindOf(childOf(root, '.git'))) return true;
  if (!/test|fixture|mock|eval|e2e/i.test(below) || isTestFolder(root, files)) return false;
  return [...ancestorsOf(path)].some((folder) => isInside(folder, root) && isTestFolder(folder, files));
}

export function isFixtureSkill({ folder, workspaceRoot, files, config }: Skill): boolean {
  return !config.isUntrusted && isFixture(folder, workspaceRoot, files);
}

/** A skill's own tests and evals are checked, but not the files that they are given. */
export function isFixtureFile(path: string, skillFolder: string): boolean {
  if (!isInside(path, skillFolder)) return false;
  const folders = dirname(path).slice(skillFolder.length).split('/');
  return folders.some((name) => FIXTURES.test(name));
}
