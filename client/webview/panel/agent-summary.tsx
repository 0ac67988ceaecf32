import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import type { Arm, EvalSummary } from '../../../server/src/protocol/evals';
import { Icon, Link } from '../shared/controls';
import { amount, duration, percent } from './format';
import { ask, useAnswer } from './host';
import { Fold, Notice, Paged } from './parts';

/** With fewer, the interval always includes zero. */
const FEWEST_CASES = 5;

/** Whether the skill makes each agent better, or the progress towards knowing. */
export function AgentSummary({ folder }: { folder: string }): JSX.Element | null {
  const overview = useAnswer('agentOverview', { folder }, ['skills', 'results', 'steps', 'settings'], { pauseMs: 100 });
  if (!overview) return null;
  const { chosen, summaries, against, runs, reusedRuns, erroredRuns, wasCancelled, isStale, progress } = overview;
  if (progress?.total) {
    const label = t('Runs finished: {0} of {1}', progress.finished, progress.total);
    return (
      <div class="stack tight inset bottom">
        <progress aria-label={label} value={progress.finished} max={progress.total} />
        <p class="muted small">{label}</p>
      </div>
    );
  }
  const scored = summaries.filter((summary) => summary.with !== null || summary.without !== null);
  return (
    <div class="stack inset bottom">
      {wasCancelled && (
        <Notice icon="debug-stop">{t('Cancelled. A case that did not finish keeps its earlier result.')}</Notice>
      )}
      {scored.map((summary) => (
        <Card summary={summary} against={against} isStale={isStale} />
      ))}
      {erroredRuns > 0 && (
        <Notice icon="issues" tone="bad">
          {t('Runs that errored, and are in no score: {0}', erroredRuns)}
        </Notice>
      )}
      <p class="agent-facts line wrap small muted">
        <AgentChoice chosen={chosen} />
        {reusedRuns > 0 && <span>{t('Runs reused: {0} of {1}', reusedRuns, runs)}</span>}
      </p>
    </div>
  );
}

export function AgentChoice({ chosen }: { chosen: string[] }): JSX.Element {
  return (
    <Link title={chosen.join('\n')} onClick={() => ask('chooseAgent', {})}>
      {chosen.length > 0 ? t('Agent: {0}', chosen.map(shortName).join(', ')) : t('Choose an agent')}
    </Link>
  );
}

/** An agent that was given by its command line, without the folders. */
export function shortName(agent: string): string {
  return agent.replace(/\S*[/\\]|["']/g, '');
}

export function armTitle(arm: Arm, against: string): string {
  if (arm === 'with') return t('With the skill');
  return against === 'no-skill' || against === 'none' ? t('Without the skill') : t('As at {0}', against);
}

function Card({ summary, against, isStale }: { summary: EvalSummary; against: string; isStale: boolean }): JSX.Element {
  const { agent, verdict, gain, interval, cases, tokens, durationMs, passWithout } = summary;
  const { icon, tone, label } = {
    helps: { icon: 'arrow-up', tone: 'good', label: t('Helps') },
    hurts: { icon: 'arrow-down', tone: 'bad', label: t('Hurts') },
    unclear: { icon: 'question', tone: 'muted', label: t('Unclear') },
  }[verdict];
  const arms = against === 'none' ? (['with'] as const) : (['with', 'without'] as const);
  const points = (share: number): string => `${share > 0 ? '+' : ''}${Math.round(share * 100)}`;
  const cell = (value: number | null, write: (value: number) => string): JSX.Element => (
    <td>{value === null ? '–' : write(value)}</td>
  );
  return (
    <section class="card stack" aria-label={t('Summary for {0}', shortName(agent))}>
      <p class="line">
        <Icon name={isStale ? 'history' : icon} tone={isStale ? 'muted' : tone} />
        <strong class="nowrap">{isStale ? t('{0} (stale)', label) : label}</strong>
        <span class="muted small grow ellipsis end" title={agent}>
          {shortName(agent)}
        </span>
      </p>
      {gain !== null && interval && (
        <div class={isStale ? 'stale' : undefined}>
          <svg class={`interval ${tone}`} aria-hidden>
            <line class="axis" x1="0" x2="100%" y1="50%" y2="50%" />
            <line class="axis" x1="50%" x2="50%" y1="0" y2="100%" />
            <line class="range" x1={along(interval[0])} x2={along(interval[1])} y1="50%" y2="50%" />
            <circle cx={along(gain)} cy="50%" r="4" />
          </svg>
          <p class="small">
            {t('Gain: {0} points', points(gain))}{' '}
            <span class="muted nowrap">
              {t('(95% interval: {0} to {1})', points(interval[0]), points(interval[1]))}
            </span>
          </p>
        </div>
      )}
      <table class={isStale ? 'stale' : undefined}>
        <thead>
          <tr>
            <td />
            <th scope="col">{t('Passed')}</th>
            <th scope="col">{t('Tokens')}</th>
            <th scope="col">{t('Time')}</th>
          </tr>
        </thead>
        <tbody>
          {arms.map((arm) => (
            <tr>
              <th scope="row">{armTitle(arm, against)}</th>
              {cell(summary[arm], percent)}
              {cell(tokens[arm], amount)}
              {cell(durationMs[arm], duration)}
            </tr>
          ))}
        </tbody>
      </table>
      {cases > 0 && cases < FEWEST_CASES && (
        <p class="muted small">
          {t('Fewer than five cases cannot show that a skill helps. Add other questions, with checks.')}
        </p>
      )}
      {against === 'no-skill' && passWithout.length > 0 && (
        <Fold title={t('Checks that pass without the skill ({0})', passWithout.length)}>
          <Paged>
            {passWithout.map((check) => (
              <li class="small">
                {check.text}
                <span class="muted ellipsis">{check.case}</span>
              </li>
            ))}
          </Paged>
        </Fold>
      )}
    </section>
  );
}

/** The place of a gain, from -1 to 1, on the axis. */
const along = (gain: number): string => `${(gain + 1) * 50}%`;
