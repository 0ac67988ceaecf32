import type { Library } from '../library/library';
import { instructionsFor, isModelInvocable, overviewEntry, overviewTokens } from '../library/overview';
import type { LibraryMap, Listing, MapFinding, MapLink, MapOverview, MapSkill } from '../protocol/map';
import { candidatesOf } from '../routing/candidates';
import { rivalsOf } from '../routing/rivals';
import type { Skill } from '../skill/skill';

const MOST_FINDINGS = 5;

/** It yields after each skill, so that a server can answer keystrokes in between. */
export function* mapping(
  library: Library,
  findingsOf: (skill: Skill) => MapFinding[],
): Generator<void, Pick<LibraryMap, 'skills' | 'links' | 'overview'>> {
  const overview = servedOverview(library);
  const listed = new Set(overview.lines.map(({ folder }) => folder));
  const candidates = new Set(candidatesOf(library));
  const skills: MapSkill[] = [];
  const links = new Map<string, MapLink>();
  const link = (kind: MapLink['kind'], from: string, to: string): void => {
    if (from !== to) links.set([kind, from, to].join('\0'), { kind, from, to });
  };

  for (const skill of library.skills) {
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
    for (const rival of isOffered ? rivalsOf(skill, library) : []) {
      link('rival', ...([folder, rival.skill.folder].sort() as [string, string]));
    }
  }
  return { skills, links: [...links.values()], overview };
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
