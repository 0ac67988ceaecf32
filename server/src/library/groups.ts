// Cuts a workspace into groups that can be checked apart, so that only one group is in memory at a time.
import { getOrCreate } from '../base/memoize';
import type { ListedFolder } from './discovery';
import type { Workspace } from './workspace';

/** A library, or all those of one marketplace, before any skill is loaded. */
export interface LibraryGroup {
  libraryRoots: string[];
  /** Those that hold a SKILL.md or a manifest. */
  folders: ListedFolder[];
  /** Those that register a function. */
  pythonFiles: string[];
}

/** `onFolder` is called as each skill's folder is found. */
export function groupsIn(workspace: Workspace, onFolder: () => void): LibraryGroup[] {
  const byMarketplace = new Map<string, LibraryGroup[]>();
  for (const [libraryRoot, library] of librariesIn(workspace, onFolder)) {
    const places = library.folders.map(({ folder, entries }) => workspace.plugins.placeSkill(folder, entries));
    const marketplace = places.find((place) => place.marketplace)?.marketplace;
    getOrCreate(byMarketplace, marketplace?.root ?? libraryRoot, () => []).push(library);
  }
  return Array.from(byMarketplace.values(), (libraries) => ({
    libraryRoots: libraries.flatMap((each) => each.libraryRoots),
    folders: libraries.flatMap((each) => each.folders),
    pythonFiles: libraries.flatMap((each) => each.pythonFiles),
  }));
}

function librariesIn(workspace: Workspace, onFolder: () => void): Map<string, LibraryGroup> {
  const byRoot = new Map<string, LibraryGroup>();
  for (const candidate of workspace.candidates()) {
    const root = candidate.libraryRoot;
    const library = getOrCreate(byRoot, root, () => ({ libraryRoots: [root], folders: [], pythonFiles: [] }));
    if ('pythonFile' in candidate) library.pythonFiles.push(candidate.pythonFile);
    else {
      library.folders.push(candidate.listed);
      onFolder();
    }
  }
  return byRoot;
}

/** Loads a group in place of all that is loaded, with its neighbours outside the roots. */
export function loadGroup(workspace: Workspace, { libraryRoots, folders, pythonFiles }: LibraryGroup): void {
  workspace.loadOnly(folders, pythonFiles);
  Array.from(workspace.completeLibraries());
  // The search for neighbours may have reached skills that another group checks.
  for (const skill of workspace.skills) if (!libraryRoots.includes(skill.libraryRoot)) workspace.unload(skill);
}
