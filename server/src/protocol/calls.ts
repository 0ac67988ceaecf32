import type { CallReport, TraceEvent } from './results';

/** Every line of the call log carries this, and a reader skips a line with any other. */
export const CALL_FORMAT = 1;

/**
 * `failed` means that the skill answered with `success: false`, or with a result that breaks its schema. `read` is
 * for a skill with no code, whose instructions were fetched.
 */
export type CallOutcome = 'succeeded' | 'failed' | 'read' | Exclude<CallReport['outcome'], 'returned'>;

/** One served call. Secrets are masked. */
export interface CallRecord {
  format: typeof CALL_FORMAT;
  id: string;
  /** When it began, in ISO 8601. */
  time: string;
  /** The MCP client's name. */
  caller?: string;
  question?: string;
  /** What `find_skills` offered for the question, best first. */
  candidates: { skill: string; score: number }[];
  /** The name that the model asked for. */
  choice: string;
  skill: string;
  version?: string;
  /** The skill's folder. */
  folder: string;
  /** The folder in which it ran. */
  workspace: string;
  /** JSON text. */
  parameters: string;
  /** False where the parameters were masked or too large to keep, so that a replay would be another call. */
  isExact: boolean;
  /** JSON text; absent where there was none, or it was too large to keep. */
  result?: string;
  steps: TraceEvent[];
  durationMs: number;
  cost: number;
  attempts: number;
  outcome: CallOutcome;
  error?: string;
}

/** Of the calls of one version of a skill that ran: refused and cancelled ones say nothing about it. */
export interface CallStatistics {
  skill: string;
  version?: string;
  calls: number;
  /** From 0 to 1. */
  successRate: number;
  medianMs: number;
  p95Ms: number;
  meanCost: number;
}

/** A version that takes a share of the calls, against the pinned one. */
export interface VersionTrial {
  skill: string;
  pin: string;
  candidate: string;
  /** 95%, for the candidate's success rate less the pin's. Absent until both have been called. */
  interval?: [low: number, high: number];
  verdict: 'better' | 'worse' | 'unclear';
}

export interface ReroutedQuestion {
  question: string;
  /** The skill that the model chose. */
  called: string;
  calls: number;
  /** The first of the ranking, on the day and today. */
  was?: string;
  now?: string;
}

export interface CallSummary {
  calls: number;
  skills: CallStatistics[];
  trials: VersionTrial[];
  /** How many different ones were put to today's library. */
  questions: number;
  rerouted: ReroutedQuestion[];
}
