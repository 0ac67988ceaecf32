import { t } from '@vscode/l10n';
import type { Changes, Refusal, TextEdit } from '../../base/changes';
import { appendItems } from '../../base/yaml/edit';
import { languageOf } from '../../descriptions/language';
import { collectionsOf, placementIn } from '../../library/discovery';
import { entryOf, isFunctionCall } from '../../library/entry';
import type { FileSystem } from '../../library/files/file-system';
import { LONGEST_DESCRIPTION } from '../../library/hosts';
import { Library } from '../../library/library';
import { hasCode } from '../../library/manifest';
import { INSTRUCTIONS_FILE, LONGEST_NAME, type Skill } from '../../library/skill';
import { TEMPLATES } from '../../library/templates';
import { FIRST_VERSION } from '../../library/templates/parts';
import {
  descriptionOutline,
  sayIn,
  toPlainText,
  toSnippet,
  type DraftedSkill,
  type TemplateLanguage,
  type Template,
} from '../../library/templates/template';
import type { Workspace } from '../../library/workspace';
import type { PlanSkillParams } from '../../protocol/authoring';
import { ancestorsOf, dirname, isInside, relative } from '../../protocol/paths';
import { brokenAmong, refusalFor } from '../unreadable';

export interface Request extends PlanSkillParams {
  /** By default, the description's. */
  language?: TemplateLanguage;
}

export interface NewSkill {
  folder: string;
  changes: Required<Pick<Changes, 'creates' | 'edits'>>;
  /** The edits again, for registry.json as these files have it. */
  registrationIn(files: FileSystem): TextEdit[];
  /** Its SKILL.md again, with tab stops. */
  snippet: string;
  template: Template;
}

