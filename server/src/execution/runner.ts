import { setMaxListeners } from 'node:events';
import { t } from '@vscode/l10n';
import { LONGEST_TIMER_MS } from '../base/limits';
import { isValues, valuesOf, type Values } from '../base/values';
import { THE_MODEL } from '../library/config';
import { dependenciesOf } from '../library/library';
import { parametersOf } from '../library/parameters';
import { doubtAboutVersion } from '../library/pins';
import type { Skill } from '../library/skill';
import { CallRefused, isErrorAnswer, type CallRequest, type CallResult, type CallScope } from './call';
import { CallProcess, type Exit, type RunListener } from './call-process';
import { CallRecorder } from './call-result';
import { missingImportIn } from './crash';
import { Environments, type Install } from './environments/environments';
import { environmentToBuild, whatIsMissing, type Need } from './environments/needs';
import { whyGated, writersOf } from './gate';
import { pythonChosenFor } from './interpreters';
import { launchFor, type Launch } from './launch';
import type { Answer, Ask } from './messages';
import { callModel } from './model-callback';
import { planCall, type Plan } from './plan';
import { Pool } from './pool';
import { Reaper } from './reaper';
import { isConfined, refusalOf } from './sandbox/confine';
import { copyFixtures, readOutputs, type Stamps } from './scratch-files';

/** A call that has passed every check. */
interface ReadyCall {
  request: CallRequest;
  scope: CallScope;
  plan: Plan;
  launch: Launch;
  recorder: CallRecorder;
  stamps?: Stamps;
}

/** The one path by which tests, the editor and the MCP server run a skill. It judges nothing. */
export class Runner {
  private readonly reaper = new Reaper();
  private readonly pool = new Pool(this.reaper);
  private readonly running = new Map<AbortController, Promise<CallResult>>();
  readonly environments: Environments;

  /** With `install`, a call first builds the environment that its skill lacks. */
  constructor(install?: Install) {
    this.environments = new Environments(install);
  }

  /** Whatever the skill does, this resolves with one report. */
  async call(given: CallRequest): Promise<CallResult> {
    const cancel = new AbortController();
    const unlink = forwardAbort(given.signal, cancel);
    const request = { ...given, signal: cancel.signal };
    const callIn = (folder: string): Promise<CallResult> =>
      this.callInScope(request, { skills: [request.skill], folder, isScratch: request.folder === undefined });
    const called = request.folder === undefined ? this.inScratchFolder(callIn) : callIn(request.folder);
    this.running.set(cancel, called);
    try {
      return await called;
    } finally {
      unlink();
      this.running.delete(cancel);
      setImmediate(() => this.running.size === 0 && this.pool.startAhead());
    }
  }

  async inScratchFolder<Value>(work: (folder: string) => Promise<Value>): Promise<Value> {
    const folder = this.reaper.newFolder();
    try {
      return await work(folder);
    } finally {
      await this.reaper.remove(folder);
    }
  }

  /** Cancels what is running, and leaves no process or scratch folder behind. */
  async dispose(): Promise<void> {
    for (const cancel of this.running.keys()) cancel.abort();
    await Promise.allSettled(this.running.values());
    await this.environments.dispose();
    await this.pool.clear();
    await this.reaper.dispose();
  }

  private async callInScope(request: CallRequest, scope: CallScope): Promise<CallResult> {
    let recorder = new CallRecorder(request, scope);
    try {
      if (request.signal?.aborted) return recorder.unfinished('cancelled', t('The run was cancelled.'));
      const plan = planCall(request, scope);
      const need = { script: plan.call.path, python: request.python?.(request.skill) };
      let launch = launchFor(request, plan, { python: pythonChosenFor(request.skill, need.python) });
      const stamps = scope.isScratch ? await copyFixtures(request, scope.folder) : undefined;
      const refusal = refusalOf(scope, plan.call.parameters);
      if (refusal) return recorder.unfinished('refused', refusal);
      const writers = request.allowSideEffects ? [] : writersOf(request.skill, request.library, request);
      if (writers.length > 0) return recorder.awaitingConsent(whyGated(writers));
      const runtime = await this.environments.prepare(request.skill, need, request.signal);
      if (runtime.isBuilt) {
        launch = launchFor(request, plan, runtime);
        // The time that a build took is not the call's.
        recorder = new CallRecorder(request, scope);
      }
      const called = await this.execute({ request, scope, plan, launch, recorder, stamps });
      return await withMissingPackages(called, request.skill, need);
    } catch (error) {
      if (request.signal?.aborted) return recorder.unfinished('cancelled', t('The run was cancelled.'));
      // Any other error is unexpected, such as a result nested too deeply to read.
      return recorder.unfinished(error instanceof CallRefused ? 'refused' : 'crashed', (error as Error).message);
    }
  }

  /** Until the call's process ends, times out or is cancelled. */
  private async execute(ready: ReadyCall): Promise<CallResult> {
    const { request, scope, plan, launch, recorder } = ready;
    const debuggerArgs = launch.language === 'other' ? undefined : await request.debug?.(launch.language);
    const end = new AbortController();
    const timeoutMs = debuggerArgs ? LONGEST_TIMER_MS : Math.min(request.skill.timeoutSeconds * 1000, LONGEST_TIMER_MS);
    const timer = setTimeout(() => end.abort(), timeoutMs);
    const unlink = forwardAbort(request.signal, end);
    const nestedCalls: Promise<void>[] = [];
    const onMessage: RunListener['onMessage'] = (message, reply) => {
      if (message.type !== 'ask') return recorder.hear(message);
      const isForModel = message.kind === 'callback' && bindingOf(message, request) === THE_MODEL;
      const asked = isForModel
        ? callModel(message, request, recorder, end.signal)
        : this.callNested(message, ready, end.signal);
      const answer = asked.catch((error: Error) => ({ error: error.message, cost: 0 }));
      nestedCalls.push(answer.then((content) => reply({ type: 'answer', id: message.id, ...content })));
    };
    try {
      const exit = await this.runProcess(ready, debuggerArgs, { signal: end.signal, onMessage });
      if (request.signal?.aborted) return recorder.unfinished('cancelled', t('The run was cancelled.'), exit);
      if (exit.wasStopped) return recorder.timedOut(exit);
      return await recorder.finished(plan, launch, exit, await readOutputs(request, scope.folder, ready.stamps));
    } finally {
      clearTimeout(timer);
      unlink();
      end.abort();
      await Promise.all(nestedCalls);
    }
  }

