import { getOrCreate, memoize } from '../../base/memoize';
import { ancestorsOf, basename, childOf, dirname, isInside, isInsideAny } from '../../protocol/paths';
import type { Entry, FileSystem } from '../files/file-system';
import { isSpokenOfIn, type Host } from '../hosts';
import { isInstructionsFileName } from '../skill';
import {
  declarationsIn,
  isPortable,
  listedFolders,
  PLUGIN_MARKS,
  readPluginFiles,
  type Declaration,
  type PluginFile,
  type PluginHost,
} from './plugin-file';

/** The plugin that a skill ships in. */
export interface Plugin {
  /** What `${CLAUDE_PLUGIN_ROOT}` stands for. */
  root: string;
  /** Those that it has a manifest or a marketplace entry for. */
  hosts: readonly Host[];
  /** The folders that its `skills` lists name. */
  listed: ReadonlySet<string>;
  isLeftOut: boolean;
}

/** Plugins that are offered together, so that their skills compete. */
export interface Marketplace {
  root: string;
  /** Where its skills lie. */
  folders: ReadonlySet<string>;
}

/** The manifest that each host prefers, and those that it falls back on. */
const MANIFEST_ORDER: Record<PluginHost, string[]> = {
  'claude-code': ['.claude-plugin/plugin.json'],
  codex: ['.codex-plugin/plugin.json', '.claude-plugin/plugin.json'],
  'copilot-cli': ['plugin.json', '.github/plugin/plugin.json', '.claude-plugin/plugin.json'],
};

/** A marketplace may list hundreds of plugins, and every folder above a skill is looked up in it. */
export const declarationsByRoot = memoize((file: PluginFile): Map<string | undefined, Declaration[]> => {
  const byRoot = new Map<string | undefined, Declaration[]>();
  for (const declaration of declarationsIn(file)) getOrCreate(byRoot, declaration.root, () => []).push(declaration);
  return byRoot;
});

/** The plugins and marketplaces around any folder. It reads each file once, so it lasts until one of them changes. */
export class PluginIndex {
  private readonly byRoot = new Map<string, PluginFile[]>();
  private readonly above = new Map<string, PluginFile[]>();
  private readonly declarations = new Map<string, Declaration[]>();
  private readonly plugins = new Map<string, Plugin | undefined>();
  private readonly marketplaces = new Map<string, Marketplace>();

  constructor(readonly files: FileSystem) {}

  /** The manifests and marketplaces whose root this is. A listing of the folder spares most of the search. */
  filesOf(root: string, entries?: readonly Entry[]): PluginFile[] {
    if (entries?.every(({ name }) => !PLUGIN_MARKS.has(name))) return [];
    return getOrCreate(this.byRoot, root, () => readPluginFiles(root, this.files));
  }

  /** The manifest that a host reads for the plugin in a folder. */
  manifestFor(host: PluginHost, root: string): PluginFile | undefined {
    const own = this.filesOf(root);
    const portable = host === 'codex' ? own.filter((file) => file.place === 'plugin.json' && isPortable(file)) : [];
    return [...portable, ...MANIFEST_ORDER[host].flatMap((place) => own.filter((file) => file.place === place))][0];
  }

  /** The manifests of the plugin in a folder, and the marketplaces' entries for it. */
  declarationsFor(root: string): Declaration[] {
    return getOrCreate(this.declarations, root, () =>
      this.filesAround(root).flatMap((file) => declarationsByRoot(file).get(root) ?? []),
    );
  }

  /**
   * Other tools have a bare plugin.json too. It does not mean Copilot if the plugin's other files are all for other
   * hosts, or if it has none and its README speaks of Claude Code alone.
   */
  isOfUnknownHost(file: PluginFile): boolean {
    if (file.place !== 'plugin.json' || isPortable(file)) return false;
    const others = this.declarationsFor(file.root).filter((each) => each.file !== file);
    if (others.length > 0) return others.every((each) => each.file.host !== file.host);
    const readme = this.files.read(childOf(file.root, 'README.md'))?.text ?? '';
    return isSpokenOfIn(readme, 'claude-code') && !isSpokenOfIn(readme, 'copilot-cli');
  }

