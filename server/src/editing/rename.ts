import { t } from '@vscode/l10n';
import { replace, type Proposal, type Refusal, type TextEdit } from '../base/changes';
import type { Location } from '../base/source';
import { toInlineYaml } from '../base/yaml/edit';
import { inValue } from '../base/yaml/written';
import { examplesOf } from '../library/examples';
import { unversionedFolder, type Library } from '../library/library';
import type { Skill } from '../library/skill';
import type { Workspace } from '../library/workspace';
import { basename, dirname, isInside, relative } from '../protocol/paths';
import type { OptionMention } from './bundle-mentions';
import { allFileMentionsIn, covers, dependantsOf, JAVASCRIPT_FILE, parameterMentionsIn } from './mentions';
import { mentionsOf, symbolAt, type SymbolUse } from './navigation';
import { entriesOf } from './parameter-text';
import { isRenamableFile, renameFile, writtenPath } from './rename-file';
import { renameOption } from './rename-option';
import { renameParameter, type Rename } from './rename-parameter';
import { nameFault, nameForHosts } from './scaffold/new-skill';
import { registryEntriesOf } from './skill-files';
import { brokenAmong, refusalFor, unreadableCode, unreadableDefinitions, unreadableExamples } from './unreadable';

export function renamableAt(workspace: Workspace, path: string, offset: number): SymbolUse | undefined {
  const use = symbolAt(workspace, path, offset);
  if (use?.kind !== 'file') return use;
  if (!isRenamableFile(use.skill, use.mention.name)) return undefined;
  // The file's own name is what the author edits.
  const { start, end, text } = writtenPath(use.skill, use.mention);
  return { ...use, mention: { ...use.mention, location: { path, start: start + text.lastIndexOf('/') + 1, end } } };
}

export function renameAt(workspace: Workspace, path: string, offset: number, name: string): Rename | Refusal {
  const use = renamableAt(workspace, path, offset);
  if (!use)
    return { refusal: t("Only a skill's name, a parameter, a bundled file or a script's option can be renamed.") };
  if (use.skill.registration && use.kind !== 'file')
    return { refusal: t('{0} is a Python function. Rename this in its code, then in its examples.', use.skill.name) };
  if (use.kind === 'file') return renameFile(use.skill, use.mention.name, name);
  if (use.kind === 'option') {
    const parameter = parameterFor(use.skill, use.mention);
    if (!parameter) return renameOption(use.skill, use.mention, name);
    return renameAt(workspace, parameter.path, parameter.start, name.replace(/^--/, ''));
  }
  if (toInlineYaml(name) !== name) return { refusal: t('YAML would not read {0} as a name. Choose another.', name) };
  return use.kind === 'skill' ? renameSkill(workspace, use, name) : renameParameter(workspace, use, name);
}

/** Where the parameter is declared that reaches the skill's script as this flag. */
function parameterFor(skill: Skill, { script, flag }: OptionMention): Location | undefined {
  if (!entriesOf(skill).some(({ path }) => path === script.path)) return undefined;
  return parameterMentionsIn(skill).find(({ name }) => `--${name}` === flag)?.location;
}

function renameSkill(workspace: Workspace, use: SymbolUse, typed: string): Proposal {
  const { skill } = use;
  const library = workspace.libraryOf(skill);
  const fault = nameFault(typed);
  if (fault) return { refusal: fault };
  const name = isNamedForHosts(skill) ? nameForHosts(typed) : typed;
  const folder = folderFor(skill, name, workspace);
  const moves = folder !== skill.folder;
  // Where the file system ignores case, `Refund` is in the way of `refund` only if both are really there.
  const isInTheWay = moves && skill.files.list(dirname(folder)).some((entry) => entry.name === basename(folder));
  if (isInTheWay || library.named(name).some((other) => other !== skill))
    return { refusal: t('The name {0} is taken. Choose another.', name) };

  const edits = mentionsOf(workspace, use).map(({ location }) => nameEdit(skill, location, name));
  const changes = moves
    ? {
        edits: [...edits, ...pathEdits(skill, library, basename(folder))],
        renames: [{ from: skill.folder, to: folder }],
      }
    : { edits };
  return unreadableUse(skill, library) ?? { changes };
}

