// Users' values cross process boundaries as JSON text, because JSON.parse would round a long id.

export type TestKind = 'run' | 'trigger' | 'probe';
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

/** What happened in one call of a skill's code. */
export interface CallReport {
  /** `refused` means that no code ran. */
  outcome: 'returned' | 'crashed' | 'timed-out' | 'cancelled' | 'refused';
  /** Why it did not return. */
  error?: string;
  /** Refused only because the skill has side effects: ask the user, then call again. */
  needsConfirmation?: boolean;
  /** JSON text. */
  result?: string;
  resultTokens: number;
  exitCode?: number;
  log: string;
  trace: TraceEvent[];
  stack: StackFrame[];
  cost: number;
  /** Where the result is over a budget, or the cost budget was spent. */
  warnings: string[];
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
}
