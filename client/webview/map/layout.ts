import type { MapLink } from '../../../server/src/protocol/map';
import { CARD, GAP, shift, type Point, type Size } from './geometry';
import { draw, groupsOf, shapeOf, type Drawing, type Group } from './groups';

/** A group with more links is drawn with only its strongest, or the lines could not be followed. */
const MOST_LINKS_DRAWN_WHOLE = 40;
/** A group that still has more is not drawn as a graph. */
const MOST_LINKS_IN_GROUP = 100;
/** Bounds the time that one layout takes. Groups of one shape count once. */
const MOST_LINKS_ROUTED = 600;
const LARGEST_CLUSTER = 4;
const GROUP_GAP = 40;
const CELL = { width: CARD.width + GAP.width, height: CARD.height + GAP.height };
const HEADING_HEIGHT = 40;
/** A wide picture is seen from afar, where its headings are drawn larger. */
const HEADING_ROOM_PER_COLUMN = 10;
const FEWEST_COLUMNS = 2;
const ASPECT_RATIO = 4 / 3;

/** `crowded` skills have links, but too many to draw at once. */
type SectionKind = 'linked' | 'crowded' | 'alone';

export interface Section {
  kind: SectionKind;
  top: number;
  count: number;
}

export interface Layout extends Size {
  /** The top left corner of each skill's card, by folder. */
  corners: Map<string, Point>;
  /** The links that are always drawn. */
  routes: Map<MapLink, Point[]>;
  sections: Section[];
  /** What the next layout keeps. */
  memory: { columns: number; drawings: Map<string, Drawing>; cells: Map<SectionKind, Map<string, number>> };
}

/** Graphs of the linked skills, above grids of the rest. Given the previous layout, it moves as little as it can. */
export function layOut(skills: readonly { folder: string }[], links: readonly MapLink[], previous?: Layout): Layout {
  const folders = skills.map(({ folder }) => folder);
  const groups = drawable(groupsOf(folders, links).flatMap(thinned));
  // With the room for its links, a skill in a graph takes about two cells.
  const cells = folders.length + groups.flatMap((group) => group.folders).length;
  const columns = columnsFor(cells, previous?.memory.columns);
  const memory = { columns, drawings: new Map(), cells: new Map() };
  const layout: Layout = { width: 0, height: 0, corners: new Map(), routes: new Map(), sections: [], memory };

  addGraphs(layout, groups, previous);

  const linked = new Set(links.flatMap(({ from, to }) => [from, to]));
  const rest = folders.filter((folder) => !layout.corners.has(folder));
  const crowded = rest.filter((folder) => linked.has(folder));
  const alone = rest.filter((folder) => !linked.has(folder));
  addGrid(layout, 'crowded', crowded, previous);
  addGrid(layout, 'alone', alone, previous);
  return layout;
}

/** For a picture that is wider than tall. The former number stays while the library is near its former size. */
function columnsFor(count: number, former?: number): number {
  const ideal = Math.max(FEWEST_COLUMNS, Math.round(Math.sqrt((ASPECT_RATIO * count * CELL.height) / CELL.width)));
  return former !== undefined && ideal < 2 * former && former < 2 * ideal ? former : ideal;
}

/** Keeps the dependencies, and the strongest confusions and hand-overs that leave it in clusters small enough to read. */
function thinned(group: Group): Group[] {
  if (group.links.length <= MOST_LINKS_DRAWN_WHOLE) return [group];
  const weightOf = ({ kind, quotes = [] }: MapLink): number => quotes.length * (kind === 'confusion' ? 2 : 1);
  const kept = group.links.filter(({ kind }) => kind === 'dependency');
  const clusters = new Map(
    groupsOf(group.folders, kept).flatMap(({ folders }) => folders.map((each) => [each, folders])),
  );
  for (const link of group.links.filter(weightOf).sort((a, b) => weightOf(b) - weightOf(a))) {
    const joined = [...new Set([link.from, link.to].flatMap((end) => clusters.get(end) ?? []))];
    if (joined.length > LARGEST_CLUSTER) continue;
    for (const folder of joined) clusters.set(folder, joined);
    kept.push(link);
  }
  return groupsOf(group.folders, kept);
}

