import { constants } from 'node:os';
import { t } from '@vscode/l10n';
import { relative } from '../protocol/paths';
import type { CallReport, TraceEvent } from '../protocol/results';
import { countTokens } from '../text/measure';
import { toJson } from '../text/values';
import { shortLog } from './capture';
import { returnViolations, saysFailure, sizeWarnings } from './contract';
import { diagnose, endsInNodeCrash, lastLineOf, withoutHarness } from './diagnose';
import type { Launch } from './launch';
import { RUN_LIMITS } from './limits';
import type { Plan } from './plan';
import { isFunctionCall, type Called, type CallRequest } from './request';
import type { Ending, Message } from './skill-process';
import { respelt, spellingAt, type Spelling } from './spelling';
import { mayBeMoreThanLog, readStandardOutput } from './standard-output';

type Verdict = Pick<CallReport, 'outcome' | 'error' | 'exitCode'> & Pick<Called, 'diagnosis'>;

/** What one call does as it goes, and what that comes to when it ends. */
export class Recording {
  private readonly startedAt = performance.now();
  private readonly trace: TraceEvent[] = [];
  private readonly unusedStubs: Set<string>;
  private cost = 0;
  private isOverBudget = false;
  private result?: { value: unknown; spelling?: Spelling };
  private crash?: string;
  /** A call that this one made, and that was refused for its side effects. */
  private gated?: CallReport;
  private fault?: 'no-function' | 'too-large';

  constructor(
    private readonly request: CallRequest,
    private readonly folder: string,
  ) {
    this.unusedStubs = new Set(Object.keys(request.stubs ?? {}));
  }

  get elapsedMs(): number {
    return Math.round((performance.now() - this.startedAt) * 10) / 10;
  }

  add(event: Omit<TraceEvent, 'atMs' | 'data'>, data?: unknown): TraceEvent {
    const added = {
      ...event,
      label: event.label.slice(0, RUN_LIMITS.traceCharacters),
      data: traced(data),
      atMs: this.elapsedMs,
    };
    if (this.trace.length < RUN_LIMITS.traceEvents) {
      this.trace.push(added);
      this.request.onEvent?.(added);
    }
    return added;
  }

  hear(message: Message): void {
    if (message.type === 'step') this.add({ kind: 'step', label: String(message.label) }, message.data);
    else if (message.type === 'result')
      this.result = { value: message.value, spelling: spellingAt(message.spelling, 'value') };
    else if (message.type === 'crash') this.crash = String(message.message);
    else if (message.type === 'no-function' || message.type === 'too-large') this.fault = message.type;
    else if (message.type === 'stub') {
      this.unusedStubs.delete(message.name);
      this.add({ kind: 'stub', label: String(message.name) }, message.data);
    } else if (message.type === 'spend') {
      const cost = message.isGranted ? Number(message.units) : 0;
      this.charge(cost);
      this.isOverBudget ||= !message.isGranted;
      this.add({ kind: 'spend', label: String(message.units), cost });
    }
  }

  /** Takes in a call that the skill made to another. */
  include(event: TraceEvent, given: string[], { report, unusedStubs }: Called): void {
    Object.assign(event, { durationMs: report.durationMs, cost: report.cost });
    this.charge(report.cost);
    if (report.needsConfirmation) this.gated = report;
    for (const name of given) if (!unusedStubs.includes(name)) this.unusedStubs.delete(name);
  }

  /** A call that ended before its process had anything to say. */
  without(outcome: CallReport['outcome'], error: string): Called {
    return this.toCalled({ outcome, error }, '', '');
  }

  awaitingConsent(error: string): Called {
    const called = this.without('refused', error);
    return { ...called, report: { ...called.report, needsConfirmation: true } };
  }

  /** A call that the runner had to end. */
  interrupted({ stdout, stderr }: Ending, outcome: CallReport['outcome'], error: string): Called {
    return this.toCalled({ outcome, error }, stdout.text(), stderr.text());
  }

