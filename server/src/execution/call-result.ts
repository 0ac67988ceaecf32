import { constants } from 'node:os';
import { t } from '@vscode/l10n';
import { RUN_LIMITS } from '../base/limits';
import { countTokens } from '../base/measure';
import { maskKnown, maskSecrets } from '../base/secrets';
import { toJson } from '../base/values';
import { functionNameOf } from '../library/entry';
import { dirname, relative } from '../protocol/paths';
import type { CallReport, TraceEvent } from '../protocol/results';
import {
  protocolViolations,
  returnViolations,
  saysFailure,
  sizeWarnings,
  type CallRequest,
  type CallResult,
  type CallScope,
  type WrittenFiles,
} from './call';
import type { Exit } from './call-process';
import type { Message } from './connection';
import { diagnose, endsInNodeCrash, lastLineOf, withoutHarness } from './crash';
import type { Launch } from './launch';
import { secretsOf } from './masking';
import type { Plan } from './plan';
import { keepFiles } from './scratch-files';
import { mayBeMoreThanLog, readStandardOutput, withoutLastNewlines } from './standard-output';

type Outcome = Pick<CallReport, 'outcome' | 'error' | 'exitCode'> & Pick<CallResult, 'diagnosis'>;

/** Collects what a call does, and makes its result. All of a call's output passes here, so this is where it is masked. */
export class CallRecorder {
  private readonly startedAt = performance.now();
  private readonly events: TraceEvent[] = [];
  private readonly unusedStubs: Set<string>;
  private readonly secrets: string[];
  readonly modelReplies: Record<string, string> = {};
  private cost = 0;
  private isOverBudget = false;
  private result?: { value: unknown };
  private crash?: string;
  /** A call that this one made, and that was refused for its side effects. */
  private gated?: CallReport;
  private fault?: 'no-function' | 'too-large';

  constructor(
    private readonly request: CallRequest,
    private readonly scope: CallScope,
  ) {
    this.unusedStubs = new Set(Object.keys(request.stubs ?? {}));
    const folders = [
      ...(request.entry ? [dirname(request.entry.path)] : []),
      ...(scope.isScratch ? [] : [scope.folder]),
    ];
    this.secrets = secretsOf(scope.skills, folders);
  }

  trace({ label, ...event }: Omit<TraceEvent, 'atMs' | 'data'>, data?: unknown): TraceEvent {
    const added = {
      ...event,
      label: this.masked(String(label)).slice(0, RUN_LIMITS.traceCharacters),
      data: data === undefined || data === null ? undefined : shortJson(this.masked(data)),
      atMs: this.elapsedMs,
    };
    if (this.events.length < RUN_LIMITS.traceEvents) {
      this.events.push(added);
      this.request.onEvent?.(added);
    }
    return added;
  }

  /** The skill shares the harness's process, so a message may be anything. It must not bring down the runner. */
  hear(message: Message): void {
    try {
      this.record(message);
    } catch (error) {
      this.crash = String(error);
    }
  }

  /** Takes in a call that the skill made to another. */
  include(event: TraceEvent, stubs: string[], { report, unusedStubs, secrets, modelReplies }: CallResult): void {
    Object.assign(this.modelReplies, modelReplies);
    Object.assign(event, { durationMs: report.durationMs, cost: report.cost });
    this.charge(report.cost);
    this.secrets.push(...secrets.filter((secret) => !this.secrets.includes(secret)));
    if (report.needsConfirmation) this.gated = report;
    for (const name of stubs) if (!unusedStubs.includes(name)) this.unusedStubs.delete(name);
  }

  /** A call that never began, or that the runner had to end. */
  unfinished(outcome: CallReport['outcome'], error: string, exit?: Exit): CallResult {
    return this.resultWith({ outcome, error }, exit?.stdout.text() ?? '', exit?.stderr.text() ?? '');
  }

  awaitingConsent(error: string): CallResult {
    const called = this.unfinished('refused', error);
    return { ...called, report: { ...called.report, needsConfirmation: true } };
  }

