import { t } from '@vscode/l10n';
import { CONFIG_FILE, isWorkflow, MISNAMED_CONFIG_FILE } from '../config/config';
import { HOST_FOLDERS } from '../config/hosts';
import { ancestorsOf, basename, childOf, dirname } from '../protocol/paths';
import { unreadableSource, type SourceFile } from '../text/source';
import type { FileSystem } from './file-system';

export const REGISTRY_FILE = 'registry.json';
export const META_SCHEMA_FILE = 'meta-schema.json';

/** Files that change how every skill below them is found or read. */
const LAYOUT_FILES = new Set([CONFIG_FILE, MISNAMED_CONFIG_FILE, REGISTRY_FILE, META_SCHEMA_FILE, '.gitignore']);

export function isLayoutFile(path: string): boolean {
  return LAYOUT_FILES.has(basename(path)) && !isWorkflow(path);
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
}

/** Places the skills that lie directly in `parent`. The search upwards ends at the top of a repository. */
export function placementIn(parent: string, files: FileSystem): Placement {
  for (const folder of [parent, ...ancestorsOf(parent)]) {
    const above = dirname(folder);
    if (
      /^skills?$/.test(basename(folder)) &&
      (folder === parent || !files.kindOf(`${folder}/.git`) || isHostFolder(above))
    ) {
      if (isHostFolder(above)) return { libraryRoot: dirname(above), collection: folder, hostFolder: basename(above) };
      return { libraryRoot: files.kindOf(`${folder}/.git`) ? folder : above, collection: folder };
    }
    if (hasLibraryFile(folder, files) && !files.kindOf(`${folder}/SKILL.md`))
      return { libraryRoot: folder, collection: folder };
    if (files.kindOf(`${folder}/.git`)) break;
  }
  return { libraryRoot: parent, collection: parent };
}

export function hasLibraryFile(folder: string, files: FileSystem): boolean {
  return [REGISTRY_FILE, META_SCHEMA_FILE].some((name) => files.kindOf(`${folder}/${name}`));
}

export function isHostFolder(folder: string): boolean {
  return Object.hasOwn(HOST_FOLDERS, basename(folder));
}

/** The folders in which a library's skills may lie. */
export function collectionsOf(libraryRoot: string): string[] {
  return ['skills', ...Object.keys(HOST_FOLDERS).map((host) => `${host}/skills`)].map((name) =>
    childOf(libraryRoot, name),
  );
}
