// What `eval` and `suggest` have in common: naming an agent, and asking before the author's account pays.
import { createInterface } from 'node:readline/promises';
import { t } from '@vscode/l10n';
import { type Command } from 'commander';
import { AGENT_NAMES } from '../../protocol/evals';
import { oneOf, say } from './shared';

export interface ConsentFlags {
  yes?: boolean;
  allowUnconfined?: boolean;
}

export const agentName = oneOf(AGENT_NAMES);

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
