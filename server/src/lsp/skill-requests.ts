import { LIST_SKILLS, REFRESH, SKILL_AT, SKILLS_CHANGED, type SkillsChanged } from '../protocol/skills';
import type { Skill } from '../skill/skill';
import type { Session } from './session';
import { ownSummaryOf, summarize } from './summaries';

const ANNOUNCE_AFTER_MILLISECONDS = 100;

export function registerSkillRequests(session: Session): void {
  const { connection } = session;
  const summaries = (skills: Skill[]): SkillsChanged['changed'] =>
    skills.map((skill) => summarize(skill, session.libraryOf(skill)));
  // Only the extension asks for the list, so no other editor pays for the announcements.
  let announced: Map<string, Skill> | undefined;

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
    const current = (announced = byFolder(session.skills));
    const changes: SkillsChanged = {
      changed: summaries([...current.values()].filter((skill) => previous.get(skill.folder) !== skill)),
      removed: [...previous.keys()].filter((folder) => !current.has(folder)),
    };
    if (changes.changed.length + changes.removed.length > 0) void connection.sendNotification(SKILLS_CHANGED, changes);
  };
  const timer = setTimeout(() => void announce(), ANNOUNCE_AFTER_MILLISECONDS).unref();
  session.on('edited', () => timer.refresh()).on('indexed', () => void announce());

  connection.onRequest(LIST_SKILLS, async () => {
    await whenSummarized();
    announced = byFolder(session.skills);
    return summaries([...announced.values()]);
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

const byFolder = (skills: Skill[]): Map<string, Skill> => new Map(skills.map((skill) => [skill.folder, skill]));
