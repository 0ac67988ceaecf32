import { t } from '@vscode/l10n';
import { validate } from '../base/schema/validate';
import { isValues, preview, type Values } from '../base/values';
import { errorCodeOf, type CommonProtocol } from '../library/common-protocol';
import type { Limits } from '../library/config';
import type { EntryPoint } from '../library/entry';
import type { Library } from '../library/library';
import type { Shape } from '../library/parameters';
import type { Skill } from '../library/skill';
import type { CallReport, StackFrame, TraceEvent } from '../protocol/results';
import type { ChatMessage } from '../protocol/routing';

export type AskModel = (messages: ChatMessage[], signal: AbortSignal) => Promise<string>;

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
  /** A folder for copies of the files that the call writes in its scratch folder. */
  keepIn?: string;
  /** Reads back every file that the call writes there, as `keepIn` does, but keeps none. */
  readsAllFiles?: boolean;
  context?: Values;
  env?: Record<string, string>;
  stubs?: Values;
  /**
   * Context callback to the name of the skill that answers it; those of skillwright.yaml if absent. Side effects of
   * callbacks given here stop the call before it starts; otherwise only when the skill reaches for one.
   */
  callbacks?: ReadonlyMap<string, string>;
  /** Answers the callbacks that are bound to the model. An example has none, and stubs them. */
  askModel?: AskModel;
  onEvent?: (event: TraceEvent) => void;
}

/** Who is running, and where. */
export interface CallScope {
  /** The chain of calls, from the outermost skill to the one that runs. */
  skills: readonly Skill[];
  folder: string;
  /** Whether `folder` is an example's scratch folder, rather than the workspace. */
  isScratch: boolean;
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
  /** The files of `texts`, under the same names. */
  bytes: Map<string, Buffer>;
  /** Every file that was written or asked for, by its path in the scratch folder. Only where the request wants them. */
  all?: Map<string, Buffer | { reason: string }>;
  /** The fixtures that the call removed. Only where there is `all`. */
  deleted?: string[];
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
  unmasked: { value?: unknown; stdout?: string; stderr: string; isStderrCut?: boolean; files: WrittenFiles };
  secrets: string[];
  /** A script succeeded, but its standard output is over the limit for a result. */
  hasOnlyPrintedTooMuch?: boolean;
  /** Present after an uncaught error. */
  diagnosis?: Diagnosis;
  /** The model's latest reply to each callback, which a saved example keeps as stubs. */
  modelReplies: Record<string, string>;
  /** The stubs that were never called. */
  unusedStubs: string[];
}

/** Why no code may run, in words for the author or the model that asked. */
export class CallRefused extends Error {}

export function emptyReport(outcome: CallReport['outcome'], folder: string): CallReport {
  return { outcome, folder, resultTokens: 0, log: '', trace: [], stack: [], cost: 0, warnings: [], durationMs: 0 };
}

export function saysFailure(result: unknown): boolean {
  return isValues(result) && result.success === false;
}

/** Whether the call itself failed. `ok: false` or a `status` alone may be the verdict of a validator that worked. */
export function isErrorAnswer(result: unknown): boolean {
  if (!isValues(result)) return false;
  const { success, status, message, error } = result;
  if (typeof success === 'boolean') return !success;
  return (status === 'error' && typeof message === 'string') || error === true || describesError(error);
}

/** A number under `error` is more likely a measurement. */
export function describesError(error: unknown): boolean {
  return (typeof error === 'string' && error !== '') || isValues(error);
}

/** How a result breaks `return`, which describes its `data`, or the whole of a result that has none. */
export function returnViolations(returns: Shape | undefined, result: unknown): string[] {
  if (!returns || saysFailure(result)) return [];
  const hasData = isValues(result) && Object.hasOwn(result, 'data');
  const violations = validate(returns.schema, hasData ? result.data : result, hasData ? 'data' : 'result');
  return violations.map(({ message }) => message);
}

/** How a result breaks what the library's meta-schema.json asks of all results. */
export function protocolViolations({ result: schema, errorCodes }: CommonProtocol, result: unknown): string[] {
  const messages = schema ? validate(schema, result, 'result').map(({ message }) => message) : [];
  const code = errorCodeOf(result);
  if (errorCodes && isErrorAnswer(result) && !errorCodes.includes(code ?? ''))
    messages.push(
      t('A failure must have one of these codes, and has {0}: {1}.', preview(code ?? null), errorCodes.join(', ')),
    );
  return messages.map((message) => t("{0} This comes from the library's meta-schema.json.", message));
}

export function sizeWarnings(result: unknown, tokens: number, limits: Limits): string[] {
  const rows = longestList(result);
  return [
    rows > limits.result_rows &&
      t(
        'The result has {0} rows, over the limit of {1}. Write the rest to a file, and return its path.',
        rows,
        limits.result_rows,
      ),
    tokens > limits.result_tokens &&
      t(
        'The result is about {0} tokens, over the limit of {1}. Return a summary, and the path of a file.',
        tokens,
        limits.result_tokens,
      ),
  ].filter((warning) => warning !== false);
}

function longestList(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  const own = Array.isArray(value) ? value.length : 0;
  return Object.values(value).reduce((most: number, each) => Math.max(most, longestList(each)), own);
}
