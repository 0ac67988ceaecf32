import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { t } from '@vscode/l10n';
import { basename } from 'pathe';
import { dependenciesOf } from '../skill/dependencies';
import { memoize } from '../text/memoize';
import type { Skill } from '../skill/skill';
import { fingerprintOf, isConfined, refusalOf, type Scope } from './confinement/confine';
import { Keeper } from './keeper';
import { launchFor, type Launch } from './launch';
import type { Answer, Ask } from './messages';
import { parametersFrom, planCall, type Plan } from './plan';
import { Pool } from './pool';
import { Recording } from './recording';
import { isFunctionCall, Refusal, type Called, type CallRequest } from './request';
import { copyFixtures, readOutputs } from './scratch-files';
import { writersOf } from './side-effect-gate';
import { SkillProcess, type Ending } from './skill-process';

/** The longest delay that a timer can hold. */
const FOR_EVER_MS = 2 ** 31 - 1;

/** An edit makes a new Skill, and so a new identity. */
const identityOf = memoize<Skill, string>(() => randomUUID());

interface Attempt {
  request: CallRequest;
  scope: Scope;
  plan: Plan;
  launch: Launch;
  recording: Recording;
  /** Aborted by a cancel, by the timeout, and when the call is over. */
  ending: AbortController;
}

/** The one path by which tests, the editor and the MCP server run a skill. Keep one, so that workers stay warm. */
export class Runner {
  private keeper?: Keeper;
  private readonly pool = new Pool();
  private readonly running = new Map<AbortController, Promise<Called>>();

  /** Whatever the skill does, this resolves with one report. */
  async call(request: CallRequest): Promise<Called> {
    const cancel = new AbortController();
    const unlink = forwardAbort(request.signal, cancel);
    const called = this.callInFolder({ ...request, signal: cancel.signal });
    this.running.set(cancel, called);
    try {
      return await called;
    } finally {
      unlink();
      this.running.delete(cancel);
    }
  }

  /** Cancels what is running, and leaves no process or scratch folder behind. */
  async dispose(): Promise<void> {
    for (const cancel of this.running.keys()) cancel.abort();
    await Promise.allSettled(this.running.values());
    await this.pool.clear();
    await this.keeper?.dispose();
    this.keeper = undefined;
  }

  private async callInFolder(request: CallRequest): Promise<Called> {
    const keeper = (this.keeper ??= new Keeper());
    const isScratch = request.folder === undefined;
    const folder = request.folder ?? keeper.newFolder();
    try {
      return await this.callInScope(request, { skills: [request.skill], folder, isScratch });
    } finally {
      if (isScratch) await keeper.remove(folder);
    }
  }

  private async callInScope(request: CallRequest, scope: Scope): Promise<Called> {
    const recording = new Recording(request, scope.folder);
    try {
      if (request.signal?.aborted) return recording.without('cancelled', t('The run was cancelled.'));
      const plan = planCall(request, scope.folder, scope.isScratch);
      const launch = launchFor(request.skill, plan, request);
      if (scope.isScratch) await copyFixtures(request, scope.folder);
      const refusal = refusalOf(scope, plan.call.parameters);
      if (refusal) return recording.without('refused', refusal);
      const writers = request.allowSideEffects ? [] : writersOf(request.skill, request.library, request);
      if (writers.length > 0) return needingConfirmation(recording, writers);

      const called = await this.run({ request, scope, plan, launch, recording, ending: new AbortController() });
      return request.outputs?.length ? await withOutputs(called, request.outputs) : called;
    } catch (error) {
      if (error instanceof Refusal) return recording.without('refused', error.message);
      // Such as a result nested too deeply to read.
      return recording.without('crashed', (error as Error).message);
    }
  }

  private async run(attempt: Attempt): Promise<Called> {
    const { request, plan, launch, recording, ending } = attempt;
    const debuggerArgs = launch.language === 'other' ? undefined : await request.debug?.(launch.language);
    const seconds = request.skill.timeoutSeconds;
    const timer = setTimeout(() => ending.abort(), debuggerArgs ? FOR_EVER_MS : Math.min(seconds * 1000, FOR_EVER_MS));
    const unlink = forwardAbort(request.signal, ending);
    try {
      const ended = await this.execute(attempt, debuggerArgs);
      if (!ending.signal.aborted) return recording.conclude(plan, launch, ended);
      const error = t('Timed out after {0} s. Raise timeout if the skill needs longer.', seconds);
      const interruption = request.signal?.aborted
        ? ({ outcome: 'cancelled', error: t('The run was cancelled.') } as const)
        : ({ outcome: 'timed-out', error } as const);
      return recording.conclude(plan, launch, ended, interruption);
    } finally {
      clearTimeout(timer);
      unlink();
      ending.abort();
    }
  }

