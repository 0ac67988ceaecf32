// All that the panel's page may ask of the extension. The page imports only types from here.
import * as z from 'zod/mini';
import type { AgentStep, EvalRun, EvalRunId, EvalSummary } from '../../../server/src/protocol/evals';
import type { DraftedExamples, Ranking, RecentCalls, TriedQuestion } from '../../../server/src/protocol/panel';
import type { Difference, TestResult } from '../../../server/src/protocol/results';
import type { ChainReport } from '../../../server/src/protocol/routing';
import type { ExampleSummary, Place, SkillSummary } from '../../../server/src/protocol/skills';
import type { CallForm, PlacedCommand, ScriptForm, TrialReport } from '../../../server/src/protocol/trials';
import type { StatusCounts } from '../statuses';

const nothing = z.object({});
const count = z.int().check(z.nonnegative());
const skill = z.object({ folder: z.string() });
const library = z.partial(skill);
const example = z.extend(skill, { exampleId: z.string() });
const selection = z.extend(skill, { exampleId: z.optional(z.string()) });
const agentCase = z.extend(skill, { caseId: z.string() });
/** A skill's folder for Try It, or the id of a served call for its replay. */
const trial = z.object({ slot: z.string() });
const servedCall = z.object({ id: z.string() });

export const PARAMETERS = {
  context: nothing,
  takeTab: nothing,
  reveal: z.object({ path: z.string(), line: count }),
  openSkill: skill,
  chooseSkill: nothing,
  newSkill: nothing,
  openSamples: nothing,
  manageTrust: nothing,

  list: z.extend(skill, {
    kind: z.enum(['run', 'trigger', 'probe', 'suite', 'agent']),
    filter: z.string(),
    onlyFailures: z.boolean(),
    limit: count,
  }),
  run: selection,
  debug: example,
  accept: selection,
  answerReview: z.object({ isAccepted: z.boolean() }),
  probe: skill,
  clearProbes: skill,
  compare: skill,
  cancel: skill,
  addExample: skill,

  runInAgent: selection,
  chooseAgent: nothing,
  agentOverview: skill,
  agentRuns: agentCase,
  saveAgentRun: z.extend(agentCase, { agent: z.string(), repeat: count }),

  form: skill,
  scriptForm: z.extend(skill, { entry: z.string() }),
  trial,
  openTrialFile: z.extend(trial, { name: z.string() }),
  declarePackages: trial,
  pickFiles: skill,
  tryCall: z.extend(skill, {
    parameters: z.optional(z.string()),
    entry: z.optional(z.string()),
    args: z.optional(z.array(z.string())),
    files: z.array(z.string()),
  }),
  tryQuestion: z.extend(skill, { question: z.string(), files: z.array(z.string()) }),
  saveTrial: z.extend(trial, { question: z.optional(z.string()) }),

  rank: z.extend(library, { question: z.string() }),
  showReport: nothing,
  saveQuestion: z.extend(skill, { question: z.string(), shouldTrigger: z.boolean(), instead: z.optional(z.string()) }),
  runWithModel: selection,
  chooseModel: nothing,
  setApiKey: nothing,
  modelSettings: nothing,
  setModelSettings: z.object({ repeats: z.int().check(z.positive()), contextPressure: count }),

  calls: z.object({ limit: count, skill: z.optional(z.string()) }),
  replay: servedCall,
  saveServedCall: servedCall,
  markMisrouted: servedCall,
};

interface Answers {
  context: PanelContext;
  /** A Run lens also gives the command that Try It starts with. */
  takeTab: { tab: Tab; command?: PlacedCommand } | undefined;
  list: Listing;
  agentOverview: AgentOverview;
  agentRuns: AgentRuns;
  saveAgentRun: DraftedExamples['notes'] | undefined;
  form: CallForm;
  scriptForm: { entry: string; form: ScriptForm };
  trial: Trial;
  pickFiles: string[];
  rank: Ranking;
  saveQuestion: boolean;
  modelSettings: Params<'setModelSettings'> & { name: string; hasEndpoint: boolean };
  calls: RecentCalls;
  markMisrouted: boolean;
}

export type Method = keyof typeof PARAMETERS;
export type Params<Name extends Method> = z.infer<(typeof PARAMETERS)[Name]>;
export type Answer<Name extends Method> = Name extends keyof Answers ? Answers[Name] : unknown;
export type Handlers = {
  [Name in Method]: (params: Params<Name>) => Answer<Name> | PromiseLike<Answer<Name>>;
};

