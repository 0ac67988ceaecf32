import type { Config } from '../config/config';
import type { Library } from '../library/library';
import type { Skill } from '../skill/skill';
import type { Problem, Severity } from '../text/problem';

/** Path to text, for a small library. */
export type Files = Record<string, string>;

/** A rule has one or more of the four checks. Its page under docs/rules is generated from the rest. */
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
  /** Most rules are skipped while a skill's fields cannot be read, so that one cause gives one finding. */
  checksBrokenSkills?: true;
  /** Needs only the skill, so it runs before the library is indexed. */
  checkSkill?(skill: Skill): Iterable<Problem>;
  /** Judges one skill among its neighbours. It runs on each keystroke, so it must not redo work for the whole library. */
  checkAmongNeighbours?(skill: Skill, library: Library): Iterable<Problem>;
  /** For findings that belong to no one skill. */
  checkLibrary?(library: Library): Iterable<Problem>;
  checkConfig?(config: Config, ruleNames: readonly string[]): Iterable<Problem>;
}

export interface Finding extends Problem {
  rule: string;
  severity: Severity;
}