  timedOut(exit: Exit): CallResult {
    const seconds = this.request.skill.timeoutSeconds;
    const error = this.result
      ? t(
          'The function returned, but its process was still running after {0} s. Close the threads, timers or connections that it leaves open.',
          seconds,
        )
      : t('Timed out after {0} s. Raise timeout if the skill needs longer.', seconds);
    return this.unfinished('timed-out', [this.crash, error].filter(Boolean).join('\n'), exit);
  }

  async finished(plan: Plan, launch: Launch, exit: Exit, files: WrittenFiles): Promise<CallResult> {
    if (this.gated) return this.awaitingConsent(this.gated.error ?? '');
    const [stdout, stderr] = [exit.stdout.text(), exit.stderr.text()];
    const printed = launch.isScript ? readStandardOutput(stdout) : undefined;
    if (printed && (printed.length > RUN_LIMITS.resultBytes || (exit.stdout.isCut && !printed.isJson)))
      this.fault = 'too-large';
    else if (printed) this.result = printed;
    const outcome: Outcome = files.fault
      ? { outcome: 'crashed', error: files.fault }
      : this.outcomeOf(plan, launch, exit.status, this.masked(stderr));
    const called = this.resultWith(outcome, printed && this.result ? printed.log : stdout, stderr);
    const { report, unmasked } = called;
    Object.assign(unmasked, {
      files,
      value: this.result?.value,
      stdout: printed && stdout,
      isStderrCut: exit.stderr.isCut,
    });
    if (this.request.outputs?.length) report.outputs = this.masked(files.texts);
    if (this.request.keepIn && files.all)
      Object.assign(report, await keepFiles(files.all, this.request.keepIn, this.secrets));
    if (plan.call.budget !== undefined && (this.isOverBudget || this.cost > plan.call.budget))
      report.warnings.push(t('The cost_budget of {0} was spent, so the result may be incomplete.', plan.call.budget));
    if (exit.refusedHosts.length > 0) {
      const refusal = t('config/security.yaml does not list {0}, so it was not reached.', exit.refusedHosts.join(', '));
      if (report.error) report.error += `\n${this.masked(refusal)}`;
      else report.warnings.push(this.masked(refusal));
    }
    if (!this.result)
      return { ...called, hasOnlyPrintedTooMuch: printed !== undefined && exit.status === 0 && !files.fault };

    const value = this.masked(this.result.value);
    report.result = toJson(value);
    report.resultTokens = countTokens(report.result);
    report.warnings.push(...sizeWarnings(value, report.resultTokens, this.request.skill.config.limits));
    if (printed?.log && !exit.stdout.isCut) report.printed = this.masked(withoutLastNewlines(stdout));
    if (report.outcome === 'returned') {
      const violationsIn = (result: unknown): string[] => [
        ...returnViolations(plan.returns, result),
        ...(plan.protocol ? protocolViolations(plan.protocol, result) : []),
      ];
      const violations = violationsIn(this.result.value);
      // A message may quote the start of a secret, which could not be recognised afterwards.
      const worded = violations.length > 0 ? violationsIn(value) : [];
      report.violations = worded.length > 0 ? worded : this.masked(violations);
    }
    const printedBefore = printed && mayBeMoreThanLog(printed) ? shortLog(this.masked(printed.log)) : undefined;
    return { ...called, value, printedBefore };
  }

  private get elapsedMs(): number {
    return Math.round((performance.now() - this.startedAt) * 10) / 10;
  }

  masked<Value>(value: Value): Value {
    return maskKnown(value, this.secrets);
  }

  private record(message: Message): void {
    if (message.type === 'step') this.trace({ kind: 'step', label: message.label }, message.data);
    else if (message.type === 'result') this.result = { value: message.value };
    else if (message.type === 'crash') this.crash = this.masked(String(message.message));
    else if (message.type === 'no-function' || message.type === 'too-large') this.fault = message.type;
    else if (message.type === 'stub') {
      this.unusedStubs.delete(message.name);
      this.trace({ kind: 'stub', label: message.name }, message.data);
    } else if (message.type === 'spend') {
      const cost = message.isGranted ? Number(message.units) : 0;
      this.charge(cost);
      this.isOverBudget ||= !message.isGranted;
      this.trace({ kind: 'spend', label: String(Number(message.units)), cost });
    }
  }

