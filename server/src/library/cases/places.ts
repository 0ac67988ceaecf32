// Where case files lie, and which skill a file outside every skill belongs to.
import { getOrCreate, lazy, memoize } from '../../base/memoize';
import type { SourceFile } from '../../base/source';
import { ancestorsOf, basename, childOf, dirname, isInside, relative, resolve } from '../../protocol/paths';
import { collectionsOf, isIgnoredBy, repositoryAround } from '../discovery';
import { isInWorkspace } from '../example-problems';
import type { FileSystem } from '../files/file-system';
import type { Skill } from '../skill';
import { isNameOf } from './draft';

export const EVALS_FOLDER = 'evals';
const TESTS_FOLDER = 'tests';
const DATA_FILE = /\.(jsonl?|ya?ml)$/i;
/** Such as eval.yaml, routing.eval.yaml, evals.json and trigger_tests.yaml. */
export const CASE_FILE = /^(?:(?:.*[._-])?eval(?:\.\w+)?\.ya?ml|evals\.json|trigger_tests\.ya?ml)$/;
const PLUGIN_CASE_FILES = ['case.yaml', 'prompt.md'];
const NOT_CASES = /^(?:\.|(?:node_modules|files|fixtures?|mocks?|results?|outputs?|runs|workspaces?|iteration-\d+)$)/;
/** A plugin's agent or command may have the same name as a skill. */
const NOT_FOR_SKILLS = /^(?:agents?|commands?|hooks?)\b(?!.*skill)/;
const DEEPEST = 4;

/** A data file, or the folder of a `claude plugin eval` case. */
export interface CaseFile {
  path: string;
  isFolder: boolean;
  /** The folders between the place and the file. */
  folders: string[];
  /** Whether its name is one that a tool gives to case files. */
  hasCaseName: boolean;
  sources(): SourceFile[];
}

export interface FoundFile {
  file: CaseFile;
  /** Its place shows that it is the skill's. Otherwise its text must name the skill. */
  isOwn: boolean;
}

/** What was found outside the skills' folders. Many skills may share a place, and it is searched once. */
export class SharedPlaces {
  private readonly found = new Map<string, CaseFile[]>();
  /** The folders of the skills that have looked in each place. */
  private readonly readers = new Map<string, Set<string>>();

  filesIn(place: string, { folder, files }: Skill): CaseFile[] {
    getOrCreate(this.readers, place, () => new Set()).add(folder);
    return getOrCreate(this.found, place, () => search(place, files));
  }

  /** Drops what a changed path may have outdated, and gives the folders of the skills that read it. */
  forget(path: string, mayBeFolder: boolean): Set<string> {
    const below = mayBeFolder ? [...this.readers.keys()].filter((place) => isInside(place, path)) : [];
    const outdated = [path, ...ancestorsOf(path), ...below];
    for (const place of outdated) this.found.delete(place);
    return new Set(outdated.flatMap((place) => [...(this.readers.get(place) ?? [])]));
  }

  /** For when a change may have gone unreported. */
  forgetAll(): void {
    this.found.clear();
  }
}

/** `isWanted` sifts the files that may be any skill's, of which there can be thousands. */
export function caseFilesFor(skill: Skill, isWanted: (file: CaseFile) => boolean = () => true): FoundFile[] {
  // A skill among another's cases is a fixture, and may be broken on purpose.
  const [outer = '', ...inner] = skill.folder.split(`/${EVALS_FOLDER}/`);
  if (inner.length > 0 && skill.files.kindOf(`${outer}/SKILL.md`)) return [];
  const found = [...filesInside(skill), ...filesOutside(skill, isWanted)].filter(
    ({ file }) => !isIgnoredBy(skill.config, file.path),
  );
  const own = new Set(found.filter(({ isOwn }) => isOwn).map(({ file }) => file.path));
  return [...new Map(found.map(({ file }) => [file.path, { file, isOwn: own.has(file.path) }])).values()];
}

/** The subfolders of a skill's evals/ mostly hold fixtures and the output of past runs. */
function filesInside({ folder, entries, files }: Skill): FoundFile[] {
  return entries
    .filter(({ name }) => name === EVALS_FOLDER || name === TESTS_FOLDER || CASE_FILE.test(name))
    .flatMap(({ name }) =>
      search(childOf(folder, name), files, name === EVALS_FOLDER ? DEEPEST : 0).filter(
        (file) => file.hasCaseName || (name === EVALS_FOLDER && file.folders.length === 0),
      ),
    )
    .map((file) => ({ file, isOwn: true }));
}

function filesOutside(skill: Skill, isWanted: (file: CaseFile) => boolean): FoundFile[] {
  const filesIn = (place: string): CaseFile[] => {
    const files = skill.sharedPlaces.filesIn(place, skill);
    return files.length > 0 && isInWorkspace(skill, place) ? files : [];
  };
  const [name, plugin] = [basename(skill.folder), basename(skill.libraryRoot)];
  const tops = topsOf(skill);
  const tests = tops.flatMap((top) => [`${top}/${TESTS_FOLDER}/${name}`, `${top}/${TESTS_FOLDER}/${plugin}/${name}`]);
  const shared = tops.flatMap((top) => [`${top}/${EVALS_FOLDER}`, `${top}/eval.yaml`]);
  const named = namedPlacesOf(skill);
  const mayBeOnPath = ({ path }: CaseFile): boolean => path.includes(name) || path.includes(skill.name);
  const found = tests.flatMap(filesIn).flatMap((file) => (file.hasCaseName ? { file, isOwn: true } : []));
  for (const place of [...shared, ...named]) {
    const isNamed = named.includes(place);
    // Beside a host's folder, evals/ is more likely about the application.
    const isNear = isNamed || (dirname(place) === skill.libraryRoot && !skill.hostFolder);
    const ownsAll = lazy(() => isInside(place, skill.folder) || (isNear && isOnlySkill(skill)));
    for (const file of filesIn(place)) {
      const folders = isNamed ? [basename(place), ...file.folders] : file.folders;
      const owner = mayBeOnPath(file) ? ownerByPath(skill, folders, file) : undefined;
      const mayHoldCases = file.hasCaseName || file.folders.length === 0 || owner === 'direct';
      if (!mayHoldCases || owner === 'other') continue;
      const isOwn = owner !== undefined || ownsAll();
      // A repository's evals/ may hold data sets of any size, which are not read without a reason.
      if (isOwn || ((isNamed || file.hasCaseName) && isWanted(file))) found.push({ file, isOwn });
    }
  }
  return found;
}