  private async runProcess(
    { scope, plan, launch }: ReadyCall,
    debuggerArgs: string[] | undefined,
    listener: RunListener,
  ): Promise<Exit> {
    const key = JSON.stringify([launch, plan.call.path, plan.call.call]);
    // A sandbox is fixed to one call's folder when it starts, as is an environment that names the folder.
    const canStartAhead =
      launch.hasHarness &&
      !debuggerArgs &&
      !isConfined(scope.skills) &&
      !(scope.isScratch && key.includes(scope.folder));
    const args = [...(debuggerArgs ?? []), ...launch.args];
    for (;;) {
      const waiting = canStartAhead ? this.pool.take(key) : undefined;
      const used = waiting ?? (await CallProcess.start(this.reaper, { ...launch, args }, scope, plan.input));
      const exit = await used.run(plan, canStartAhead, listener);
      if (canStartAhead) this.pool.giveBack(key, used, launch);
      if (exit) return exit;
    }
  }

  /** Runs a dependency, or the skill that a callback is bound to, in its caller's folder. An error throws in the caller. */
  private async callNested(
    ask: Ask,
    { request, scope, plan, recorder }: ReadyCall,
    signal: AbortSignal,
  ): Promise<Omit<Answer, 'type' | 'id'>> {
    const skill = targetOf(ask, request);
    if (!skill) return { error: t('{0} is bound to a skill that is not in this library.', ask.name), cost: 0 };
    const skills = [...scope.skills, skill];
    const chain = skills.map(({ name }) => name).join(' → ');
    const obstacle = scope.skills.includes(skill)
      ? t('These skills call each other in a cycle: {0}.', chain)
      : doubtAboutVersion(skill, request.library);
    if (obstacle) return { error: obstacle, cost: 0 };

    const { library, callbacks, allowSideEffects, python, askModel } = request;
    const { context, stubs } = plan.call;
    const parameters = parametersFrom(ask.args, skill);
    const event = recorder.trace({ kind: ask.kind, label: ask.name }, parameters);
    const inherited = { library, callbacks, allowSideEffects, python, askModel, context, stubs, env: plan.env };
    const called = await this.callInScope({ ...inherited, skill, parameters, signal }, { ...scope, skills });
    recorder.include(event, Object.keys(stubs), called);

    const { outcome, error = '', cost, violations = [] } = called.report;
    if (outcome !== 'returned') return { error: t('{0} failed: {1}', skill.name, error), cost };
    if (violations.length > 0)
      return { error: t('The result of {0} breaks its return schema: {1}', skill.name, violations.join(' ')), cost };
    return { value: called.unmasked.value, cost };
  }
}

/** Many scripts catch a failed import and report it in their own way, so any failure may be for want of a package. */
async function withMissingPackages(called: CallResult, skill: Skill, need: Need): Promise<CallResult> {
  const { report } = called;
  if (report.outcome !== 'crashed' && !isErrorAnswer(called.value)) return called;
  const environment = await environmentToBuild(skill, need);
  const failedImport = missingImportIn(called.unmasked.stderr, skill);
  // What a whole repository declares is mostly for other code.
  if (!environment || (environment.isShared && !failedImport)) return called;
  const missing = whatIsMissing(environment);
  if (report.error === undefined)
    return { ...called, report: { ...report, needsInstall: true, warnings: [...report.warnings, missing] } };
  const cause = failedImport ? t('{0} could not be imported.', failedImport.module) : report.error;
  return { ...called, report: { ...report, needsInstall: true, error: `${missing}\n${cause}` } };
}

function bindingOf({ name }: Ask, { skill, callbacks }: CallRequest): string {
  return (callbacks ?? skill.config.callbacks).get(name) ?? '';
}

function targetOf(ask: Ask, request: CallRequest): Skill | undefined {
  const { skill, library } = request;
  if (ask.kind === 'callback') return library.current(bindingOf(ask, request));
  const dependency = dependenciesOf(skill).find((each) => each.name === ask.name);
  return dependency && library.resolve(dependency);
}

/** A skill passes one map of parameters; or their values in order, and then perhaps a map of the rest. */
function parametersFrom(args: unknown[], target: Skill): Values {
  const [first, last] = [args[0], args.at(-1)];
  if (isValues(first)) return first;
  const names = parametersOf(target)?.properties.map(({ name }) => name) ?? [];
  const inOrder = (isValues(last) ? args.slice(0, -1) : args).map((value, index) => [names[index] ?? index, value]);
  return { ...Object.fromEntries(inOrder), ...valuesOf(last) };
}

/** Returns a function that undoes it. `AbortSignal.any` cannot be undone, and leaks in Node 20. */
function forwardAbort(signal: AbortSignal | undefined, controller: AbortController): () => void {
  const abort = (): void => controller.abort();
  if (signal?.aborted) abort();
  if (signal) setMaxListeners(0, signal);
  signal?.addEventListener('abort', abort);
  return () => signal?.removeEventListener('abort', abort);
}
