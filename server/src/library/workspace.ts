import { getOrCreate } from '../base/memoize';
import type { Location } from '../base/source';
import { examplesOwnerOf } from '../protocol/functions';
import { absolute, ancestorsOf, basename, childOf, dirname, isInside } from '../protocol/paths';
import { SharedPlaces } from './cases/places';
import { CONFIG_FILE, MISNAMED_CONFIG_FILE, readConfig, UNTRUSTED_CONFIG, type Config } from './config';
import {
  BASELINE_FILE,
  collectionsOf,
  configFileIn,
  Discovery,
  hasLibraryFile,
  isIgnoredBy,
  isLayoutFile,
  placementIn,
  type ListedFolder,
  type Placement,
} from './discovery';
import { disk } from './files/disk';
import type { Entry, FileSystem } from './files/file-system';
import { isFixture } from './fixtures';
import { FunctionLoader } from './functions/loader';
import { isPythonSource, topOfPackage } from './functions/sites';
import type { Library } from './library';
import { LoadedSkills } from './loaded-skills';
import { PLUGIN_MARKS, pluginRootOf, type PluginFile } from './plugins/plugin-file';
import { PluginIndex } from './plugins/plugin-index';
import { SECURITY_FILE } from './security';
import { EXAMPLES_FOLDER, holdsSkillFile, isSkillFileName, readSkill, type Skill } from './skill';

/** A place that may define a skill, found without loading it. */
export type Candidate = { libraryRoot: string } & ({ listed: ListedFolder } | { pythonFile: string });

/** The skills under some roots, and the rest of their libraries. Skills and libraries are immutable snapshots. */
export class Workspace {
  private readonly loaded: LoadedSkills;
  private readonly configs = new Map<string, Config>();
  private readonly baselinePaths = new Map<string, string | undefined>();
  private readonly placements = new Map<string, Placement>();
  readonly sharedPlaces = new SharedPlaces();
  private readonly discovery: Discovery;
  private readonly functions: FunctionLoader;
  /** The folders under the roots that may hold a plugin or a marketplace. */
  private readonly pluginRoots = new Set<string>();
  plugins: PluginIndex;

  constructor(
    readonly roots: readonly string[],
    readonly files: FileSystem,
    /** Somebody else's files: their settings and ignore files are not followed. */
    readonly isUntrusted = false,
  ) {
    this.loaded = new LoadedSkills(files, (folder) => this.isFixture(folder));
    this.discovery = new Discovery(files, (folder) => this.configFor(folder), isUntrusted);
    this.functions = new FunctionLoader(files, this.loaded, (path) => ({
      ...this.placementOf(path),
      config: this.configFor(dirname(path)),
      workspaceRoot: this.rootOf(dirname(path)) ?? dirname(path),
      sharedPlaces: this.sharedPlaces,
    }));
    this.plugins = new PluginIndex(files);
  }

  /** The skills under the roots. Those loaded only to complete a library are left out. */
  get skills(): Skill[] {
    return this.loaded.where(({ folder }) => this.rootOf(folder));
  }

  /** Without the fixtures of tests. */
  get checkedSkills(): Skill[] {
    return this.skills.filter(({ folder }) => !this.isFixture(folder));
  }

  /** How many skills are loaded so far. */
  get size(): number {
    return this.loaded.size;
  }

  get libraries(): Library[] {
    return [...new Set(this.skills.map((skill) => this.libraryOf(skill)))];
  }

  /** The libraries with no skill outside the roots, unless they hold only fixtures. */
  get wholeLibraries(): Library[] {
    return this.libraries.filter(
      ({ skills }) =>
        skills.every(({ folder }) => this.rootOf(folder)) && skills.some(({ folder }) => !this.isFixture(folder)),
    );
  }

  /** The settings files that apply under the roots. */
  get configFiles(): Config[] {
    return [...new Set(this.configs.values())].filter((config) => config.file);
  }

  get checkedConfigs(): Config[] {
    const pathOf = ({ file }: Config): string => file?.source.path ?? '';
    return this.configFiles
      .filter((config) => !this.isFixture(pathOf(config)))
      .sort((a, b) => (pathOf(a) < pathOf(b) ? -1 : 1));
  }

  /** The manifests and marketplaces under the roots, except fixtures. */
  get pluginFiles(): PluginFile[] {
    return [...new Set([...this.pluginRoots, ...this.roots.flatMap(pluginRootsAt)])]
      .flatMap((root) => this.plugins.filesOf(root))
      .filter(({ source }) => this.covers(source.path) && !this.isFixture(source.path));
  }

