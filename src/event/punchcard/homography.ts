import type { Point } from './layout.js';
import { getMean } from './statistics.js';

/** How a camera maps one plane to another. */
export class Homography {
  private constructor(
    private readonly origin: Point,
    private readonly h: readonly number[],
  ) {}

  /** The least-squares fit to four or more pairs. Degenerate points give a map to NaN. */
  static fit(from: readonly Point[], to: readonly Point[]): Homography {
    const origin = computeCentroid(from);
    const equations = from.flatMap((point, i) => {
      const x = point.x - origin.x;
      const y = point.y - origin.y;
      return [
        [x, y, 1, 0, 0, 0, -x * to[i].x, -y * to[i].x, to[i].x],
        [0, 0, 0, x, y, 1, -x * to[i].y, -y * to[i].y, to[i].y],
      ];
    });
    return new Homography(origin, solveLeastSquares(equations));
  }

  map(point: Point): Point {
    const { h, origin } = this;
    const x = point.x - origin.x;
    const y = point.y - origin.y;
    const w = h[6] * x + h[7] * y + 1;
    return { x: (h[0] * x + h[1] * y + h[2]) / w, y: (h[3] * x + h[4] * y + h[5]) / w };
  }
}

export function computeCentroid(points: readonly Point[]): Point {
  return { x: getMean(points.map(({ x }) => x)), y: getMean(points.map(({ y }) => y)) };
}

export function getDistance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/**
 * Each row is an equation's coefficients, then its right side. `damping` draws toward 0 the unknowns that
 * the equations leave open. The normal equations need no pivoting.
 */
export function solveLeastSquares(equations: readonly (readonly number[])[], damping = 0): number[] {
  const n = equations[0].length - 1;
  const rows = Array.from({ length: n }, () => new Float64Array(n + 1));
  for (let i = 0; i < n; i++) rows[i][i] = damping;
  for (const equation of equations)
    for (let i = 0; i < n; i++) for (let j = 0; j <= n; j++) rows[i][j] += equation[i] * equation[j];
  for (let i = 0; i < n; i++) {
    for (const row of rows) {
      if (row === rows[i]) continue;
      const factor = row[i] / rows[i][i];
      for (let j = i; j <= n; j++) row[j] -= factor * rows[i][j];
    }
  }
  return rows.map((row, i) => row[n] / row[i]);
}
