import { t } from '@vscode/l10n';
import ignore from 'ignore';
import { memoize, memoizeByText } from '../base/memoize';
import { unreadableSource, type SourceFile } from '../base/source';
import { ancestorsOf, basename, childOf, dirname } from '../protocol/paths';
import { CONFIG_FILE, isWorkflow, MISNAMED_CONFIG_FILE, type Config } from './config';
import type { Entry, FileSystem } from './files/file-system';
import { isTestFolder } from './fixtures';
import { HOST_FOLDERS } from './hosts';
import { pluginRootOf } from './plugins/plugin-file';
import { isPluginFolder, type Marketplace, type Plugin } from './plugins/plugin-index';
import { holdsSkillFile, INSTRUCTIONS_FILE } from './skill';

const NEVER_SEARCHED = new Set(['node_modules', '.git', '.hg', '.svn', '.venv', '__pycache__', 'site-packages']);

export function isNeverSearched(path: string): boolean {
  return path.split('/').some((name) => NEVER_SEARCHED.has(name));
}

export interface ListedFolder {
  folder: string;
  entries: Entry[];
  /** The folder with its links resolved, where the walk has worked that out. */
  real?: string;
}

/** One .gitignore, or the `ignore` of one skillwright.yaml. */
type IgnoreRule = (folder: string) => boolean;

/** Walks folders in search of the files that define a skill. */
export class Discovery {
  constructor(
    private readonly files: FileSystem,
    private readonly configFor: (folder: string) => Config,
    private readonly isUntrusted: boolean,
  ) {}

  /** Yields every folder that it lists, so that a caller can pause; a folder reached twice through links comes once. */
  *walk(start: string, root: string = start): Generator<ListedFolder> {
    const file = [start, dirname(start)].find((path) => path.endsWith('.py') && this.files.kindOf(path) === 'file');
    if (file) return yield* this.onlyFile(file, root);
    const inherited = this.rulesDownTo(start, root);
    if (!inherited) return;
    const seen = new Set<string>();
    // Links wait until the end, so that a skill is known by its real place where it has one.
    const queue = [{ folder: start, rules: inherited }];
    for (const first of queue) {
      const stack = [{ ...first, real: this.files.realPath(first.folder) }];
      for (let next; (next = stack.pop());) {
        const { folder, real } = next;
        if (seen.has(real)) continue;
        seen.add(real);
        const entries = this.entriesOf(folder);
        yield { folder, entries, real };
        const rules = [...next.rules, ...this.rulesIn(folder, entries)];
        for (const { name, isFolder, isLink } of entries.toReversed()) {
          if (!isFolder) continue;
          const child = childOf(folder, name);
          if (this.isIgnored(child, name, rules)) continue;
          if (!isLink) stack.push({ folder: child, real: childOf(real, name), rules });
          else if (this.leadsToSkills(child)) queue.push({ folder: child, rules });
        }
      }
    }
  }

  /** A walk that starts at a Python file, or a function of it, lists its folder with that file alone. */
  private *onlyFile(path: string, root: string): Generator<ListedFolder> {
    if (this.rulesDownTo(dirname(path), root))
      yield { folder: dirname(path), entries: [{ name: basename(path), isFolder: false, isLink: false }] };
  }

  /** A locked folder where skills belong is listed with a SKILL.md, so that it is reported rather than passed over. */
  private entriesOf(folder: string): Entry[] {
    const entries = this.files.list(folder);
    const hidesSkill = entries.length === 0 && isPlaceOfSkills(folder) && this.files.isLocked(folder);
    return hidesSkill ? [{ name: INSTRUCTIONS_FILE, isFolder: false, isLink: false }] : entries;
  }

  /** The rules that `folder` inherits, or undefined if they ignore it. A .gitignore above the root does not count. */
  private rulesDownTo(folder: string, root: string): IgnoreRule[] | undefined {
    const rules = ignoreRulesOf(this.configFor(dirname(root)));
    if (rules.some((ignores) => ignores(root))) return undefined;
    const path = [folder, ...ancestorsOf(folder)].filter((each) => each.length > root.length).reverse();
    for (const child of path) {
      rules.push(...this.rulesIn(dirname(child), this.files.list(dirname(child))));
      if (this.isIgnored(child, basename(child), rules)) return undefined;
    }
    return rules;
  }

  private isIgnored(folder: string, name: string, rules: IgnoreRule[]): boolean {
    if (this.isUntrusted) return name === '.git';
    return NEVER_SEARCHED.has(name) || rules.some((ignores) => ignores(folder));
  }

  private rulesIn(folder: string, entries: Entry[]): IgnoreRule[] {
    const has = (file: string): boolean => entries.some(({ name }) => name === file);
    const rules = has(CONFIG_FILE) ? ignoreRulesOf(this.configFor(folder)) : [];
    if (!has('.gitignore')) return rules;
    const ignores = matcher(folder, this.files.read(childOf(folder, '.gitignore'))?.text ?? '');
    // Authors often keep `.claude` out of git, and hosts load it all the same.
    const isInHostFolder = (child: string): boolean => child.slice(folder.length).split('/').some(isHostFolder);
    return [...rules, (child) => ignores(`${child}/`) && !isInHostFolder(child)];
  }

