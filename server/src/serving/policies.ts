import {
  bulkhead,
  circuitBreaker,
  ConsecutiveBreaker,
  handleWhenResult,
  isBrokenCircuitError,
  isBulkheadRejectedError,
  IterableBackoff,
  retry,
  type BulkheadPolicy,
  type CircuitBreakerPolicy,
} from 'cockatiel';
import { getOrCreate, memoize } from '../base/memoize';
import { emptyReport } from '../execution/call';
import { entryOf } from '../library/entry';
import type { Skill } from '../library/skill';
import type { CallReport } from '../protocol/results';

const RETRY_DELAYS_MS = [1_000, 2_000];
const CALLS_AT_ONCE = 4;
const CALLS_WAITING = 200;
const FAILURES_IN_A_ROW = 5;
const PAUSE_SECONDS = 30;

interface Attempt {
  report: CallReport;
  value?: unknown;
  printedBefore?: string;
}

/** The last attempt at a call, with totals over all that ran. */
export interface Attempts extends Attempt {
  count: number;
  cost: number;
  durationMs: number;
}

interface Conditions {
  mayRetry: boolean;
  signal: AbortSignal;
  wasEdited(): Promise<boolean>;
}

/** Thrown for a call that says nothing of the skill's health, so that the breaker counts it neither way. */
class Inconclusive extends Error {}

/** A skill that answers with an error of its own is working. */
const isFault = (attempt: unknown): boolean => ['crashed', 'timed-out'].includes((attempt as Attempt).report.outcome);

/** What an author edits to mend a skill. Other files in its folder may be its own output. */
const revisionOf = memoize((skill: Skill): string => {
  const entry = entryOf(skill);
  return [skill.manifest?.source, skill.instructions?.source, entry && skill.files.read(entry.path)]
    .map((file) => file?.text)
    .join();
});

/** The concurrency limit, breaker and retries of served calls. The runner itself holds the timeout and the cost budget. */
export class Policies {
  private readonly bulkheads = new Map<string, BulkheadPolicy>();
  private readonly breakers = new Map<string, { revision: string; policy: CircuitBreakerPolicy }>();

  async run(
    skill: Skill,
    { mayRetry, signal, wasEdited }: Conditions,
    call: () => Promise<Attempt>,
  ): Promise<Attempts> {
    // Each attempt replaces this report. It is left only if an edit stops the first.
    const total = refusal(
      `${skill.name} or its settings were edited while this call was waiting. Nothing ran. Call it again.`,
    );
    const attempt = async (): Promise<Attempt> => {
      // While the call waited for the user, its turn or a retry, the skill may have gained side effects.
      if (await wasEdited()) throw new Inconclusive();
      const started = performance.now();
      const { report, value, printedBefore } = await call();
      Object.assign(total, { report, value, printedBefore });
      total.count += report.outcome === 'refused' ? 0 : 1;
      total.cost += report.cost;
      total.durationMs += performance.now() - started;
      if (report.outcome === 'refused' || report.outcome === 'cancelled') throw new Inconclusive();
      return total;
    };
    // Each attempt starts with the whole budget, so a second one could overspend.
    const hasTouchedBudget = (): boolean => total.cost > 0 && skill.field('cost_budget') !== undefined;
    const retries = retry(
      handleWhenResult((result) => mayRetry && isFault(result) && !hasTouchedBudget()),
      { maxAttempts: RETRY_DELAYS_MS.length, backoff: new IterableBackoff(RETRY_DELAYS_MS) },
    );
    try {
      // The bulkhead gets no signal: a call that is cancelled in its queue would stall those behind it.
      await this.bulkheadOf(skill).execute(() => this.breakerOf(skill).execute(() => retries.execute(attempt, signal)));
    } catch (error) {
      if (isBulkheadRejectedError(error)) return refusal(`${skill.name} is busy with too many calls. Try again later.`);
      if (isBrokenCircuitError(error))
        return refusal(
          `${skill.name} failed ${FAILURES_IN_A_ROW} times in a row, so its circuit breaker is open. Try again in ${PAUSE_SECONDS} seconds.`,
        );
      if (!(error instanceof Inconclusive)) throw error;
    }
    return total;
  }

  private bulkheadOf({ name }: Skill): BulkheadPolicy {
    return getOrCreate(this.bulkheads, name, () => bulkhead(CALLS_AT_ONCE, CALLS_WAITING));
  }

  /** One for each version, so that a bad candidate does not stop the pinned one; and a new one after an edit. */
  private breakerOf(skill: Skill): CircuitBreakerPolicy {
    const revision = revisionOf(skill);
    const known = this.breakers.get(skill.folder);
    if (known?.revision === revision) return known.policy;
    const policy = circuitBreaker(handleWhenResult(isFault), {
      breaker: new ConsecutiveBreaker(FAILURES_IN_A_ROW),
      halfOpenAfter: PAUSE_SECONDS * 1000,
    });
    this.breakers.set(skill.folder, { revision, policy });
    return policy;
  }
}

/** A call that was refused before any code ran. */
export function refusal(error: string): Attempts {
  return { report: { ...emptyReport('refused', ''), error }, count: 0, cost: 0, durationMs: 0 };
}
