import type { Problem, Severity } from '../base/problem';
import type { Config } from '../library/config';
import type { Library } from '../library/library';
import type { PluginFile } from '../library/plugins/plugin-file';
import type { PluginIndex } from '../library/plugins/plugin-index';
import type { Skill } from '../library/skill';

/** Path to text, for a small library. */
export type Files = Record<string, string>;

/** A rule has one or more of the checks. Its page under docs/rules is generated from the rest. */
export interface Rule {
  name: string;
  severity: Severity;
  /** One line. */
  summary: string;
  /** Why it matters and what to do, in Markdown. */
  reason: string;
  /** A test holds that the rule fires on `bad` and is silent on `good`. */
  bad: Files;
  good: Files;
  /** Most rules are skipped while a skill's fields, or a plugin's, cannot be read, so that one cause gives one finding. */
  checksBrokenSkills?: true;
  /**
   * Runs only under `check --untrusted`, and then on broken skills too. Its findings are facts for a reader to weigh, so
   * each is listed with its place, whatever its severity.
   */
  onlyIfUntrusted?: true;
  /** Needs only the skill, so it runs before the library is indexed. */
  checkSkill?(skill: Skill): Iterable<Problem>;
  /** Judges one skill among its neighbours. It runs on each keystroke, so it must not redo work for the whole library. */
  checkAmongNeighbours?(skill: Skill, library: Library): Iterable<Problem>;
  /** For findings that belong to no one skill. */
  checkLibrary?(library: Library): Iterable<Problem>;
  checkPluginFile?(file: PluginFile, plugins: PluginIndex): Iterable<Problem>;
  checkConfig?(config: Config, ruleNames: readonly string[]): Iterable<Problem>;
}

export interface Finding extends Problem {
  rule: string;
  severity: Severity;
  /** Of a finding about a whole library, its root. Which skill such a finding sits on can change. */
  library?: string;
}

/** A rule's page, among the docs that are installed beside `dist`. */
export function pageOf(rule: string): string {
  return new URL(`../docs/rules/${rule}.md`, import.meta.url).href;
}

// Small libraries for the `bad` and `good` of a rule.

export const TIDES = 'Finds high and low water for a port. Use when a sailor asks about tides. Not for weather.';

/** A skill with front matter only. */
export function skillPage({
  path = 'skills/tide-times/SKILL.md',
  name = 'tide-times',
  description = TIDES,
  fields = '',
  body = '# Tide times',
} = {}): Files {
  return { [path]: `---\nname: ${name}\ndescription: ${description}\n${fields && `${fields}\n`}---\n${body}\n` };
}

/** A skill with a manifest only. */
export function skillManifest(fields = '', name = 'find_tides', description = TIDES): Files {
  return { [`skills/${name}/manifest.yaml`]: `name: ${name}\ndescription: ${description}\n${fields && `${fields}\n`}` };
}

/** Skills with a manifest only: each name to the fields that matter. */
export function skillManifests(skills: Record<string, string>): Files {
  return Object.fromEntries(
    Object.entries(skills).flatMap(([name, fields]) =>
      Object.entries(skillManifest(fields, name, `Use when asked to ${name.replaceAll('_', ' ')}.`)),
    ),
  );
}
