import { t } from '@vscode/l10n';
import pLimit from 'p-limit';
import type { Agent } from '../../agents/agent';
import { converse, EMPTY_WORKSPACE, type Task } from '../../agents/conversation';
import type { LanguageModel } from '../../agents/model-endpoint';
import { digestOf } from '../../base/digest';
import { getOrCreate } from '../../base/memoize';
import { excerpt, messageOf } from '../../base/values';
import type { Reaper } from '../../execution/reaper';
import type {
  AgentStep,
  CheckResult,
  EvalReport,
  EvalRun,
  EvalRunId,
  EvalStatus,
  Transcript,
} from '../../protocol/evals';
import { ModelSession } from '../model/stage';
import { makeCheck } from './checks';
import { judgePrompt, materialOf, readJudgement } from './judge';
import { thresholdOf, type EvalPlan, type PlannedRun } from './plan';
import { caseVerdictsOf, summariesOf } from './statistics';

/** An agent mostly waits for its model. Many more at once would meet the provider's rate limit. */
export const DEFAULT_JOBS = 6;

export interface EvalRunOptions {
  /** Without one, each agent judges its own runs, in a new conversation with no skill. */
  judge?: LanguageModel;
  mayRunUnconfined?: boolean;
  /** No further run or judgement starts once this many have been spent. */
  maxTokens?: number;
  jobs?: number;
  signal?: AbortSignal;
  onStep?(id: EvalRunId, step: AgentStep): void;
  onRun?(run: EvalRun): void;
  warn?(message: string): void;
}

/** Of a check's text in a message, so that a long statement does not bury its evidence. */
const CHECK_CHARACTERS = 80;

/** Why a run or a judgement was not begun. */
class NotStarted extends Error {}

/** Carries out a plan: each run's conversation, or the one that was kept, and then its checks. */
export class Evaluation {
  /** Whether a cancel or the ceiling kept something from starting. */
  isCutShort = false;
  private readonly conversations = new Map<string, Promise<Transcript>>();
  private readonly fatalErrors = new Map<Agent, string>();
  private tokensSpent = 0;

  constructor(
    private readonly plan: EvalPlan,
    private readonly reaper: Reaper,
    private readonly options: EvalRunOptions = {},
  ) {}

  /** A cancelled eval still reports what it has. */
  async run(): Promise<EvalReport> {
    const planned = this.plan.runs;
    const limit = pLimit(this.options.jobs ?? DEFAULT_JOBS);
    // Every case has its first run before any has a second, in case the eval is cut short.
    const started = new Map(
      planned.toSorted((a, b) => a.id.repeat - b.id.repeat).map((each) => [each, limit(() => this.runOne(each))]),
    );
    const runs = await Promise.all(planned.map((each) => started.get(each) as Promise<EvalRun>));
    for (const store of new Map(planned.map(({ store }) => [store.folder, store])).values())
      this.tryToKeep(() => store.prune());

    const thresholds = new Map(planned.map((each, index) => [runs[index], thresholdOf(each)]));
    const cases = caseVerdictsOf(runs, (run) => thresholds.get(run) ?? 1);
    return { runs, cases, summaries: summariesOf(runs), tokensSpent: this.tokensSpent };
  }

  private async runOne(planned: PlannedRun): Promise<EvalRun> {
    const { id, work } = planned;
    const blank = { ...id, fired: false, otherSkills: [], answer: '', checks: [], durationMs: 0, isReused: false };
    const outcome = !('task' in work)
      ? work
      : await this.outcomeOf(planned, work).catch((error: unknown) => ({
          status: error instanceof NotStarted ? ('skipped' as const) : ('errored' as const),
          message: messageOf(error),
        }));
    const run = { ...blank, ...outcome, conversation: 'task' in work ? work.key : undefined };
    this.options.onRun?.(run);
    return run;
  }

  private async outcomeOf(
    planned: PlannedRun,
    work: { task: Task; key: string },
  ): Promise<Omit<EvalRun, keyof EvalRunId>> {
    const { id, skill, agent, store } = planned;
    const { signal, mayRunUnconfined, onStep } = this.options;
    const task = { ...work.task, signal, mayRunUnconfined };
    const kept = this.conversations.has(work.key) ? undefined : store.transcriptFor(work);
    const transcript =
      kept ??
      (await getOrCreate(this.conversations, work.key, async () => {
        const fresh = await this.converse(agent, { ...task, onStep: (step) => onStep?.(id, step) });
        if (fresh.error === undefined) this.tryToKeep(() => store.write(work.key, { transcript: fresh }));
        return fresh;
      }));

    const loaded = new Set(transcript.steps.flatMap((step) => step.skill ?? []));
    const fired = loaded.delete(skill.name);
    const otherSkills = [...loaded];
    const { answer, tokens, durationMs, error } = transcript;
    const seen = { fired, otherSkills, answer, tokens, durationMs, isReused: kept !== undefined, transcript };
    if (error !== undefined) return { ...seen, checks: [], status: 'errored', message: error };

    const checks = await this.checksOf(planned, task, transcript);
    const misfire = id.arm === 'with' ? whyMisfired(planned, task, fired, otherSkills) : undefined;
    return { ...seen, checks, ...statusOf(checks, misfire) };
  }

