import { memoize } from '../../base/memoize';
import { rangeIn, type Location, type SourceFile } from '../../base/source';
import { toJson } from '../../base/values';
import { agentCasesOf, evalCasesOf } from '../../library/cases/cases';
import { keysOf } from '../../library/cases/keys';
import { caseOfExample } from '../../library/cases/own-examples';
import { entryOf } from '../../library/entry';
import type { EvalCase } from '../../library/eval-case';
import { examplesOf, type Example } from '../../library/examples';
import type { Skill } from '../../library/skill';
import { suiteFilesOf } from '../../library/suites';
import { isInside } from '../../protocol/paths';
import {
  LIST_SKILLS,
  REFRESH,
  SKILL_AT,
  SKILLS_CHANGED,
  type ExampleSummary,
  type Place,
  type SkillsChanged,
  type SkillSummary,
} from '../../protocol/skills';
import type { EditorSession } from './session';

const ANNOUNCE_AFTER_MILLISECONDS = 100;

/** What a skill uses can change while its own files do not. */
interface Announced {
  skill: Skill;
  uses: string;
}

export function registerSkillRequests(session: EditorSession): void {
  const { connection } = session;
  const usesOf = (skill: Skill): string[] => {
    const library = session.workspace.libraryOf(skill);
    return library.allDependenciesOf(skill).map(({ folder }) => folder);
  };
  const summaries = (skills: Skill[]): SkillsChanged['changed'] =>
    skills.map((skill) => ({ ...ownSummaryOf(skill), uses: usesOf(skill) }));
  // Only the extension asks for the list, so no other editor pays for the announcements.
  let announced: Map<string, Announced> | undefined;
  const snapshot = (): Map<string, Announced> =>
    new Map(session.skills.map((skill) => [skill.folder, { skill, uses: usesOf(skill).join('\0') }]));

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
    const [skill] = session.workspace.skillsAround(path);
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

/** Reads every example, so this is the slow part. */
const ownSummaryOf = memoize((skill: Skill): Omit<SkillSummary, 'uses'> => {
  const { folder, name, description, version, libraryRoot, location, manifest, instructions } = skill;
  const source = [manifest?.source, instructions?.source].find((file) => file?.path === location.path);
  const suites = suiteFilesOf(skill).map(({ id, path, tests }) => ({
    id,
    path,
    tests: tests.map(({ id, line }) => ({ id, line })),
  }));
  const agentCases = new Set(agentCasesOf(skill).map(({ id }) => id));
  return {
    folder,
    name,
    description,
    version,
    libraryRoot,
    place: placeOf(source, location),
    registration: registrationOf(skill),
    entry: entryOf(skill)?.path,
    suites,
    runsOffline:
      Boolean(entryOf(skill)) ||
      suites.length > 0 ||
      examplesOf(skill).some(({ entry, expectsRun }) => entry && expectsRun),
    outsideFixtures: [
      ...new Set(examplesOf(skill).flatMap(({ fixtures, expectedFiles }) => [...fixtures, ...expectedFiles])),
    ].filter((path) => !isInside(path, folder)),
    examples: [
      ...examplesOf(skill).map((example) => summarizeExample(skill, example)),
      ...evalCasesOf(skill).map((evalCase) => summarizeEvalCase(skill, evalCase)),
    ].map((example) => ({
      ...example,
      key: keysOf(skill).get(example.id) ?? example.id,
      isAgentCase: agentCases.has(example.id),
    })),
  };
});

function summarizeExample(skill: Skill, example: Example): Omit<ExampleSummary, 'key' | 'isAgentCase'> {
  const { id, name, location, field, question, shouldTrigger, instead } = example;
  const json = (key: string): string | undefined => field?.get(key) && toJson(field.get(key)?.value);
  return {
    id,
    name,
    place: placeOf(field?.source ?? skill.files.read(location.path), location),
    question,
    parameters: json('parameters') ?? json('args'),
    result: json('result') ?? json('outputs'),
    shouldTrigger,
    instead,
    expectsRun: example.expectsRun || caseOfExample(skill, example).checks.length > 0,
  };
}

function summarizeEvalCase(
  skill: Skill,
  { id, name, location, question, shouldTrigger, instead, checks }: EvalCase,
): Omit<ExampleSummary, 'key' | 'isAgentCase'> {
  const place = placeOf(skill.files.read(location.path), location);
  return { id, name, place, question: question || undefined, shouldTrigger, instead, expectsRun: checks.length > 0 };
}

function registrationOf({ registration }: Skill): SkillSummary['registration'] {
  if (!registration) return undefined;
  const { start, end } = rangeIn(registration.manifest.source, registration.span);
  return { path: registration.entry.path, line: start.line, lastLine: end.line };
}

function placeOf(source: SourceFile | undefined, location: Location): Place {
  return { path: location.path, line: rangeIn(source, location).start.line };
}
