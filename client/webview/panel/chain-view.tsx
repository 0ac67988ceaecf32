import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import type { ChainReport, StageResult } from '../../../server/src/protocol/routing';
import { StatusIcon } from '../shared/status';
import { CallDetails, Differences } from './call-view';
import { duration, percent, readable } from './format';
import { FoldedOutput } from './parts';

/** A model run, stage by stage. */
export function ChainView({ chain: { model, stages, rate, tokens } }: { chain: ChainReport }): JSX.Element {
  const facts = [
    t('Model: {0}', model),
    rate.answered > 0 &&
      t('Trigger rate: {0} ({1} of {2})', percent(rate.fired / rate.answered), rate.fired, rate.answered),
    rate.errored > 0 && t('Repeats that errored: {0}', rate.errored),
    tokens.isEstimated
      ? t('Tokens: about {0} in, {1} out', tokens.input, tokens.output)
      : t('Tokens: {0} in, {1} out', tokens.input, tokens.output),
  ];
  return (
    <>
      <ol class="stack" aria-label={t('Stages')}>
        {stages.map((stage) => (
          <Stage {...stage} />
        ))}
      </ol>
      <ul class="muted small">{facts.map((fact) => fact && <li>{fact}</li>)}</ul>
    </>
  );
}

function Stage({ stage, status, message, output, differences, call, durationMs }: StageResult): JSX.Element {
  const title = {
    choose: t('Choose a skill'),
    parameters: t('Fill in the parameters'),
    run: t('Run the skill'),
    answer: t('Answer'),
  }[stage];
  return (
    <li class="stack tight">
      <p class="line">
        <StatusIcon status={status} />
        <span class="grow">{title}</span>
        {status !== 'skipped' && <span class="muted figure">{duration(durationMs)}</span>}
      </p>
      <div class="stack tight indented">
        {differences?.length ? <Differences differences={differences} /> : <p class="message muted small">{message}</p>}
        {output && <FoldedOutput label={t('Output')} text={readable(output)} />}
        {call && <CallDetails call={call} />}
      </div>
    </li>
  );
}
