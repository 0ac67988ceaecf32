import { setImmediate } from 'node:timers/promises';
import { nearMiss } from '../base/names';
import { preview } from '../base/values';
import { CallRefused } from '../execution/call';
import { isLayoutFile } from '../library/discovery';
import { StampedFiles } from '../library/files/stamped-files';
import { WatchedFiles } from '../library/files/watched-files';
import { dependenciesOf, Library } from '../library/library';
import { candidatesOf, isCandidate } from '../library/overview';
import { doubtAboutVersion } from '../library/pins';
import { SECURITY_FILE, securityOf } from '../library/security';
import type { Skill } from '../library/skill';
import { openWorkspace, type Workspace } from '../library/workspace';
import { ancestorsOf, dirname, isInside } from '../protocol/paths';

/** Changes are normally read when a request comes; this bounds what an idle server holds. */
const MOST_PENDING_CHANGES = 1_000;

/** The skills on offer, as they are on disk now. */
export class Catalog {
  private readonly changed = new Set<string>();
  private readonly watched: WatchedFiles;
  private readonly files: StampedFiles;
  private readonly workspace: Workspace;
  private snapshot?: Library;

  constructor(paths: readonly string[], warn: (message: string) => void) {
    this.watched = new WatchedFiles((path) => {
      if (this.changed.add(path).size > MOST_PENDING_CHANGES) this.catchUp();
    }, warn);
    this.files = new StampedFiles(this.watched);
    this.workspace = openWorkspace(paths, this.files);
  }

  /** Every skill under the served paths as one library, since an agent sees them together. */
  async offered(): Promise<Library> {
    // Lets the notice of an edit that was made just before this request arrive.
    await setImmediate();
    this.catchUp();
    return (this.snapshot ??= new Library(this.workspace.roots[0] ?? '', this.workspace.skills, this.files));
  }

  /** As `offered`, after comparing every file that a call of this skill depends on with the disk: file events can lag. */
  async offeredFor(name: string): Promise<Library> {
    const checked = new Set<string>();
    // An edit may bring further skills within reach.
    for (;;) {
      const offered = await this.offered();
      const reach = this.reachOf(name, offered);
      const folders = reach.map(({ folder }) => folder).filter((folder) => !checked.has(folder));
      if (checked.size > 0 && folders.length === 0) return offered;
      // An unknown skill may have appeared anywhere.
      const changes = this.files.changesAmong(reach.length > 0 ? affecting(folders) : () => true);
      if (changes.length === 0) return offered;
      for (const path of changes) this.changed.add(path);
      for (const each of [name, ...folders]) checked.add(each);
    }
  }

  /** Returns a check of whether anything that says how this skill runs has been edited since it was `offered`. */
  editCheckFor(name: string, offered: Library): () => Promise<boolean> {
    const revision = this.revisionOf(name, offered);
    return async () => revision !== this.revisionOf(name, await this.offeredFor(name));
  }

  /** Where a skill's dependencies are found, which may reach outside the served paths. */
  libraryOf(skill: Skill): Library {
    return this.workspace.libraryOf(skill);
  }

  close(): void {
    this.watched.close();
  }

  private revisionOf(name: string, offered: Library): string {
    return JSON.stringify(
      this.reachOf(name, offered).map((skill) => [
        [skill.manifest, skill.instructions, skill.config.file].map((file) => file?.source.text),
        securityOf(skill),
      ]),
    );
  }

  /** Every version of the skill, and of each skill that it may call. */
  private reachOf(name: string, offered: Library): Skill[] {
    const reach = new Set(offered.named(name));
    for (const skill of reach) {
      const called = [...dependenciesOf(skill).map((each) => each.name), ...skill.config.callbacks.values()];
      for (const each of called.flatMap((other) => this.libraryOf(skill).named(other))) reach.add(each);
    }
    return [...reach];
  }

  private catchUp(): void {
    // The sandbox puts a placeholder folder where skillwright.yaml is missing. That is no reason to read all again.
    const changed = [...this.changed].filter((path) => !isLayoutFile(path) || !this.files.isStillMissing(path));
    this.changed.clear();
    if (changed.length === 0) return;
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

/** The skills' own files, the folders above them, and the settings in those. */
function affecting(folders: string[]): (path: string) => boolean {
  const above = new Set(folders.flatMap((folder) => [...ancestorsOf(folder)]));
  const isSettings = (path: string): boolean =>
    path.endsWith(SECURITY_FILE)
      ? above.has(dirname(dirname(path)))
      : /\/\.?skillwright[^/]*$/i.test(path) && above.has(dirname(path));
  return (path) => above.has(path) || folders.some((folder) => isInside(path, folder)) || isSettings(path);
}

/** The version in use. A disabled skill is as unknown as one that does not exist. */
export function skillNamed(name: string, library: Library): Skill {
  const skill = library.current(name);
  if (!skill || !isCandidate(skill)) {
    const names = candidatesOf(library).map((each) => each.name);
    const meant = nearMiss(name, names);
    throw new CallRefused(
      `There is no skill ${preview(name)}. ${meant ? `Did you mean ${meant}?` : 'Use find_skills.'}`,
    );
  }
  const doubt = doubtAboutVersion(skill, library);
  if (doubt) throw new CallRefused(`${doubt} Tell the user.`);
  return skill;
}

/** Gives a version on trial its share of the calls, evenly spaced. */
export class Rollout {
  private readonly credits = new Map<string, number>();

  choose(pinned: Skill, library: Library): Skill {
    const trial = pinned.config.versions.get(pinned.name)?.candidate;
    const candidate = library.named(pinned.name).find((each) => each.version === trial?.version && isCandidate(each));
    if (!trial || !candidate) return pinned;
    // A random start keeps the share true for servers that each take only a few calls.
    const credit = (this.credits.get(pinned.name) ?? Math.floor(Math.random() * 100)) + trial.percent;
    this.credits.set(pinned.name, credit % 100);
    return credit >= 100 ? candidate : pinned;
  }
}
