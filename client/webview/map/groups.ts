// Finds the groups of linked skills, and draws each as a graph.
import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from '@dagrejs/dagre';
import type { MapLink } from '../../../server/src/protocol/map';
import { CARD, GAP, shift, type Point, type Size } from './geometry';

/** Each kind of link meets a card at its own height, so that none hides another between the same two. */
const DROP = { dependency: 0, rival: 14, 'hand-over': -14, confusion: 26 };

/** Skills that links join to each other and to no other. */
export interface Group {
  folders: string[];
  links: MapLink[];
}

/** In the order of the group's folders and links. */
export interface Drawing extends Size {
  corners: Point[];
  routes: Point[][];
}

/** Each skill is in one group, perhaps alone. Groups and their members keep the order of `folders`. */
export function groupsOf(folders: readonly string[], links: readonly MapLink[]): Group[] {
  const neighbours = new Map(folders.map((folder) => [folder, [] as string[]]));
  for (const { from, to } of links) {
    neighbours.get(from)?.push(to);
    neighbours.get(to)?.push(from);
  }
  const groups = new Map<string, Group>();
  for (const folder of folders) {
    if (!groups.has(folder)) {
      const group: Group = { folders: [], links: [] };
      const reached = new Set([folder]);
      for (const member of reached) {
        groups.set(member, group);
        for (const neighbour of neighbours.get(member) ?? []) reached.add(neighbour);
      }
    }
    groups.get(folder)?.folders.push(folder);
  }
  for (const link of links) groups.get(link.from)?.links.push(link);
  return [...new Set(groups.values())];
}

/** Groups of one shape have one drawing. Most are pairs. */
export function shapeOf({ folders, links }: Group): string {
  return links.map(({ kind, from, to }) => `${folders.indexOf(from)} ${kind} ${folders.indexOf(to)}`).join();
}

/** In layers, with each skill to the left of those that it depends on. */
export function draw({ folders, links }: Group): Drawing {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ rankdir: 'LR', align: 'UL', ranksep: GAP.width, nodesep: GAP.height, edgesep: GAP.height });
  const id = (folder: string): string => String(folders.indexOf(folder));
  for (const folder of folders) graph.setNode(id(folder), { ...CARD });
  const order = inOrderOfDependence({ folders, links });
  const isBackward = ({ from, to }: MapLink): boolean => order.indexOf(from) > order.indexOf(to);
  // Given a cycle, the layout would choose which link to turn round, and might choose a dependency.
  const edgeOf = (link: MapLink): [from: string, to: string, name: string] =>
    isBackward(link) ? [id(link.to), id(link.from), `${link.kind} back`] : [id(link.from), id(link.to), link.kind];
  for (const [from, to, name] of links.map(edgeOf)) graph.setEdge(from, to, {}, name);
  layout(graph, { useDynamic: false });

  const centreOf = (folder: string): Point => graph.node(id(folder)) as Point;
  const corners = folders.map((folder) => shift(centreOf(folder), { x: -CARD.width / 2, y: -CARD.height / 2 }));
  const routes = links.map((link) => {
    const { kind, from, to } = link;
    const { points = [] } = graph.edge(...edgeOf(link));
    // Every other point lies in a layer. Those between lie in the gaps.
    const layers = (isBackward(link) ? points.toReversed() : points).filter((_, index) => index % 2 === 0);
    const drop = { x: 0, y: DROP[kind] };
    return across(shift(centreOf(from), drop), layers.slice(1, -1), shift(centreOf(to), drop));
  });
  const { width = 0, height = 0 } = graph.graph();
  return { width, height, corners, routes };
}

/** Each skill before those that it depends on and, where that allows, before the others that it links to. */
function inOrderOfDependence({ folders, links }: Group): string[] {
  const order: string[] = [];
  const left = new Set(folders);
  while (left.size > 0) {
    const open = links.filter(({ from, to }) => from !== to && left.has(from));
    const firstNotIn = (among: MapLink[]): string | undefined =>
      [...left].find((folder) => !among.some(({ to }) => to === folder));
    const next =
      firstNotIn(open) ?? firstNotIn(open.filter(({ kind }) => kind === 'dependency')) ?? ([...left][0] as string);
    order.push(next);
    left.delete(next);
  }
  return order;
}

/** From the side of one card to the side of another, and level through each layer between, clear of its cards. */
function across(from: Point, layers: Point[], to: Point): Point[] {
  const half = (Math.sign(to.x - from.x) * CARD.width) / 2;
  const sides = [from, ...layers, to].flatMap(({ x, y }) => [
    { x: x - half, y },
    { x: x + half, y },
  ]);
  return sides.slice(1, -1);
}
