import { t } from '@vscode/l10n';
import { forwardAbort } from './abort';
import { refusalOf, type Scope } from './confinement/confine';
import { execute } from './execute';
import { Keeper } from './keeper';
import { launchFor } from './launch';
import { answer } from './nested-call';
import { planCall } from './plan';
import { Pool } from './pool';
import { Recording } from './recording';
import { Refusal, type Called, type CallRequest } from './request';
import { copyFixtures, readOutputs } from './scratch-files';
import { whyGated, writersOf } from './side-effect-gate';

/** The one path by which tests, the editor and the MCP server run a skill. Keep one, so that workers stay warm. */
export class Runner {
  private startedKeeper?: Keeper;
  private readonly pool = new Pool();
  private readonly running = new Map<AbortController, Promise<Called>>();

  /** Whatever the skill does, this resolves with one report. */
  async call(given: CallRequest): Promise<Called> {
    const cancel = new AbortController();
    const unlink = forwardAbort(given.signal, cancel);
    const request = { ...given, signal: cancel.signal };
    const callIn = (folder: string): Promise<Called> =>
      this.callInScope(request, { skills: [request.skill], folder, isScratch: request.folder === undefined });
    const called = request.folder === undefined ? this.inScratchFolder(callIn) : callIn(request.folder);
    this.running.set(cancel, called);
    try {
      return await called;
    } finally {
      unlink();
      this.running.delete(cancel);
    }
  }

  async inScratchFolder<Value>(work: (folder: string) => Promise<Value>): Promise<Value> {
    const { keeper } = this;
    const folder = keeper.newFolder();
    try {
      return await work(folder);
    } finally {
      await keeper.remove(folder);
    }
  }

  /** Cancels what is running, and leaves no process or scratch folder behind. */
  async dispose(): Promise<void> {
    for (const cancel of this.running.keys()) cancel.abort();
    await Promise.allSettled(this.running.values());
    await this.pool.clear();
    await this.startedKeeper?.dispose();
    this.startedKeeper = undefined;
  }

  private get keeper(): Keeper {
    return (this.startedKeeper ??= new Keeper());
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
      if (writers.length > 0) return recording.awaitingConsent(whyGated(writers));

      const attempt = { request, scope, plan, launch, recording };
      const called = await execute(attempt, this.keeper, this.pool, (ask, signal) =>
        answer(ask, attempt, (inner, innerScope) => this.callInScope({ ...inner, signal }, innerScope)),
      );
      return request.outputs?.length ? await withOutputs(called, request.outputs) : called;
    } catch (error) {
      // Anything but a Refusal is the unforeseen, such as a result nested too deeply to read.
      return recording.without(error instanceof Refusal ? 'refused' : 'crashed', (error as Error).message);
    }
  }
}

function withOutputs(called: Called, names: string[]): Promise<Called> {
  const { report } = called;
  return readOutputs(names, report.folder).then(
    ({ outputs, unread }) => ({ ...called, unreadOutputs: unread, report: { ...report, outputs } }),
    ({ message }: Error) => ({
      ...called,
      report: { ...report, outcome: 'crashed', error: message, exitCode: undefined },
    }),
  );
}
