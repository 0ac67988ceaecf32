import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import type { CallRecord } from '../../../server/src/protocol/calls';
import type { CallReport, StackFrame, TraceEvent } from '../../../server/src/protocol/results';
import type { DiffLine, ShownDifference } from '../../src/panel/api';
import { Icon, Link } from '../shared/controls';
import { amount, duration, fileName, readable } from './format';
import { ask } from './host';
import { Fold, FoldedOutput, Notice, Output, Paged } from './parts';

export function outcomeLabel(outcome: CallReport['outcome'] | CallRecord['outcome']): string {
  return {
    returned: t('Returned'),
    succeeded: t('Succeeded'),
    failed: t('Failed'),
    read: t('Read'),
    crashed: t('Crashed'),
    'timed-out': t('Timed out'),
    cancelled: t('Cancelled'),
    refused: t('Not run'),
  }[outcome];
}

/** A call that no example judges, with its result in full view. */
export function CallView(props: { call: CallReport; isErrorAnswer: boolean; isStale?: boolean }): JSX.Element {
  const { call, isErrorAnswer, isStale } = props;
  const facts = [
    call.outcome !== 'refused' && duration(call.durationMs),
    call.result !== undefined && t('Tokens: about {0}', call.resultTokens),
    call.cost > 0 && t('Cost: {0}', amount(call.cost)),
    Boolean(call.exitCode) && t('Exit code: {0}', call.exitCode ?? 0),
  ];
  const isFaulty = call.outcome === 'returned' && (isErrorAnswer || Boolean(call.exitCode || call.violations?.length));
  const hasFailed = isFaulty || !['returned', 'cancelled'].includes(call.outcome);
  const label =
    call.outcome === 'crashed' && call.exitCode && call.stack.length === 0
      ? t('Exited with an error')
      : outcomeLabel(call.outcome);
  return (
    <div class="stack">
      <div role="status">
        <p class="line">
          <Icon
            name={hasFailed ? 'issues' : isStale ? 'history' : call.outcome === 'returned' ? 'check' : 'debug-stop'}
            tone={hasFailed ? 'bad' : ''}
          />
          <strong>{isFaulty ? t('Returned an error') : label}</strong>
        </p>
        <p class="muted small indented">{facts.filter(Boolean).join(' · ')}</p>
      </div>
      {call.error && <p class="message">{call.error}</p>}
      {call.violations?.map((violation) => (
        <Notice icon="error" tone="bad">
          {violation}
        </Notice>
      ))}
      {call.result !== undefined && call.result !== '""' && <Output label={t('Result')} text={readable(call.result)} />}
      <CallDetails call={call} />
    </div>
  );
}

export function CallDetails({ call }: { call: CallReport }): JSX.Element {
  return (
    <>
      {call.stack.length > 0 && <Traceback frames={call.stack} />}
      {call.warnings.map((warning) => (
        <Notice icon="warning" tone="caution">
          {warning}
        </Notice>
      ))}
      {call.log && <FoldedOutput label={t('Log')} text={call.log} />}
      <Trace events={call.trace} />
    </>
  );
}

function Traceback({ frames }: { frames: StackFrame[] }): JSX.Element {
  return (
    <Paged tag="ol">
      {frames.map(({ path, line, label }) => (
        <li class="small">
          <Link title={path} onClick={() => ask('reveal', { path, line: Math.max(line - 1, 0) })}>
            {fileName(path)}:{line}
          </Link>{' '}
          <code class="muted">{label}</code>
        </li>
      ))}
    </Paged>
  );
}

export function Trace({ events }: { events: TraceEvent[] }): JSX.Element | null {
  if (events.length === 0) return null;
  const kinds = {
    step: t('step'),
    dependency: t('skill'),
    stub: t('stub'),
    callback: t('callback'),
    spend: t('spend'),
  };
  return (
    <Fold title={t('Trace ({0})', events.length)}>
      <Paged tag="ol">
        {events.map(({ kind, label, data, atMs, durationMs, cost }) => (
          <li class="trace-event small">
            <span class="muted figure">{duration(atMs)}</span>
            <div>
              {label}
              <span class="muted">
                {' · '}
                {[kinds[kind], durationMs !== undefined && duration(durationMs), cost && t('Cost: {0}', amount(cost))]
                  .filter(Boolean)
                  .join(' · ')}
              </span>
              {data !== undefined && (
                <code class="muted clamp" title={data}>
                  {data}
                </code>
              )}
            </div>
          </li>
        ))}
      </Paged>
    </Fold>
  );
}

export function Differences({ differences }: { differences: ShownDifference[] }): JSX.Element {
  return (
    <Paged>
      {differences.map((difference) => (
        <DifferenceView {...difference} />
      ))}
    </Paged>
  );
}

function DifferenceView({ path, expected, actual, message, lines, pictures }: ShownDifference): JSX.Element {
  const hasValues = !pictures && (expected !== undefined || actual !== undefined);
  // Two plain values speak for themselves. A matcher, a list or a broken schema needs the sentence.
  const needsMessage = !hasValues || /^[[{]/.test(expected ?? '');
  return (
    <li class="difference">
      <code class="path">{path || t('Result')}</code>
      {needsMessage && <p class="muted">{message}</p>}
      {pictures && <Pictures {...pictures} />}
      {hasValues && lines && <LineDiff lines={lines} />}
      {hasValues && !lines && (
        <dl>
          <dt>{t('Expected')}</dt>
          <dd class="expected">{expected === undefined ? <em>{t('absent')}</em> : readable(expected)}</dd>
          <dt>{t('Actual')}</dt>
          <dd class="actual">{actual === undefined ? <em>{t('missing')}</em> : readable(actual)}</dd>
        </dl>
      )}
    </li>
  );
}

function Pictures({ expected, actual, changed }: NonNullable<ShownDifference['pictures']>): JSX.Element {
  const figure = (label: string, source?: string): JSX.Element | undefined | '' =>
    source && (
      <figure>
        <figcaption class="caption">{label}</figcaption>
        <img class="picture" src={source} alt={label} />
      </figure>
    );
  return (
    <div class="pictures">
      {figure(t('Expected'), expected)}
      {figure(t('Actual'), actual)}
      {figure(t('What differs'), changed)}
    </div>
  );
}

function LineDiff({ lines }: { lines: DiffLine[] }): JSX.Element {
  const classes = { '-': 'expected', '+': 'actual', ' ': 'muted' };
  return (
    <>
      <p class="line">
        <span class="expected">− {t('Expected')}</span>
        <span class="actual">+ {t('Actual')}</span>
      </p>
      <ol class="line-diff" tabIndex={0}>
        {lines.map(({ sign, number, parts: [before, changed, after] }) => (
          <li class={classes[sign]}>
            <span class="muted">{`${number} ${sign}`}</span>
            <span>
              {before}
              {changed && <mark>{changed}</mark>}
              {after}
            </span>
          </li>
        ))}
      </ol>
    </>
  );
}
