import { t } from '@vscode/l10n';
import { dependenciesOf } from '../skill/dependencies';
import { INSTRUCTIONS_FILE } from '../skill/file-names';
import type { Skill } from '../skill/skill';
import { disk } from '../workspace/disk';
import { Workspace } from '../workspace/workspace';

/** Past this, as after a branch switch, one scan is quicker than a refresh of each path. */
const MOST_CHANGES = 200;

/** The editor's workspace, kept in memory so that a click does not pay for reading a large library. */
export class WarmWorkspace {
  current = new Workspace([], disk);

  sync(roots: string[], changedPaths: string[]): void {
    const isReusable = String(roots) === String(this.current.roots) && changedPaths.length <= MOST_CHANGES;
    if (!isReusable) this.current = new Workspace(roots, disk);
    Array.from(isReusable ? this.current.refresh(changedPaths) : this.current.scan());
  }

  /** The editor's watcher can be late, or blind to a link. So what is about to run is always read again. */
  read(folders: string[]): Skill[] {
    const unknown = folders.filter((folder) => this.current.skillAt(folder)?.folder !== folder);
    const suspect = folders
      .map((folder) => this.reload(folder))
      .filter((skill) => unknown.includes(skill.folder) || this.lacksDependency(skill));
    Array.from(this.current.refresh([...new Set(suspect.map(({ libraryRoot }) => libraryRoot))]));

    const reached = new Set(folders);
    for (const folder of reached) {
      const skill = this.reload(folder);
      Array.from(this.current.completeLibrary(skill));
      for (const dependency of this.resolvedDependencies(skill)) reached.add(dependency.folder);
    }
    return folders.map((folder) => this.current.skillAt(folder) as Skill);
  }

  private reload(folder: string): Skill {
    const skill = this.current.reload(`${folder}/${INSTRUCTIONS_FILE}`);
    if (skill?.folder !== folder) throw new Error(t('There is no skill saved in {0}.', folder));
    return skill;
  }

  private lacksDependency(skill: Skill): boolean {
    return this.resolvedDependencies(skill).length < dependenciesOf(skill).length;
  }

  /** Asks for the library only where it must: each reload makes the workspace build it again. */
  private resolvedDependencies(skill: Skill): Skill[] {
    return dependenciesOf(skill).length === 0 ? [] : this.current.libraryOf(skill).dependenciesOf(skill);
  }
}
