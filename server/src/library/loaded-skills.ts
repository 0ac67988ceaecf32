import { getOrCreate, lazy } from '../base/memoize';
import { dirname } from '../protocol/paths';
import type { ListedFolder } from './discovery';
import type { FileSystem } from './files/file-system';
import { Library } from './library';
import type { Skill } from './skill';

/** The skills in memory by folder, and a snapshot of each library and marketplace that lasts until one of them changes. */
export class LoadedSkills {
  private readonly byFolder = new Map<string, Skill>();
  private readonly byPythonFile = new Map<string, Set<Skill>>();
  /** For each root and real path, the one folder by which that skill is known. */
  private readonly chosenFolders = new Map<string, string>();
  private readonly libraries = new Map<string, Library>();
  private readonly marketplaces = new Map<string, Library>();

  constructor(
    private readonly files: FileSystem,
    private readonly isFixture: (folder: string) => boolean,
  ) {}

  get size(): number {
    return this.byFolder.size;
  }

  get(folder: string): Skill | undefined {
    return this.byFolder.get(folder);
  }

  /** The skills that a Python file registers, in its order. */
  registeredIn(path: string): Skill[] {
    return [...(this.byPythonFile.get(path) ?? [])];
  }

  values(): Iterable<Skill> {
    return this.byFolder.values();
  }

  /** In the order of their folders. */
  where(isWanted: (skill: Skill) => unknown): Skill[] {
    return [...this.values()].filter(isWanted).sort((a, b) => (a.folder < b.folder ? -1 : 1));
  }

  add(skill: Skill): void {
    this.byFolder.set(skill.folder, skill);
    if (skill.registration) getOrCreate(this.byPythonFile, dirname(skill.folder), () => new Set()).add(skill);
    this.outdate(skill);
  }

  remove(folder: string): void {
    const skill = this.get(folder);
    if (!skill) return;
    this.outdate(skill);
    this.byPythonFile.get(dirname(folder))?.delete(skill);
    this.byFolder.delete(folder);
  }

  /**
   * Whether to load a skill from this folder, when links give it several. Its real folder wins. After a change the link
   * may be met first, and is then unloaded.
   */
  claim({ folder, real = folder }: ListedFolder, root: string | undefined): boolean {
    // A host's folder often links to a skill of another root, as in `check skills .claude`.
    if (folder !== real && folder.includes('/.') && this.get(real)) return false;
    if (root === undefined) return true;
    const key = `${root}\0${real}`;
    const chosen = this.chosenFolders.get(key) ?? folder;
    if (chosen !== folder && this.get(chosen) && this.files.realPath(chosen) === real) {
      // The root itself may lie behind a link.
      const isOwnPlace = this.files.realPath(root) + folder.slice(root.length) === real;
      if (!isOwnPlace) return false;
      this.remove(chosen);
    }
    this.chosenFolders.set(key, folder);
    return true;
  }

  clear(): void {
    this.chosenFolders.clear();
    for (const cache of [this.byFolder, this.byPythonFile, this.libraries, this.marketplaces]) cache.clear();
  }

  libraryAt(root: string): Library {
    return getOrCreate(this.libraries, root, () => {
      const skills = this.where(({ libraryRoot }) => libraryRoot === root);
      const withRivals = lazy(() => this.withRivals(library));
      const library: Library = new Library(root, skills, this.files, withRivals);
      return library;
    });
  }

  private withRivals(library: Library): Library {
    const root = library.skills.find((skill) => skill.marketplace)?.marketplace?.root;
    if (!root) return library;
    // Its plugins share one snapshot, and so one index of descriptions.
    const offered = getOrCreate(this.marketplaces, root, () => {
      const skills = this.where(({ marketplace, folder }) => marketplace?.root === root && !this.isFixture(folder));
      return new Library(root, skills, this.files);
    });
    const unoffered = library.skills.filter((skill) => !offered.named(skill.name).includes(skill));
    if (offered.skills.length + unoffered.length === library.skills.length) return library;
    if (unoffered.length === 0) return offered;
    return new Library(root, [...new Set([...library.skills, ...offered.skills])], this.files);
  }

  private outdate({ libraryRoot, marketplace }: Skill): void {
    this.libraries.delete(libraryRoot);
    if (!marketplace || !this.marketplaces.delete(marketplace.root)) return;
    for (const [root, { skills }] of this.libraries)
      if (skills.some((skill) => skill.marketplace?.root === marketplace.root)) this.libraries.delete(root);
  }
}