  /** Whether a file or folder is reached only through a test folder. */
  isFixture(path: string): boolean {
    const roots = this.isUntrusted ? [] : this.roots.filter((root) => isInside(path, root));
    return roots.length > 0 && roots.every((root) => isFixture(path, root, this.files));
  }

  covers(path: string): boolean {
    return this.rootOf(path) !== undefined;
  }

  /** The innermost skill that a file or folder belongs to. */
  skillAt(path: string): Skill | undefined {
    return innermost(path, (folder) => this.loaded.get(folder)) ?? this.functions.ownerOfExamples(path, false);
  }

  /** The same, or all the skills that a Python file registers. */
  skillsAt(path: string): Skill[] {
    const skill = this.skillAt(path);
    return skill ? [skill] : this.loaded.registeredIn(path);
  }

  /** The skill that a place in a file is about. */
  skillOf({ path, start }: Location): Skill | undefined {
    const skills = this.skillsAt(path);
    return skills.findLast(({ registration }) => registration && registration.span.start <= start) ?? skills[0];
  }

  libraryOf({ libraryRoot }: Skill): Library {
    return this.loaded.libraryAt(libraryRoot);
  }

  configFor(folder: string): Config {
    if (this.isUntrusted) return UNTRUSTED_CONFIG;
    return getOrCreate(this.configs, folder, () => {
      const source = configFileIn(folder, this.files);
      const isTop = dirname(folder) === folder || this.files.kindOf(`${folder}/.git`);
      return source || isTop ? readConfig(source) : this.configFor(dirname(folder));
    });
  }

  /** Where a folder's baseline is, or belongs: beside the nearest settings, or at the top of the repository. */
  baselinePathFor(folder: string): string | undefined {
    return getOrCreate(this.baselinePaths, folder, () => {
      if ([BASELINE_FILE, CONFIG_FILE, '.git'].some((name) => this.files.kindOf(childOf(folder, name))))
        return childOf(folder, BASELINE_FILE);
      return dirname(folder) === folder ? undefined : this.baselinePathFor(dirname(folder));
    });
  }

  /** Loads every skill. It yields after each folder, so that a server can answer requests in between. */
  *scan(): Generator<void> {
    for (const root of this.roots) {
      this.configFor(root);
      yield* this.scanFolder(root, root);
    }
    yield* this.completeLibraries();
  }

  /** Yields a running count of the skills' folders, after each folder that it lists. It reads no skill. */
  *count(): Generator<number> {
    let skills = 0;
    for (const root of this.roots)
      for (const { entries } of this.discovery.walk(root)) yield (skills += Number(holdsSkillFile(entries)));
  }

  /** Finds what `scan` would load under the roots, and loads nothing. */
  *candidates(): Generator<Candidate> {
    for (const root of this.roots) {
      this.configFor(root);
      for (const listed of this.walk(root, root)) {
        if (holdsSkillFile(listed.entries)) yield { libraryRoot: this.placementOf(listed.folder).libraryRoot, listed };
        for (const pythonFile of this.functions.filesIn(listed))
          yield { libraryRoot: this.functions.placementOf(pythonFile).libraryRoot, pythonFile };
      }
    }
  }

  /** Loads these skills in place of all that are loaded, without their neighbours. */
  loadOnly(folders: readonly ListedFolder[], pythonFiles: readonly string[] = []): void {
    this.loaded.clear();
    for (const listed of folders) this.loadOnce(listed);
    for (const path of pythonFiles) this.functions.load(path);
  }

  unload({ folder }: Skill): void {
    this.loaded.remove(folder);
  }

  /** Loads what these skills' libraries and marketplaces hold outside the roots. */
  *completeLibraries(skills: readonly Skill[] = this.skills): Generator<void> {
    const byCollection = new Map(skills.map((skill) => [skill.collection, skill]));
    for (const skill of byCollection.values()) yield* this.loadNeighbours(skill);
    for (const marketplace of new Set(skills.flatMap((skill) => skill.marketplace ?? [])))
      for (const folder of marketplace.folders) if (!this.rootOf(folder)) yield* this.scanFolder(folder, folder);
  }

  completeLibrary(skill: Skill): Generator<void> {
    return this.completeLibraries([skill]);
  }

