import { memoize } from '../../base/memoize';
import type { SourceFile } from '../../base/source';
import type { Field } from '../../base/yaml/field';
import { parseYaml } from '../../base/yaml/parse';
import { basename, childOf, resolve } from '../../protocol/paths';
import type { FileSystem } from '../files/file-system';

export type PluginHost = 'claude-code' | 'codex' | 'copilot-cli';

interface PluginPlace {
  kind: 'manifest' | 'marketplace';
  /** From the root of the plugin or marketplace. */
  place: string;
  /** Hosts read each other's files too, but a file is held only to the host whose place it is in. */
  host: PluginHost;
}

const PLACES: readonly PluginPlace[] = [
  { kind: 'manifest', place: '.claude-plugin/plugin.json', host: 'claude-code' },
  { kind: 'manifest', place: '.codex-plugin/plugin.json', host: 'codex' },
  { kind: 'manifest', place: '.github/plugin/plugin.json', host: 'copilot-cli' },
  { kind: 'manifest', place: 'plugin.json', host: 'copilot-cli' },
  { kind: 'marketplace', place: '.claude-plugin/marketplace.json', host: 'claude-code' },
  { kind: 'marketplace', place: '.agents/plugins/marketplace.json', host: 'codex' },
  { kind: 'marketplace', place: '.github/plugin/marketplace.json', host: 'copilot-cli' },
];

/** What the root of a plugin or marketplace has among its entries. */
export const PLUGIN_MARKS = new Set(PLACES.map(({ place }) => place.replace(/\/.*/, '')));

/** The keys that name a plugin's parts by their paths. */
export const COMPONENTS = ['skills', 'commands', 'agents', 'hooks', 'mcpServers', 'lspServers', 'outputStyles'];

/** A plugin.json or a marketplace.json. */
export interface PluginFile extends PluginPlace {
  root: string;
  source: SourceFile;
  /** Partial where the file is broken. */
  json: Field | undefined;
}

/** A plugin as one file describes it: the whole of a manifest, or one entry of a marketplace. */
export interface Declaration {
  file: PluginFile;
  fields: Field;
  /** Absent for an entry that is fetched from elsewhere. */
  root?: string;
}

/** The root that a file would describe, going by its path alone. */
export function pluginRootOf(path: string): string | undefined {
  const place = path.endsWith('.json') && PLACES.find((each) => path.endsWith(`/${each.place}`))?.place;
  return place ? path.slice(0, -place.length - 1) || '/' : undefined;
}

export function readPluginFiles(root: string, files: FileSystem): PluginFile[] {
  // Such a plugin.json belongs to the folder above.
  if (/^\.\w+-plugin$/.test(basename(root)) || root.endsWith('/.github/plugin')) return [];
  return PLACES.flatMap((place) => {
    const source = files.read(childOf(root, place.place));
    if (!source) return [];
    const file = { ...place, root, source, json: parseYaml(source).root };
    return place.place !== 'plugin.json' || isForAgents(file, files) ? [file] : [];
  });
}

/** Many other tools have a plugin.json, and most of theirs have an `id`. */
function isForAgents(file: PluginFile, files: FileSystem): boolean {
  if (isPortable(file)) return true;
  if (file.json?.get('id')) return false;
  return file.json?.get('skills') !== undefined || files.kindOf(childOf(file.root, 'skills')) === 'folder';
}

/** Whether a manifest follows the Agent Plugins specification, and so is meant for no one host. */
export function isPortable({ json }: PluginFile): boolean {
  return json?.get('$schema')?.text?.startsWith('https://agent-plugins.org/') === true;
}

/** As strictly as hosts read it. Our own parser also takes YAML. */
export const isJson = memoize(({ text }: SourceFile): boolean => {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
});

export const declarationsIn = memoize((file: PluginFile): Declaration[] => {
  if (file.kind === 'manifest') return file.json ? [{ file, fields: file.json, root: file.root }] : [];
  const list = file.json?.get('plugins');
  return (Array.isArray(list?.value) ? list.children() : []).map((fields) => {
    const path = localSourceOf(fields)?.text;
    return { file, fields, root: path === undefined ? undefined : resolve(sourceBase(file, path), path) };
  });
});

/** Where an entry gives the path of a plugin that lies in the marketplace's own folder. */
export function localSourceOf(entry: Field): Field | undefined {
  const source = entry.get('source');
  const path = source?.get('source')?.value === 'local' ? source.get('path') : source;
  return typeof path?.value === 'string' && !/^(\w+:\/\/|git@)/.test(path.value) ? path : undefined;
}

/** Copilot starts every source at `metadata.pluginRoot`, Claude Code only a bare name, and Codex none. */
export function sourceBase({ host, root, json }: PluginFile, source: string): string {
  const isBelow = host === 'copilot-cli' || (host === 'claude-code' && !source.startsWith('.'));
  return resolve(root, (isBelow && json?.get('metadata')?.get('pluginRoot')?.text) || '.');
}

/** The paths under one of the `COMPONENTS`. A part that is written in place has none. */
export function pathsUnder({ fields }: Declaration, key: string): Field[] {
  return (fields.get(key)?.scalars() ?? []).filter(({ value }) => typeof value === 'string' && !value.includes('://'));
}

/** What `skills` lists: skills' folders, or folders of them. */
export function listedFolders(declaration: Declaration): string[] {
  const { root } = declaration;
  return root ? pathsUnder(declaration, 'skills').map(({ text = '' }) => resolve(root, text)) : [];
}
