import type { Point } from "../scene/types";

export const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The index of the place that an arrow key leads to, or -1. One straight ahead beats any to the side. */
export function nearest(from: Point, [dx, dy]: Point, places: Point[]): number {
  const costs = places.map(([x, y]) => {
    const ahead = (x - from[0]) * dx + (y - from[1]) * dy;
    const aside = Math.abs((x - from[0]) * dy - (y - from[1]) * dx);
    if (ahead < 10) return Number.POSITIVE_INFINITY;
    return aside < 10 ? ahead : 10_000 + ahead + 2 * aside;
  });
  const least = Math.min(...costs);
  return Number.isFinite(least) ? costs.indexOf(least) : -1;
}

export function centreOf(element: Element): Point {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}