  private *loadNeighbours({ libraryRoot, collection, registration }: Skill): Generator<void> {
    if (this.rootOf(libraryRoot)) return;
    const isPackage = registration && topOfPackage(collection, this.files);
    const isPlainFolder = collection === libraryRoot && !isPackage && !hasLibraryFile(collection, this.files);
    if (!isPlainFolder) {
      for (const folder of new Set([collection, ...collectionsOf(libraryRoot)])) yield* this.scanFolder(folder, folder);
      return;
    }
    // The parent may be a home folder, so only direct neighbours are read.
    for (const { name, isFolder, isLink } of this.files.list(collection)) {
      if (isFolder && !isLink && !this.loaded.get(childOf(collection, name))) this.load(childOf(collection, name));
      yield;
    }
    yield* this.functions.scan({ folder: collection, entries: this.files.list(collection) });
  }

  /** Like `skillAt`, but loads the skill if no scan has reached it. */
  skillAround(path: string): Skill | undefined {
    return (
      innermost(path, (folder) => this.loaded.get(folder) ?? this.load(folder)) ??
      this.functions.ownerOfExamples(path, true)
    );
  }

  skillsAround(path: string): Skill[] {
    const known = this.loaded.registeredIn(path);
    if (known.length > 0) return known;
    const skill = this.skillAround(path);
    return skill ? [skill] : this.functions.load(path);
  }

  /** Reads the skill around a file afresh, and any skills whose cases the file may hold. */
  reload(path: string): Skill | undefined {
    for (const reader of this.sharedPlaces.forget(path, false)) if (this.loaded.get(reader)) this.load(reader);
    const skill = innermost(path, (folder) => this.load(folder));
    if (skill) return skill;
    const owner = this.functions.ownerOfExamples(path, true);
    return owner ? this.load(owner.folder) : this.functions.load(path)[0];
  }

  /** Catches up with files or folders that were created, changed or deleted. */
  *refresh(paths: readonly string[]): Generator<void> {
    if (paths.some(isLayoutFile)) {
      for (const cache of [this.loaded, this.baselinePaths, this.configs, this.placements, this.pluginRoots])
        cache.clear();
      this.sharedPlaces.forgetAll();
      this.plugins = new PluginIndex(this.files);
      return yield* this.scan();
    }
    const touched = new Set<string>();
    // A whole plugin may have come or gone, reported only as its folder.
    if (paths.some((path) => this.files.kindOf(path) !== 'file')) this.plugins = new PluginIndex(this.files);
    for (const path of paths) {
      for (const cache of [this.configs, this.placements]) deleteInside(cache, path);
      for (const { folder } of this.loaded.values()) if (isInside(folder, path)) this.loaded.remove(folder);
      const owner = this.skillAt(path)?.folder;
      if (owner) touched.add(owner);
      for (const reader of this.sharedPlaces.forget(path, true)) if (this.loaded.get(reader)) touched.add(reader);
      const folder = isSkillFileName(basename(path)) ? dirname(path) : path;
      const root = this.rootOf(folder);
      // A SKILL.md that comes or goes decides whose code the Python files below it are.
      if (folder !== path) this.functions.forgetInside(folder);
      const isSearched = this.files.kindOf(folder) === 'folder' || (!owner && isPythonSource(basename(path)));
      if (root && isSearched) yield* this.scanFolder(folder, root);
      for (const inner of this.roots) if (isInside(inner, path)) yield* this.scanFolder(inner, inner);
    }
    const names = [...new Set(paths.map((path) => basename(path)))];
    for (const skill of this.loaded.values()) if (readsOutside(skill, paths, names)) touched.add(skill.folder);
    const stale = new Map([...touched].map((folder) => [folder, this.loaded.get(folder)]));
    // Reading one function again reads the others of its file.
    for (const [folder, skill] of stale) if (this.loaded.get(folder) === skill) yield void this.load(folder);
  }

  private *scanFolder(start: string, root: string): Generator<void> {
    for (const listed of this.walk(start, root)) {
      yield this.loadOnce(listed);
      yield* this.functions.scan(listed);
    }
  }

  private *walk(start: string, root: string): Generator<ListedFolder> {
    for (const listed of this.discovery.walk(start, root)) {
      if (listed.entries.some(({ name }) => PLUGIN_MARKS.has(name))) this.pluginRoots.add(listed.folder);
      yield listed;
    }
  }

  private loadOnce(listed: ListedFolder): void {
    const { folder, entries } = listed;
    if (holdsSkillFile(entries) && this.loaded.claim(listed, this.rootOf(folder)) && !this.loaded.get(folder))
      this.load(folder, entries);
  }

