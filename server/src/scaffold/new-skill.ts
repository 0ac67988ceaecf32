import { t } from '@vscode/l10n';
import { LONGEST_DESCRIPTION } from '../config/hosts';
import { appendItems } from '../assist/append-items';
import type { Refusal } from '../assist/proposal';
import { brokenAmong, refusalFor } from '../assist/unreadable';
import { languageOf } from '../language/language';
import { Library } from '../library/library';
import { dirname, relative } from '../protocol/paths';
import { INSTRUCTIONS_FILE } from '../skill/file-names';
import type { Changes, TextEdit } from '../text/changes';
import type { FileSystem } from '../workspace/file-system';
import { placementIn } from '../workspace/layout';
import type { Workspace } from '../workspace/workspace';
import { descriptionOutline } from './description';
import { hostSpelling, nameFault } from './name';
import { FIRST_VERSION } from './parts';
import { parentFor } from './place';
import { toPlainText, toSnippet } from './tab-stops';
import { sayIn, type DraftedSkill, type Language, type Template } from './template';
import { TEMPLATES } from './templates';

export interface Request {
  name: string;
  template: string;
  description?: string;
  /** By default, the description's. */
  language?: Language;
  /** The folder that the author is in. */
  start: string;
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
  const fault = nameFault(request.name) ?? descriptionFault(description);
  if (fault) return { refusal: fault };

  const name = hostSpelling(request.name);
  const parent = parentFor(request.start, workspace);
  const { libraryRoot } = placementIn(parent, workspace.files);
  const neighbours = workspace.skills.filter((skill) => skill.libraryRoot === libraryRoot);
  const library = new Library(libraryRoot, neighbours, workspace.files);
  const taken = new Set([...workspace.files.list(parent), ...neighbours].map((each) => hostSpelling(each.name)));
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

function descriptionFault(description: string): string | undefined {
  if (description.length <= LONGEST_DESCRIPTION) return undefined;
  return t('Hosts read at most {0} characters of a description. Shorten it.', LONGEST_DESCRIPTION);
}