  /** Only such links are followed: any other may lead into a tree of any size. */
  private leadsToSkills(link: string): boolean {
    return isPlaceOfSkills(link) || holdsSkillFile(this.files.list(link));
  }
}

function isPlaceOfSkills(folder: string): boolean {
  return basename(folder) === 'skills' || basename(dirname(folder)) === 'skills' || isHostFolder(folder);
}

function ignoreRulesOf(config: Config): IgnoreRule[] {
  return config.ignore.length === 0 ? [] : [(folder) => isIgnoredBy(config, `${folder}/`)];
}

const matcherOf = memoize(({ file, ignore: patterns }: Config) => {
  if (!file || patterns.length === 0) return undefined;
  return matcher(dirname(file.source.path), patterns.map((pattern) => pattern.replace(/^\.\//, '/')).join('\n'));
});

/** Whether skillwright.yaml's `ignore` covers a file, or a folder written with a closing slash. */
export function isIgnoredBy(config: Config, path: string): boolean {
  return matcherOf(config)?.(path) === true;
}

export function repositoryAround(folder: string, files: FileSystem): string | undefined {
  return [folder, ...ancestorsOf(folder)].find((each) => files.kindOf(`${each}/.git`));
}

/** Whether a .gitignore in the file's repository covers it. */
export function isGitIgnored(path: string, files: FileSystem): boolean {
  for (const folder of ancestorsOf(path)) {
    const source = files.read(`${folder}/.gitignore`);
    if (source && matcher(folder, source.text)(path)) return true;
    if (files.kindOf(`${folder}/.git`)) break;
  }
  return false;
}

const compiled = memoizeByText((patterns) => ignore({ allowRelativePaths: true }).add(patterns), 100);

function matcher(base: string, patterns: string): (path: string) => boolean {
  const rules = compiled(patterns);
  const start = childOf(base, '');
  return (path) => path.startsWith(start) && path !== start && rules.ignores(path.slice(start.length));
}

export const REGISTRY_FILE = 'registry.json';
export const META_SCHEMA_FILE = 'meta-schema.json';
export const BASELINE_FILE = 'skillwright-baseline.json';

/** Files that change how every skill below them is found, read or reported on. */
const LAYOUT_FILES = new Set([
  CONFIG_FILE,
  MISNAMED_CONFIG_FILE,
  REGISTRY_FILE,
  META_SCHEMA_FILE,
  BASELINE_FILE,
  '.gitignore',
]);

export function isLayoutFile(path: string): boolean {
  return (LAYOUT_FILES.has(basename(path)) && !isWorkflow(path)) || Boolean(pluginRootOf(path)) || isPluginFolder(path);
}

export function configFileIn(folder: string, files: FileSystem): SourceFile | undefined {
  const [path, misnamed] = [childOf(folder, CONFIG_FILE), childOf(folder, MISNAMED_CONFIG_FILE)];
  if (isWorkflow(path)) return undefined;
  const source = files.read(path);
  if (source || !files.read(misnamed)) return source;
  return unreadableSource(misnamed, t('Settings are read only from {0}. Rename this file.', CONFIG_FILE));
}

/** Where a skill's folder lies among its neighbours. */
export interface Placement {
  /** Skills with the same root form one library. */
  libraryRoot: string;
  /** The `skills` folder above the skill, or the library's root where there is none. */
  collection: string;
  /** Such as `.claude`, when the collection is in a host's folder. */
  hostFolder?: string;
  plugin?: Plugin;
  marketplace?: Marketplace;
}

/** Places the skills that lie directly in `parent`. The search upwards ends at the top of a repository, or a test folder. */
export function placementIn(parent: string, files: FileSystem): Placement {
  for (const folder of [parent, ...ancestorsOf(parent)]) {
    const above = dirname(folder);
    if (/^skills?$/.test(basename(folder))) {
      if (isHostFolder(above)) return { libraryRoot: dirname(above), collection: folder, hostFolder: basename(above) };
      if (!files.kindOf(`${folder}/.git`)) return { libraryRoot: above, collection: folder };
      if (folder === parent) return { libraryRoot: folder, collection: folder };
    }
    if (hasLibraryFile(folder, files) && !files.kindOf(`${folder}/SKILL.md`))
      return { libraryRoot: folder, collection: folder };
    if (files.kindOf(`${folder}/.git`) || isTestFolder(folder, files)) break;
  }
  return { libraryRoot: parent, collection: parent };
}

export function hasLibraryFile(folder: string, files: FileSystem): boolean {
  return [REGISTRY_FILE, META_SCHEMA_FILE].some((name) => files.kindOf(`${folder}/${name}`));
}

function isHostFolder(folder: string): boolean {
  return Object.hasOwn(HOST_FOLDERS, basename(folder));
}

/** The folders in which a library's skills may lie. */
export function collectionsOf(libraryRoot: string): string[] {
  return ['skills', ...Object.keys(HOST_FOLDERS).map((host) => `${host}/skills`)].map((name) =>
    childOf(libraryRoot, name),
  );
}
