// All that arrives with somebody else's skill or plugin. Nothing in it is passed over for its name or its place.
import { t } from '@vscode/l10n';
import { lazy, memoize, memoizeLatest } from '../../base/memoize';
import type { Problem } from '../../base/problem';
import type { SourceFile } from '../../base/source';
import type { Field } from '../../base/yaml/field';
import { parseYaml } from '../../base/yaml/parse';
import type { FileSystem } from '../../library/files/file-system';
import { readInstructions, type Instructions } from '../../library/instructions';
import type { Library } from '../../library/library';
import { COMPONENTS, declarationsIn, pathsUnder } from '../../library/plugins/plugin-file';
import type { Declaration, PluginFile } from '../../library/plugins/plugin-file';
import type { PluginIndex } from '../../library/plugins/plugin-index';
import { INSTRUCTIONS_FILE, type Skill } from '../../library/skill';
import { ancestorsOf, basename, childOf, isInside, relative, resolve } from '../../protocol/paths';
import type { Rule } from '../rule';

export interface Delivery {
  root: string;
  texts: SourceFile[];
  unread: { path: string; reason: string; isFile: boolean }[];
  /** Those whose front matter and `!` commands a host acts on: SKILL.md, or a plugin's commands and agents. */
  loaded: Instructions[];
  /** A plugin's settings of one kind, such as `hooks`, wherever they are written. */
  settings(key: SettingKey): Field[];
  skill?: Skill;
}

/** Where hosts look when the manifest names no file. */
const SETTING_FILES = {
  hooks: ['hooks/hooks.json', 'hooks.json'],
  mcpServers: ['.mcp.json', 'mcp.json', '.github/mcp.json'],
  lspServers: ['.lsp.json', 'lsp.json'],
  monitors: ['monitors/monitors.json'],
};
type SettingKey = keyof typeof SETTING_FILES;

/** A plugin is often a whole repository, of which a host uses these and what its settings name. */
const PLUGIN_FOLDERS = ['commands', 'agents', 'hooks', 'bin', 'output-styles', 'monitors'];
const PLUGIN_PATH = /\$\{?\w*PLUGIN_ROOT(?::-[^}]*)?\}?\\?"?\/([\w./-]+)/g;
const INSTALLED = /^(?:node_modules|site-packages|\.venv|\.git)$/;

/** The checks of a rule that reads skills and plugins alike. */
export function onDeliveries(
  check: (delivery: Delivery) => Iterable<Problem>,
): Pick<Rule, 'onlyIfUntrusted' | 'checksBrokenSkills' | 'checkSkill' | 'checkPluginFile' | 'checkLibrary'> {
  const checkAll = (deliveries: Delivery[]): Problem[] => deliveries.flatMap((each) => [...check(each)]);
  return {
    onlyIfUntrusted: true,
    checksBrokenSkills: true,
    checkSkill: (skill) => check(deliveryOf(skill)),
    checkPluginFile: (file, plugins) => checkAll(pluginsBy(plugins)(file)),
    checkLibrary: (library) => checkAll(undeclaredPluginOf(library)),
  };
}

export const deliveryOf = memoizeLatest((skill: Skill): Delivery => {
  const { folder, files, instructions } = skill;
  const found = readAll(files, folder, [folder], instructions?.source);
  const loaded = found.texts.filter(({ path }) => path === instructions?.source.path).map(readInstructions);
  return { root: folder, ...found, loaded, settings: () => [], skill };
});

const pluginsBy = memoize((plugins: PluginIndex) =>
  memoizeLatest((file: PluginFile): Delivery[] => {
    const declared = declarationsIn(file);
    const isHere = ({ root }: Declaration): boolean => root !== undefined && isInside(root, file.root);
    const roots = new Set(
      file.kind === 'manifest' ? [file.root] : declared.filter(isHere).flatMap(({ root }) => root ?? []),
    );
    // Several files may describe one plugin, which is read for the first of them.
    const firstFor = (root: string): PluginFile | undefined =>
      plugins.filesOf(root).find(({ kind }) => kind === 'manifest') ?? plugins.declarationsFor(root)[0]?.file;
    const own = [...roots].filter((root) => firstFor(root) === file);
    const elsewhere = declared.filter((each) => !isHere(each));
    return [
      ...own.map((root) => readPlugin(plugins.files, root, plugins.declarationsFor(root))),
      // The file itself, and what it declares for plugins that are not here.
      {
        root: file.root,
        texts: [file.source],
        unread: [],
        loaded: [],
        settings: (key) => elsewhere.flatMap(({ fields }) => fields.get(key) ?? []),
      },
    ];
  }),
);

/** Claude Code needs no manifest to take a folder for a plugin. */
const undeclaredPluginOf = memoizeLatest(({ root, skills }: Library): Delivery[] => {
  const [first] = skills;
  const isUndeclared = skills.every(
    ({ plugin, hostFolder, collection }) => !plugin && !hostFolder && collection !== root,
  );
  return first && isUndeclared && isInside(root, first.workspaceRoot) ? [readPlugin(first.files, root, [])] : [];
});

