// Hosts keep a plugin under its version, so users get a change only when that is new.
import { t } from '@vscode/l10n';
import { getOrCreate } from '../base/memoize';
import { toSourceFile } from '../library/files/file-system';
import { parseYaml } from '../base/yaml/parse';
import { semver } from '../library/library';
import {
  declarationsIn,
  listedFolders,
  COMPONENTS,
  pathsUnder,
  type Declaration,
} from '../library/plugins/plugin-file';
import type { Workspace } from '../library/workspace';
import { basename, childOf, isInside, relative, resolve } from '../protocol/paths';
import { changedFiles, repositoryOf, textAt } from './git';

export interface PluginComparison {
  plugin: string;
  folder: string;
  /** Where the version is written. */
  file: string;
  status: 'same' | 'changed' | 'unversioned' | 'new';
  message: string;
  version: string;
  oldVersion?: string;
  suggestedVersion?: string;
  changedFiles: string[];
}

/** Where hosts look in a plugin, and where its hooks keep their scripts. */
const DEFAULT_PARTS =
  'skills commands agents hooks output-styles bin scripts SKILL.md hooks.json .mcp.json .lsp.json'.split(' ');
/** What no user of the plugin misses. */
const NOT_LOADED =
  /^(README|CHANGELOG|LICENSE)[^/]*$|^(skills\/[^/]+\/)?(tests?|evals)\/|(^|\/)skillwright(\.yaml|-baseline\.json)$/i;

/** One comparison for each version that a host goes by. A plugin with none is updated at every commit. */
export async function comparePlugins(workspace: Workspace, ref: string): Promise<PluginComparison[]> {
  const changes = new Map<string, Promise<string[]>>();
  const comparisons: PluginComparison[] = [];
  for (const declaration of versionedPlugins(workspace)) {
    const { file, fields, root = file.root } = declaration;
    const repository = repositoryOf(file.root);
    const changed = await getOrCreate(changes, repository, () => changedFiles(repository, ref));
    const version = fields.get('version')?.text ?? '';
    const old = changed.includes(file.source.path) ? await declarationAt(repository, ref, declaration) : declaration;
    const about = {
      plugin: fields.get('name')?.text ?? basename(root),
      folder: root,
      file: file.source.path,
      version,
      oldVersion: old?.fields.get('version')?.text,
      changedFiles: changed.filter(shippedBy(declaration, old, workspace)),
    };
    comparisons.push({
      ...about,
      ...(old ? conclusion(about) : { status: 'new', message: t('It did not exist yet.') }),
    });
  }
  return comparisons;
}

function versionedPlugins({ pluginFiles, plugins, roots }: Workspace): Declaration[] {
  const own = pluginFiles.flatMap(declarationsIn);
  // The entry for a plugin that was named lies above it.
  const all = new Set([...own, ...roots.flatMap((root) => plugins.declarationsFor(root))]);
  return [...all].filter(({ file, fields, root }) => {
    if (!root || !fields.get('version')?.text) return false;
    return file.kind === 'manifest' || !plugins.manifestFor(file.host, root)?.json?.get('version');
  });
}

async function declarationAt(
  repository: string,
  ref: string,
  { file, fields }: Declaration,
): Promise<Declaration | undefined> {
  const text = await textAt(repository, ref, relative(repository, file.source.path));
  if (text === undefined) return undefined;
  const source = toSourceFile(file.source.path, text);
  return declarationsIn({ ...file, source, json: parseYaml(source).root }).find(
    (old) => file.kind === 'manifest' || old.fields.get('name')?.text === fields.get('name')?.text,
  );
}

function shippedBy(now: Declaration, old: Declaration | undefined, workspace: Workspace): (path: string) => boolean {
  const { file, root = file.root } = now;
  const related =
    file.kind === 'manifest'
      ? workspace.plugins.declarationsFor(root).filter((each) => each.file.host === file.host)
      : [];
  const listed = [now, ...related, ...(old ? [old] : [])].flatMap((each) =>
    COMPONENTS.flatMap((key) => pathsUnder(each, key)).map(({ text = '' }) => resolve(root, text)),
  );
  // A plugin that is a whole repository holds much else, unless it is one skill.
  const isRepository = root === repositoryOf(root) && !workspace.files.kindOf(`${root}/SKILL.md`);
  const isSelection = file.kind === 'marketplace' && root === file.root && listedFolders(now).length > 0;
  const parts = isSelection
    ? listed
    : isRepository
      ? [...listed, ...DEFAULT_PARTS.map((name) => childOf(root, name))]
      : [root];
  const isRelisted = old && String(listedFolders(old)) !== String(listedFolders(now));
  return (path) =>
    path === file.source.path
      ? Boolean(isRelisted)
      : parts.some((part) => isInside(path, part)) &&
        !NOT_LOADED.test(relative(root, path)) &&
        !/(plugin|marketplace)\.json$/.test(path);
}

function conclusion({
  version,
  oldVersion,
  changedFiles: { length },
}: Omit<PluginComparison, 'status' | 'message'>): Pick<PluginComparison, 'status' | 'message' | 'suggestedVersion'> {
  if (version !== oldVersion) return { status: 'changed', message: t("The plugin's version is now {0}.", version) };
  if (length === 0) return { status: 'same', message: t("The plugin's files have not changed.") };
  const suggestedVersion = semver().coerce(version)?.inc('patch').version ?? '1.0.0';
  const message = t(
    "The plugin's files have changed, but its version is still {0}, so users get no update. Change it to {1}.",
    version,
    suggestedVersion,
  );
  return { status: 'unversioned', message, suggestedVersion };
}
