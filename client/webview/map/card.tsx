import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { MapSkill } from '../../../server/src/protocol/map';
import type { Tally } from '../../src/map/api';
import { Icon } from '../shared/controls';
import { absenceOf, FindingCounts, Results, share } from './badges';

type Health = 'error' | 'warning' | 'healthy';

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