  private async execute(attempt: Attempt, debuggerArgs: string[] | undefined): Promise<Ending> {
    const { scope, plan, launch, recording, ending } = attempt;
    const key = debuggerArgs ? undefined : workerKey(attempt);
    const process =
      (key && this.pool.take(key)) ||
      (await this.start({ ...launch, args: [...(debuggerArgs ?? []), ...launch.args] }, scope, plan));
    const stop = (): void => void process.stop();
    ending.signal.addEventListener('abort', stop);
    if (ending.signal.aborted) stop();

    const answering = new Set<Promise<void>>();
    let isStale = false;
    const request = { ...plan.call, isOnlyCall: !key, endMark: `\0${randomUUID()}` };
    const ended = await process.run(request, !isFunctionCall(plan.call), (message) => {
      if (message.type === 'stale') isStale = true;
      else if (message.type !== 'ask') recording.hear(message);
      else {
        const answered = this.answer(message, attempt).then((answer) => {
          answering.delete(answered);
          process.send(answer);
        });
        answering.add(answered);
      }
    });
    ending.signal.removeEventListener('abort', stop);
    // An answer that is still on its way would reach the next call.
    if (key && process.isAlive && answering.size === 0) this.pool.keep(key, process);
    else await process.stop();
    return isStale ? this.execute(attempt, debuggerArgs) : ended;
  }

  private async start(launch: Launch, scope: Scope, { call }: Plan): Promise<SkillProcess> {
    try {
      return await SkillProcess.start(this.keeper as Keeper, launch, scope, launch.isWorker ? undefined : call.input);
    } catch (error) {
      throw new Refusal(whyNotStarted(error as NodeJS.ErrnoException, basename(launch.program)));
    }
  }

  /** Runs a dependency, or the skill that a callback is bound to, in its caller's folder and time. */
  private async answer(
    { id, kind, name, args }: Ask,
    { request, scope, plan, recording, ending }: Attempt,
  ): Promise<Answer> {
    const { skill: caller, library, callbacks, allowSideEffects, python } = request;
    const dependency = dependenciesOf(caller).find((each) => each.name === name);
    const skill =
      kind === 'callback' ? library.current(callbacks?.get(name) ?? '') : dependency && library.resolve(dependency);
    const refuse = (error: string, cost = 0): Answer => ({ type: 'answer', id, error, cost });
    if (!skill) return refuse(t('{0} is bound to a skill that is not in this library.', name));
    if (scope.skills.includes(skill))
      return refuse(
        t(
          'These skills call each other in a cycle: {0}.',
          [...scope.skills, skill].map((each) => each.name).join(' → '),
        ),
      );

    const parameters = parametersFrom(args, skill);
    const event = recording.add({ kind, label: name }, parameters);
    const { context, stubs } = plan.call;
    const called = await this.callInScope(
      {
        skill,
        library,
        parameters,
        context,
        stubs,
        env: plan.env,
        callbacks,
        allowSideEffects,
        python,
        signal: ending.signal,
      },
      { ...scope, skills: [...scope.skills, skill] },
    );
    recording.include(event, Object.keys(stubs), called);
    const { outcome, error = '', cost, violations = [] } = called.report;
    if (outcome !== 'returned') return refuse(t('{0} failed: {1}', skill.name, error), cost);
    if (violations.length > 0)
      return refuse(t('The result of {0} breaks its return schema: {1}', skill.name, violations.join(' ')), cost);
    return { type: 'answer', id, value: called.value, cost };
  }
}

/** Calls with the same key can share a worker. Undefined where the process is good for this call alone. */
function workerKey({ launch, plan, scope }: Attempt): string | undefined {
  // A sandbox is fixed, when it starts, to its folder and to the rules of the skills in the chain.
  const sandbox = isConfined(scope.skills) ? [scope.folder, fingerprintOf(scope), ...scope.skills.map(identityOf)] : [];
  const key = JSON.stringify([launch, plan.call.path, sandbox]);
  return launch.isWorker && !(scope.isScratch && key.includes(scope.folder)) ? key : undefined;
}

function needingConfirmation(recording: Recording, writers: Skill[]): Called {
  const names = writers.map(({ name }) => name).join(', ');
  const called = recording.without(
    'refused',
    t('Not run, because of the side effects of {0}. Confirm the run, or pass --allow-side-effects.', names),
  );
  return { ...called, report: { ...called.report, needsConfirmation: true } };
}

async function withOutputs(called: Called, names: string[]): Promise<Called> {
  const read = await readOutputs(names, called.report.folder).then(
    (outputs) => ({ outputs }),
    (error: Error) => ({ outcome: 'crashed' as const, error: error.message, exitCode: undefined }),
  );
  return { ...called, report: { ...called.report, ...read } };
}

function whyNotStarted({ code, message }: NodeJS.ErrnoException, program: string): string {
  if (code === 'EACCES')
    return t('{0} is not executable. Run chmod +x on it, or give it an extension such as .sh or .py.', program);
  if (code === 'ENOENT')
    return t(
      '{0} could not be started. Check that its #! line names an installed program, and does not end in CRLF.',
      program,
    );
  if (code === 'E2BIG' || code === 'ENAMETOOLONG')
    return t('The arguments are too long for a command line. Use "call: stdin", or pass a file.');
  return t('{0} could not be started: {1}', program, message);
}

/** Returns a function that undoes it. `AbortSignal.any` leaks in Node 20. */
function forwardAbort(signal: AbortSignal | undefined, controller: AbortController): () => void {
  const abort = (): void => controller.abort();
  if (signal?.aborted) abort();
  if (signal) setMaxListeners(0, signal);
  signal?.addEventListener('abort', abort);
  return () => signal?.removeEventListener('abort', abort);
}