export function newSkill(request: Request, workspace: Workspace): NewSkill | Refusal {
  const template = TEMPLATES.find((each) => each.name === request.template);
  if (!template) {
    const names = TEMPLATES.map((each) => each.name).join(', ');
    return { refusal: t('There is no template {0}. Choose one of: {1}.', request.template, names) };
  }
  const description = toPlainText(request.description ?? '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  const fault = nameFault(request.name);
  if (fault) return { refusal: fault };
  if (description.length > LONGEST_DESCRIPTION)
    return { refusal: t('Hosts read at most {0} characters of a description. Shorten it.', LONGEST_DESCRIPTION) };

  const name = nameForHosts(request.name);
  const parent = parentFor(request.start, workspace);
  const { libraryRoot } = placementIn(parent, workspace.files);
  const neighbours = workspace.skills.filter((skill) => skill.libraryRoot === libraryRoot);
  const library = new Library(libraryRoot, neighbours, workspace.files);
  const taken = new Set([...workspace.files.list(parent), ...neighbours].map((each) => nameForHosts(each.name)));
  const say = sayIn(request.language ?? languageOf(description) ?? 'en');
  const dependencies = template.dependencies?.(say) ?? [];
  if (taken.has(name) || dependencies.some((each) => each.name === name))
    return { refusal: t('The name {0} is taken. Choose another.', request.name) };
  const unreadable = refusalFor(brokenAmong([library.registry()]), ['skills'], libraryRoot, workspace.files);
  if (unreadable) return unreadable;

  const draft = { name, description: description || descriptionOutline(say), say };
  const files = template.files(draft);
  const skills = [{ ...draft, files }, ...dependencies.filter((each) => !taken.has(each.name))];
  const creates = skills.flatMap((skill) =>
    Object.entries(skill.files).map(([path, text]) => ({
      path: `${parent}/${skill.name}/${path}`,
      text: toPlainText(text),
    })),
  );
  return {
    folder: `${parent}/${name}`,
    changes: { creates, edits: registrations(library, parent, skills) },
    registrationIn: (current) => registrations(new Library(libraryRoot, neighbours, current), parent, skills),
    snippet: toSnippet(files[INSTRUCTIONS_FILE] ?? ''),
    template,
  };
}

/** First comes the one that most skills resemble, in the library where a new skill would go. */
export function templatesFor(start: string, workspace: Workspace): Template[] {
  const { libraryRoot } = placementIn(parentFor(start, workspace), workspace.files);
  const kinds = workspace.skills.filter((skill) => skill.libraryRoot === libraryRoot).map(templateResembling);
  const count = ({ name }: Template): number => kinds.filter((kind) => kind === name).length;
  return TEMPLATES.toSorted((a, b) => count(b) - count(a));
}

function templateResembling(skill: Skill): string {
  const entry = entryOf(skill);
  if (!entry || !hasCode(skill)) return 'instructions';
  if (/\.[cm]?[jt]s$/.test(entry.path)) return 'typescript';
  return isFunctionCall(entry) ? 'python' : 'script';
}

/** Lists new skills in the library's registry.json, if it keeps one. */
function registrations(library: Library, parent: string, skills: DraftedSkill[]): TextEdit[] {
  const registry = library.registry();
  const list = registry?.root?.get('skills');
  if (!list || !Array.isArray(list.value) || registry?.isBroken) return [];
  const entries = skills.map(({ name, description, files }) => ({
    name,
    path: relative(dirname(list.source.path), `${parent}/${name}`),
    ...('manifest.yaml' in files && { version: FIRST_VERSION }),
    description: toPlainText(description),
  }));
  return [appendItems(list, entries)];
}

/** The folder in which a new skill belongs, for an author who is in `start`: where the nearest skills are. */
function parentFor(start: string, workspace: Workspace): string {
  const { files } = workspace;
  const around = [workspace.skillAt(start)].find((skill) => !skill?.registration);
  if (around && around.collection !== around.libraryRoot) return dirname(around.folder);
  if (around && !workspace.roots.includes(around.folder)) return dirname(around.folder);
  const { collection, libraryRoot } = placementIn(start, files);
  if (!around && collection !== libraryRoot) return start;

  for (const folder of foldersUpToTop(start, workspace)) {
    const skills = workspace.skills.filter((skill) => !skill.registration && isInside(dirname(skill.folder), folder));
    const existing = collectionsOf(folder).find((each) => files.kindOf(each) === 'folder');
    const own = skills.filter((skill) => skill.libraryRoot === folder);
    const found = busiestCollection(own) ?? existing ?? busiestCollection(skills);
    if (found) return found;
  }
  return `${around?.folder ?? start}/skills`;
}

/** The top is the open folder or the repository, whichever is higher. */
function foldersUpToTop(start: string, { roots, files }: Workspace): string[] {
  const folders = [start, ...ancestorsOf(start)];
  const repository = folders.findIndex((folder) => files.kindOf(`${folder}/.git`));
  return folders.slice(0, Math.max(0, repository, ...roots.map((root) => folders.indexOf(root))) + 1);
}

function busiestCollection(skills: Skill[]): string | undefined {
  const counts = new Map<string, number>();
  for (const { collection } of skills) counts.set(collection, (counts.get(collection) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0];
}

const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)$/;

/** The Agent Skills specification and VS Code refuse capitals and underscores. */
export function nameForHosts(name: string): string {
  return name.toLowerCase().replaceAll('_', '-');
}

/** Why some host would not take this for a skill's name and folder, if that is so. */
export function nameFault(name: string): string | undefined {
  if (/[/\\]|^\.+$|^[a-z]:/i.test(name)) return t('Give a name, not a path. The folder is chosen for you.');
  if (name.length > LONGEST_NAME) return t('A name has at most {0} characters.', LONGEST_NAME);
  if (RESERVED_ON_WINDOWS.test(name)) return t('Windows cannot have a folder called {0}. Choose another name.', name);
  if (/^[a-z\d]+([-_][a-z\d]+)*$/.test(name)) return undefined;
  const nearest = name
    .toLowerCase()
    .match(/[a-z\d]+/g)
    ?.join('-');
  return t('A name is lowercase letters, digits and single hyphens, such as {0}.', nearest ?? 'clean-csv');
}
