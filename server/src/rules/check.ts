import type { TextEdit } from '../base/changes';
import { getOrCreate } from '../base/memoize';
import type { Problem } from '../base/problem';
import type { SourceFile } from '../base/source';
import type { Config } from '../library/config';
import { isIgnoredBy } from '../library/discovery';
import type { Library } from '../library/library';
import type { Skill } from '../library/skill';
import type { Workspace } from '../library/workspace';
import type { Finding, Rule } from './rule';
import { RULES } from './rules';
import { isSuppressed } from './suppression';

type ReadSource = (path: string) => SourceFile | undefined;

interface CheckScope extends Partial<Pick<Skill, 'manifest' | 'instructions'>> {
  config: Config;
  files: { read: ReadSource };
}

const SKILL_RULES = RULES.filter((rule) => rule.checkSkill);
const NEIGHBOUR_RULES = RULES.filter((rule) => rule.checkAmongNeighbours);

export function checkSkill(skill: Skill): Finding[] {
  return findingsOf(rulesFor(skill, SKILL_RULES), skill, (rule) => rule.checkSkill?.(skill));
}

export function checkAmongNeighbours(skill: Skill, library: Library): Finding[] {
  return findingsOf(rulesFor(skill, NEIGHBOUR_RULES), skill, (rule) => rule.checkAmongNeighbours?.(skill, library));
}

export function checkLibrary(library: Library): Finding[] {
  const [first] = library.skills;
  return first ? findingsOf(RULES, first, (rule) => rule.checkLibrary?.(library)) : [];
}

export function checkConfig(config: Config): Finding[] {
  const names = RULES.map(({ name }) => name);
  const files = { read: () => config.file?.source };
  return findingsOf(RULES, { config, files }, (rule) => rule.checkConfig?.(config, names));
}

export function checkWorkspace(workspace: Workspace): Finding[] {
  return [...workspace.configFiles.flatMap(checkConfig), ...checkLibraries(workspace)];
}

/** Everything but the settings files. */
export function checkLibraries(workspace: Workspace): Finding[] {
  return [
    ...workspace.wholeLibraries.flatMap(checkLibrary),
    ...workspace.skills.flatMap((skill) => [
      ...checkSkill(skill),
      ...checkAmongNeighbours(skill, workspace.libraryOf(skill)),
    ]),
  ];
}

function rulesFor({ isBroken }: Skill, rules: readonly Rule[]): readonly Rule[] {
  return isBroken ? rules.filter((rule) => rule.checksBrokenSkills) : rules;
}

function findingsOf(
  rules: readonly Rule[],
  scope: CheckScope,
  run: (rule: Rule) => Iterable<Problem> | undefined,
): Finding[] {
  const { config } = scope;
  const findings: Finding[] = [];
  let read: ReadSource | undefined;
  for (const rule of rules) {
    const configured = config.rules.get(rule.name);
    const problems = configured !== 'off' && run(rule);
    if (!problems) continue;
    for (const problem of problems) {
      const { path, start } = problem.location;
      read ??= sourcesIn(scope.files, [scope]);
      if (isIgnoredBy(config, path) || isSuppressed(read(path), rule.name, start)) continue;
      findings.push({ ...problem, rule: rule.name, severity: configured ?? problem.severity ?? rule.severity });
    }
  }
  return findings;
}

/** Reads a file once, and those that define these skills not at all. */
export function sourcesIn(files: CheckScope['files'], skills: readonly CheckScope[]): ReadSource {
  const known = new Map<string | undefined, SourceFile | undefined>();
  for (const { manifest, instructions } of skills) {
    known.set(manifest?.source.path, manifest?.source).set(instructions?.source.path, instructions?.source);
  }
  return (path) => getOrCreate(known, path, () => files.read(path));
}

/** The edits of all safe fixes that can be applied together. One that clashes waits for the next round. */
export function safeEdits(findings: readonly Finding[]): TextEdit[] {
  const chosen = new Map<string, TextEdit[]>();
  const clashes = ({ path, start, end }: TextEdit): boolean =>
    chosen.get(path)?.some((other) => start <= other.end && other.start <= end) ?? false;
  for (const { fixes = [] } of findings) {
    const edits = fixes.find((fix) => fix.safe)?.edits ?? [];
    if (edits.some(clashes)) continue;
    for (const edit of edits) if (!chosen.get(edit.path)?.push(edit)) chosen.set(edit.path, [edit]);
  }
  return [...chosen.values()].flat();
}
