// Front n of a trajectory is the set of squares under the heads of its residue classes in segment n. Every
// square that the segments visit is on exactly one front, so the fronts partition the visited squares.
import { compareBigInts, gcd, maxBigInt, minBigInt } from '../common/fraction.js';
import type { Grid } from './grid.js';
import { hasOverlap, type Span, type Trajectory, type Vector } from './trajectory.js';

/** Most false predictions fail at once, so these fronts are yielded before the grid is scanned. */
const EARLY_FRONTS = 2n;

/**
 * The fronts that `segmentCount` segments (by default, infinitely many) meet, in order, each with its
 * multiplicity. An omitted front comes after its representative, and has the same colours and visits.
 */
export function* enumerateFronts(
  grid: Grid,
  trajectory: Trajectory,
  segmentCount?: bigint,
): Generator<[bigint, bigint]> {
  const depth = BigInt(trajectory.segment.maxLag);
  const clampFront = (front: bigint): bigint =>
    segmentCount === undefined ? front : minBigInt(front, segmentCount);
  let front = -depth;
  for (; front < clampFront(EARLY_FRONTS); front++) yield [front, 1n];

  const { irregular, frontPeriod } = findIrregularFronts(grid, trajectory);
  if (segmentCount !== undefined) irregular.push([segmentCount - depth, segmentCount]);
  irregular.sort(([a], [b]) => compareBigInts(a, b));
  for (const [first, last] of irregular) {
    const regularEnd = clampFront(first);
    for (let n = front; n < minBigInt(front + frontPeriod, regularEnd); n++)
      yield [n, (regularEnd - n + frontPeriod - 1n) / frontPeriod];
    for (front = maxBigInt(front, regularEnd); front < clampFront(last + 1n); front++) yield [front, 1n];
  }
  if (segmentCount === undefined) for (let n = front; n < front + frontPeriod; n++) yield [n, 1n];
}

/**
 * `irregular` covers the fronts on a tile, across a skipped run or at the end of one. Between them the grid is
 * white or holds parallel runs, and repeats every `frontPeriod` fronts.
 */
function findIrregularFronts(grid: Grid, trajectory: Trajectory): { irregular: Span[]; frontPeriod: bigint } {
  const irregular: Span[] = [];
  for (let tile = 0; tile < grid.corners.length; tile++) {
    grid.budget.tick();
    const span = trajectory.intersectBox(grid.getTileBox(tile));
    if (span) irregular.push(span);
  }
  let frontPeriod = 1n;
  for (const { trajectory: earlier, segmentCount } of grid.skippedRuns) {
    const along = earlier.drift;
    const across: Vector = [-along[1], along[0]];
    if (trajectory.projectDrift(across) !== 0n)
      irregular.push(trajectory.intersectSpan(across, earlier.projectBox(across)));
    else if (hasOverlap(trajectory.projectBox(across), earlier.projectBox(across))) {
      for (const end of [0n, segmentCount]) {
        const endSpan: Span = [earlier.projectBox(along, end - 1n)[0], earlier.projectBox(along, end)[1]];
        irregular.push(trajectory.intersectSpan(along, endSpan));
      }
      const earlierDrift = earlier.projectDrift(along);
      frontPeriod *= earlierDrift / gcd(earlierDrift, frontPeriod * trajectory.projectDrift(along));
    }
  }
  return { irregular, frontPeriod };
}
