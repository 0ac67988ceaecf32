import type { Problem, Severity } from '../base/problem';
import type { Config } from '../library/config';
import type { Library } from '../library/library';
import type { PluginFile } from '../library/plugins/plugin-file';
import type { PluginIndex } from '../library/plugins/plugin-index';
import type { Skill } from '../library/skill';
import type { Files } from './samples';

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
