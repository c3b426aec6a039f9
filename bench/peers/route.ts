// The exact search on a route with no beams before it, which the package does not export.
import { proveRoute } from '../../src/event/coach/prove-route.js';
import { traceRoute } from '../../src/event/coach/route.js';
import { buildRouteTable } from '../../src/event/coach/route-table.js';
import type { Card } from '../../src/robot/model/card.js';
import type { Maze } from '../../src/robot/model/maze.js';
import { Budget } from '../../src/search/budget.js';

export interface Bounds {
  readonly length: number | null;
  readonly lowerBound: number;
}

export function runExactSearchOnRoute(maze: Maze, card: Card, timeLimit: number): Bounds {
  const budget = new Budget({ timeLimit });
  const { ops, lowerBound } = proveRoute(
    buildRouteTable(maze, traceRoute(maze, card), budget),
    card.length,
    budget,
  );
  return { length: ops?.length ?? null, lowerBound };
}
