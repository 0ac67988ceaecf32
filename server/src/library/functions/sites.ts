// Where registered functions are looked for, and what lies around them.
import { ancestorsOf, basename, childOf, dirname, isInside } from '../../protocol/paths';
import { CONFIG_FILE } from '../config';
import type { FileSystem } from '../files/file-system';
import { findManifest, MANIFEST_FILES } from '../manifest';
import { INSTRUCTIONS_FILE, type Skill } from '../skill';

const TEST_FILE = /^(?:test_.*|.*_test|tests?|conftest)\.py$/;
const PROJECT_FILES = ['.git', 'pyproject.toml', 'setup.py', CONFIG_FILE];

/** Tests register skills only to test the registry. */
export const isPythonSource = (name: string): boolean => name.endsWith('.py') && !TEST_FILE.test(name);

/** Not inside a skill's folder, whose files are that skill's code, nor in a virtual environment. */
export function isPlaceOfFunctions(folder: string, files: FileSystem): boolean {
  for (const each of [folder, ...ancestorsOf(folder)]) {
    const has = (name: string): boolean => files.kindOf(childOf(each, name)) !== undefined;
    if (has(INSTRUCTIONS_FILE) || has('pyvenv.cfg')) return false;
    if (MANIFEST_FILES.some(has) && findManifest({ folder: each, entries: files.list(each), files }, false))
      return false;
    if (has('.git')) break;
  }
  return true;
}

/** Undefined where the folder is no package. */
export function topOfPackage(folder: string, files: FileSystem): string | undefined {
  const isPackage = (each: string): boolean => files.kindOf(childOf(each, '__init__.py')) === 'file';
  if (!isPackage(folder)) return undefined;
  return [folder, ...ancestorsOf(folder)].find((each) => !isPackage(dirname(each)) || basename(each) === '');
}

/** The folder that holds all of a skill's code: its own, or the project that a registered function imports from. */
export function codeRootOf({ registration, home, libraryRoot, workspaceRoot, files }: Skill): string {
  if (!registration) return home;
  const top = topOfPackage(home, files);
  const nearest = top ? dirname(top) : home;
  const project = [nearest, ...ancestorsOf(nearest)].find((each) =>
    PROJECT_FILES.some((name) => files.kindOf(childOf(each, name))),
  );
  return project ?? [libraryRoot, workspaceRoot].reduce((root, each) => (isInside(root, each) ? each : root), nearest);
}

/** The least that a skill must read to start: its folder, or the package that holds a registered function. */
export function packageOf({ registration, home, files }: Skill): string {
  return (registration && topOfPackage(home, files)) ?? home;
}
