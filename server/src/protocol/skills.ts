// What the language server tells the extension about skills. Paths are absolute, with forward slashes.

export interface Place {
  path: string;
  /** Counted from 0, as in LSP. */
  line: number;
}

export interface ExampleSummary {
  id: string;
  /** Unlike the id, it stays when other examples are inserted, moved or removed. */
  key: string;
  name: string;
  place: Place;
  question?: string;
  /** JSON text. */
  parameters?: string;
  /** JSON text. */
  result?: string;
  shouldTrigger: boolean;
  instead?: string;
  /** Whether it gives a `run` result, rather than only a `trigger` one. */
  expectsRun: boolean;
  /** Whether it can be put to an agent. */
  isAgentCase: boolean;
}

/** A file of the skill's own pytest or `node:test` suite. A run can find more tests than are listed. */
export interface SuiteSummary {
  id: string;
  path: string;
  tests: { id: string; line: number }[];
}

export interface SkillSummary {
  folder: string;
  name: string;
  description: string;
  version?: string;
  libraryRoot: string;
  place: Place;
  /** For a function that a decorator registers: its file, and its first and last line. */
  registration?: { path: string; line: number; lastLine: number };
  /** The entry file, if it has code. */
  entry?: string;
  /** Whether it has an entry, a suite or an example that calls a script. Otherwise only an agent can run it. */
  runsOffline: boolean;
  /** The folders of its dependencies, at any depth. */
  uses: string[];
  /** The fixtures of its examples that lie outside its folder. */
  outsideFixtures: string[];
  examples: ExampleSummary[];
  suites: SuiteSummary[];
}

/** Request, with no parameters. Answers `SkillSummary[]` once the workspace is indexed. */
export const LIST_SKILLS = 'skillwright/skills';

/** Request with `{path}` of any file in a skill. Answers `SkillSummary | null`, without waiting for the index. */
export const SKILL_AT = 'skillwright/skillAt';

/** Request, with no parameters. Reads the whole workspace again. */
export const REFRESH = 'skillwright/refresh';

/** Notification with `SkillsChanged`. */
export const SKILLS_CHANGED = 'skillwright/skillsChanged';

export interface SkillsChanged {
  /** Skills that were added, in which any file changed, or whose `uses` did. */
  changed: SkillSummary[];
  removed: string[];
}

/** The `data` of a diagnostic. */
export interface FindingData {
  /** Some versions of VS Code report the same, on the same line. */
  repeatsVsCode: true;
}
