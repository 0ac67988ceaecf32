import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CARD, nearestTowards, straightRoute } from '../../client/webview/map/geometry';
import { layOut, type Layout } from '../../client/webview/map/layout';
import type { MapLink } from '../../server/src/protocol/map';

const named = (...folders: string[]) => folders.map((folder) => ({ folder }));
const numbered = (count: number) => Array.from({ length: count }, (_, index) => ({ folder: `s${index}` }));
const uses = (from: string, to: string): MapLink => ({ kind: 'dependency', from, to });
const rivals = (from: string, to: string): MapLink => ({ kind: 'rival', from, to });
const sections = (layout: Layout) => Object.fromEntries(layout.sections.map(({ kind, count }) => [kind, count]));

function expectTidy({ corners, width, height }: Layout) {
  const cards = [...corners.values()];
  const overlapping = cards.filter((a) =>
    cards.some((b) => a !== b && Math.abs(a.x - b.x) < CARD.width && Math.abs(a.y - b.y) < CARD.height),
  );
  expect(overlapping).toEqual([]);
  expect(
    cards.filter(({ x, y }) => !(x >= 0 && y >= 0 && x + CARD.width <= width && y + CARD.height <= height)),
  ).toEqual([]);
}

describe('a layout', () => {
  test('puts a skill to the left of what it depends on, and the rest below', () => {
    const layout = layOut(named('a', 'b', 'c', 'd'), [uses('c', 'a'), uses('a', 'b')]);
    const [a, b, c, d] = ['a', 'b', 'c', 'd'].map((folder) => layout.corners.get(folder)!);
    expect(c.x).toBeLessThan(a.x);
    expect(a.x).toBeLessThan(b.x);
    expect(d.y).toBeGreaterThan(a.y + CARD.height);
    expect(sections(layout)).toEqual({ linked: 3, alone: 1 });
  });

  test('keeps that order where other links run the other way', () => {
    const back: MapLink[] = [
      { kind: 'hand-over', from: 'a', to: 'b' },
      { kind: 'confusion', from: 'a', to: 'b' },
    ];
    const { corners, routes } = layOut(named('a', 'b'), [...back, uses('b', 'a')]);
    expect(corners.get('b')!.x).toBeLessThan(corners.get('a')!.x);
    expect(routes.get(back[0]!)![0]!.x).toBe(corners.get('a')!.x);
  });

  test('gives every skill a place of its own, whatever the links and whatever came before', () => {
    const end = fc.nat(24).map((index) => `s${index}`);
    const link = fc
      .record({ kind: fc.constantFrom('dependency', 'rival'), from: end, to: end })
      .filter(({ from, to }) => from !== to);
    const library = fc.record({
      skills: fc.integer({ min: 25, max: 120 }).map(numbered),
      links: fc.uniqueArray(link, { selector: (each) => JSON.stringify(each), maxLength: 60, size: 'max' }),
    });
    fc.assert(
      fc.property(library, library, (before, { skills, links }) => {
        const layout = layOut(skills, links, layOut(before.skills, before.links));
        expect(layout.corners.size).toBe(skills.length);
        expect([...layout.routes.values()].flat().every(({ x, y }) => Number.isFinite(x + y))).toBe(true);
        expectTidy(layout);
      }),
      { numRuns: 30 },
    );
  });

  test('leads a long link past the cards between its ends', () => {
    const long = uses('a', 'c');
    const { corners, routes } = layOut(named('a', 'b', 'c'), [uses('a', 'b'), uses('b', 'c'), long]);
    const [a, b, c] = ['a', 'b', 'c'].map((folder) => corners.get(folder)!);
    const route = routes.get(long)!;
    expect(route.map(({ x }) => x)).toEqual([a.x + CARD.width, b.x, b.x + CARD.width, c.x]);
    expect(Math.abs(route[1].y - (b.y + CARD.height / 2))).toBeGreaterThan(CARD.height / 2);
  });

  test('keeps two lines between skills that are both dependency and rivals', () => {
    const [first, second] = layOut(named('a', 'b'), [uses('a', 'b'), rivals('a', 'b')]).routes.values();
    expect(second).toBeDefined();
    expect(first).not.toEqual(second);
  });

  test('of a thousand unlinked skills has about the shape of a window', () => {
    const layout = layOut(numbered(1000), []);
    expect(layout.width / layout.height).toBeCloseTo(4 / 3, 0);
    expectTidy(layout);
  });

  test('of many small graphs is wider than it is tall', () => {
    const forks = Array.from({ length: 12 }, (_, fork) =>
      [
        [0, 1],
        [0, 2],
        [2, 3],
      ].map(([from, to]) => uses(`s${fork * 4 + from!}`, `s${fork * 4 + to!}`)),
    );
    const { width, height } = layOut(numbered(48), forks.flat());
    expect(width).toBeGreaterThan(height);
  });

  test('draws the simpler graphs where there are too many to draw', () => {
    const chains = Array.from({ length: 10 }, (_, chain) =>
      Array.from({ length: 99 - chain }, (_, step) => uses(`s${chain * 100 + step}`, `s${chain * 100 + step + 1}`)),
    );
    const { routes } = layOut(numbered(1000), chains.flat());
    expect(chains.map(([first]) => routes.has(first))).toEqual([...Array(4).fill(false), ...Array(6).fill(true)]);
  });

  test('still draws the dependencies in a tangle of rivals', () => {
    const skills = numbered(1000);
    const tangle = skills.slice(1).map(({ folder }, index) => rivals(`s${index}`, folder));
    const layout = layOut(skills, [...tangle, uses('s1', 's500')]);
    expect([...layout.routes.keys()]).toEqual([uses('s1', 's500')]);
    expect(sections(layout)).toEqual({ linked: 2, crowded: 998 });
  });
});

