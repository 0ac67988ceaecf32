import { Library } from '../library/library';
import type { Skill } from '../skill/skill';
import { getOrCreate } from '../text/memoize';
import type { FileSystem } from './file-system';

export const byFolder = (a: Skill, b: Skill): number => (a.folder < b.folder ? -1 : 1);

/** Skills by folder, and a snapshot of each library that lasts until one of its skills changes. */
export class LoadedSkills {
  private readonly skills = new Map<string, Skill>();
  private readonly members = new Map<string, Set<Skill>>();
  private readonly snapshots = new Map<string, Library>();

  constructor(private readonly files: FileSystem) {}

  get size(): number {
    return this.skills.size;
  }

  all(): IterableIterator<Skill> {
    return this.skills.values();
  }

  get(folder: string): Skill | undefined {
    return this.skills.get(folder);
  }

  libraryAt(root: string): Library {
    return getOrCreate(
      this.snapshots,
      root,
      () => new Library(root, [...(this.members.get(root) ?? [])].sort(byFolder), this.files),
    );
  }

  add(skill: Skill): void {
    this.remove(skill.folder);
    this.skills.set(skill.folder, skill);
    getOrCreate(this.members, skill.libraryRoot, () => new Set()).add(skill);
    this.snapshots.delete(skill.libraryRoot);
  }

  remove(folder: string): void {
    const skill = this.skills.get(folder);
    if (!skill) return;
    this.skills.delete(folder);
    this.members.get(skill.libraryRoot)?.delete(skill);
    this.snapshots.delete(skill.libraryRoot);
  }

  clear(): void {
    for (const map of [this.skills, this.members, this.snapshots]) map.clear();
  }
}
