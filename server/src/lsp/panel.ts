import { t } from '@vscode/l10n';
import { LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { statisticsOf } from '../calls/statistics';
import type { Library } from '../library/library';
import type { CallRecord } from '../protocol/calls';
import {
  CALL_FORM,
  ESTIMATES,
  RANK,
  RECENT_CALLS,
  SERVED_CALL,
  TRIGGER_REPORT,
  type CallForm,
  type Ranking,
  type RecentCalls,
  type ServedCall,
} from '../protocol/panel';
import { candidatesOf, candidatesWith, isCandidate } from '../routing/candidates';
import { rankSkills } from '../routing/rank';
import { triggerReport } from '../routing/report';
import { triggerResults } from '../routing/trigger-results';
import { readSkill } from '../skill/read-skill';
import type { Skill } from '../skill/skill';
import { memoize } from '../text/memoize';
import { toJson } from '../text/values';
import { disk } from '../workspace/disk';
import { callReader, scratchCallOf } from './panel-calls';
import { callFormOf } from './panel-form';
import type { EditorSession } from './session';

const estimatesIn = memoize((library: Library) => memoize((skill: Skill) => triggerResults(skill, library)));

export function registerPanelRequests(session: EditorSession): void {
  const { connection } = session;

  /** The given skill with its library, or else the largest library. */
  async function scopeOf(folder?: string): Promise<{ skill?: Skill; library?: Library }> {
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
    const { skill, library } = await scopeOf(folder);
    if (!library) return { skills: [] };
    const candidates = skill ? candidatesWith(skill, library) : candidatesOf(library);
    const skills = rankSkills(question, candidates);
    const onDisk = asSaved(candidates);
    const saved = onDisk && rankSkills(question, onDisk);
    return saved && toJson(saved) !== toJson(skills) ? { skills, saved } : { skills };
  });

  connection.onRequest(ESTIMATES, async ({ folder }: { folder: string }) => {
    const { skill, library } = await scopeOf(folder);
    return skill && library ? estimatesIn(library)(skill) : [];
  });

  connection.onRequest(TRIGGER_REPORT, async ({ folder }: { folder?: string }) => {
    const { library } = await scopeOf(folder);
    return library ? triggerReport(library) : null;
  });

  connection.onRequest(RECENT_CALLS, async ({ limit }: { limit: number }): Promise<RecentCalls> => {
    const calls = await servedCalls();
    return { calls: calls.slice(0, limit), total: calls.length, statistics: statisticsOf(calls) };
  });

  connection.onRequest(SERVED_CALL, async ({ id }: { id: string }): Promise<ServedCall> => {
    const record = (await servedCalls()).find((call) => call.id === id);
    if (!record) throw new ResponseError(LSPErrorCodes.RequestFailed, t('This call is no longer in the log.'));
    return { record, call: scratchCallOf(record, disk) };
  });
}

function hasUnsavedDefinition({ manifest, instructions }: Skill): boolean {
  return [manifest?.source, instructions?.source].some(
    (source) => source && source.text !== disk.read(source.path)?.text,
  );
}
