// Users' values cross process boundaries as JSON text, because JSON.parse would round a long id.

export type TestKind = 'run' | 'trigger' | 'probe' | 'suite';
export type Status = 'passed' | 'failed' | 'errored' | 'skipped' | 'estimated' | 'unsure';

/** One field in which a result differs from its example. */
export interface Difference {
  /** Such as `data.rows[2].name`, or `outputs["report.csv"]`. */
  path: string;
  /** JSON text; absent where the field should not be there. */
  expected?: string;
  /** JSON text; absent where the field is missing. */
  actual?: string;
  message: string;
  /** Small PNG data URLs. `changed` marks the pixels that differ, where the sizes are the same. */
  pictures?: { expected: string; actual: string; changed?: string };
  /** Present where the output `name` could take the place of a `$file`. `digest` is absent if that does not exist. */
  file?: { name: string; expected: string; digest?: string };
}

/** A file that a call wrote, copied before its scratch folder went. */
export interface KeptFile {
  /** Relative to the scratch folder. */
  name: string;
  /** The copy. */
  path: string;
  bytes: number;
  isText: boolean;
}

export interface TraceEvent {
  kind: 'step' | 'dependency' | 'stub' | 'callback' | 'spend';
  label: string;
  /** JSON text. */
  data?: string;
  /** Since the call began. */
  atMs: number;
  durationMs?: number;
  cost?: number;
}

/** A line of the skill's own code, counted from 1. */
export interface StackFrame {
  path: string;
  line: number;
  label: string;
}

/** What happened in one call of a skill's code. Secrets are masked. */
export interface CallReport {
  /** `refused` means that no code ran, or that it was stopped on reaching for a callback with side effects. */
  outcome: 'returned' | 'crashed' | 'timed-out' | 'cancelled' | 'refused';
  /** Why it did not return. */
  error?: string;
  /** Refused only because the skill has side effects: ask the user, then call again. */
  needsConfirmation?: boolean;
  /** It failed for want of packages that the skill declares, so building its environment may mend it. */
  needsInstall?: boolean;
  /** JSON text. */
  result?: string;
  /** All that a script printed, where `result` is only the JSON at its end. */
  printed?: string;
  resultTokens: number;
  exitCode?: number;
  log: string;
  trace: TraceEvent[];
  stack: StackFrame[];
  cost: number;
  /** Where the result is over a budget, or the cost budget was spent. */
  warnings: string[];
  /** How the result breaks the skill's `return` schema. */
  violations?: string[];
  /** The text of each file that the example's `outputs` names, if it was written. */
  outputs?: Record<string, string>;
  /** What the call wrote, if the caller gave a folder to keep it in. */
  files?: KeptFile[];
  /** What it wrote but was not kept, such as a file that holds a secret. `reason` is a sentence. */
  unkeptFiles?: { name: string; reason: string }[];
  /** The folder in which it ran. A scratch folder is gone by now. */
  folder: string;
  durationMs: number;
}

export interface TestResult {
  skill: string;
  /** The skill's folder. */
  folder: string;
  /** The example's name. */
  example: string;
  /** With `folder` and `kind`, this identifies a result. */
  exampleId: string;
  kind: TestKind;
  status: Status;
  message: string;
  durationMs: number;
  differences?: Difference[];
  call?: CallReport;
  /** Of a test in the skill's own suite. The line is counted from 0. */
  place?: { path: string; line: number };
}

export type TestId = Pick<TestResult, 'skill' | 'folder' | 'example' | 'exampleId' | 'kind'>;

export function testIdOf(skill: { name: string; folder: string }, kind: TestKind, id: string, name = id): TestId {
  return { skill: skill.name, folder: skill.folder, example: name, exampleId: id, kind };
}

/** How a skill behaves now, against how it did at a git ref. */
export interface Comparison {
  skill: string;
  folder: string;
  /** `changed` comes with a new version; `unversioned` is changed behaviour without one, or a lowered one. */
  status: 'same' | 'changed' | 'unversioned' | 'new' | 'skipped' | 'errored';
  message: string;
  oldVersion?: string;
  version?: string;
  suggestedVersion?: string;
  /** The skills whose range takes today's version, but not the suggested one. */
  breaks?: { skill: string; range: string }[];
  /** What differed or may have, and was not counted: volatile fields, and the timestamps in files. */
  ignored?: string[];
  /** It was skipped only because of its side effects. */
  needsConfirmation?: boolean;
  /** In each difference, `expected` is the old value and `actual` the new. */
  changes: { example: string; exampleId: string; differences: Difference[] }[];
}
