import type { TextEdit } from '../base/changes';
import { forgetBriefMemos, getOrCreate, lazy, memoize } from '../base/memoize';
import type { Fix, Problem, Severity } from '../base/problem';
import type { SourceFile } from '../base/source';
import type { Config } from '../library/config';
import { isIgnoredBy } from '../library/discovery';
import { isFixtureFile, isFixtureSkill } from '../library/fixtures';
import { suitsPython } from '../library/functions/edits';
import type { Library } from '../library/library';
import { isJson, type PluginFile } from '../library/plugins/plugin-file';
import type { Skill } from '../library/skill';
import type { Workspace } from '../library/workspace';
import { isInside } from '../protocol/paths';
import { blamingFlattenedLink } from './flattened-link';
import type { Finding, Rule } from './rule';
import { RULES } from './rules';
import { asSetAside, isPluginFileSetAside, isSetAside } from './set-aside';
import { isSuppressed } from './suppression';

type ReadSource = (path: string) => SourceFile | undefined;

/** The files that a check reads, and the settings that apply to them. */
interface Subject extends Partial<Pick<Skill, 'manifest' | 'instructions' | 'registration'>> {
  config: Config;
  files: { read: ReadSource };
}

/** In a smaller workspace, all that the rules derive is kept, so that no keystroke has a page parsed again. */
const MOST_SKILLS_REMEMBERED = 50;
const recentlyChecked = new Set<string>();

export function checkSkill(skill: Skill): Finding[] {
  if (recentlyChecked.add(skill.folder).size > MOST_SKILLS_REMEMBERED) {
    recentlyChecked.clear();
    forgetBriefMemos();
  }
  const rules = rulesFor('checkSkill', skill.config, skill.isBroken);
  const findings = gradedByUse(
    [skill],
    findingsOf(rules, skill, (rule) => rule.checkSkill?.(skill)),
  );
  // A secret is no less committed for lying among fixtures.
  return findings.filter(
    ({ location, rule }) =>
      skill.config.isUntrusted || rule === 'committed-secret' || !isFixtureFile(location.path, skill.folder),
  );
}

export function checkAmongNeighbours(skill: Skill, library: Library): Finding[] {
  const rules = rulesFor('checkAmongNeighbours', skill.config, skill.isBroken);
  return gradedByUse(
    [skill],
    findingsOf(rules, skill, (rule) => rule.checkAmongNeighbours?.(skill, library)),
  );
}

/** What a skill gives away or hides counts even if it is set aside. */
const ALWAYS_COUNTED = ['committed-secret', 'invisible-text'];

/** Findings become advice where all the skills that they are about are set aside. */
function gradedByUse(skills: readonly Skill[], findings: Finding[]): Finding[] {
  const isAdvice = (finding: Finding): boolean =>
    !ALWAYS_COUNTED.includes(finding.rule) &&
    skills.every((skill) => mayBeLowered(finding, skill.config) && isSetAside(skill));
  return findings.map((finding) => (isAdvice(finding) ? asSetAside(finding) : finding));
}

/** A severity that the settings give stands. */
function mayBeLowered({ severity, rule }: Finding, config: Config): boolean {
  return severity !== 'info' && !config.rules.has(rule);
}

export function checkLibrary(library: Library): Finding[] {
  const [first] = library.skills;
  if (!first) return [];
  const findings = gradedByUse(
    library.skills,
    findingsOf(rulesFor('checkLibrary', first.config), first, (rule) => rule.checkLibrary?.(library)),
  );
  const fixtures = library.skills.filter(isFixtureSkill);
  return findings
    .filter(({ location }) => !fixtures.some(({ folder }) => isInside(location.path, folder)))
    .map((finding) => ({ ...finding, library: library.root }));
}

export function checkPluginFile(file: PluginFile, workspace: Workspace, plugins = workspace.plugins): Finding[] {
  const config = workspace.configFor(file.root);
  const rules = rulesFor('checkPluginFile', config, !isJson(file.source));
  const findings = findingsOf(rules, { config, files: plugins.files }, (rule) => rule.checkPluginFile?.(file, plugins));
  if (config.isUntrusted || config.hosts.length > 0) return findings;
  const isAside = lazy(() => isPluginFileSetAside(file, workspace));
  const mayBeUnread = lazy(() => plugins.isOfUnknownHost(file));
  return findings.map((finding) => {
    if (!mayBeLowered(finding, config)) return finding;
    if (isAside()) return asSetAside(finding);
    return mayBeUnread() ? { ...finding, severity: 'info' } : finding;
  });
}