describe('the next layout', () => {
  const skills = numbered(200);
  const moved = (before: Layout, after: Layout) =>
    [...after.corners]
      .filter(([folder, corner]) => JSON.stringify(before.corners.get(folder)) !== JSON.stringify(corner))
      .map(([folder]) => folder);

  test('moves nothing for a skill that comes or goes', () => {
    const before = layOut(skills, [uses('s1', 's2')]);
    const after = layOut(
      [{ folder: 'new' }, ...skills.filter(({ folder }) => folder !== 's9')],
      [uses('s1', 's2')],
      before,
    );
    expect(moved(before, after)).toEqual(['new']);
  });

  test('moves only two skills that become rivals, or cease to be', () => {
    const before = layOut(skills, [uses('s1', 's2')]);
    const during = layOut(skills, [uses('s1', 's2'), rivals('s5', 's7')], before);
    expect(moved(before, during)).toEqual(['s5', 's7']);
    expect(moved(before, layOut(skills, [uses('s1', 's2')], during))).toEqual([]);
  });
});

test('an arrow key prefers the card straight ahead, and stops at the edge', () => {
  const places = Object.entries({ start: { x: 0, y: 0 }, aside: { x: 200, y: 20 }, below: { x: 0, y: 160 } });
  expect(nearestTowards({ x: 0, y: 0 }, { x: 0, y: 1 }, places)).toBe('below');
  expect(nearestTowards({ x: 0, y: 0 }, { x: 1, y: 0 }, places)).toBe('aside');
  expect(nearestTowards({ x: 0, y: 0 }, { x: -1, y: 0 }, places)).toBeUndefined();
});

test('a straight link runs from edge to edge', () => {
  expect(straightRoute({ x: 0, y: 0 }, { x: 0, y: 4 * CARD.height })).toEqual([
    { x: CARD.width / 2, y: CARD.height },
    { x: CARD.width / 2, y: 4 * CARD.height },
  ]);
});
