import type { JSX } from 'preact';
import { useCallback, useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { View } from '../../src/map/api';
import { healthOf } from './card';
import { Details } from './details';
import type { Point } from './geometry';
import type { Content } from './host';
import { layOut, type Layout } from './layout';
import { Legend } from './links';
import { Overview } from './overview';
import { cardOf, Picture } from './picture';
import { Report } from './report';
import { search } from './search';
import { Toolbar, type Filter } from './toolbar';
import { useViewport } from './viewport';

/** Long enough that the pointer can cross other cards on its way to the details. */
const HOVER_MS = 120;

type Props = Extract<Content, { kind: 'map' }> & { view: View; onView(view: View): void };

export function LibraryView({ map, libraries, tallies, view, onView }: Props): JSX.Element {
  const previous = useRef<Layout>();
  const layout = useMemo(() => (previous.current = layOut(map.skills, map.links, previous.current)), [map]);
  const skills = useMemo(() => new Map(map.skills.map((skill) => [skill.folder, skill])), [map]);
  const viewport = useViewport(layout);
  const [filter, setFilter] = useState<Filter>({ query: '', onlyProblems: false });
  const [chosen, choose] = useState('');
  const [before, setBefore] = useState(map.report);
  const current = skills.get(chosen);

  const matches = useMemo(() => {
    if (!filter.query.trim() && !filter.onlyProblems) return undefined;
    const found = search(map.skills, filter.query).filter(
      (skill) => !filter.onlyProblems || healthOf(skill, tallies[skill.folder]) !== 'healthy',
    );
    return new Set(found.map(({ folder }) => folder));
  }, [map, tallies, filter]);

  // Descriptions name each other, so in the report only a name counts.
  const sought = filter.query.trim().toLowerCase();
  const named = (name: string): boolean => name.toLowerCase().includes(sought);

  const hover = useRef<number>();
  const pointAt = useCallback((folder?: string) => {
    clearTimeout(hover.current);
    if (folder) hover.current = window.setTimeout(() => choose(folder), HOVER_MS);
  }, []);

  function show(folder?: string): void {
    if (!folder) return;
    choose(folder);
    viewport.reveal(layout.corners.get(folder) as Point);
  }

  function focusOn(folder?: string): void {
    show(folder);
    if (folder) cardOf(folder)?.focus({ preventScroll: true });
  }

  function step(by: number): void {
    const found = [...(matches ?? [])];
    show(found.at(Math.max(found.indexOf(chosen) + by, -1) % found.length));
  }

  useEffect(() => {
    if (sought && view === 'map') show([...(matches ?? [])][0]);
  }, [filter.query, view]);

  const tabStop = matches && !matches.has(chosen) ? [...matches][0] : current?.folder;
  return (
    <div class="map" data-view={view}>
      <Toolbar
        {...{ map, libraries, filter, viewport, view, onView }}
        found={view === 'map' ? matches?.size : undefined}
        onFilter={setFilter}
        onStep={step}
        onLeave={() => focusOn(tabStop)}
      />
      {view === 'report' && (
        <Report report={map.report} before={before} named={named} onCompareFromHere={() => setBefore(map.report)} />
      )}
      <main>
        <Picture
          {...{ map, tallies, layout, viewport, matches, tabStop }}
          current={current?.folder}
          onChoose={choose}
          onPoint={pointAt}
          onMove={focusOn}
        />
        <Legend links={map.links} />
      </main>
      <aside>
        <Details skill={current} tally={tallies[chosen]} map={map} skills={skills} onFollow={focusOn} />
        <Overview map={map} skills={skills} current={current?.folder} onPoint={pointAt} />
      </aside>
    </div>
  );
}
