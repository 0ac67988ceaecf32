import { existsSync, readFileSync } from 'node:fs';
import { onTestFinished, vi } from 'vitest';
import type { CallRequest } from '../../server/src/execution/call';
import { Runner } from '../../server/src/execution/runner';
import { openWorkspace } from '../../server/src/library/workspace';
import { runSuite, type SuiteOptions } from '../../server/src/testing/suite';
import { temporaryFolder } from '../support/library';

type Files = Record<string, string | Buffer>;

/** A skill's files. `manifest` adds to a name and description, and `examples` is the text of its one example file. */
export function skill(name: string, { manifest = '', examples, ...files }: Files): Files {
  const all = {
    'manifest.yaml': `name: ${name}\ndescription: Does the work of ${name}.\n${manifest}`,
    ...(examples === undefined ? {} : { 'examples/cases.yaml': examples }),
    ...files,
  };
  return Object.fromEntries(Object.entries(all).map(([path, text]) => [`skills/${name}/${path}`, text]));
}

/** The source of an entry.py whose function has this body. */
export function python(body: string, preamble = '') {
  return `${preamble}\ndef execute_skill(parameters, context):\n${body.replace(/^/gm, '    ')}\n`;
}

export function library(...parts: Files[]) {
  const folder = temporaryFolder(Object.assign({}, ...parts));
  const runner = new Runner();
  onTestFinished(() => runner.dispose());
  return {
    folder,
    runner,
    test: (options: SuiteOptions = {}) => runSuite(runner, openWorkspace([folder]), { kinds: ['run'], ...options }),
    call(name: string, request: Partial<CallRequest> = {}) {
      const workspace = openWorkspace([folder]);
      const found = workspace.skills.find((each) => each.name === name)!;
      return runner.call({ skill: found, library: workspace.libraryOf(found), ...request });
    },
  };
}

const FAR_OFF_SECONDS = 987;
export const FAR_OFF_TIMEOUT = `timeout: ${FAR_OFF_SECONDS}`;

/** A call with `FAR_OFF_TIMEOUT` runs out of time at its first step, however slow the machine is. */
export function timeOutAtStep(runner: Runner) {
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timers.mockRestore());
  const onEvent = () => timers.mock.calls.findLast(([, ms]) => ms === FAR_OFF_SECONDS * 1000)![0]();
  const call = runner.call.bind(runner);
  runner.call = (request) => call({ ...request, onEvent });
}

/** The status of each example, with its message unless it passed. */
export async function verdicts(...parts: Files[]) {
  return (await library(...parts).test()).map(({ status, message }) =>
    status === 'passed' ? status : `${status}: ${message}`,
  );
}

export function isRunning(pid: number) {
  try {
    process.kill(pid, 0);
    // In a container nothing may be there to reap an orphan.
    return !existsSync('/proc/self') || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
