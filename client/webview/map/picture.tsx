import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { LibraryMap, MapSkill } from '../../../server/src/protocol/map';
import type { Tally } from '../../src/map/api';
import { CardFace, healthOf } from './card';
import { CARD, nearestTowards, type Point } from './geometry';
import { tell } from './host';
import type { Layout, Section } from './layout';
import { Links } from './links';
import { ZOOM_STEP, type Viewport } from './viewport';

const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

interface PictureProps {
  map: LibraryMap;
  tallies: Record<string, Tally>;
  layout: Layout;
  viewport: Viewport;
  current?: string;
  /** The one card that Tab reaches. Arrow keys reach the rest. */
  tabStop?: string;
  matches?: ReadonlySet<string>;
  onChoose(folder: string): void;
  onPoint(folder?: string): void;
  onMove(folder?: string): void;
}

export function cardOf(folder: string): HTMLElement | null {
  return document.querySelector(`.card[data-folder="${CSS.escape(folder)}"]`);
}

export function Picture(props: PictureProps): JSX.Element {
  const { map, tallies, layout, viewport, current, matches, onChoose, onPoint, onMove } = props;
  const [first] = layout.corners.keys();
  const { tabStop = first } = props;
  const ownLinks = useMemo(
    () => map.links.filter(({ from, to }) => from === current || to === current),
    [map, current],
  );
  const neighbours = new Set(ownLinks.flatMap(({ from, to }) => [from, to]));

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const direction = DIRECTIONS[event.key];
    const from = layout.corners.get((event.target as HTMLElement).dataset.folder ?? '');
    const reachable = [...layout.corners].filter(([folder]) => matches?.has(folder) ?? true);
    if (direction && from) onMove(nearestTowards(from, direction, reachable));
    else if (event.key === '+' || event.key === '=') viewport.zoom(ZOOM_STEP);
    else if (event.key === '-') viewport.zoom(1 / ZOOM_STEP);
    else if (event.key === '0') viewport.fit();
    else return;
    event.preventDefault();
  }

  function card(skill: MapSkill): JSX.Element {
    const { folder } = skill;
    const { x, y } = layout.corners.get(folder) as Point;
    const classes = [
      healthOf(skill, tallies[folder]),
      folder === current ? 'current' : neighbours.has(folder) && 'neighbour',
      matches?.has(folder) === false && 'faded',
      !skill.tokens && 'unoffered',
    ];
    return (
      <button
        key={folder}
        type="button"
        class={`card ${classes.filter(Boolean).join(' ')}`}
        style={{ left: `${x}px`, top: `${y}px`, width: `${CARD.width}px`, height: `${CARD.height}px` }}
        data-folder={folder}
        tabIndex={folder === tabStop ? 0 : -1}
        onClick={() => tell({ kind: 'open', folder })}
        onFocus={() => onChoose(folder)}
        onPointerMove={() => onPoint(folder)}
        onPointerLeave={() => onPoint()}
      >
        <CardFace skill={skill} tally={tallies[folder]} budget={map.overview.budget} />
      </button>
    );
  }

  const { width, height } = layout;
  return (
    <div
      class="frame"
      ref={viewport.frame}
      role="group"
      aria-label={t('Skills. Arrow keys move, and Enter opens.')}
      onKeyDown={onKeyDown}
    >
      <div
        class="extent"
        style={{ width: `calc(${width}px * var(--scale))`, height: `calc(${height}px * var(--scale))` }}
      >
        <div class="picture" style={{ width: `${width}px`, height: `${height}px` }}>
          {layout.sections.map((section) => (
            <h2 key={section.kind} style={{ top: `${section.top}px` }}>
              {headingOf(section)}
            </h2>
          ))}
          <Links layout={layout} highlighted={ownLinks} />
          {map.skills.map(card)}
        </div>
      </div>
    </div>
  );
}

function headingOf({ kind, count }: Section): string {
  return {
    linked: t('Linked: point at one to see all of its links ({0})', count),
    crowded: t('Closely linked: point at one to see its links ({0})', count),
    alone: t('On their own ({0})', count),
  }[kind];
}
