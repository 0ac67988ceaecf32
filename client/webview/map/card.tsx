// A skill's card, and the badges that it shares with the details.
import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Listing, MapFinding, MapSkill } from '../../../server/src/protocol/map';
import type { Status } from '../../../server/src/protocol/results';
import type { Tally } from '../../src/map/api';
import { Icon, StatusIcon, statusLabel } from '../shared/controls';

type Severity = MapFinding['severity'];
type Health = 'error' | 'warning' | 'healthy';

const PERCENT = new Intl.NumberFormat(document.documentElement.lang, { style: 'percent', minimumFractionDigits: 1 });
const TONES = { error: 'bad', warning: 'caution', info: 'hint' };
const VERDICTS: Status[] = ['failed', 'errored', 'passed'];
const OTHER_STATUSES: Status[] = ['estimated', 'unsure', 'skipped'];

interface FaceProps {
  skill: MapSkill;
  tally?: Tally;
  budget: number;
}

/** What a card says. Preact skips an element that is unchanged, which keeps a thousand cards quick. */
export function CardFace(props: FaceProps): JSX.Element {
  return useMemo(() => <Face {...props} />, [props.skill, props.tally, props.budget]);
}

function Face({ skill, tally, budget }: FaceProps): JSX.Element {
  const { name, tokens, listing } = skill;
  const health = healthOf(skill, tally);
  const absence = absenceOf(listing);
  return (
    <>
      <span class="name">{name}</span>
      <span class="facts">
        <FindingCounts skill={skill} />
        <span class="badges cost muted">
          <span>
            {absence ? (
              <Icon name="eye-closed" label={absence} />
            ) : (
              <Icon name="pie-chart" label={t('Share of the budget')} />
            )}
            {tokens > 0 && share(tokens, budget)}
          </span>
        </span>
      </span>
      <span class="facts badges">
        <Icon name="beaker" tone="muted" label={t('Results')} />
        <Results tally={tally} isBrief />
      </span>
      {health !== 'healthy' && <Icon name={health} tone="from-afar" />}
    </>
  );
}

/** The worst of a skill's findings and last results. */
export function healthOf({ findingCounts }: MapSkill, tally?: Tally): Health {
  if (findingCounts.error || tally?.counts.failed || tally?.counts.errored) return 'error';
  return findingCounts.warning ? 'warning' : 'healthy';
}

export function SeverityIcon({ severity }: { severity: Severity }): JSX.Element {
  const label = { error: t('Error'), warning: t('Warning'), info: t('Hint') }[severity];
  return <Icon name={severity} tone={TONES[severity]} label={label} />;
}

function FindingCounts({ skill: { findingCounts } }: { skill: MapSkill }): JSX.Element {
  const severities = (Object.keys(TONES) as Severity[]).filter((severity) => findingCounts[severity] > 0);
  if (severities.length === 0) return <span class="badges muted">{t('No findings')}</span>;
  return (
    <span class="badges">
      {severities.map((severity) => (
        <span>
          <SeverityIcon severity={severity} />
          {findingCounts[severity]}
        </span>
      ))}
    </span>
  );
}

/** In brief, estimates are shown only where there is no verdict. */
export function Results({ tally, isBrief }: { tally?: Tally; isBrief?: boolean }): JSX.Element {
  const present = (statuses: Status[]): Status[] => statuses.filter((status) => tally?.counts[status]);
  const verdicts = present(VERDICTS);
  const shown = isBrief && verdicts.length > 0 ? verdicts : [...verdicts, ...present(OTHER_STATUSES)];
  if (tally?.isRunning)
    return (
      <span class="badges muted">
        <span>
          <StatusIcon isRunning />
          {t('Running')}
        </span>
      </span>
    );
  if (shown.length === 0) return <span class="badges muted">{t('Not run')}</span>;
  return (
    <span class="badges">
      {shown.map((status) => (
        <span>
          <StatusIcon status={status} />
          {isBrief ? tally?.counts[status] : t('{0}: {1}', statusLabel(status), tally?.counts[status] ?? 0)}
        </span>
      ))}
      {tally?.isStale && (
        <span class="muted">
          <Icon name="history" label={t('Edited since')} />
          {!isBrief && t('Edited since')}
        </span>
      )}
    </span>
  );
}

export function share(tokens: number, budget: number): string {
  return PERCENT.format(tokens / budget);
}

/** Why a model is not told of a skill. */
export function absenceOf(listing: Listing): string | undefined {
  return {
    listed: undefined,
    'no-room': t('Left out of the overview, which is over its budget.'),
    disabled: t('Disabled, so no model sees it.'),
    'people-only': t('Only a person can invoke it.'),
    'not-in-use': t('Another version or copy is in use.'),
  }[listing];
}