  /**
   * Whether the marketplace at the top of the repository leaves this plugin out on purpose. Every entry must be a folder
   * elsewhere: one that is fetched or built may be this plugin, and a plugin beside the listed ones is probably new.
   */
  isLeftOut(root: string): boolean {
    const top = this.filesAround(root).at(-1)?.root;
    if (!top || top === root || !this.files.kindOf(childOf(top, '.git'))) return false;
    const lists = this.filesOf(top)
      .filter(({ kind }) => kind === 'marketplace')
      .map(declarationsIn);
    const isElsewhere = ({ root: listed }: Declaration): boolean =>
      listed !== undefined && dirname(listed) !== dirname(root) && this.files.kindOf(listed) === 'folder';
    return lists.some((entries) => entries.length > 0) && lists.every((entries) => entries.every(isElsewhere));
  }

  /** A skill in a host's folder is a tool of the project, unless the plugin lists it. */
  placeSkill(folder: string, entries: Entry[], hostFolder?: string): { plugin?: Plugin; marketplace?: Marketplace } {
    const around = [...this.filesOf(folder, entries), ...this.filesAround(dirname(folder))];
    const marketplace = this.marketplaceOf(folder, around);
    const outermost = around.at(-1)?.root;
    if (!outermost) return { marketplace };
    // Hosts load no folder without a SKILL.md from a plugin.
    if (!entries.some(({ name }) => isInstructionsFileName(name))) return { marketplace };
    const plugin = [folder, ...ancestorsOf(folder)]
      .filter((root) => isInside(root, outermost))
      .map((root) => this.pluginIn(root))
      .find(Boolean);
    const isShipped = !hostFolder || (plugin && isInsideAny(folder, plugin.listed));
    return { marketplace, plugin: isShipped ? plugin : undefined };
  }

  /** Innermost first, up to the top of the repository. */
  private filesAround(folder: string): PluginFile[] {
    return getOrCreate(this.above, folder, () => {
      const isTop = dirname(folder) === folder || this.files.kindOf(childOf(folder, '.git'));
      return [...this.filesOf(folder), ...(isTop ? [] : this.filesAround(dirname(folder)))];
    });
  }

  private pluginIn(root: string): Plugin | undefined {
    return getOrCreate(this.plugins, root, () => {
      const manifests = this.filesOf(root).filter(({ kind }) => kind === 'manifest');
      const declarations = this.declarationsFor(root);
      const files = [...manifests, ...declarations.map(({ file }) => file)];
      if (files.length === 0) return undefined;
      const hosts = files
        .filter((file) => !this.isOfUnknownHost(file))
        .flatMap((file): Host[] => (isPortable(file) ? (Object.keys(MANIFEST_ORDER) as Host[]) : [file.host]));
      if (this.files.kindOf(childOf(root, '.cursor-plugin'))) hosts.push('cursor');
      return {
        root,
        hosts: [...new Set(hosts)],
        listed: new Set(declarations.flatMap(listedFolders)),
        isLeftOut: this.isLeftOut(root),
      };
    });
  }

  private marketplaceOf(folder: string, around: PluginFile[]): Marketplace | undefined {
    const holding = around
      .filter(({ kind }) => kind === 'marketplace')
      .map(({ root }) => getOrCreate(this.marketplaces, root, () => ({ root, folders: this.offeredFolders(root) })))
      .find(({ folders }) => isInsideAny(folder, folders));
    if (holding) return holding;
    // `plugins/<name>/skills` is how a marketplace is laid out, even before it has a file.
    const root = /^(.*\/plugins)\/[^/]+\/skills\//.exec(folder)?.[1];
    if (!root || this.files.kindOf(`${root}/${folder.slice(root.length + 1).split('/')[0]}/.git`)) return undefined;
    return getOrCreate(this.marketplaces, root, () => ({ root, folders: new Set([root]) }));
  }

  /** A plugin at the marketplace's root does not offer all that the repository holds. */
  private offeredFolders(root: string): Set<string> {
    const folders = this.filesOf(root)
      .flatMap(declarationsIn)
      .flatMap((each) => (each.root === root ? [childOf(root, 'skills'), ...listedFolders(each)] : (each.root ?? [])));
    return new Set(folders.filter((folder) => isInside(folder, root)));
  }
}

/** Whether the coming or going of a folder may change a plugin. */
export function isPluginFolder(path: string): boolean {
  return /^\.\w+-plugin$/.test(basename(path)) || /\/(\.github\/plugin|\.agents\/plugins)$/.test(path);
}
