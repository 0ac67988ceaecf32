// What the extension and `skillwright runner` ask of each other.
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { createBirpc, type BirpcReturn } from 'birpc';
import type { HttpOutcome, HttpRequest } from './http';
import type {
  AgentChoice,
  AgentName,
  AgentStep,
  CaseVerdict,
  EvalOutline,
  EvalRun,
  EvalRunId,
  EvalSummary,
} from './evals';
import type { DraftedExamples, TriedQuestion } from './panel';
import type { Comparison, TestResult } from './results';
import type { ChatRequest, ChatResponse, EmbeddingsModel, ModelRunOptions } from './routing';
import type { Adviser, ShownSuggestion, SuggestionOutline } from './suggestions';
import type { RecordedExample, TrialReport, TriedCall } from './trials';

export interface Target {
  folder: string;
  /** All of the skill's examples if absent. */
  exampleIds?: string[];
}

export interface KeyedResult extends TestResult {
  /** That of its example, if it has one. */
  key?: string;
  /** For a result of the skill's own suite, the id of the listed test or file that it belongs to. */
  partOf?: string;
}

export type ModelChoice = ModelRunOptions & { name: string; maxInputTokens?: number } & (
    | { provider: 'editor' }
    | { provider: 'endpoint'; baseUrl: string; apiKey?: string }
  );

export interface Job {
  id: number;
  /** The author's choice of interpreter, by skill or workspace folder. Without one, the runner searches. */
  pythons: Record<string, string | undefined>;
}

/** Calls of one skill that can have side effects. */
export interface WritingCalls {
  skill: string;
  count: number;
  /** The skills with side effects that those calls can reach, which may include itself, and what each declares. */
  writers: { skill: string; effects: string[] }[];
}

export interface InstallOffer {
  skill: string;
  tool: string;
  /** Those that declare the packages, relative to the skill. */
  files: string[];
  packages: string[];
}

export interface KnownAgent {
  name: AgentName;
  /** If it is not installed, what to do. */
  whyMissing?: string;
}

export interface EvalRequest {
  targets: Target[];
  /** In place of the target's saved cases. */
  tried?: TriedQuestion;
  agents: AgentChoice[];
  runs: number;
  /** `no-skill`, `none` or a git ref. */
  against: string;
  maxTokens?: number;
  /** Without one, the agent judges. */
  judge?: ModelChoice;
}

export type EvalEvent =
  | { type: 'planned'; ids: EvalRunId[] }
  | { type: 'step'; id: EvalRunId; step: AgentStep }
  | { type: 'run'; run: EvalRun }
  /** With no verdicts, the case was cut short and its earlier result stays. */
  | { type: 'case'; folder: string; caseId: string; verdicts: CaseVerdict[] }
  | { type: 'warning'; message: string };

/** The latest runs of one case. */
export interface CaseResult {
  folder: string;
  caseId: string;
  key: string;
  name: string;
  against: string;
  tried?: TriedQuestion;
  /** One for each agent. */
  verdicts: CaseVerdict[];
  runs: EvalRun[];
  /** The skill, one that it uses or the case has changed on disk since. */
  isStale: boolean;
}

/** All that is kept of one skill, without the transcripts. */
export interface SkillResults {
  folder: string;
  cases: CaseResult[];
  /** Over the saved cases that ran against this baseline, which is the latest. */
  summaries: EvalSummary[];
  against: string;
}

/** One of the runs with the skill. */
export type RunChoice = Pick<EvalRunId, 'folder' | 'caseId' | 'agent' | 'repeat'>;

export type DebugLanguage = 'python' | 'node';

export interface RunnerApi {
  /** With the workspace's folders, and what has changed on disk since the last time. */
  sync(roots: string[], changedPaths: string[]): void;
  test(job: Job, targets: Target[]): Promise<void>;
  testWithModel(job: Job, targets: Target[], model: ModelChoice): Promise<void>;
  debug(job: Job, targets: Target[]): Promise<void>;
  probe(job: Job, targets: Target[]): Promise<void>;
  call(job: Job, call: TriedCall): Promise<TrialReport>;
  /** With `isAsLogged`, a replay that gives another result than the log is refused. */
  record(job: Job, trialId: number, options: { question?: string; isAsLogged?: boolean }): Promise<RecordedExample>;
  compare(job: Job, folder: string, ref: string): Promise<Comparison | undefined>;
  /** `storage` is the folder in which results are kept. */
  evaluate(job: Job, storage: string, request: EvalRequest): Promise<void>;
  /** Leaves out the skills of which nothing is kept. */
  agentResults(storage: string, folders: string[]): Promise<SkillResults[]>;
  runsOfCase(storage: string, folder: string, key: string): Promise<EvalRun[]>;
  draftExamples(job: Job, storage: string, run: RunChoice): Promise<DraftedExamples>;
  /** Undefined if the author says no, or cancels. */
  suggest(job: Job, folder: string, adviser: Adviser): Promise<ShownSuggestion | undefined>;
  knownAgents(): Promise<KnownAgent[]>;
  embed(job: Job, model: EmbeddingsModel & { apiKey?: string }, texts: string[]): Promise<number[][]>;
  cancel(jobId: number): void;
}

export interface EditorApi {
  report(jobId: number, result: KeyedResult): void;
  /** Whether this job may make these calls. */
  confirm(jobId: number, calls: WritingCalls[]): Promise<boolean>;
  confirmInstall(jobId: number, offer: InstallOffer): Promise<boolean>;
  /** A line from the installer. Without one, it has ended. */
  reportInstall(jobId: number, line?: string): void;
  /** Whether to start the agents, and whether to reuse nothing. Undefined for a no. */
  confirmEval(jobId: number, outline: EvalOutline): Promise<{ isFresh: boolean } | undefined>;
  reportEval(jobId: number, event: EvalEvent): void;
  confirmSuggestion(jobId: number, outline: SuggestionOutline): Promise<boolean>;
  /** What a search for a description is doing, in words. */
  reportStage(jobId: number, stage: string): void;
  /** The model in the settings, for a skill that calls it in the middle of its work. */
  configuredModel(jobId: number): Promise<ModelChoice | undefined>;
  chat(jobId: number, request: ChatRequest): Promise<ChatResponse>;
  /** Sends a request to the model's endpoint, with the editor's proxy and certificates. */
  post(jobId: number, request: HttpRequest): Promise<HttpOutcome>;
  /** Gives the interpreter's arguments. */
  prepareDebugger(jobId: number, language: DebugLanguage): Promise<string[]>;
}

/** One JSON message a line, in both directions. A skill has its own timeout, so calls have none. */
export function connect<Remote extends object, Local extends object>(
  local: Local,
  input: Readable,
  output: Writable,
): BirpcReturn<Remote, Local> {
  return createBirpc<Remote, Local>(local, {
    // JSON may hold these two separators raw, and readline may end a line at them.
    post: (line: string) => output.write(`${line.replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')}\n`),
    on: (listener) => createInterface({ input }).on('line', listener),
    serialize: ({ e: error, ...message }) => JSON.stringify({ ...message, e: error && String(error.message ?? error) }),
    deserialize: (line: string) => {
      const message = JSON.parse(line);
      return { ...message, e: message.e && new Error(message.e) };
    },
    eventNames: ['report', 'reportEval', 'reportInstall', 'reportStage', 'cancel'] as (keyof Remote)[],
    timeout: -1,
  });
}
