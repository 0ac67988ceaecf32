import type { CallReport, Difference, TestResult } from './results';

/** An offline ranking cannot give a reliable yes or no, so most estimates are `unsure`. */
export type Estimate = 'likely' | 'unsure' | 'unlikely';

export interface RankedSkill {
  skill: string;
  folder: string;
  /** Comparable only within one ranking. */
  score: number;
  estimate: Estimate;
  /** The question's words that count for the skill, as they were typed, weightiest first. */
  matched: string[];
  /** The question's words for which the skill's "do not use" text counts against it. */
  excluded: string[];
}

export interface EmbeddingsModel {
  model: string;
  baseUrl: string;
}

/** The language server's request to the editor, with an `EmbeddingsModel` and `texts`. Answers a vector for each. */
export const EMBED = 'skillwright/embed';

/** A skill's offline figures. It "fires" on a question when it ranks first and is not `unlikely`. */
export interface SkillTriggers {
  skill: string;
  folder: string;
  /** Questions that should pick it. */
  questions: number;
  /** Those of them on which it fires. */
  recalled: number;
  /** Questions on which it fires although they are its anti-examples, or another skill's examples. */
  falseFires: number;
}

/** `rival` fires on questions that are meant for `skill`. */
export interface ConfusedPair {
  skill: string;
  folder: string;
  rival: string;
  rivalFolder: string;
  questions: string[];
  /** To save among the rival's examples. Absent once the rival has an anti-example for each of the questions. */
  antiExample?: { question: string; instead: string };
}

export interface TriggerReport {
  libraryRoot: string;
  skills: SkillTriggers[];
  /** The most confused first. */
  pairs: ConfusedPair[];
}

export interface ChatMessage {
  role: 'system' | 'user' | 'assistant';
  text: string;
}

/** Plain text in and out, so that a model without tool calling will do. */
export interface ChatRequest {
  messages: ChatMessage[];
}

export interface TokenUsage {
  input: number;
  output: number;
}

export interface ChatResponse {
  text: string;
  /** Estimated from the text where the model does not say. */
  usage?: TokenUsage;
}

export interface ModelRunOptions {
  /** How often each question is asked, each time with the skills listed in another order. 1 if absent. */
  repeats?: number;
  /** The length, in tokens, of an unrelated conversation before the question. None if absent. */
  historyTokens?: number;
}

export type StageName = 'choose' | 'parameters' | 'run' | 'answer';

export interface StageResult {
  stage: StageName;
  status: 'passed' | 'failed' | 'errored' | 'skipped';
  message: string;
  /** What the stage gave: the model's reply, or the skill's result as JSON text. */
  output?: string;
  differences?: Difference[];
  call?: CallReport;
  durationMs: number;
}

export interface ChainReport {
  model: string;
  stages: StageResult[];
  /** The trigger rate is `fired / answered`. A repeat that errored counts in neither. */
  rate: { fired: number; answered: number; errored: number };
  tokens: TokenUsage & { isEstimated: boolean };
}

/** A `trigger` result from a model run. Its status is that of its worst stage. */
export interface ModelResult extends TestResult {
  chain: ChainReport;
}
