import { t } from '@vscode/l10n';
import { memoize } from '../../base/memoize';
import { fromExactJson, isValues, toJson, type Values } from '../../base/values';
import { rankSkills } from '../../descriptions/ranking/rank';
import { codeFilesOf } from '../../editing/skill-files';
import { entryOf } from '../../library/entry';
import { disk } from '../../library/files/disk';
import type { Library } from '../../library/library';
import { candidatesOf, candidatesWith, isCandidate } from '../../library/overview';
import { parametersOf, type Property } from '../../library/parameters';
import { readSkill, type Skill } from '../../library/skill';
import type { CallRecord } from '../../protocol/calls';
import {
  CALL_FORM,
  ESTIMATES,
  RANK,
  RECENT_CALLS,
  SERVED_CALL,
  TRIGGER_REPORT,
  type CallForm,
  type FormField,
  type Ranking,
  type RecentCalls,
  type ServedCall,
} from '../../protocol/panel';
import { basename, isInside, relative, resolve } from '../../protocol/paths';
import { logFolderOf, readCalls, statisticsOf } from '../../serving/call-log';
import { newestFirst } from '../../library/files/private-files';
import { triggerReport, triggerResults } from '../../testing/triggers';
import { refuse } from './convert';
import type { EditorSession } from './session';

const NOT_FOR_CALLING = /(^|\/)(evals|tests?)\/|(^|\/)(__init__\.|test_|conftest\.)|\.(d|test|spec|min)\./i;

const estimatesIn = memoize((library: Library) => memoize((skill: Skill) => triggerResults(skill, library)));

export function registerPanelRequests(session: EditorSession): void {
  const { connection } = session;

  /** The given skill with its library, or else the largest library. */
  async function skillAndLibraryAt(folder?: string): Promise<{ skill?: Skill; library?: Library }> {
    await session.whenIndexed();
    const skill = folder === undefined ? undefined : session.skillAt(folder);
    if (skill) return { skill, library: session.libraryOf(skill) };
    return { library: session.workspace.libraries.sort((a, b) => b.skills.length - a.skills.length)[0] };
  }

  const readLogs = callReader();
  async function servedCalls(): Promise<CallRecord[]> {
    await session.whenIndexed();
    return readLogs([...new Set(session.skills.map(({ libraryRoot }) => libraryRoot))]);
  }

  /** Undefined where the editor and the disk agree. */
  const asSaved = memoize((candidates: readonly Skill[]): Skill[] | undefined => {
    const unsaved = new Set(session.openSkills.filter(hasUnsavedDefinition));
    if (!candidates.some((skill) => unsaved.has(skill))) return undefined;
    const saved = candidates.flatMap((skill) =>
      unsaved.has(skill) ? (readSkill({ ...skill, files: disk }) ?? []) : skill,
    );
    return saved.filter(isCandidate);
  });

  connection.onRequest(CALL_FORM, ({ folder }: { folder: string }): CallForm => {
    const skill = session.skillAt(folder);
    return skill ? callFormOf(skill) : { fields: [], scripts: [] };
  });

  connection.onRequest(RANK, async ({ question, folder }: { question: string; folder?: string }): Promise<Ranking> => {
    const { skill, library } = await skillAndLibraryAt(folder);
    if (!library) return { skills: [] };
    const candidates = skill ? candidatesWith(skill, library) : candidatesOf(library);
    const skills = rankSkills(question, candidates);
    const onDisk = asSaved(candidates);
    const saved = onDisk && rankSkills(question, onDisk);
    return saved && toJson(saved) !== toJson(skills) ? { skills, saved } : { skills };
  });

  connection.onRequest(ESTIMATES, async ({ folder }: { folder: string }) => {
    const { skill, library } = await skillAndLibraryAt(folder);
    return skill && library ? estimatesIn(library)(skill) : [];
  });

  connection.onRequest(TRIGGER_REPORT, async ({ folder }: { folder?: string }) => {
    const { library } = await skillAndLibraryAt(folder);
    return library ? triggerReport(library) : null;
  });

  connection.onRequest(RECENT_CALLS, async ({ limit }: { limit: number }): Promise<RecentCalls> => {
    const calls = await servedCalls();
    return { calls: calls.slice(0, limit), total: calls.length, statistics: statisticsOf(calls) };
  });

  connection.onRequest(SERVED_CALL, async ({ id }: { id: string }): Promise<ServedCall> => {
    const record = (await servedCalls()).find((call) => call.id === id);
    if (!record) refuse(t('This call is no longer in the log.'));
    return { record, call: scratchCallOf(record) };
  });
}

function hasUnsavedDefinition({ manifest, instructions }: Skill): boolean {
  return [manifest?.source, instructions?.source].some(
    (source) => source && source.text !== disk.read(source.path)?.text,
  );
}

export function callFormOf(skill: Skill): CallForm {
  const code = entryOf(skill) ? [] : codeFilesOf(skill).map((path) => relative(skill.folder, path));
  const scripts = code.filter((path) => !NOT_FOR_CALLING.test(path));
  // Those directly in scripts/ are the ones meant to be called; the rest are often their helpers.
  const isMain = (path: string): number => Number(/^scripts\/[^/]+$/.test(path));
  return {
    fields: parametersOf(skill)?.properties.map(fieldOf) ?? [],
    scripts: scripts.sort((a, b) => isMain(b) - isMain(a)),
  };
}

function fieldOf({ name, required, schema }: Property): FormField {
  const choices = Array.isArray(schema.enum) ? schema.enum : schema.type === 'boolean' ? [true, false] : [];
  return {
    name,
    description: typeof schema.description === 'string' ? schema.description.trim() : '',
    required,
    control: choices.length > 0 ? 'choice' : controlFor(schema),
    choices: choices.map((choice) => toJson(choice)),
    default: 'default' in schema ? toJson(schema.default) : undefined,
  };
}

function controlFor({ type, items }: Values): FormField['control'] {
  if (type === 'string') return 'text';
  if (type === 'number' || type === 'integer') return type;
  return type === 'array' && isValues(items) && items.type === 'string' ? 'lines' : 'json';
}

/** `readCalls` for polling: it reads the logs again only when their files have changed. */
function callReader(): (libraryRoots: string[]) => CallRecord[] {
  let last = { files: '', calls: [] as CallRecord[] };
  return (libraryRoots) => {
    const files = toJson(libraryRoots.map(logFolderOf).flatMap(newestFirst));
    if (files !== last.files) last = { files, calls: readCalls(libraryRoots) };
    return last.calls;
  };
}

/** A served call ran in the workspace. A replay or an example runs in a scratch folder, among copies of its files. */
function scratchCallOf({ folder, workspace, parameters }: CallRecord): ServedCall['call'] {
  const fixtures = new Set<string>();

  function relocate(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(relocate);
    if (isValues(value)) return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, relocate(each)]));
    if (typeof value !== 'string') return value;
    const path = resolve(workspace, value);
    if (!isInside(path, workspace) || disk.kindOf(path) !== 'file') return value;
    fixtures.add(path);
    return basename(path);
  }

  return { folder, parameters: toJson(relocate(fromExactJson(parameters))), files: [...fixtures] };
}