export function checkConfig(config: Config): Finding[] {
  const names = RULES.map(({ name }) => name);
  const files = { read: () => config.file?.source };
  return findingsOf(rulesFor('checkConfig', config), { config, files }, (rule) => rule.checkConfig?.(config, names));
}

export function checkWorkspace(workspace: Workspace): Finding[] {
  return [
    ...checkSharedFiles(workspace),
    ...workspace.wholeLibraries.flatMap(checkLibrary),
    ...workspace.checkedSkills.flatMap((skill) => [
      ...checkSkill(skill),
      ...checkAmongNeighbours(skill, workspace.libraryOf(skill)),
    ]),
  ];
}

/** The files that belong to no one library: settings, plugins and marketplaces. */
export function checkSharedFiles(workspace: Workspace): Finding[] {
  return [
    ...workspace.pluginFiles.flatMap((file) => checkPluginFile(file, workspace)),
    ...workspace.checkedConfigs.flatMap(checkConfig),
  ];
}

const rulesByCheckOf = memoize((_config: Config) => new Map<keyof Rule, Rule[]>());

/** The rules that have this check and are on. */
function rulesFor(check: keyof Rule, config: Config, isBroken = false): Rule[] {
  const isOn = ({ name, onlyIfUntrusted }: Rule): boolean =>
    config.rules.get(name) !== 'off' && (!onlyIfUntrusted || config.isUntrusted === true);
  const rules = getOrCreate(rulesByCheckOf(config), check, () => RULES.filter((rule) => rule[check] && isOn(rule)));
  return isBroken ? rules.filter((rule) => rule.checksBrokenSkills || rule.onlyIfUntrusted) : rules;
}

function findingsOf(rules: Rule[], subject: Subject, run: (rule: Rule) => Iterable<Problem> | undefined): Finding[] {
  const { config } = subject;
  const read = sourcesIn(subject.files, [subject]);
  const findings: Finding[] = [];
  for (const rule of rules) {
    for (const found of run(rule) ?? []) {
      const { path, start } = found.location;
      if (!config.isUntrusted && (isIgnoredBy(config, path) || isSuppressed(read(path), rule.name, start))) continue;
      const problem = config.isUntrusted ? found : blamingFlattenedLink(found, read(path));
      const fixes = subject.registration ? problem.fixes?.filter((fix) => keepsPythonValid(fix, read)) : problem.fixes;
      const configured = config.rules.get(rule.name) as Severity | undefined;
      const graded = configured
        ? { severity: configured, isHabit: undefined }
        : { severity: problem.severity ?? rule.severity };
      findings.push({ ...problem, fixes, rule: rule.name, ...graded });
    }
  }
  return findings;
}

function keepsPythonValid({ edits = [] }: Fix, read: ReadSource): boolean {
  return edits.every((edit) => !edit.path.endsWith('.py') || suitsPython(read(edit.path) as SourceFile, edit));
}

/** A reader that caches, and starts with the files that these skills have read already. */
export function sourcesIn(files: Subject['files'], skills: readonly Subject[]): ReadSource {
  const known = new Map<string | undefined, SourceFile | undefined>();
  for (const { manifest, instructions } of skills) {
    known.set(manifest?.source.path, manifest?.source).set(instructions?.source.path, instructions?.source);
  }
  return (path) => getOrCreate(known, path, () => files.read(path));
}

export function safeEdits(findings: readonly Finding[]): TextEdit[] {
  return compatibleEdits(findings.map(({ fixes }) => fixes?.find((fix) => fix.safe)?.edits ?? []));
}

/** The edits of all the fixes that can be applied together. One that clashes waits for the next round. */
export function compatibleEdits(fixes: readonly TextEdit[][]): TextEdit[] {
  const chosen = new Map<string, TextEdit[]>();
  const clashes = ({ path, start, end }: TextEdit): boolean =>
    chosen.get(path)?.some((other) => start <= other.end && other.start <= end) ?? false;
  for (const edits of fixes) {
    if (edits.some(clashes)) continue;
    for (const edit of edits) getOrCreate(chosen, edit.path, () => []).push(edit);
  }
  return [...chosen.values()].flat();
}
