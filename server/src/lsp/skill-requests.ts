import { LIST_SKILLS, REFRESH, SKILL_AT, SKILLS_CHANGED, type SkillsChanged } from '../protocol/skills';
import type { Skill } from '../skill/skill';
import type { EditorSession } from './session';
import { ownSummaryOf, summarize, usesOf } from './summaries';

const ANNOUNCE_AFTER_MILLISECONDS = 100;

/** What a skill uses can change while its own files do not. */
interface Announced {
  skill: Skill;
  uses: string;
}

export function registerSkillRequests(session: EditorSession): void {
  const { connection } = session;
  const summaries = (skills: Skill[]): SkillsChanged['changed'] =>
    skills.map((skill) => summarize(skill, session.libraryOf(skill)));
  // Only the extension asks for the list, so no other editor pays for the announcements.
  let announced: Map<string, Announced> | undefined;
  const snapshot = (): Map<string, Announced> =>
    new Map(
      session.skills.map((skill) => [
        skill.folder,
        { skill, uses: usesOf(skill, session.libraryOf(skill)).join('\0') },
      ]),
    );

  /** A keystroke must not wait while a whole library's examples are read. */
  const whenSummarized = async (): Promise<void> => {
    do {
      await session.whenIndexed();
      await session.background.finish(summarizing(session.skills));
    } while (!session.isIndexed);
  };

  const announce = async (): Promise<void> => {
    if (!announced || !session.isIndexed) return;
    await whenSummarized();
    const previous = announced;
    const current = (announced = snapshot());
    const isNews = ({ skill, uses }: Announced): boolean =>
      previous.get(skill.folder)?.skill !== skill || previous.get(skill.folder)?.uses !== uses;
    const changes: SkillsChanged = {
      changed: summaries([...current.values()].filter(isNews).map(({ skill }) => skill)),
      removed: [...previous.keys()].filter((folder) => !current.has(folder)),
    };
    if (changes.changed.length + changes.removed.length > 0) void connection.sendNotification(SKILLS_CHANGED, changes);
  };
  const startAnnouncing = (): void => void announce().catch(session.background.onError);
  const timer = setTimeout(startAnnouncing, ANNOUNCE_AFTER_MILLISECONDS).unref();
  session.on('edited', () => timer.refresh()).on('indexed', startAnnouncing);

  connection.onRequest(LIST_SKILLS, async () => {
    await whenSummarized();
    announced = snapshot();
    return summaries(Array.from(announced.values(), ({ skill }) => skill));
  });
  connection.onRequest(SKILL_AT, ({ path }: { path: string }) => {
    const skill = session.skillAt(path);
    return skill ? summaries([skill])[0] : null;
  });
  connection.onRequest(REFRESH, () => {
    session.setRoots(session.workspace.roots);
    return session.whenIndexed();
  });
}

function* summarizing(skills: Skill[]): Generator<void> {
  for (const skill of skills) yield void ownSummaryOf(skill);
}