function readPlugin(files: FileSystem, root: string, declarations: Declaration[]): Delivery {
  const named = (key: string): string[] =>
    declarations
      .flatMap((each) => pathsUnder(each, key))
      .map(({ text = '' }) => resolve(root, text))
      .filter((path) => isInside(path, root));
  const filesFor = (key: SettingKey): string[] => [
    ...new Set([...SETTING_FILES[key].map((name) => childOf(root, name)), ...named(key)]),
  ];
  const parts = [
    ...PLUGIN_FOLDERS.map((name) => childOf(root, name)),
    ...COMPONENTS.filter((key) => key !== 'skills').flatMap(named),
    ...(Object.keys(SETTING_FILES) as SettingKey[]).flatMap(filesFor),
  ];
  const found = readAll(files, root, parts);
  const mentioned = [...found.texts, ...declarations.map(({ file }) => file.source)]
    .flatMap(({ text }) => Array.from(text.matchAll(PLUGIN_PATH), ([, name = '']) => resolve(root, name)))
    .filter((path) => isInside(path, root) && path !== root);
  const { texts, unread } = readAll(files, root, [...parts, ...mentioned, ...wholeFolder(files, root, declarations)]);
  const loadedFolders = ['commands', 'agents'].flatMap((key) => [childOf(root, key), ...named(key)]);
  const loaded = texts.filter(({ path }) => path.endsWith('.md') && loadedFolders.some((each) => isInside(path, each)));
  // A plugin that is one skill has its files read as that skill's.
  const isSkill = files.kindOf(childOf(root, INSTRUCTIONS_FILE));
  return {
    root,
    texts: isSkill ? [] : texts,
    unread: isSkill ? [] : unread,
    loaded: loaded.map(readInstructions),
    settings: (key) => [
      ...declarations.flatMap(({ fields }) => fields.get(key) ?? []),
      ...filesFor(key).flatMap((path) =>
        texts.filter((source) => source.path === path).flatMap((source) => parseYaml(source).root ?? []),
      ),
    ],
  };
}

/** Where the plugin is a folder of its own rather than a repository, all of it is for the user. */
function wholeFolder(files: FileSystem, root: string, declarations: Declaration[]): string[] {
  const isOwnFolder = declarations.some(({ file }) => file.root !== root);
  return isOwnFolder
    ? files
        .list(root)
        .filter(({ name }) => !/^\.\w+-plugin$/.test(name))
        .map(({ name }) => childOf(root, name))
    : [];
}

/** Other skills among the places are left to their own checks. */
function readAll(
  files: FileSystem,
  root: string,
  places: string[],
  known?: SourceFile,
): Pick<Delivery, 'texts' | 'unread'> {
  const found: Pick<Delivery, 'texts' | 'unread'> = { texts: [], unread: [] };
  const seen = new Set<string>([childOf(root, '.git')]);
  const realRoot = lazy(() => files.realPath(root));
  const visit = (path: string, isFolder: boolean, isLink: boolean): void => {
    if (seen.has(path)) return;
    seen.add(path);
    const skip = (reason: string, isFile = false): void => void found.unread.push({ path, reason, isFile });
    if (isLink && path !== known?.path) {
      if (!files.kindOf(path) || !isInside(files.realPath(path), realRoot()))
        return skip(t('a symbolic link that leads elsewhere'));
      // Its target is read where it lies.
      if (isFolder) return visit(resolve(root, relative(realRoot(), files.realPath(path))), true, false);
    }
    if (!isFolder) {
      const source = path === known?.path ? known : files.read(path);
      if (source && !source.fault) found.texts.push(withLineFeeds(source));
      if (source?.fault && source.text) skip(t('too large'), true);
      else if (!source || source.fault || source.text.includes('\0')) skip(t('not UTF-8 text, or not readable'), true);
      return;
    }
    if (path !== root && INSTALLED.test(basename(path))) return skip(t('a folder of installed packages or history'));
    if (files.isLocked(path)) return skip(t('a folder that cannot be opened'));
    const entries = files.list(path);
    if (path !== root && entries.some(({ name }) => name === INSTRUCTIONS_FILE)) return;
    for (const entry of entries) visit(childOf(path, entry.name), entry.isFolder, entry.isLink);
  };
  const isInAnotherSkill = (path: string): boolean =>
    [...ancestorsOf(path)].some(
      (above) => above.length > root.length && files.kindOf(childOf(above, INSTRUCTIONS_FILE)),
    );
  for (const path of places) {
    const kind = files.kindOf(path);
    const isLink = kind !== undefined && files.realPath(path) !== resolve(realRoot(), relative(root, path));
    if (kind && !isInAnotherSkill(path)) visit(path, kind === 'folder', isLink);
  }
  return found;
}

/** A lone CR ends a line for a model too. The offsets stay as they are. */
function withLineFeeds(source: SourceFile): SourceFile {
  const text = source.text.replace(/\r(?!\n)/g, '\n');
  return text === source.text ? source : { ...source, text };
}
