import { t } from '@vscode/l10n';
import { groupedBy } from '../../base/groups';
import { getOrCreate } from '../../base/memoize';
import type { Problem } from '../../base/problem';
import { firstLineOf } from '../../base/source';
import { addEntry, appendItems } from '../../base/yaml/edit';
import type { FileSystem } from '../../library/files/file-system';
import { isTestFolder } from '../../library/fixtures';
import { HOST_NAMES } from '../../library/hosts';
import { readInstructions } from '../../library/instructions';
import { declarationsIn, listedFolders, type Declaration, type PluginFile } from '../../library/plugins/plugin-file';
import type { PluginIndex } from '../../library/plugins/plugin-index';
import { ancestorsOf, basename, childOf, dirname, isInside, isInsideAny, relative } from '../../protocol/paths';
import type { Rule } from '../rule';
import { marketplace, skillPage } from '../samples';

const SKILLS = { ...skillPage(), ...skillPage({ path: 'skills/berth-fees/SKILL.md', name: 'berth-fees' }) };
const MOST_NAMED = 5;
const NOT_FOR_USERS = /^([._]|example|template[-_]skill$)|(^|[-_])(template|deprecated|archived?|drafts?)$/i;
/** In front matter: a flag such as `internal`, by which `npx skills` hides a skill, a status, or a comment. */
const KEPT_BACK =
  /\b(?:internal|deprecated|private|draft|hidden)["']?: *["']?true|^(?:\s*(?:#|(?:status|maturity|lifecycle):).*|description:\W*)\b(?:deprecated|retired|removed|archived|draft|internal|unlisted|excluded)\b/im;

export const unlistedSkill: Rule = {
  name: 'unlisted-skill',
  severity: 'warning',
  summary: 'A skill or a plugin is in the repository, but not in the list that would bring it to users.',
  reason: `Nothing tells you that it is never loaded. The rule speaks where a list names at least half of the skills or plugins
in a folder, and where Claude Code would miss a plugin's skills in a category folder. [What each host loads](../reference/hosts.md#which-skills-of-a-plugin-load)
differs. Set \`metadata.internal: true\` in a skill that you keep back on purpose. A status or a comment in its
front matter that calls it deprecated, removed or a draft counts too. A plugin gets only advice where the README shows
others and does not say how to install this one.`,
  bad: { ...marketplace({ skills: ['./skills/tide-times'] }), ...SKILLS },
  good: { ...marketplace({ skills: ['./skills/tide-times', './skills/berth-fees'] }), ...SKILLS },
  *checkPluginFile(file, plugins) {
    const declarations = declarationsIn(file);
    const isLoaded = loadedBy(file, plugins);
    yield* leftOutOfLists(declarations, isLoaded, plugins.files);
    if (file.kind === 'marketplace') yield* leftOutOfMarketplace(file, declarations, isLoaded, plugins);
    if (file.host === 'claude-code') for (const each of declarations) yield* nestedTooDeep(each, plugins);
  },
};

type IsLoaded = (folder: string) => boolean;

/** Whether the file's host gets the skill in a folder from any plugin that the file declares. */
function loadedBy(file: PluginFile, plugins: PluginIndex): IsLoaded {
  const roots = new Set(declarationsIn(file).flatMap(({ root }) => root ?? []));
  const places = [...roots].flatMap((root) => {
    const own = plugins
      .declarationsFor(root)
      .filter((each) => each.file.host === file.host || each.file === plugins.manifestFor(file.host, root));
    // Copilot CLI takes no notice of an entry's list.
    const heeded = own.filter((each) => file.host !== 'copilot-cli' || each.file.kind === 'manifest');
    const listed = heeded.flatMap(listedFolders);
    const entries = own.filter((each) => each.file.kind === 'marketplace' && each.file.root === root);
    // For Claude Code a list adds to `skills`, except in an entry whose source is the marketplace's root.
    const isReplaced =
      file.host === 'claude-code'
        ? entries.length > 0 && entries.every(({ fields }) => fields.get('skills'))
        : listed.length > 0;
    return isReplaced ? listed : [...listed, childOf(root, 'skills')];
  });
  const loaded = new Set(places);
  // The author has listed a part of each in its place.
  const standIns = places.filter((place) => !roots.has(dirname(place)));
  const replaced = new Set(standIns.flatMap((place) => [...ancestorsOf(place)]));
  return (folder) =>
    roots.has(folder) ||
    replaced.has(folder) ||
    (file.host === 'claude-code' ? loaded.has(folder) || loaded.has(dirname(folder)) : isInsideAny(folder, loaded));
}

function* leftOutOfLists(declarations: Declaration[], isLoaded: IsLoaded, files: FileSystem): Iterable<Problem> {
  const listers = new Map<string, Declaration[]>();
  for (const declaration of declarations)
    for (const folder of listedFolders(declaration))
      if (folder !== declaration.root && isSkill(folder, files))
        getOrCreate(listers, dirname(folder), () => []).push(declaration);
  for (const [parent, [first, ...others]] of listers) {
    const { file, fields, root = '' } = first as Declaration;
    const isOnlyList = others.every((other) => other === first);
    const list = fields.get('skills');
    if (!list) continue;
    for (const folder of forgottenIn(parent, (each) => isSkill(each, files), isLoaded, files)) {
      const path = `./${relative(root, folder)}`;
      const lists = [...new Set([first, ...others])]
        .slice(0, MOST_NAMED)
        .flatMap((each) => each?.fields.get('skills') ?? []);
      yield {
        message: t(
          '{0} is in no skills list of {1}, so {2} never loads it. Add it.',
          path,
          basename(file.place),
          HOST_NAMES[file.host],
        ),
        location: (isOnlyList ? list : (fields.parent ?? list)).keyLocation,
        related: relatedTo(folder, files),
        fixes: lists
          .filter(({ value }) => Array.isArray(value))
          .map((each) => ({
            title: t('Add {0} to {1}', path, each.parent?.get('name')?.text ?? 'skills'),
            safe: false,
            edits: [appendItems(each, [path])],
          })),
      };
    }
  }
}

function* leftOutOfMarketplace(
  file: PluginFile,
  entries: Declaration[],
  isLoaded: IsLoaded,
  plugins: PluginIndex,
): Iterable<Problem> {
  const { files } = plugins;
  const list = file.json?.get('plugins');
  const roots = entries.flatMap(({ root }) => (root && root !== file.root && isInside(root, file.root) ? root : []));
  // A plugin may be fetched from its own repository although a copy lies here.
  const names = new Set(entries.map(({ fields }) => fields.get('name')?.text));
  // Where the README shows the plugins, one that it does not tell users to install may be left out on purpose.
  const isOffered = (plugin: string): boolean => {
    const readme = files.read(childOf(file.root, 'README.md'))?.text ?? '';
    return readme.includes(`${plugin}@`) || ![...names].some((name) => name && readme.includes(name));
  };
  for (const siblings of groupedBy(roots, dirname)) {
    const [parent, listed] = [dirname(siblings[0]), new Set(siblings)];
    const takesBareSkills =
      siblings.filter((root) => !plugins.manifestFor(file.host, root)).length * 2 > siblings.length;
    // Where each listed plugin has this host's own manifest, one without it is meant for another host.
    const isForHost = (root: string): boolean => plugins.manifestFor(file.host, root)?.host === file.host;
    const areAllForHost = siblings.every(isForHost);
    const isPlugin = (folder: string): boolean =>
      listed.has(folder) ||
      (areAllForHost ? isForHost(folder) : plugins.manifestFor(file.host, folder) !== undefined) ||
      (takesBareSkills && isSkill(folder, files));
    const absent = forgottenIn(parent, isPlugin, isLoaded, files)
      .map((folder) => ({ folder, manifest: plugins.manifestFor(file.host, folder) }))
      .map((each) => ({ ...each, name: each.manifest?.json?.get('name')?.text ?? basename(each.folder) }))
      .filter(
        ({ name, folder }) => !names.has(name) && !plugins.filesOf(folder).some(({ place }) => place === file.place),
      );
    if (!list || absent.length === 0) continue;
    const added = absent.map(({ name, folder }) => ({ name, source: `./${relative(file.root, folder)}` }));
    const sources = added.map(({ source }) => source);
    const named = [...sources.slice(0, MOST_NAMED), ...(sources.length > MOST_NAMED ? ['…'] : [])].join(', ');
    yield {
      message: t('This marketplace has no entry for {0}, so nobody can install that from here. Add one.', named),
      location: list.keyLocation,
      severity: absent.some(({ name }) => isOffered(name)) ? 'warning' : 'info',
      related: absent.flatMap(({ folder, manifest }) => relatedTo(folder, files, manifest) ?? []),
      fixes: [{ title: t('Add {0} to {1}', named, 'plugins'), safe: false, edits: [appendItems(list, added)] }],
    };
  }
}

/** Reported once for a plugin, and only if its author has listed nothing: a list is a choice. */
function* nestedTooDeep(declaration: Declaration, plugins: PluginIndex): Iterable<Problem> {
  const { files } = plugins;
  const { file, fields, root } = declaration;
  const all = root ? plugins.declarationsFor(root) : [];
  const isOwn = (each: Declaration): boolean => each.file.host === file.host;
  if (!root || all.find(isOwn) !== declaration || all.some((each) => isOwn(each) && each.fields.get('skills'))) return;
  const categories = foldersIn(childOf(root, 'skills'), files)
    .filter((folder) => !isSkill(folder, files) && foldersIn(folder, files).some((each) => isSkill(each, files)))
    .map((folder) => `./${relative(root, folder)}`);
  if (categories.length === 0) return;
  yield {
    message: t(
      'Claude Code looks only one level below skills/, so it loads nothing from {0}. List them under skills.',
      categories.join(', '),
    ),
    location: (fields.get('name') ?? fields).keyLocation,
    // Beside skills that do load, these are often pages for them, or copies for another host.
    severity: foldersIn(childOf(root, 'skills'), files).some((each) => isSkill(each, files)) ? 'info' : 'warning',
    fixes: [
      { title: t('List the folders'), safe: false, edits: [addEntry(fields, 'skills', ['./skills', ...categories])] },
    ],
  };
}

/** A list that leaves out most of a folder is a selection. */
function forgottenIn(parent: string, isOfKind: IsLoaded, isLoaded: IsLoaded, files: FileSystem): string[] {
  const folders = foldersIn(parent, files);
  if (folders.every(isLoaded)) return [];
  const all = folders.filter(isOfKind);
  const absent = all.filter((folder) => !isLoaded(folder) && !isKeptBack(folder, files));
  return absent.length * 2 <= all.length ? absent : [];
}

function foldersIn(parent: string, files: FileSystem): string[] {
  return files
    .list(parent)
    .filter(({ name, isFolder }) => isFolder && !NOT_FOR_USERS.test(name))
    .map(({ name }) => childOf(parent, name))
    .filter((folder) => !isTestFolder(folder, files));
}

const isSkill = (folder: string, files: FileSystem): boolean => files.kindOf(`${folder}/SKILL.md`) === 'file';

function isKeptBack(folder: string, files: FileSystem): boolean {
  const source = files.read(`${folder}/SKILL.md`);
  return source !== undefined && KEPT_BACK.test(source.text.slice(0, readInstructions(source).bodyStart));
}

function relatedTo(folder: string, files: FileSystem, manifest?: PluginFile): Problem['related'] {
  const source = manifest?.source ?? files.read(`${folder}/SKILL.md`);
  return source && [{ message: basename(folder), location: firstLineOf(source) }];
}
