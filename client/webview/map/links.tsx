import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { MapLink } from '../../../server/src/protocol/map';
import { Icon } from '../shared/controls';
import { curveThrough, lineThrough, straightRoute, type Point } from './geometry';
import type { Layout } from './layout';

export function Links({ layout, highlighted }: { layout: Layout; highlighted: MapLink[] }): JSX.Element {
  const { routes, corners } = layout;
  const always = useMemo(
    () => (
      <g>
        {[...routes].map(([{ kind }, route]) => (
          <Line kind={kind} path={curveThrough(route)} />
        ))}
      </g>
    ),
    [routes],
  );
  function pathOf(link: MapLink): string {
    const route = routes.get(link);
    if (route) return curveThrough(route);
    return lineThrough(straightRoute(corners.get(link.from) as Point, corners.get(link.to) as Point));
  }
  return (
    <>
      <svg class="links" aria-hidden>
        <marker id="arrow" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="6" markerHeight="6" orient="auto">
          <path d="M0,1L10,5L0,9z" />
        </marker>
        {always}
      </svg>
      <svg class="links highlighted" aria-hidden>
        {highlighted.map((link) => (
          <Line kind={link.kind} path={pathOf(link)} />
        ))}
      </svg>
    </>
  );
}

function Line({ kind, path }: { kind: MapLink['kind']; path: string }): JSX.Element {
  return <path class={`line ${kind}`} d={path} marker-end={kind === 'rival' ? undefined : 'url(#arrow)'} />;
}

const SAMPLE = 'M0,6H28';

export function Legend({ links }: { links: MapLink[] }): JSX.Element {
  const labels: [MapLink['kind'], string][] = [
    ['dependency', t('Depends on')],
    ['hand-over', t('Hands over to')],
    ['confusion', t('Loses questions to')],
    ['rival', t('Rivals: a model may confuse them')],
  ];
  const kinds = labels.filter(([kind]) => links.some((link) => link.kind === kind));
  return (
    <ul class="legend muted" aria-label={t('Legend')}>
      {kinds.map(([kind, label]) => (
        <li>
          <svg aria-hidden>
            <Line kind={kind} path={SAMPLE} />
          </svg>
          {label}
        </li>
      ))}
      <li>
        <Icon name="pie-chart" />
        {t('Share of the budget')}
      </li>
    </ul>
  );
}
