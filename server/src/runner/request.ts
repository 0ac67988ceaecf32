import type { CallReport, StackFrame, TraceEvent } from '../protocol/results';
import type { Library } from '../library/library';
import type { EntryPoint } from '../skill/entry';
import type { Skill } from '../skill/skill';
import type { Values } from '../text/values';

export interface RunOptions {
  signal?: AbortSignal;
  allowSideEffects?: boolean;
  /** The author's choice of interpreter: a program, a bare name or a virtual environment's folder. */
  python?: (skill: Skill) => string | undefined;
  /** Gives the interpreter the arguments that start it under a debugger. The call then has no timeout. */
  debug?: (language: 'python' | 'node') => Promise<string[]>;
}

export interface CallRequest extends RunOptions {
  skill: Skill;
  library: Library;
  /** The skill's own if absent. */
  entry?: EntryPoint;
  parameters?: Values;
  /** Sends the parameters without validating them. */
  unchecked?: boolean;
  /** Literal arguments, in place of generated ones. */
  args?: string[];
  /** Runs here, rather than in a scratch folder. */
  folder?: string;
  /** From an absolute path, to one relative to the scratch folder. */
  fixtures?: { from: string; to: string }[];
  /** Files to read back from the scratch folder. */
  outputs?: string[];
  context?: Values;
  env?: Record<string, string>;
  stubs?: Values;
  /**
   * Context callback to the name of the skill that answers it; those of skillwright.yaml if absent. Side effects of
   * callbacks given here stop the call before it starts; otherwise only when the skill reaches for one.
   */
  callbacks?: ReadonlyMap<string, string>;
  onEvent?: (event: TraceEvent) => void;
}

export interface Diagnosis {
  message: string;
  /** The innermost frame first. */
  stack: StackFrame[];
  /** The code never got as far as its own logic, so no expected exit code can excuse it. */
  isFailureToLoad: boolean;
}

/** The outputs that a call was asked for. */
export interface WrittenFiles {
  /** By name, for those that are files in the scratch folder. */
  texts: Record<string, string>;
  /** Those that exist as something else, such as a folder or a link to elsewhere. */
  others: string[];
  fault?: string;
}

/** Secrets are masked in all of it but `unmasked`. */
export interface CallResult {
  report: CallReport;
  /** The parsed result; absent where there is none. */
  value?: unknown;
  /** A script's output before its result, where that may be more than a log. */
  printedBefore?: string;
  /** Only to be compared, or passed to the skill that made the call. Never to be shown. */
  unmasked: { value?: unknown; stdout?: string; stderr: string; files: WrittenFiles };
  secrets: string[];
  /** A script succeeded, but its standard output is over the limit for a result. */
  hasOnlyPrintedTooMuch?: boolean;
  /** Present after an uncaught error. */
  diagnosis?: Diagnosis;
  /** The stubs that were never called. */
  unusedStubs: string[];
}

/** Why no code may run, in words for the author or the model that asked. */
export class CallRefused extends Error {}
