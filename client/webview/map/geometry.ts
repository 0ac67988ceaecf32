export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export const CARD: Size = { width: 208, height: 68 };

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

/** An SVG path from the first point to the last, which bends towards those between. */
export function curveThrough(points: readonly Point[]): string {
  const steps = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (index === 0) return `M${x},${y}`;
    if (!next) return points.length === 2 ? `L${x},${y}` : '';
    const end = index === points.length - 2 ? next : { x: (x + next.x) / 2, y: (y + next.y) / 2 };
    return `Q${x},${y} ${end.x},${end.y}`;
  });
  return steps.join('');
}
