import { setImmediate } from 'node:timers/promises';
import { Library } from '../library/library';
import { isInside } from '../protocol/paths';
import type { Skill } from '../skill/skill';
import { WatchedFiles } from '../workspace/watched-files';
import { openWorkspace } from '../workspace/open';
import type { Workspace } from '../workspace/workspace';

/** Changes are normally read when a request comes; this bounds what an idle server holds. */
const MOST_PENDING_CHANGES = 1_000;

/** The skills on offer, as they are on disk now. */
export class Catalog {
  private readonly changed = new Set<string>();
  private readonly files: WatchedFiles;
  private readonly workspace: Workspace;
  private snapshot?: Library;

  constructor(paths: readonly string[], warn: (message: string) => void) {
    this.files = new WatchedFiles((path) => {
      if (this.changed.add(path).size > MOST_PENDING_CHANGES) this.catchUp();
    }, warn);
    this.workspace = openWorkspace(paths, this.files);
  }

  /** Every skill under the served paths as one library, since an agent sees them together. */
  async offered(): Promise<Library> {
    // Lets the notice of an edit that was made just before this request arrive.
    await setImmediate();
    this.catchUp();
    return (this.snapshot ??= new Library(this.workspace.roots[0] ?? '', this.workspace.skills, this.files));
  }

  /** Where a skill's dependencies are found, which may reach outside the served paths. */
  libraryOf(skill: Skill): Library {
    return this.workspace.libraryOf(skill);
  }

  close(): void {
    this.files.close();
  }

  private catchUp(): void {
    if (this.changed.size === 0) return;
    const changed = [...this.changed];
    this.changed.clear();
    Array.from(this.workspace.refresh(changed));
    // Only a scan finds a new dependency that lies outside the served paths.
    if (changed.some((path) => !this.workspace.roots.some((root) => isInside(path, root))))
      Array.from(this.workspace.scan());
    const { skills } = this.workspace;
    const before = this.snapshot?.skills;
    // Keeping the snapshot keeps the ranker's index, when only a skill's output has changed.
    if (skills.length !== before?.length || skills.some((skill, index) => skill !== before[index]))
      this.snapshot = undefined;
  }
}
