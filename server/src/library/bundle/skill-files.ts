// A skill's files. Each is listed or read once for all the rules that ask for it.
import { getOrCreate, memoizeBriefly } from '../../base/memoize';
import type { SourceFile } from '../../base/source';
import { childOf, dirname, isAbsolute, isInside, relative } from '../../protocol/paths';
import type { Entry } from '../files/file-system';
import type { Skill } from '../skill';

const NOT_THE_AUTHORS = /^(?:\.|node_modules$|__pycache__$|venv$|site-packages$)/;
const DEEPEST_FOLDER = 4;

/** Inside the skill, and not inside another skill that it holds. */
export function belongsTo(skill: Skill, path: string): boolean {
  if (!isInside(path, skill.folder)) return false;
  for (let folder = dirname(path); folder.length > skill.folder.length; folder = dirname(folder))
    if (entriesIn(skill, folder).some(({ name }) => name === 'SKILL.md')) return false;
  return true;
}

/** Not a hidden file, a cache or installed packages. */
export const isAuthorsOwn = (name: string): boolean => !NOT_THE_AUTHORS.test(name);

/** The files that the author put in the skill. */
export const bundledFilesOf = memoizeBriefly((skill: Skill): string[] => {
  const within = (folder: string, depth: number): string[] =>
    entriesIn(skill, folder).flatMap(({ name, isFolder, isLink }) => {
      if (!isAuthorsOwn(name)) return [];
      if (!isFolder) return childOf(folder, name);
      return depth === DEEPEST_FOLDER || (isLink && depth > 0) ? [] : within(childOf(folder, name), depth + 1);
    });
  return within(skill.folder, 0);
});

const sourcesOf = memoizeBriefly((_skill: Skill) => new Map<string, SourceFile | undefined>());

/** Reads a file once for each skill, and holds it, so that what was derived from it outlasts an edit to another. */
export function sourceIn(skill: Skill, path: string): SourceFile | undefined {
  return getOrCreate(sourcesOf(skill), path, () => skill.files.read(path));
}

const listingsOf = memoizeBriefly(({ folder, entries }: Skill) => new Map([[folder, entries]]));

export function entriesIn(skill: Skill, folder: string): Entry[] {
  return getOrCreate(listingsOf(skill), folder, () => skill.files.list(folder));
}

/** Goes by folder listings, so that the answer is the same on a file system that ignores case. */
export function findIgnoringCase(skill: Skill, path: string): string | undefined {
  return getOrCreate(foundPathsOf(skill), path, () => walkTo(skill, path));
}

const foundPathsOf = memoizeBriefly((_skill: Skill) => new Map<string, string | undefined>());

function walkTo(skill: Skill, path: string): string | undefined {
  const steps = relative(skill.folder, path);
  if (isAbsolute(steps)) return skill.files.kindOf(path) && path;
  let current = skill.folder;
  for (const step of steps.split('/').filter(Boolean)) {
    if (step === '..') {
      current = dirname(current);
      continue;
    }
    // A skills folder may hold thousands, and to list it for each of them would be quadratic.
    if (current === skill.collection) {
      current = childOf(current, step);
      if (skill.files.kindOf(current)) continue;
      return undefined;
    }
    const name = namesIn(entriesIn(skill, current))(step);
    if (name === undefined) return undefined;
    current = childOf(current, name === step || name.normalize() === step.normalize() ? step : name);
  }
  return current;
}

/** Finds an entry by its name, or else in another letter case. */
const namesIn = memoizeBriefly((entries: Entry[]) => {
  const fold = (name: string): string => name.normalize().toLowerCase();
  const exact = new Set(entries.map(({ name }) => name));
  const folded = new Map(entries.map(({ name }) => [fold(name), name]));
  return (name: string): string | undefined => (exact.has(name) ? name : folded.get(fold(name)));
});
