export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export const CARD: Size = { width: 224, height: 80 };
/** Graphs and grids share it, so that their cards line up. */
export const GAP: Size = { width: 48, height: 16 };

export function shift(point: Point, by: Point): Point {
  return { x: point.x + by.x, y: point.y + by.y };
}

/** The key of the nearest place in a direction, such as `{ x: 0, y: 1 }` for down. Straight ahead is preferred. */
export function nearestTowards(from: Point, direction: Point, places: Iterable<[string, Point]>): string | undefined {
  let best: { key?: string; distance: number } = { distance: Infinity };
  for (const [key, place] of places) {
    const [x, y] = [place.x - from.x, place.y - from.y];
    const ahead = x * direction.x + y * direction.y;
    const distance = ahead + 2 * Math.abs(x * direction.y + y * direction.x);
    if (ahead > 0 && distance < best.distance) best = { key, distance };
  }
  return best.key;
}

/** From the edge of one card to the edge of another. Cards are given by their top left corners. */
export function straightRoute(from: Point, to: Point): Point[] {
  const [x, y] = [to.x - from.x, to.y - from.y];
  const inside = Math.min(CARD.width / Math.abs(x), CARD.height / Math.abs(y)) / 2;
  const centre = shift(from, { x: CARD.width / 2, y: CARD.height / 2 });
  return [inside, 1 - inside].map((share) => shift(centre, { x: x * share, y: y * share }));
}

/** An SVG path that is level at each of its points. */
export function curveThrough(points: readonly Point[]): string {
  const steps = points.map(({ x, y }, index) => {
    const last = points[index - 1];
    return last ? `C${(last.x + x) / 2},${last.y} ${(last.x + x) / 2},${y} ${x},${y}` : `M${x},${y}`;
  });
  return steps.join('');
}

export function lineThrough(points: readonly Point[]): string {
  return `M${points.map(({ x, y }) => `${x},${y}`).join('L')}`;
}