/** The places that `eval.cases` names. */
export function namedPlacesOf({ config }: Skill): string[] {
  return config.eval.cases.map((path) => resolve(dirname(config.file?.source.path ?? ''), path));
}

/** The tops of the skill's plugin and of its repository. */
function topsOf({ folder, libraryRoot, files }: Skill): string[] {
  const repository = repositoryAround(folder, files);
  // A downloaded marketplace has no .git, so its top is told by its layout.
  const marketplace = basename(dirname(libraryRoot)) === 'plugins' ? dirname(dirname(libraryRoot)) : libraryRoot;
  const tops = repository
    ? [libraryRoot, repository].filter((top) => isInside(top, repository))
    : [libraryRoot, marketplace];
  return [...new Set(tops)].filter((top) => top !== folder);
}

/** The innermost name of a skill on the path decides. `direct` is for a file with that name, or right in that folder. */
function ownerByPath(skill: Skill, folders: string[], file: CaseFile): 'direct' | 'above' | 'other' | undefined {
  const names = [...folders, basename(file.path).replace(/\..*/, '')];
  const index = names.findLastIndex((name) => isNameOf(skill, name));
  if (index === -1) return undefined;
  const { folder, libraryRoot, files } = skill;
  const hasNamesake = (plugin: string): boolean =>
    files.kindOf(`${dirname(libraryRoot)}/${plugin}/${relative(libraryRoot, folder)}`) !== undefined;
  const isForOther = (plugin: string): boolean =>
    plugin !== basename(libraryRoot) && (NOT_FOR_SKILLS.test(plugin) || hasNamesake(plugin));
  if (names.slice(0, index).some(isForOther)) return 'other';
  if (names.slice(index + 1).some((name) => isNeighbour(skill, name))) return undefined;
  return index >= names.length - 2 ? 'direct' : 'above';
}

export function isNeighbour({ folder, files }: Skill, name: string): boolean {
  return files.kindOf(`${dirname(folder)}/${name}/SKILL.md`) === 'file';
}

/** In a `skills` folder, any other folder may hold more skills further down. */
const isOnlySkill = memoize((skill: Skill): boolean => {
  const { folder, collection, libraryRoot, files } = skill;
  const holdsAnother = (place: string): boolean =>
    files.list(place).some(({ name, isFolder }) => isFolder && name !== basename(folder));
  if (collectionsOf(libraryRoot).some(holdsAnother)) return false;
  const others = files
    .list(collection)
    .filter(({ name, isFolder }) => isFolder && childOf(collection, name) !== folder);
  return !others.some(({ name }) => collection !== libraryRoot || isNeighbour(skill, name));
});

/** The files at or below a place that may hold cases. Only names are listed: a file is read when its sources are asked for. */
function search(place: string, files: FileSystem, deepest = DEEPEST): CaseFile[] {
  const fileAt = (path: string, folders: string[]): CaseFile => ({
    path,
    isFolder: false,
    folders,
    hasCaseName: CASE_FILE.test(basename(path)),
    sources: lazy(() => [files.read(path) ?? []].flat()),
  });
  const walk = (folder: string, folders: string[]): CaseFile[] => {
    const entries = files.list(folder);
    if (folders.length > 0 && entries.some(({ name }) => name === 'SKILL.md')) return [];
    const has = (test: (name: string) => boolean): boolean => entries.some(({ name }) => test(name));
    if (folders.length > 0 && has((name) => PLUGIN_CASE_FILES.includes(name)) && !has((name) => CASE_FILE.test(name))) {
      const sources = lazy(() => pluginCaseSources(folder, files));
      return [{ path: folder, isFolder: true, folders: folders.slice(0, -1), hasCaseName: true, sources }];
    }
    return entries.flatMap(({ name, isFolder, isLink }) => {
      if (!isFolder) return DATA_FILE.test(name) && !name.startsWith('.') ? fileAt(childOf(folder, name), folders) : [];
      const isSearched = folders.length < deepest && !isLink && !NOT_CASES.test(name);
      return isSearched ? walk(childOf(folder, name), [...folders, name]) : [];
    });
  };
  const kind = files.kindOf(place);
  return kind === 'folder' ? walk(place, []) : kind ? [fileAt(place, [])] : [];
}

/** The files of a `claude plugin eval` case. None where it has no graders: other tools have a prompt.md too. */
function pluginCaseSources(folder: string, files: FileSystem): SourceFile[] {
  const graders = files.list(`${folder}/graders`).filter(({ name }) => name.endsWith('.md'));
  const names = [...PLUGIN_CASE_FILES, ...graders.map(({ name }) => `graders/${name}`)];
  const sources = names.flatMap((name) => files.read(`${folder}/${name}`) ?? []);
  const isCase = sources.some(({ path, text }) =>
    basename(dirname(path)) === 'graders' ? text.startsWith('---') : path.endsWith('.yaml') && /\bgraders\b/.test(text),
  );
  return isCase ? sources : [];
}