  private charge(units: number): void {
    // Three times 0.1 must not overdraw a budget of 0.3.
    this.cost = Number((this.cost + units).toFixed(9));
  }

  private outcomeOf({ call }: Plan, launch: Launch, status: number, stderr: string): Outcome {
    const crashed = (error: string, rest?: Partial<Outcome>): Outcome => ({ outcome: 'crashed', error, ...rest });
    const { isScript } = launch;
    if (this.fault === 'too-large')
      return crashed(
        t(
          'The result is too large: over the limit of {0} MB. Write it to a file, and return the path.',
          RUN_LIMITS.resultBytes / 1e6,
        ),
      );
    if (this.fault === 'no-function') {
      const name = functionNameOf(call);
      return crashed(
        t('{0} has no function {1}. Define it, and in JavaScript export it.', relative(call.root, call.path), name),
      );
    }
    if (status < 0) return crashed(t('The skill was ended by the signal {0}.', signalName(-status)));
    if (isScript && status === 0) return { outcome: 'returned', exitCode: 0 };
    if (this.result && status === 0 && this.crash === undefined) return { outcome: 'returned' };

    const hasCrashed = this.crash !== undefined || (launch.language === 'node' && endsInNodeCrash(stderr));
    if (saysFailure(this.result?.value) && !hasCrashed)
      return { outcome: 'returned', exitCode: isScript ? status : undefined };
    const diagnosis = diagnose(stderr, this.crash, this.request.skill, launch);
    if (diagnosis) {
      const exitCode = isScript && !diagnosis.isFailureToLoad ? status : undefined;
      return crashed(diagnosis.message, { diagnosis, exitCode });
    }
    const printed = isScript && typeof this.result?.value === 'string' ? this.masked(this.result.value) : '';
    let error = t('The skill exited with code {0} before it returned a result.', status);
    if (this.result) error = t('The function returned, but its process then exited with code {0}.', status);
    if (isScript) error = t('The script exited with code {0}.', status);
    // No declared exit code excuses a function that ends quietly with no result.
    return crashed(`${error} ${lastLineOf(stderr) || lastLineOf(printed)}`.trim(), { exitCode: status || undefined });
  }

  private resultWith({ diagnosis, error, ...outcome }: Outcome, stdout: string, stderr: string): CallResult {
    const { events: trace, cost, secrets, elapsedMs: durationMs } = this;
    // A log or an error is only read, so there whatever looks like a secret can go too.
    const log = [stdout, withoutHarness(stderr)]
      .filter(Boolean)
      .map((text) => maskSecrets(shortLog(this.masked(text)), []))
      .join(stdout.endsWith('\n') ? '' : '\n');
    const stack = diagnosis?.stack ?? [];
    const { folder } = this.scope;
    const report = { resultTokens: 0, log, trace, stack, cost, warnings: [], folder, durationMs, ...outcome };
    return {
      report: { ...report, ...(error !== undefined && { error: maskSecrets(error, secrets) }) },
      unmasked: { stderr, files: { texts: {}, others: [], bytes: new Map() } },
      secrets,
      diagnosis,
      modelReplies: this.modelReplies,
      unusedStubs: [...this.unusedStubs],
    };
  }
}

function shortLog(text: string): string {
  const { logBytes } = RUN_LIMITS;
  if (text.length <= logBytes * 2) return text;
  const short = [text.slice(0, logBytes), t('[The middle of a long log is left out.]'), text.slice(-logBytes)];
  // A slice would keep the whole text in memory.
  return Buffer.from(short.join('\n')).toString();
}

/** JSON text, and so a string where it has to be cut. */
function shortJson(data: unknown): string {
  const text = toJson(data);
  const most = RUN_LIMITS.traceCharacters;
  return text.length > most ? JSON.stringify(`${text.slice(0, most)}…`) : text;
}

function signalName(number: number): string {
  return Object.entries(constants.signals).find(([, each]) => each === number)?.[0] ?? String(number);
}
