// Simulates the ant while it is aperiodic, and skips the segments that it is proved to repeat.
import { minBigInt } from '../common/fraction.js';
import type { Ant } from './ant.js';
import { enumerateFronts } from './fronts.js';
import type { PeriodicOrbit } from './periodic-orbit.js';
import { type Prediction, predictMotion } from './prediction.js';
import type { Trajectory } from './trajectory.js';

const MIN_BATCH_MOVES = 2048;
const MIN_WINDOW = 512;
/** Twice the longest detectable period. */
const MAX_WINDOW = 1 << 22;
/** A skip costs about as much as this many moves, and as many again for every 64 tiles or skipped runs. */
const SKIP_COST_MOVES = 8192;

/**
 * Advances the ant until `moveCount` is `moves`, or until it is proved periodic for ever, and returns that
 * prediction. Predictions grow rarer as their window grows, so they take a fixed fraction of the time.
 */
export function advanceAnt(ant: Ant, moves: bigint): Prediction | PeriodicOrbit | null {
  for (let simulated = 0; ;) {
    const maxBatchSize = Math.max(MIN_BATCH_MOVES, Math.floor(simulated / 8));
    const batchSize = Math.min(maxBatchSize, Number(moves - ant.moveCount));
    ant.run(batchSize);
    simulated += batchSize;
    if (ant.moveCount === moves) return null;
    ant.budget.tick();
    const window = Math.min(Math.max(MIN_WINDOW, Math.floor(simulated / 256)), MAX_WINDOW);
    const prediction = predictMotion(ant, window);
    if (!prediction) continue;
    if ('period' in prediction || prediction.validMoves === null) return prediction;
    if (skipSegments(ant, prediction.trajectory, minBigInt(prediction.validMoves, moves - ant.moveCount)))
      simulated = 0;
  }
}

/** Predicts from the largest window that the memory limit allows. */
export function predictWithMaxWindow(ant: Ant): Prediction | PeriodicOrbit | null {
  // A segment that stays valid for longer than any window leaves no other to be found.
  const recent = predictMotion(ant, Math.min(Number(ant.moveCount), MIN_BATCH_MOVES));
  if (recent && ('period' in recent || recent.validMoves === null || recent.validMoves > MAX_WINDOW))
    return recent;
  const capacity = Math.floor((ant.budget.allocator.maxBytes - ant.budget.allocator.bytes) / 8);
  return predictMotion(ant, Math.min(Number(ant.moveCount), MAX_WINDOW, capacity));
}

/** Skips the whole segments in the next `moves` moves, which must follow `trajectory`, if that saves time. */
export function skipSegments(ant: Ant, trajectory: Trajectory, moves: bigint): boolean {
  const { grid, budget } = ant;
  const segmentCount = moves / trajectory.period;
  const skipCost = SKIP_COST_MOVES * (1 + (grid.corners.length + grid.skippedRuns.length) / 64);
  if (segmentCount * trajectory.period < skipCost) return false;

  let paintedDelta = 0n;
  for (const [front, multiplicity] of enumerateFronts(grid, trajectory, segmentCount)) {
    const [x, y] = trajectory.getSegmentStart(front);
    const [minLag, lagLimit] = [-Number(front), Number(segmentCount - front)];
    for (const residueClass of trajectory.segment.residueClasses) {
      budget.tick();
      const visits = residueClass.visits.filter(({ lag }) => lag >= minLag && lag < lagLimit);
      const colour = grid.getColour(x + BigInt(residueClass.x), y + BigInt(residueClass.y));
      paintedDelta +=
        multiplicity * BigInt(Math.sign((colour + visits.length) % grid.colourCount) - Math.sign(colour));
    }
  }
  grid.applyRun({ trajectory, segmentCount }, paintedDelta);
  ant.skipRun({ trajectory, segmentCount });
  return true;
}
