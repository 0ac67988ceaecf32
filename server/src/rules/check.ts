import type { Config } from '../config/config';
import type { Library } from '../library/library';
import type { Skill } from '../skill/skill';
import type { Problem } from '../text/problem';
import type { SourceFile } from '../text/source';
import { isIgnoredBy } from '../workspace/discovery';
import type { Workspace } from '../workspace/workspace';
import type { Finding, Rule } from './rule';
import { RULES } from './rules';
import { isSuppressed } from './suppression';

type ReadSource = (path: string) => SourceFile | undefined;

export function checkSkill(skill: Skill): Finding[] {
  return skillFindings(skill, (rule) => rule.checkSkill?.(skill));
}

export function checkAmongNeighbours(skill: Skill, library: Library): Finding[] {
  return skillFindings(skill, (rule) => rule.checkAmongNeighbours?.(skill, library));
}

export function checkLibrary(library: Library): Finding[] {
  const [first] = library.skills;
  return first ? findingsOf(first.config, sourcesOf(first), (rule) => rule.checkLibrary?.(library) ?? []) : [];
}

export function checkConfig(config: Config): Finding[] {
  const names = RULES.map(({ name }) => name);
  return findingsOf(
    config,
    () => config.file?.source,
    (rule) => rule.checkConfig?.(config, names) ?? [],
  );
}

export function checkWorkspace(workspace: Workspace): Finding[] {
  return [
    ...workspace.configFiles.flatMap(checkConfig),
    ...workspace.wholeLibraries.flatMap(checkLibrary),
    ...workspace.skills.flatMap((skill) => [...checkSkill(skill), ...checkAmongNeighbours(skill, workspace.libraryOf(skill))]),
  ];
}

function skillFindings(skill: Skill, run: (rule: Rule) => Iterable<Problem> | undefined): Finding[] {
  return findingsOf(skill.config, sourcesOf(skill), (rule) => ((!skill.isBroken || rule.checksBrokenSkills) && run(rule)) || []);
}

/** Reads a file once, and a skill's own files not at all. */
function sourcesOf({ manifest, instructions, files }: Skill): ReadSource {
  const known = new Map([manifest, instructions].map((file) => [file?.source.path, file?.source]));
  return (path) => {
    if (!known.has(path)) known.set(path, files.read(path));
    return known.get(path);
  };
}

function findingsOf(config: Config, read: ReadSource, run: (rule: Rule) => Iterable<Problem>): Finding[] {
  const findings: Finding[] = [];
  for (const rule of RULES) {
    const configured = config.rules.get(rule.name);
    if (configured === 'off') continue;
    for (const problem of run(rule)) {
      const { path, start } = problem.location;
      if (isIgnoredBy(config, path) || isSuppressed(read(path), rule.name, start)) continue;
      findings.push({ ...problem, rule: rule.name, severity: configured ?? problem.severity ?? rule.severity });
    }
  }
  return findings;
}
