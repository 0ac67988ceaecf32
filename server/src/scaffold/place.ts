import { ancestorsOf, dirname, isInside } from '../protocol/paths';
import type { Skill } from '../skill/skill';
import { collectionsOf, placementIn } from '../workspace/layout';
import type { Workspace } from '../workspace/workspace';

/** The folder in which a new skill belongs, for an author who is in `start`: where the nearest skills are. */
export function parentFor(start: string, workspace: Workspace): string {
  const { files } = workspace;
  const around = workspace.skillAt(start);
  if (around && around.collection !== around.libraryRoot) return dirname(around.folder);
  if (around && !workspace.roots.includes(around.folder)) return dirname(around.folder);
  const { collection, libraryRoot } = placementIn(start, files);
  if (!around && collection !== libraryRoot) return start;

  for (const folder of foldersUpToTop(start, workspace)) {
    const skills = workspace.skills.filter((skill) => isInside(dirname(skill.folder), folder));
    const existing = collectionsOf(folder).find((each) => files.kindOf(each) === 'folder');
    const own = skills.filter((skill) => skill.libraryRoot === folder);
    const found = busiestCollection(own) ?? existing ?? busiestCollection(skills);
    if (found) return found;
  }
  return `${around?.folder ?? start}/skills`;
}

/** The top is the open folder or the repository, whichever is higher. */
function foldersUpToTop(start: string, { roots, files }: Workspace): string[] {
  const folders = [start, ...ancestorsOf(start)];
  const repository = folders.findIndex((folder) => files.kindOf(`${folder}/.git`));
  return folders.slice(0, Math.max(0, repository, ...roots.map((root) => folders.indexOf(root))) + 1);
}

function busiestCollection(skills: Skill[]): string | undefined {
  const counts = new Map<string, number>();
  for (const { collection } of skills) counts.set(collection, (counts.get(collection) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0];
}