/** What an answer may depend on. When one changes, the page asks again. */
export type Topic = 'skills' | 'results' | 'steps' | 'trial' | 'settings' | 'activity' | 'findings' | 'tab';

export type Tab = 'examples' | 'try' | 'triggers' | 'calls';

export type Reply = { id: number; answer?: unknown; error?: string };
export type HostMessage = Reply | { changed: Topic };

export type ActiveSkill = Omit<SkillSummary, 'examples'>;

export interface PanelContext {
  skill?: ActiveSkill;
  hasSkills: boolean;
  isTrusted: boolean;
  /** Work on the skill that shows in no row, such as a comparison. */
  activity?: string;
  /** The title of a change that waits for the author's answer. */
  review?: string;
  /** The first of what is left of the skill's template. */
  nextStep?: { message: string; place: Place; left: number };
}

export interface DiffLine {
  /** A line of the expected text, of the actual one, or of both. */
  sign: '-' | '+' | ' ';
  number: number;
  parts: [before: string, changed: string, after: string];
}

export type ShownDifference = Difference & { lines?: DiffLine[] };

export interface ShownResult extends TestResult {
  isStale: boolean;
  differences?: ShownDifference[];
  chain?: ChainReport;
}

export type ListKind = Params<'list'>['kind'];

export interface Row {
  id: string;
  name: string;
  /** Absent for a probe, and for a test of the skill's own suite. */
  example?: ExampleSummary;
  /** The one that gives the row its verdict comes first. */
  results: ShownResult[];
  isRunning: boolean;
  /** The name of an earlier row that has the same error. */
  sameErrorAs?: string;
  /** What an agent is doing for it just now. */
  step?: AgentStep;
}

export interface Listing {
  /** The first of those that match. */
  rows: Row[];
  matching: number;
  total: number;
  counts: StatusCounts;
  /** How many results could be accepted. */
  acceptable: number;
  isStale: boolean;
  isRunning: boolean;
}

/** How a skill has done in agents. */
export interface AgentOverview {
  /** The agents in the settings. */
  chosen: string[];
  summaries: EvalSummary[];
  against: string;
  runs: number;
  reusedRuns: number;
  erroredRuns: number;
  /** The latest run in this window was cancelled, so some results may be older than it. */
  wasCancelled: boolean;
  isStale: boolean;
  /** While saved cases are running. The total is 0 until the author has agreed. */
  progress?: { finished: number; total: number };
  tried?: TriedQuestion & { isRunning: boolean };
}

export interface ShownRun extends EvalRunId {
  steps: AgentStep[];
  /** Absent until it has finished. */
  result?: EvalRun;
}

export interface AgentRuns {
  runs: ShownRun[];
  against: string;
  isStale: boolean;
}

/** The latest call of Try It, or the latest replay of a served call. */
export interface Trial {
  work?: 'running' | 'saving';
  outcome?: TrialReport;
  /** The skill was edited since. */
  isStale?: boolean;
  /** The omissions say what the example leaves out. */
  saved?: { omissions: string[] };
  whyUnsaved?: string;
}

const REQUEST = z.object({ id: z.int(), method: z.enum(Object.keys(PARAMETERS) as Method[]), params: z.unknown() });

/** Answers a message from the page. One that is not a request of the API, with fitting parameters, reaches no handler. */
export async function dispatch(handlers: Handlers, message: unknown): Promise<Reply | undefined> {
  const { data } = REQUEST.safeParse(message);
  if (!data) return undefined;
  const { id, method, params } = data;
  try {
    return { id, answer: await handlers[method](PARAMETERS[method].parse(params) as never) };
  } catch (error) {
    return { id, error: (error as Error).message };
  }
}

const LONGEST_TEXT = 20_000;

/** A copy whose texts are short enough to send and draw at once. A cut text ends in an ellipsis; a picture stays whole. */
export function abridge<Value extends object>(value: Value): Value {
  const cut = (_key: string, each: unknown): unknown =>
    typeof each === 'string' && each.length > LONGEST_TEXT && !each.startsWith('data:image/')
      ? `${each.slice(0, LONGEST_TEXT)}…`
      : each;
  return JSON.parse(JSON.stringify(value, cut));
}