  private async converse(agent: Agent, task: Task): Promise<Transcript> {
    this.assertMayStart();
    const fatal = this.fatalErrors.get(agent);
    if (fatal) throw new Error(fatal);
    const transcript = await converse(agent, task, this.reaper);
    this.tokensSpent += transcript.tokens ?? 0;
    if (transcript.error !== undefined && task.signal?.aborted) throw new NotStarted(t('The run was cancelled.'));
    if (transcript.isFatal) this.fatalErrors.set(agent, transcript.error ?? '');
    return transcript;
  }

  private assertMayStart(): void {
    const { signal, maxTokens = Infinity } = this.options;
    this.isCutShort ||= signal?.aborted || this.tokensSpent >= maxTokens;
    if (signal?.aborted) throw new NotStarted(t('The run was cancelled.'));
    if (this.tokensSpent >= maxTokens)
      throw new NotStarted(t('Not run, because the ceiling of {0} tokens was reached.', maxTokens));
  }

  private async checksOf(planned: PlannedRun, task: Task, transcript: Transcript): Promise<CheckResult[]> {
    const { checks, instead } = planned.evalCase;
    const statements = checks.flatMap(({ kind, text }) => (kind === 'judged' ? text : []));
    const judged = await this.judge([...new Set(statements)], planned, task, transcript);
    const run = { task, transcript, agent: planned.agent, reaper: this.reaper };
    const results: CheckResult[] = [];
    if (instead && !task.skills.includes(instead))
      results.push({ text: `instead: ${instead}`, status: 'skipped', evidence: t('The library has no such skill.') });
    for (const check of checks)
      results.push(
        check.kind === 'judged'
          ? (judged.find(({ text }) => text === check.text) as CheckResult)
          : await makeCheck(check, run),
      );
    return results;
  }

  /** One request for all the statements that this judge has not yet decided for this conversation. */
  private async judge(
    statements: string[],
    { agent, store }: PlannedRun,
    task: Task,
    transcript: Transcript,
  ): Promise<CheckResult[]> {
    if (statements.length === 0) return [];
    const material = materialOf(transcript, agent.skillsFolder);
    const { name = agent.fingerprint, baseUrl } = this.options.judge ?? {};
    const keyOf = (text: string): string => digestOf(name, baseUrl, judgePrompt([text], material));
    const kept = statements.flatMap((text) => store.read(keyOf(text)).judgement ?? []);
    const open = statements.filter((text) => !kept.some((each) => each.text === text));
    if (open.length === 0) return kept;
    try {
      const results = readJudgement(await this.askJudge(judgePrompt(open, material), agent, task), open, material);
      for (const judgement of results.filter(({ status }) => status !== 'errored'))
        this.tryToKeep(() => store.write(keyOf(judgement.text), { judgement }));
      return [...kept, ...results];
    } catch (error) {
      const status = error instanceof NotStarted || task.signal?.aborted ? 'skipped' : 'errored';
      return [...kept, ...open.map((text): CheckResult => ({ text, status, evidence: messageOf(error) }))];
    }
  }

  private async askJudge(prompt: string, agent: Agent, task: Task): Promise<string> {
    if (this.options.judge) {
      this.assertMayStart();
      const session = new ModelSession(this.options.judge, task.signal);
      return session.ask([{ role: 'user', text: prompt }]).finally(() => {
        this.tokensSpent += session.tokens.input + session.tokens.output;
      });
    }
    const judging = { ...task, ...EMPTY_WORKSPACE, messages: [prompt], refusesTools: true };
    const { answer, error } = await this.converse(agent, judging);
    if (error !== undefined) throw new Error(error);
    return answer;
  }

  /** A run has been paid for by now, so a full or read-only disk must not lose its verdict. */
  private tryToKeep(save: () => void): void {
    try {
      save();
    } catch (error) {
      const reason = (error as NodeJS.ErrnoException).code ?? String(error);
      this.options.warn?.(
        t('Transcripts cannot be kept ({0}). Set SKILLWRIGHT_HOME to a folder that you can write to.', reason),
      );
    }
  }
}

function whyMisfired(
  { skill, evalCase }: PlannedRun,
  { skills }: Task,
  fired: boolean,
  others: string[],
): string | undefined {
  const { shouldTrigger, instead = '' } = evalCase;
  if (fired) return shouldTrigger ? undefined : t('{0} fired, and should not have.', skill.name);
  const wanted = shouldTrigger ? skill.name : instead;
  if (!skills.includes(wanted) || others.includes(wanted)) return undefined;
  return others.length > 0
    ? t('{0} did not fire; {1} did.', wanted, others.join(', '))
    : t('{0} did not fire, nor did any other skill.', wanted);
}

/** A run passes only if every check was made and met. */
function statusOf(checks: CheckResult[], misfire: string | undefined): Pick<EvalRun, 'status' | 'message'> {
  const linesOf = (wanted: EvalStatus): string[] =>
    checks
      .filter(({ status }) => status === wanted)
      .map(({ text, evidence }) => `${excerpt(text, CHECK_CHARACTERS)}: ${evidence}`);
  const lines = {
    errored: linesOf('errored'),
    failed: [misfire ?? [], linesOf('failed')].flat(),
    skipped: linesOf('skipped'),
  };
  const status = (['errored', 'failed', 'skipped'] as const).find((each) => lines[each].length > 0) ?? 'passed';
  return { status, message: Object.values(lines).flat().join('\n') };
}
