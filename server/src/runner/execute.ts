import { randomUUID } from 'node:crypto';
import { t } from '@vscode/l10n';
import { basename } from '../protocol/paths';
import type { Skill } from '../skill/skill';
import { memoize } from '../text/memoize';
import { forwardAbort } from './abort';
import { fingerprintOf, isConfined, type Scope } from './confinement/confine';
import type { Keeper } from './keeper';
import type { Launch } from './launch';
import type { Answer, Ask } from './messages';
import type { Plan } from './plan';
import type { Pool } from './pool';
import type { Recording } from './recording';
import { Refusal, type Called, type CallRequest } from './request';
import { SkillProcess, type Ending } from './skill-process';
import { respelt } from './spelling';

/** The longest delay that a timer can hold. */
const FOR_EVER_MS = 2 ** 31 - 1;

/** An edit makes a new Skill, and so a new identity. */
const identityOf = memoize<Skill, string>(() => randomUUID());

/** A call that has passed every check. */
export interface Attempt {
  request: CallRequest;
  scope: Scope;
  plan: Plan;
  launch: Launch;
  recording: Recording;
}

/** Runs a call on a warm worker if there is one, until it ends, times out or is cancelled. */
export async function execute(
  attempt: Attempt,
  keeper: Keeper,
  pool: Pool,
  answer: (ask: Ask, signal: AbortSignal) => Promise<Answer>,
): Promise<Called> {
  const { request, plan, launch, recording } = attempt;
  const debuggerArgs = launch.language === 'other' ? undefined : await request.debug?.(launch.language);
  const key = debuggerArgs ? undefined : workerKey(attempt);
  const seconds = request.skill.timeoutSeconds;
  const end = new AbortController();
  const timer = setTimeout(() => end.abort(), debuggerArgs ? FOR_EVER_MS : Math.min(seconds * 1000, FOR_EVER_MS));
  const unlink = forwardAbort(request.signal, end);
  const answering = new Set<Promise<void>>();

  const run = async (patchers?: string[]): Promise<Ending> => {
    const worker = (key && pool.take(key)) || (await start(attempt, keeper, debuggerArgs));
    let stale: { patchers: string[] } | undefined;
    const call = { ...respelt(plan.call, plan.spelling), patchers, isOnlyCall: !key, endMark: `\0${randomUUID()}` };
    const ending = await worker.run(call, end.signal, (message) => {
      if (message.type === 'stale') stale = message;
      else if (message.type !== 'ask') recording.hear(message);
      else {
        const answered = answer(message, end.signal)
          .then((reply) => worker.send(reply))
          .catch((error: unknown) => worker.send({ type: 'answer', id: message.id, error: String(error), cost: 0 }))
          .finally(() => answering.delete(answered));
        answering.add(answered);
      }
    });
    // An answer that is still on its way would reach the next call.
    if (key && worker.isAlive && answering.size === 0) pool.keep(key, worker);
    else await worker.stop();
    return stale ? run(stale.patchers) : ending;
  };

  try {
    const ending = await run();
    if (!end.signal.aborted) return recording.conclude(plan, launch, ending);
    if (request.signal?.aborted) return recording.interrupted(ending, 'cancelled', t('The run was cancelled.'));
    const error = t('Timed out after {0} s. Raise timeout if the skill needs longer.', seconds);
    return recording.interrupted(ending, 'timed-out', error);
  } finally {
    clearTimeout(timer);
    unlink();
    end.abort();
    await Promise.all(answering);
  }
}

/** Calls with the same key can share a worker. Undefined where the process is good for this call alone. */
function workerKey({ launch, plan, scope }: Attempt): string | undefined {
  // A sandbox is fixed, when it starts, to its folder and to the rules of the skills in the chain.
  const sandbox = isConfined(scope.skills) ? [scope.folder, fingerprintOf(scope), ...scope.skills.map(identityOf)] : [];
  const { root, path, functionName, call } = plan.call;
  const key = JSON.stringify([launch, root, path, functionName, call, sandbox]);
  return launch.isWorker && !(scope.isScratch && key.includes(scope.folder)) ? key : undefined;
}

async function start(
  { launch, scope, plan }: Attempt,
  keeper: Keeper,
  debuggerArgs: string[] = [],
): Promise<SkillProcess> {
  const args = [...debuggerArgs, ...launch.args];
  try {
    return await SkillProcess.start(keeper, { ...launch, args }, scope, launch.isWorker ? undefined : plan.call.input);
  } catch (error) {
    throw new Refusal(whyNotStarted(error as NodeJS.ErrnoException, basename(launch.program)));
  }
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
