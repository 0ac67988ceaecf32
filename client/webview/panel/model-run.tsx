// A run with a model: its stages, and the settings that it uses.
import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import type { ChainReport, StageResult } from '../../../server/src/protocol/routing';
import { Link, StatusIcon } from '../shared/controls';
import { CallDetails, Differences } from './call-view';
import { Field } from './fields';
import { duration, percent, readable } from './format';
import { ask, useAnswer } from './host';
import { FoldedOutput } from './parts';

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

/** The model and its key, each a link to change it. */
export function ModelChoice(): JSX.Element | null {
  const settings = useAnswer('modelSettings', {}, ['settings']);
  if (!settings) return null;
  const { name, hasEndpoint } = settings;
  return (
    <p class="line wrap">
      <Link onClick={() => ask('chooseModel', {})}>{name ? t('Model: {0}', name) : t('Choose a model')}</Link>
      {hasEndpoint && <Link onClick={() => ask('setApiKey', {})}>{t('Change the Key')}</Link>}
    </p>
  );
}

export function ModelSettings(): JSX.Element | null {
  const settings = useAnswer('modelSettings', {}, ['settings']);
  if (!settings) return null;
  const { repeats, contextPressure } = settings;
  const options = (current: number, usual: number[]): string[] =>
    [...new Set([...usual, current])].sort((a, b) => a - b).map(String);
  return (
    <div class="stack indented">
      <ModelChoice />
      <Field
        label={t('Repeats')}
        hint={t('Each lists the skills in another order. Together they give the trigger rate.')}
        options={options(repeats, [1, 3, 5, 10])}
        value={`${repeats}`}
        onChange={(value) => ask('setModelSettings', { repeats: Number(value), contextPressure })}
      />
      <Field
        label={t('Context pressure')}
        hint={t('Tokens of unrelated conversation before the question.')}
        options={options(contextPressure, [0, 2000, 8000, 32000])}
        value={`${contextPressure}`}
        onChange={(value) => ask('setModelSettings', { repeats, contextPressure: Number(value) })}
      />
    </div>
  );
}
