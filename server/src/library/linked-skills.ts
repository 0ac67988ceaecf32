import type { Candidate } from './discovery';
import type { FileSystem } from './files/file-system';
import type { LoadedSkills } from './loaded-skills';

/**
 * Keeps a skill and the links to it as one skill in each root. A single walk sees to that itself, but the walks that
 * follow changes meet them in any order.
 */
export class LinkedSkills {
  /** By root and real path. */
  private readonly chosenFolders = new Map<string, string>();

  constructor(
    private readonly files: FileSystem,
    private readonly loaded: LoadedSkills,
  ) {}

  /** Whether the skill is to be known by this folder. Its own place wins, and unloads a link that came first. */
  claim({ folder, real = folder }: Candidate, root: string | undefined): boolean {
    // A host's folder often links to a skill of another root, as in `check skills .claude`.
    if (folder !== real && folder.includes('/.') && this.loaded.get(real)) return false;
    if (root === undefined) return true;
    const key = `${root}\0${real}`;
    const chosen = this.chosenFolders.get(key) ?? folder;
    if (chosen !== folder && this.loaded.get(chosen) && this.files.realPath(chosen) === real) {
      // The root itself may lie behind a link.
      const isOwnPlace = this.files.realPath(root) + folder.slice(root.length) === real;
      if (!isOwnPlace) return false;
      this.loaded.remove(chosen);
    }
    this.chosenFolders.set(key, folder);
    return true;
  }

  clear(): void {
    this.chosenFolders.clear();
  }
}
