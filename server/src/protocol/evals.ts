// What a real agent did with a question, and what that comes to.

export const AGENT_NAMES = ['claude-code', 'codex', 'copilot-cli', 'gemini-cli', 'opencode'] as const;
export type AgentName = (typeof AGENT_NAMES)[number];

/** A known agent, or the command line of any other that speaks the Agent Client Protocol. */
export type AgentChoice = ({ name: AgentName } | { command: string }) & {
  /** The user's own setting if absent. */
  model?: string;
};

export interface AgentStep {
  /** A step is sent again, with the same id, as it grows. */
  id: string;
  kind: 'user' | 'message' | 'tool';
  /** A message, or a tool call's title. */
  text: string;
  /** The agent's own name for the tool, where it gives one, else the protocol's kind such as `edit`. */
  tool?: string;
  /** JSON text. */
  input?: string;
  output?: string;
  hasFailed?: boolean;
  /** The shell command that it ran. */
  command?: string;
  /** The installed skill that it loaded. */
  skill?: string;
}

/** A file that the agent created, changed or deleted. */
export interface ChangedFile {
  /** Absent where it was deleted, is not UTF-8 or is too large to keep. */
  text?: string;
  /** In place of `text`, for a file that is not UTF-8. */
  base64?: string;
  /** Absent where it was deleted. */
  bytes?: number;
  /** Why a file that exists has no content here. */
  omitted?: 'too-large' | 'not-a-file' | 'may-hold-secret';
}

/** One conversation. Secrets are masked, and the workspace's path is written as `${scratch}`. */
export interface Transcript {
  steps: AgentStep[];
  /** The agent's last message. */
  answer: string;
  /** By path in the workspace. */
  files: Record<string, ChangedFile>;
  /** Folders of which `files` says nothing: empty ones, and those such as node_modules. */
  folders?: string[];
  /** The names of the files in the latter. Absent where there are too many. */
  byProducts?: string[];
  /** Absent where the agent gives no count. */
  tokens?: number;
  durationMs: number;
  /** Why the run says nothing about the skill: a crash, a timeout, a quota or a missing sign-in. */
  error?: string;
  /** Every further run of this agent would meet the same error. */
  isFatal?: boolean;
}

export type Arm = 'with' | 'without';
export type EvalStatus = 'passed' | 'failed' | 'errored' | 'skipped';

export interface CheckResult {
  text: string;
  /** `skipped` means that it was not made. */
  status: EvalStatus;
  evidence: string;
}

export interface EvalRunId {
  skill: string;
  folder: string;
  /** The case's name. */
  case: string;
  caseId: string;
  agent: string;
  arm: Arm;
  /** Counted from 0. */
  repeat: number;
}

export interface EvalRun extends EvalRunId {
  status: EvalStatus;
  fired: boolean;
  /** The other skills that fired. */
  otherSkills: string[];
  answer: string;
  /** Empty for a case that is only about firing. Whether the skill fired is not among them. */
  checks: CheckResult[];
  message: string;
  tokens?: number;
  durationMs: number;
  /** The transcript was kept from an earlier run with the same inputs. */
  isReused: boolean;
  /** The same for runs that share one transcript, because their cases differ only in their checks. */
  conversation?: string;
  transcript?: Transcript;
}

/** All runs of one case with the skill, in one agent, held against the thresholds. */
export interface CaseVerdict extends Omit<EvalRunId, 'arm' | 'repeat'> {
  status: EvalStatus;
  message: string;
}

export interface EvalSummary {
  skill: string;
  folder: string;
  agent: string;
  /** The share of runs that met every check, averaged over cases. Null where no case was scored. */
  with: number | null;
  without: number | null;
  gain: number | null;
  /** Paired, at 95%. */
  interval: [low: number, high: number] | null;
  verdict: 'helps' | 'hurts' | 'unclear';
  /** How many cases were scored in both arms. */
  cases: number;
  /** Means for one run. */
  tokens: Record<Arm, number | null>;
  durationMs: Record<Arm, number | null>;
  /** Checks that every run of the baseline passed too, and which so say nothing of the skill. */
  passWithout: { case: string; text: string }[];
}

export interface EvalReport {
  runs: EvalRun[];
  cases: CaseVerdict[];
  summaries: EvalSummary[];
  /** Of the runs and judgements that were not reused. */
  tokensSpent: number;
}

/** What the user is asked before any agent starts. */
export interface EvalOutline {
  agents: string[];
  /** Runs that need an agent, not counting the judge's. */
  newRuns: number;
  reusedRuns: number;
  /** Whether some case has statements for a judge, who is asked once for each run. */
  needsJudge: boolean;
  /** Why the agent's writes cannot be confined on this machine, if they cannot. */
  whyUnconfined?: string;
}