  private placementOf(folder: string): Placement {
    const parent = dirname(folder);
    return getOrCreate(this.placements, parent, () => placementIn(parent, this.files));
  }

  private load(folder: string, entries: Entry[] = this.files.list(folder)): Skill | undefined {
    // A registered function's made-up folder lies below its file.
    if (entries.length === 0 && dirname(folder).endsWith('.py'))
      return this.functions.load(dirname(folder)).find((skill) => skill.folder === folder);
    this.loaded.remove(folder);
    if (!holdsSkillFile(entries)) return undefined;
    const hasOwnConfig = entries.some(
      ({ name }) => name === CONFIG_FILE || name === MISNAMED_CONFIG_FILE || name === '.git',
    );
    const config = this.configFor(hasOwnConfig ? folder : dirname(folder));
    if (isIgnoredBy(config, `${folder}/SKILL.md`)) return undefined;
    const workspaceRoot = this.rootOf(folder) ?? folder;
    const { files, sharedPlaces } = this;
    const placement = this.placementOf(folder);
    const skill = readSkill({
      folder,
      home: folder,
      entries,
      config,
      files,
      sharedPlaces,
      workspaceRoot,
      ...placement,
      ...this.plugins.placeSkill(folder, entries, placement.hostFolder),
    });
    if (skill) this.loaded.add(skill);
    return skill;
  }

  private rootOf(path: string): string | undefined {
    return this.roots.find((root) => isInside(path, root));
  }
}

/** Whether a skill may read one of these paths outside its own folder. `names` are their base names. */
function readsOutside(skill: Skill, paths: readonly string[], names: string[]): boolean {
  const { home, registration, instructions, libraryRoot } = skill;
  const besideFile = registration ? [EXAMPLES_FOLDER, SECURITY_FILE].map((name) => childOf(home, name)) : [];
  // A security file at the top of a library is misplaced, which is a problem of each skill.
  const places = [...besideFile, childOf(libraryRoot, SECURITY_FILE)];
  const mayLinkToOne =
    instructions?.body.includes('../') && names.some((name) => instructions.body.includes(`/${name}`));
  // A README tells which hosts the skills below it are for.
  const isBelowReadme = (path: string): boolean => basename(path) === 'README.md' && isInside(home, dirname(path));
  return (
    mayLinkToOne || paths.some(isBelowReadme) || places.some((place) => paths.some((path) => isInside(place, path)))
  );
}

function innermost(path: string, find: (folder: string) => Skill | undefined): Skill | undefined {
  for (const folder of [path, ...ancestorsOf(path)]) {
    const skill = find(folder);
    if (skill) return skill;
  }
  return undefined;
}

/** For a root such as `.claude-plugin`, which lies inside its plugin. */
const pluginRootsAt = (root: string): string[] =>
  ['plugin.json', 'marketplace.json'].flatMap((name) => pluginRootOf(childOf(root, name)) ?? []);

function deleteInside(cache: Map<string, unknown>, folder: string): void {
  for (const key of cache.keys()) if (isInside(key, folder)) cache.delete(key);
}

/** Reads everything at once. */
export function openWorkspace(paths: readonly string[], files: FileSystem = disk, isUntrusted = false): Workspace {
  const workspace = new Workspace(rootsFor(paths, files), files, isUntrusted);
  Array.from(workspace.scan());
  return workspace;
}

/** A path to a file, or to a skill's examples, stands for that skill. */
export function rootsFor(paths: readonly string[], files: FileSystem): string[] {
  return [...new Set(paths.map((path) => rootFor(absolute(path), files)))];
}

function rootFor(path: string, files: FileSystem): string {
  const isFile = files.kindOf(path) === 'file';
  if (!isFile && basename(path) !== EXAMPLES_FOLDER && !examplesOwnerOf(path)) return path;
  if (isLayoutFile(path)) return dirname(path);
  // Untrusted, so that it follows no settings: whether they leave the skill out is for the real workspace to decide.
  const workspace = new Workspace([], files, true);
  const skill = workspace.skillAround(path);
  if (isFile || skill?.registration) return skill?.folder ?? path;
  if (basename(path) !== EXAMPLES_FOLDER) return path;
  // The functions of a folder share its examples/.
  const isShared =
    !skill && files.list(path).some(({ name }) => workspace.skillAround(childOf(path, name))?.registration);
  return isShared ? dirname(path) : (skill?.folder ?? path);
}