/** The groups with the fewest links, up to the limit on links routed. */
function drawable(groups: Group[]): Group[] {
  const shapes = new Set<string>();
  let routed = 0;
  return groups
    .filter(({ links }) => links.length > 0 && links.length <= MOST_LINKS_IN_GROUP)
    .sort((a, b) => a.links.length - b.links.length)
    .filter((group) => {
      const shape = shapeOf(group);
      if (!shapes.has(shape)) routed += group.links.length;
      shapes.add(shape);
      return routed <= MOST_LINKS_ROUTED;
    });
}

/** In rows, the tallest first. */
function addGraphs(layout: Layout, groups: Group[], previous?: Layout): void {
  if (groups.length === 0) return;
  const { drawings, columns } = layout.memory;
  const graphs = groups.map((group) => {
    const shape = shapeOf(group);
    const drawing = drawings.get(shape) ?? previous?.memory.drawings.get(shape) ?? draw(group);
    drawings.set(shape, drawing);
    return { ...group, drawing };
  });
  const count = groups.reduce((sum, { folders }) => sum + folders.length, 0);
  const rowWidth = Math.max(columns * CELL.width, ...graphs.map(({ drawing }) => drawing.width));
  let at = { x: 0, y: startSection(layout, 'linked', count, previous) };
  for (const { folders, links, drawing } of graphs.sort((a, b) => b.drawing.height - a.drawing.height)) {
    if (at.x + drawing.width > rowWidth) at = { x: 0, y: layout.height + GROUP_GAP };
    drawing.corners.forEach((corner, index) => layout.corners.set(folders[index] as string, shift(corner, at)));
    const routes = drawing.routes.map((route) => route.map((point) => shift(point, at)));
    routes.forEach((route, index) => layout.routes.set(links[index] as MapLink, route));
    cover(layout, at, drawing);
    at = { x: at.x + drawing.width + GAP.width, y: at.y };
  }
}

/** A skill keeps the cell that it had, and a newcomer takes the first free one. */
function addGrid(layout: Layout, kind: SectionKind, folders: string[], previous?: Layout): void {
  if (folders.length === 0) return;
  const { columns } = layout.memory;
  const former = previous?.memory.cells.get(kind);
  const taken = new Set(folders.map((folder) => former?.get(folder)));
  const cells = new Map<string, number>();
  const top = startSection(layout, kind, folders.length, previous);
  let next = 0;
  for (const folder of folders) {
    while (taken.has(next)) next++;
    const cell = former?.get(folder) ?? next++;
    const corner = { x: (cell % columns) * CELL.width, y: top + Math.floor(cell / columns) * CELL.height };
    cells.set(folder, cell);
    layout.corners.set(folder, corner);
    cover(layout, corner, CARD);
  }
  layout.memory.cells.set(kind, cells);
}

/** Gives the top of its content. A section makes way for the one above it, but does not follow it back up. */
function startSection(layout: Layout, kind: SectionKind, count: number, previous?: Layout): number {
  const former = previous?.sections.find((section) => section.kind === kind)?.top ?? 0;
  const gap = Math.max(GROUP_GAP, HEADING_ROOM_PER_COLUMN * layout.memory.columns);
  const top = layout.sections.length === 0 ? 0 : Math.max(layout.height + gap, former);
  layout.sections.push({ kind, top, count });
  return top + HEADING_HEIGHT;
}

function cover(layout: Layout, { x, y }: Point, { width, height }: Size): void {
  layout.width = Math.max(layout.width, x + width);
  layout.height = Math.max(layout.height, y + height);
}
