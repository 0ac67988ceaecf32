import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { MapSkill } from '../../../server/src/protocol/map';
import type { Tally } from '../../src/map/api';
import { Icon } from '../shared/controls';
import { absenceOf, FindingCounts, Results, share } from './badges';
import { CARD, type Point } from './geometry';
import { tell } from './host';

interface FaceProps {
  skill: MapSkill;
  tally?: Tally;
  budget: number;
}

interface CardProps extends FaceProps {
  corner: Point;
  emphasis?: 'current' | 'neighbour';
  isFaded: boolean;
  isTabStop: boolean;
  onChoose(folder: string): void;
  onPoint(folder?: string): void;
}

export function Card({
  skill,
  tally,
  budget,
  corner,
  emphasis,
  isFaded,
  isTabStop,
  onChoose,
  onPoint,
}: CardProps): JSX.Element {
  const { folder } = skill;
  // The very same element is not compared again, which keeps a thousand cards quick.
  const face = useMemo(() => <Face skill={skill} tally={tally} budget={budget} />, [skill, tally, budget]);
  return (
    <button
      type="button"
      class={['card', healthOf(skill, tally), emphasis, isFaded && 'faded', !skill.tokens && 'unoffered']
        .filter(Boolean)
        .join(' ')}
      style={{ left: `${corner.x}px`, top: `${corner.y}px`, width: `${CARD.width}px`, height: `${CARD.height}px` }}
      data-folder={folder}
      tabIndex={isTabStop ? 0 : -1}
      onClick={() => tell({ kind: 'open', folder })}
      onFocus={() => onChoose(folder)}
      onPointerMove={() => onPoint(folder)}
      onPointerLeave={() => onPoint()}
    >
      {face}
    </button>
  );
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
      {health !== 'sound' && <Icon name={health} tone="from-afar" />}
    </>
  );
}

type Health = 'error' | 'warning' | 'sound';

/** The worst of a skill's findings and last results. */
export function healthOf({ findingCounts }: MapSkill, tally?: Tally): Health {
  if (findingCounts.error || tally?.counts.failed || tally?.counts.errored) return 'error';
  return findingCounts.warning ? 'warning' : 'sound';
}
