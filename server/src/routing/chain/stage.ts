import { t } from '@vscode/l10n';
import { tryJson } from '../../matching/json';
import type { StageName, StageResult } from '../../protocol/routing';
import { preview } from '../../text/values';

export type StageOutcome = Omit<StageResult, 'stage' | 'durationMs'>;

const FENCED = /```(?:json)?\s*([^]*?)```/i;
const BRACED = /\{[^]*\}/;

/** Whatever keeps a stage from a verdict is a fault of the run, never of the skill. */
export async function runStage(stage: StageName, judge: () => Promise<StageOutcome>): Promise<StageResult> {
  const started = performance.now();
  const verdict = await judge().catch((error: unknown): StageOutcome => ({
    status: 'errored',
    message: messageOf(error),
  }));
  return { stage, ...verdict, durationMs: Math.round(performance.now() - started) };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function stageLabel(stage: StageName): string {
  return { choose: t('Choice'), parameters: t('Parameters'), run: t('Run'), answer: t('Answer') }[stage];
}

/** The JSON in a reply, which models often wrap in a code fence or a sentence. */
export function jsonIn(reply: string): unknown {
  const json = [reply, FENCED.exec(reply)?.[1], BRACED.exec(reply)?.[0]]
    .map((text = '') => tryJson(text))
    .find(Boolean);
  if (!json) throw malformed(reply);
  return json.value;
}

export function malformed(reply: string): Error {
  return new Error(t("The model's reply is not the JSON that was asked for: {0}", preview(reply, 120)));
}
