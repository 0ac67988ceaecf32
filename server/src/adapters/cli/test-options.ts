// What `test`, `compare` and `eval` have in common.
import { constants } from 'node:os';
import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import type { RunOptions } from '../../execution/call';
import type { Install } from '../../execution/environments/environments';
import { say } from './shared';

export interface RunFlags {
  allowSideEffects?: boolean;
  python?: string;
  install?: boolean;
  passWithNoTests?: boolean;
}

export function addRunOptions(command: Command): Command {
  return command
    .option('--allow-side-effects', t('run skills that have side effects, too'))
    .option('--pass-with-no-tests', t('exit 0 even if nothing was tested'))
    .option('--python <path>', t('the Python interpreter or virtual environment to use'));
}

export function addInstallOption(command: Command): Command {
  return command.option(
    '--install',
    t("install the packages that a skill declares and lacks, outside the skill's folder"),
  );
}

export function installFrom({ install }: Pick<RunFlags, 'install'>): Install | undefined {
  return install ? { onOutput: say } : undefined;
}

export function withHowToInstall<Failed extends { message: string }>(failed: Failed): Failed {
  return {
    ...failed,
    message: `${failed.message}\n${t("To install what is missing, outside the skill's folder, pass --install.")}`,
  };
}

export function runOptionsFrom({ allowSideEffects, python }: RunFlags): RunOptions {
  return { allowSideEffects, python: () => python };
}

/** For what was skipped because of its side effects. The runner does not know how its caller allows them. */
export function withHowToAllow<Skipped extends { message: string }>(skipped: Skipped): Skipped {
  return { ...skipped, message: `${skipped.message} ${t('To run it, pass --allow-side-effects.')}` };
}

/** On Ctrl+C the work is cancelled and still reported. A second one ends the process at once. */
export async function untilInterrupted(
  runner: { dispose(): Promise<void> },
  work: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const interrupt = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM'] as const) process.once(name, () => interrupt.abort(constants.signals[name]));
  try {
    await work(interrupt.signal);
  } finally {
    await runner.dispose();
  }
  if (interrupt.signal.aborted) process.exitCode = 128 + Number(interrupt.signal.reason);
}
