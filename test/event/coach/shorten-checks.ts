import { expect } from 'vitest';
import { parseMaze, shorten } from 'zoe';
import { proveRoute } from '../../../src/event/coach/prove-route.js';
import { traceRoute } from '../../../src/event/coach/route.js';
import { buildRouteTable } from '../../../src/event/coach/route-table.js';
import { Budget } from '../../../src/search/budget.js';
import { createRandomInt, generateMaze, OPS, ReferenceRobot } from '../../support/reference.js';
import { canDrive, computeRoute, generateValidCard } from './routes.js';

export const RING_MAZE = '>...#\n.#...\n...#.\n#....\n#####\nG####';

/** Checks seeded routes against exhaustive search, and counts the kinds of case that it met. */
export function checkRoutes(goal: string, seedCount: number) {
  const counters = { goal: 0, stopped: 0, saving: 0, nested: 0 };
  for (let seed = 0; seed < seedCount; seed++) {
    const text = generateMaze(seed);
    const robot = new ReferenceRobot(text, goal);
    const moves = ['M1', 'M1', 'M2', 'P2', 'P3', 'NOP', 'M0'];
    const packed = generateValidCard(robot, createRandomInt(seed), 4 + (seed % 4), [...OPS, ...moves]);
    // Half are passed expanded, so that the search must find the repeats again.
    const card = seed % 2 ? packed : robot.run(packed).steps;
    const result = shorten(parseMaze(text), card, { goal });
    const route = computeRoute(robot, card);
    expect(result.status).toBe('optimal');
    expect(computeRoute(robot, result.card), `seed ${seed}`).toEqual(route);
    expect(canDrive(robot, route, result.length - 1), `seed ${seed}`).toBe(false);
    expect(result.length).toBeLessThanOrEqual(packed.length);
    // On routes this short the beams find the best card, which would hide a proof that misses it.
    if (result.length > 0) {
      const maze = parseMaze(`${text}\ngoal: ${goal}`);
      const table = buildRouteTable(maze, traceRoute(maze, card), new Budget());
      const provedCard = proveRoute(table, 24, new Budget()).ops.map((op) => OPS[op]);
      expect([provedCard.length, computeRoute(robot, provedCard)], `seed ${seed}`).toEqual([
        result.length,
        route,
      ]);
    }
    counters[result.outcome]++;
    if (result.saved > 0) counters.saving++;
    if (/P. P/.test(result.card.join(' '))) counters.nested++;
  }
  return counters;
}
