import { t } from '@vscode/l10n';
import { memoize } from '../../base/memoize';
import { toJson } from '../../base/values';
import { rankSkills } from '../../descriptions/ranking/rank';
import { disk } from '../../library/files/disk';
import { newestFirst } from '../../library/files/private-files';
import type { Library } from '../../library/library';
import { candidatesOf, candidatesWith, isCandidate } from '../../library/overview';
import { readSkill, type Skill } from '../../library/skill';
import type { CallRecord } from '../../protocol/calls';
import { ESTIMATES, RANK, RECENT_CALLS, SERVED_CALL, type Ranking, type RecentCalls } from '../../protocol/panel';
import type { EmbeddingsModel } from '../../protocol/routing';
import { logFolderOf, readCalls } from '../../serving/call-log';
import { statisticsOf } from '../../serving/call-summary';
import { triggerResults } from '../../testing/triggers';
import { refuse } from './convert';
import type { SourceFor } from './embeddings';
import type { EditorSession } from './session';

interface RankParams {
  question: string;
  folder?: string;
  embeddings?: EmbeddingsModel;
}

const estimatesIn = memoize((library: Library) => memoize((skill: Skill) => triggerResults(skill, library)));

export function registerPanelRequests(session: EditorSession, embeddingsFrom: SourceFor): void {
  const { connection } = session;

  /** The given skill with its library, or else the largest library. */
  async function skillAndLibraryAt(folder?: string): Promise<{ skill?: Skill; library?: Library }> {
    await session.whenIndexed();
    const skill = folder === undefined ? undefined : session.workspace.skillAround(folder);
    if (skill) return { skill, library: session.workspace.libraryOf(skill) };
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

  connection.onRequest(RANK, async ({ question, folder, embeddings: model }: RankParams): Promise<Ranking> => {
    const { skill, library } = await skillAndLibraryAt(folder);
    if (!library) return { skills: [] };
    const candidates = skill ? candidatesWith(skill, library) : candidatesOf(library);
    const onDisk = asSaved(candidates);
    const embeddings = await embeddingsFrom(model)?.([question], [...candidates, ...(onDisk ?? [])]);
    const skills = rankSkills(question, candidates, embeddings);
    const saved = onDisk && rankSkills(question, onDisk, embeddings);
    const ranking = { skills, embeddedBy: embeddings && model?.model };
    return saved && toJson(saved) !== toJson(skills) ? { ...ranking, saved } : ranking;
  });

  connection.onRequest(ESTIMATES, async ({ folder }: { folder: string }) => {
    const { skill, library } = await skillAndLibraryAt(folder);
    return skill && library ? estimatesIn(library)(skill) : [];
  });

  connection.onRequest(
    RECENT_CALLS,
    async ({ limit, skill }: { limit: number; skill?: string }): Promise<RecentCalls> => {
      const all = await servedCalls();
      const calls = all.filter((call) => skill === undefined || call.skill === skill);
      return {
        calls: calls.slice(0, limit),
        total: calls.length,
        inLibrary: all.length,
        statistics: statisticsOf(calls),
      };
    },
  );

  connection.onRequest(SERVED_CALL, async ({ id }: { id: string }): Promise<CallRecord> => {
    const record = (await servedCalls()).find((call) => call.id === id);
    return record ?? refuse(t('This call is no longer in the log.'));
  });
}

function hasUnsavedDefinition({ manifest, instructions }: Skill): boolean {
  return [manifest?.source, instructions?.source].some(
    (source) => source && source.text !== disk.read(source.path)?.text,
  );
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