/** Hosts want the front matter's name to be the folder's, and to have no underscore. A rename keeps that true. */
function isNamedForHosts({ folder, instructions }: Skill): boolean {
  const name = instructions?.frontMatter?.root?.get('name')?.text;
  return name === basename(folder) && !name.includes('_');
}

/** A folder that is open in the editor stays, and so does a version in a folder's name. */
function folderFor(skill: Skill, name: string, { roots }: Workspace): string {
  if (roots.includes(skill.folder)) return skill.folder;
  const own = basename(skill.folder);
  const stem = unversionedFolder(skill);
  return own.startsWith(stem) ? `${dirname(skill.folder)}/${name}${own.slice(stem.length)}` : skill.folder;
}

function nameEdit({ files, manifest, instructions }: Skill, location: Location, name: string): TextEdit {
  // Beside a manifest, the front matter's name is for hosts, which want hyphens.
  const forHosts = manifest?.root?.get('name') && instructions?.frontMatter?.root?.get('name')?.location;
  if (forHosts?.path === location.path && covers(forHosts, location.start))
    return replace(location, nameForHosts(name));
  return editThatSuits(files.read(location.path)?.text ?? '', location, name);
}

/** In code, what stands around a name may have to change with it. */
function editThatSuits(code: string, location: Location, name: string): TextEdit {
  const { start, end } = location;
  const before = code.slice(Math.max(0, start - 2), start);
  const isIdentifier = /^[a-z]\w*$/.test(name);
  if (/["'`]$/.test(before) || (before.endsWith('.') && isIdentifier)) return replace(location, name);
  // `skills.old_name` cannot become `skills.new-name`.
  if (before.endsWith('.')) return replace({ ...location, start: start - (before === '?.' ? 0 : 1) }, `["${name}"]`);
  if (!JAVASCRIPT_FILE.test(location.path)) return replace(location, name);
  // In `{ old_name } = skills` the variable keeps its name.
  const key = isIdentifier ? name : `"${name}"`;
  return replace(location, /^\s*:/.test(code.slice(end)) ? key : `${key}: ${code.slice(start, end)}`);
}

/** Paths that lead through the skill's folder: in the registry, and in links, entries and fixtures. */
function pathEdits(skill: Skill, library: Library, folderName: string): TextEdit[] {
  const own = basename(skill.folder);
  const mayLink = (other: Skill): boolean =>
    Boolean(other.instructions?.body.includes(own) || other.manifest?.source.text.includes(own)) ||
    examplesOf(other).some(({ fixtures }) => fixtures.some((path) => isInside(path, skill.folder)));
  const inSkills = library.skills
    .filter(mayLink)
    .flatMap(allFileMentionsIn)
    .filter(({ name }) => isInside(name, skill.folder))
    .map(({ location, name }) => ({ location, depth: relative(skill.folder, name).split('/').filter(Boolean).length }));
  const inRegistry = registryEntriesOf(skill, library).flatMap((entry) => inValue(entry.get('path')));
  return [...inSkills, ...inRegistry.map((location) => ({ location, depth: 0 }))].flatMap(({ location, depth }) => {
    const written = skill.files.read(location.path)?.text.slice(location.start, location.end) ?? '';
    const segment = Array.from(written.replace(/#.*/, '').matchAll(/[^/\\]+/g)).at(-1 - depth);
    if (segment?.[0] !== own) return [];
    const start = location.start + segment.index;
    return [replace({ ...location, start, end: start + own.length }, folderName)];
  });
}

function unreadableUse(skill: Skill, library: Library): Refusal | undefined {
  const unreadable = [
    ...library.skills.flatMap((each) => [...unreadableDefinitions(each), ...unreadableExamples(each)]),
    ...dependantsOf(skill, library).flatMap(unreadableCode),
    ...brokenAmong([library.registry(), ...new Set(library.skills.map(({ config }) => config.file))]),
  ];
  const words = [skill.name, nameForHosts(skill.name), basename(skill.folder)];
  return refusalFor(unreadable, words, library.root, skill.files);
}
