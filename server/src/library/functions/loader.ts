import { examplesOwnerOf, functionFolder } from '../../protocol/functions';
import { basename, childOf, dirname, isInside } from '../../protocol/paths';
import { isIgnoredBy, type ListedFolder, type Placement } from '../discovery';
import type { FileSystem } from '../files/file-system';
import type { LoadedSkills } from '../loaded-skills';
import { readSkill, type Skill, type SkillSite } from '../skill';
import { registrationsIn, type Registration } from './registration';
import { isPlaceOfFunctions, isPythonSource, topOfPackage } from './sites';

type Surroundings = Placement & Pick<SkillSite, 'config' | 'workspaceRoot' | 'sharedPlaces'>;

/** Puts the functions that Python files register among a workspace's skills. A file is always read as a whole. */
export class FunctionLoader {
  constructor(
    private readonly files: FileSystem,
    private readonly loaded: LoadedSkills,
    private readonly surroundingsOf: (path: string) => Surroundings,
  ) {}

  /** The files of a folder that register a skill. */
  filesIn(listed: ListedFolder): string[] {
    return this.sourcesIn(listed).filter((path) => this.registrationsAt(path).length > 0);
  }

  /** Loads those that are not loaded yet, and yields after each file. */
  *scan(listed: ListedFolder): Generator<void> {
    for (const path of this.sourcesIn(listed))
      if (this.loaded.registeredIn(path).length === 0) yield void this.load(path);
  }

  /** Reads a Python file afresh. Any other path gives no skills. */
  load(path: string): Skill[] {
    for (const { folder } of this.loaded.registeredIn(path)) this.loaded.remove(folder);
    const { files } = this;
    const home = dirname(path);
    const registrations = isPythonSource(basename(path)) ? this.registrationsAt(path) : [];
    if (registrations.length === 0 || !isPlaceOfFunctions(home, files)) return [];
    const site = { ...this.surroundingsOf(path), ...this.placementOf(path), home, entries: [], files };
    for (const registration of registrations) {
      const stem = functionFolder(path, registration.name);
      let folder = stem;
      for (let number = 2; this.loaded.get(folder); number++) folder = `${stem}~${number}`;
      this.loaded.add(readSkill({ ...site, folder, registration }) as Skill);
    }
    return this.loaded.registeredIn(path);
  }

  forgetInside(place: string): void {
    for (const { folder, registration } of this.loaded.values())
      if (registration && isInside(folder, place)) this.loaded.remove(folder);
  }

  /** The function whose examples a file or folder holds. */
  ownerOfExamples(path: string, mayLoad: boolean): Skill | undefined {
    const { home, name } = examplesOwnerOf(path) ?? {};
    if (!home) return undefined;
    const entries = this.files.list(home);
    const find = (): Skill | undefined =>
      entries
        .flatMap((entry) => this.loaded.registeredIn(childOf(home, entry.name)))
        .find(({ folder }) => basename(folder) === name);
    if (mayLoad && !find()) Array.from(this.scan({ folder: home, entries }));
    return find();
  }

  /** Outside a `skills` folder, the modules of one package are one library. */
  placementOf(path: string): Placement {
    const { libraryRoot, collection } = this.surroundingsOf(path);
    const top = collection === dirname(path) && libraryRoot === collection && topOfPackage(collection, this.files);
    return top ? { libraryRoot: top, collection: top } : { libraryRoot, collection };
  }

  private sourcesIn({ folder, entries }: ListedFolder): string[] {
    const names = entries.filter(({ name, isFolder }) => !isFolder && isPythonSource(name));
    if (names.length === 0 || !isPlaceOfFunctions(folder, this.files)) return [];
    return names.map(({ name }) => childOf(folder, name));
  }

  private registrationsAt(path: string): Registration[] {
    const source = this.files.read(path);
    const registrations = source ? registrationsIn(source, this.files) : [];
    return registrations.length > 0 && isIgnoredBy(this.surroundingsOf(path).config, path) ? [] : registrations;
  }
}