  conclude(plan: Plan, launch: Launch, ending: Ending): Called {
    if (this.gated) return this.awaitingConsent(this.gated.error ?? '');
    const [stdout, stderr] = [ending.stdout.text(), ending.stderr.text()];
    const printed = isFunctionCall(plan.call) ? undefined : readStandardOutput(stdout);
    if (printed && (printed.length > RUN_LIMITS.resultBytes || (ending.stdout.isCut && !printed.isJson)))
      this.fault = 'too-large';
    else if (printed) this.result = printed;
    const verdict = this.verdictOf(plan, launch, ending.status, stderr);
    const called = this.toCalled(verdict, printed && this.result ? printed.log : stdout, stderr);
    const { report } = called;
    if (plan.call.budget !== undefined && (this.isOverBudget || this.cost > plan.call.budget))
      report.warnings.push(t('The cost_budget of {0} was spent, so the result may be incomplete.', plan.call.budget));
    if (!this.result) return { ...called, hasOnlyPrintedTooMuch: printed !== undefined && ending.status === 0 };

    const { value, spelling } = this.result;
    report.result = toJson(respelt(value, spelling));
    report.resultTokens = countTokens(report.result);
    report.warnings.push(...sizeWarnings(value, report.resultTokens, this.request.skill.config.limits));
    if (report.outcome === 'returned') report.violations = returnViolations(plan.returns, value);
    return {
      ...called,
      value,
      printedBefore: printed && mayBeMoreThanLog(printed) ? shortLog(printed.log) : undefined,
    };
  }

  private charge(units: number): void {
    // Three times 0.1 must not overdraw a budget of 0.3.
    this.cost = Number((this.cost + units).toFixed(9));
  }

  private verdictOf({ call }: Plan, launch: Launch, status: number, stderr: string): Verdict {
    const crashed = (error: string, rest?: Partial<Verdict>): Verdict => ({ outcome: 'crashed', error, ...rest });
    const isFunction = isFunctionCall(call);
    if (isFunction && this.result && this.crash === undefined) return { outcome: 'returned' };
    if (this.fault === 'too-large')
      return crashed(
        t(
          'The result is too large: over the limit of {0} MB. Write it to a file, and return the path.',
          RUN_LIMITS.resultBytes / 1e6,
        ),
      );
    if (this.fault === 'no-function') {
      const name = call.functionName ?? (launch.language === 'python' ? 'execute_skill' : 'executeSkill');
      return crashed(
        t('{0} has no function {1}. Define it, and in JavaScript export it.', relative(call.root, call.path), name),
      );
    }
    if (status < 0) return crashed(t('The skill was ended by the signal {0}.', signalName(-status)));
    if (!isFunction && status === 0) return { outcome: 'returned', exitCode: 0 };

    const diagnosis = diagnose(stderr, this.crash, this.request.skill, launch);
    const hasCrashed = this.crash !== undefined || (launch.language === 'node' && endsInNodeCrash(stderr));
    if (!isFunction && saysFailure(this.result?.value) && !hasCrashed) return { outcome: 'returned', exitCode: status };
    if (diagnosis) {
      const exitCode = isFunction || diagnosis.isFailureToLoad ? undefined : status;
      return crashed(diagnosis.message, { diagnosis, exitCode });
    }
    const said = lastLineOf(stderr) || (typeof this.result?.value === 'string' ? lastLineOf(this.result.value) : '');
    const error = isFunction
      ? t('The skill exited with code {0} before it returned a result.', status)
      : t('The script exited with code {0}.', status);
    // No declared exit code excuses a function that ends quietly with no result.
    return crashed(`${error} ${said}`.trim(), { exitCode: status || undefined });
  }

  private toCalled({ diagnosis, ...verdict }: Verdict, stdout: string, stderr: string): Called {
    const log = [stdout, withoutHarness(stderr)]
      .filter(Boolean)
      .map(shortLog)
      .join(stdout.endsWith('\n') ? '' : '\n');
    const { trace, cost, folder, elapsedMs: durationMs } = this;
    return {
      report: {
        resultTokens: 0,
        log,
        trace,
        stack: diagnosis?.stack ?? [],
        cost,
        warnings: [],
        folder,
        durationMs,
        ...verdict,
      },
      stderr,
      diagnosis,
      unusedStubs: [...this.unusedStubs],
    };
  }
}

/** JSON text, and so a string where it has to be cut. */
function traced(data: unknown): string | undefined {
  if (data === undefined || data === null) return undefined;
  const text = toJson(data);
  return text.length > RUN_LIMITS.traceCharacters
    ? JSON.stringify(`${text.slice(0, RUN_LIMITS.traceCharacters)}…`)
    : text;
}

function signalName(number: number): string {
  return Object.entries(constants.signals).find(([, each]) => each === number)?.[0] ?? String(number);
}
