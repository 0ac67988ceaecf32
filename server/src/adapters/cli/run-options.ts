// What the commands that run skills or agents have in common: their options, asking for consent, and Ctrl+C.
import { constants } from 'node:os';
import { createInterface } from 'node:readline/promises';
import { t } from '@vscode/l10n';
import { Option, type Command } from 'commander';
import type { RunOptions } from '../../execution/call';
import type { Install } from '../../execution/environments/environments';
import { AGENT_NAMES } from '../../protocol/evals';
import { oneOf, say } from './shared';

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
    .option('--python <path>', t('the Python interpreter or virtual environment to use'))
    .addOption(installOption());
}

export function installOption(): Option {
  return new Option('--install', t("install the packages that a skill declares and lacks, outside the skill's folder"));
}

export function installFrom({ install }: Pick<RunFlags, 'install'>): Install | undefined {
  return install ? { onOutput: say } : undefined;
}

export function withHowToInstall(message: string): string {
  return `${message}\n${t("To install what is missing, outside the skill's folder, pass --install.")}`;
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

export interface ConsentFlags {
  yes?: boolean;
  allowUnconfined?: boolean;
}

export const agentName = oneOf(AGENT_NAMES);

/** Asks before the author's account pays for an agent. */
export async function mayStart(
  whyUnconfined: string | undefined,
  flags: ConsentFlags,
  command: Command,
): Promise<boolean> {
  const lacksConsent = whyUnconfined !== undefined && !flags.allowUnconfined;
  if (whyUnconfined)
    say(t('There is no sandbox, so the agent can run any command and change any of your files. {0}', whyUnconfined));
  if (flags.yes && !lacksConsent) return true;
  if (flags.yes || !process.stdin.isTTY)
    command.error(
      lacksConsent
        ? t('To start all the same, pass --yes and --allow-unconfined.')
        : t('There is no terminal to ask on. To start, pass --yes.'),
    );
  return isAgreed(lacksConsent ? t('Start without a sandbox?') : t('Start? Your account pays for the runs.'));
}

export async function isAgreed(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const answer = await Promise.race([terminal.question(`${question} [y/N] `).catch(() => ''), closed]);
  terminal.close();
  return /^(y|yes|是)$/i.test(answer.trim());
}
