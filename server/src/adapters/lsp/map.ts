import { handOversOf } from '../../descriptions/hand-overs';
import { rivalsOf } from '../../descriptions/rivals';
import type { Library } from '../../library/library';
import { candidatesOf, instructionsFor, isModelInvocable, overviewEntry, overviewTokens } from '../../library/overview';
import type { Skill } from '../../library/skill';
import {
  LIBRARY_MAP,
  type LibraryMap,
  type Listing,
  type MapFinding,
  type MapLink,
  type MapOverview,
  type MapSkill,
} from '../../protocol/map';
import type { ConfusedPair, EmbeddingsModel } from '../../protocol/routing';
import type { Finding } from '../../rules/rule';
import { triggerCasesOf, triggerReportWith } from '../../testing/triggers';
import type { Checker } from './checker';
import type { SourceFor } from './embeddings';
import type { EditorSession } from './session';

interface MapParams {
  root?: string;
  embeddings?: EmbeddingsModel;
}

const MOST_FINDINGS = 5;

export function registerMapRequest(session: EditorSession, checker: Checker, embeddingsFrom: SourceFor): void {
  session.connection.onRequest(LIBRARY_MAP, async ({ root, embeddings }: MapParams): Promise<LibraryMap | null> => {
    await session.whenIndexed();
    const open = new Set(session.openSkills);
    const isShown = (skill: Skill): boolean => open.has(skill) || !session.workspace.isFixture(skill.folder);
    const libraries = [...new Set(session.skills.filter(isShown).map((skill) => session.workspace.libraryOf(skill)))];
    const library =
      libraries.find((each) => each.root === root) ??
      libraries.toSorted((a, b) => b.skills.length - a.skills.length)[0];
    if (!library) return null;
    // A finding about the whole library counts for the skill in whose file it is shown.
    const shared = session.workspace.wholeLibraries.includes(library) ? checker.ofLibrary(library) : [];
    const findingsOf = (skill: Skill): Finding[] => [
      ...checker.findingsOf(skill),
      ...shared.filter(({ location }) => session.workspace.skillOf(location)?.folder === skill.folder),
    ];
    const content = await session.background.finish(mapping(library, library.skills.filter(isShown), findingsOf));
    const report = await triggerReportWith(library, embeddingsFrom(embeddings));
    // A fixture, or another plugin's skill, has no card for a link to end at.
    const folders = new Set(content.skills.map(({ folder }) => folder));
    const links = [...content.links, ...report.pairs.map(confusionLink)].filter(
      ({ from, to }) => folders.has(from) && folders.has(to),
    );
    return { root: library.root, roots: libraries.map((each) => each.root), ...content, links, report };
  });
}

/** It yields after each skill, so that a server can answer keystrokes in between. */
function* mapping(
  library: Library,
  shown: Skill[],
  findingsOf: (skill: Skill) => MapFinding[],
): Generator<void, Pick<LibraryMap, 'skills' | 'links' | 'overview'>> {
  const overview = servedOverview(library);
  const listed = new Set(overview.lines.map(({ folder }) => folder));
  const candidates = new Set(candidatesOf(library));
  const skills: MapSkill[] = [];
  const links = new Map<string, MapLink>();
  const link = (kind: MapLink['kind'], from: string, to: string, quote?: string): void => {
    const key = [kind, from, to].join('\0');
    const quotes = quote === undefined ? undefined : [...new Set([...(links.get(key)?.quotes ?? []), quote])];
    if (from !== to) links.set(key, { kind, from, to, quotes });
  };

  for (const skill of shown) {
    yield;
    const { folder, name, version, description } = skill;
    const isOffered = candidates.has(skill);
    skills.push({
      folder,
      name,
      version,
      description,
      listing: listed.has(folder) ? 'listed' : isOffered ? 'no-room' : whyNotOffered(skill),
      tokens: isOffered ? overviewEntry(skill).tokens : 0,
      ...healthOf(findingsOf(skill)),
    });
    for (const dependency of library.dependenciesOf(skill)) link('dependency', folder, dependency.folder);
    for (const { to, sentence } of handOversOf(skill, library)) link('hand-over', folder, to.folder, sentence);
    for (const { question, instead = '' } of triggerCasesOf(skill))
      link('hand-over', folder, library.current(instead)?.folder ?? folder, question);
    for (const rival of isOffered ? rivalsOf(skill, library) : []) {
      if (candidates.has(rival.skill)) link('rival', ...([folder, rival.skill.folder].sort() as [string, string]));
    }
  }
  return { skills, links: [...links.values()], overview };
}

function confusionLink({ folder, rivalFolder, questions }: ConfusedPair): MapLink {
  return { kind: 'confusion', from: folder, to: rivalFolder, quotes: questions };
}

function servedOverview(library: Library): MapOverview {
  const candidates = candidatesOf(library);
  const budget = ((candidates[0] ?? library.skills[0]) as Skill).config.limits.overview_tokens;
  const owners = new Map(candidates.map((skill) => [overviewEntry(skill).text, skill.folder]));
  const lines = instructionsFor(candidates, budget).split('\n');
  return {
    lines: lines.map((text) => ({ text, folder: owners.get(text) })),
    tokens: overviewTokens(candidates),
    budget,
  };
}

function whyNotOffered(skill: Skill): Listing {
  if (!skill.enabled) return 'disabled';
  return isModelInvocable(skill) ? 'not-in-use' : 'people-only';
}

function healthOf(findings: MapFinding[]): Pick<MapSkill, 'findings' | 'findingCounts'> {
  const only = (wanted: MapFinding['severity']): MapFinding[] => findings.filter(({ severity }) => severity === wanted);
  const [errors, warnings, hints] = [only('error'), only('warning'), only('info')];
  return {
    findingCounts: { error: errors.length, warning: warnings.length, info: hints.length },
    findings: [...errors, ...warnings, ...hints]
      .slice(0, MOST_FINDINGS)
      .map(({ severity, message }) => ({ severity, message })),
  };
}
