import type { Ant } from './ant.js';
import { enumerateFronts } from './fronts.js';
import { type PeriodicOrbit, proveOrbit } from './periodic-orbit.js';
import { findPrefixPeriods, traceSegment } from './periodic-segment.js';
import { Trajectory } from './trajectory.js';

/** A trajectory from the ant's position, and for how many moves the ant follows it: null means for ever. */
export interface Prediction {
  readonly trajectory: Trajectory;
  readonly validMoves: bigint | null;
}

/** Of the segments that the ant has just repeated within `window` moves, the one that stays valid longest. */
export function predictMotion(ant: Ant, window: number): Prediction | PeriodicOrbit | null {
  const { allocator } = ant.budget;
  const recentTurns = allocator.allocate(Uint8Array, window);
  const borders = allocator.allocate(Int32Array, window);
  ant.rewindMoves(recentTurns);
  ant.run(window);
  const periods = findPrefixPeriods(recentTurns, borders);
  allocator.release(recentTurns);
  allocator.release(borders);

  let best: { trajectory: Trajectory; validMoves: bigint } | null = null;
  for (const period of periods) {
    const pattern = recentTurns.slice(0, period).reverse();
    const segment = traceSegment(pattern, ant.heading);
    const orbit = !segment && proveOrbit(ant, pattern);
    if (orbit) return orbit;
    if (!segment) continue;
    const trajectory = new Trajectory(segment, ...ant.position);
    const validMoves = countValidMoves(ant, trajectory);
    if (validMoves === null) return { trajectory, validMoves };
    if (!best || validMoves > best.validMoves) best = { trajectory, validMoves };
  }
  return best;
}

/**
 * The proof. While the ant follows `trajectory`, each visit finds a square at its present colour plus one
 * for each visit before. The ant leaves at the earliest visit where the rule turns the other way on that
 * colour, and if there is no such visit on any front, it never leaves.
 */
function countValidMoves({ grid, turns, budget }: Ant, trajectory: Trajectory): bigint | null {
  const { segment, period } = trajectory;
  let earliest: bigint | null = null;
  for (const [front] of enumerateFronts(grid, trajectory)) {
    if (earliest !== null && front * period >= earliest) break;
    const [x, y] = trajectory.getSegmentStart(front);
    const minLag = -Number(front);
    for (const residueClass of segment.residueClasses) {
      budget.tick();
      let colour = -1;
      for (const { move, lag } of residueClass.visits) {
        if (lag < minLag) continue;
        if (colour < 0) colour = grid.getColour(x + BigInt(residueClass.x), y + BigInt(residueClass.y));
        if (turns[colour++ % turns.length] === segment.turns[move]) continue;
        const moves = (front + BigInt(lag)) * period + BigInt(move);
        if (earliest === null || moves < earliest) earliest = moves;
        break;
      }
    }
  }
  return earliest;
}
