// The packed form of the thief's set with the cop at the junction, and its transition under one trip.
//
// For each arm, a count of values and then the values: the two ends of each interval, nearest first.
//   [2, 10, 60,   4, 10, 25, 40, 60,   0]    arm 0 beyond sight 10, two intervals of arm 1, none of arm 2
import type { Grid } from './grid.js';

export function createFullSet({ lengths, sight }: Grid): Float64Array {
  return Float64Array.from(lengths.flatMap((length) => [2, sight, length]));
}

/** Writes to `starts` each arm's offset in the set at `from`, and last the set's end offset. */
export function locateArms(set: Float64Array, from: number, starts: Int32Array): void {
  starts[0] = from;
  for (let arm = 1; arm < starts.length; arm++) starts[arm] = starts[arm - 1] + set[starts[arm - 1]] + 1;
}

/** Compares the arms at offsets `a` and `b` lexicographically. */
export function compareArms(set: Float64Array, a: number, b: number): number {
  for (let i = 0; i <= set[a]; i++) if (set[a + i] !== set[b + i]) return set[a + i] - set[b + i];
  return 0;
}

/** The time in which the cop runs `distance`. Dividing first keeps it exact. */
export function computeRunTime({ copSpeed, thiefSpeed }: Grid, distance: number): number {
  return (distance / copSpeed) * thiefSpeed;
}

/** The time that the slower of cop and thief takes to cover `sight`. */
function computeSightTime(grid: Grid): number {
  return Math.max(grid.sight, computeRunTime(grid, grid.sight));
}

/** How soon a thief from another arm is at the junction, once the cop sets off along `arm`. */
function computeCrossingTime(grid: Grid, set: Float64Array, starts: Int32Array, arm: number): number {
  let nearest = Infinity;
  for (let other = 0; other + 1 < starts.length; other++)
    if (other !== arm && set[starts[other]] > 0) nearest = Math.min(nearest, set[starts[other] + 1]);
  return Math.max(nearest, computeSightTime(grid));
}

/** The deepest trip along `arm` during which no thief changes arms. */
export function computeSafeDepth(grid: Grid, set: Float64Array, starts: Int32Array, arm: number): number {
  const tripTime = computeCrossingTime(grid, set, starts, arm) + computeSightTime(grid);
  return (tripTime / 2 / grid.thiefSpeed) * grid.copSpeed;
}

/** The depth at which the cop catches up with a thief who flees from `depth`. */
export function computeOvertakingDepth({ sight, copSpeed, thiefSpeed }: Grid, depth: number): number {
  return copSpeed > thiefSpeed ? ((depth - sight) * copSpeed) / (copSpeed - thiefSpeed) : Infinity;
}

/**
 * Whether only a trip that empties an arm is useful: the thief has one interval in every arm, the speed is at
 * most 3, and the arms are similar. Any other trip, of time 2t, then clears at most t (speed − 1) ≤ 2t,
 * and makes the next emptying trip at least 2t longer, which loses it again. If that trip cannot grow, it goes
 * to an arm's end, and lasts long enough to lose all the length that any trip can clear.
 */
export function mustEmptyAnArm(grid: Grid, set: Float64Array, starts: Int32Array): boolean {
  const { lengths, sight, copSpeed, thiefSpeed } = grid;
  for (let arm = 0; arm < lengths.length; arm++) if (set[starts[arm]] !== 2) return false;
  const maxDepth = lengths[0] - sight;
  const minTripTime = 2 * computeRunTime(grid, lengths[lengths.length - 1] - sight);
  return copSpeed <= 3 * thiefSpeed && maxDepth - computeRunTime(grid, maxDepth) <= minTripTime;
}

/**
 * Writes to `output` the set after a trip along `arm` and back. This is the model's `Propagation` in closed
 * form, for speed. The plans that it finds are verified by `Propagation` itself.
 *
 * A real trip has `chargedDepth === reachedDepth`. In a relaxed trip `chargedDepth` is less: the cop clears as
 * far as `reachedDepth` in the time of a run to `chargedDepth`. That leaves a subset of what any real trip
 * between the two depths leaves.
 */
export function applyTrip(
  grid: Grid,
  set: Float64Array,
  starts: Int32Array,
  arm: number,
  chargedDepth: number,
  reachedDepth: number,
  output: Float64Array,
): void {
  const { lengths, sight } = grid;
  const tripTime = 2 * computeRunTime(grid, chargedDepth);
  // The depth, at the trip's end, of a thief in the cop's arm who turns back when the cop does.
  const clearedDepth = reachedDepth + sight - computeRunTime(grid, reachedDepth);

  const sightTime = computeSightTime(grid);
  const entryDepth = tripTime - computeCrossingTime(grid, set, starts, arm);

  let size = 0;
  for (let other = 0; other < lengths.length; other++) {
    const length = lengths[other];
    const head = size++;
    const isCopArm = other === arm;
    if (!isCopArm && entryDepth > sightTime) {
      output[size++] = sight;
      output[size++] = Math.min(entryDepth, length);
    }
    const minDepth = isCopArm ? Math.max(clearedDepth, sight) : sight;
    const end = isCopArm && reachedDepth + sight >= length ? 0 : starts[other + 1];
    for (let offset = starts[other] + 1; offset < end; offset += 2) {
      if (isCopArm && set[offset + 1] <= clearedDepth) continue;
      output[size++] = Math.max(set[offset] - tripTime, minDepth);
      output[size++] = Math.min(set[offset + 1] + tripTime, length);
    }
    if (size > head + 1) size = widenIntervals(grid, length, output, head + 1, size);
    output[head] = size - head - 1;
  }
}

/**
 * Merges one arm's overlapping intervals in `set[from, end)`, and fills the gaps that no cop can exploit, so
 * that far fewer sets differ. The gap beyond an interval matters only once the cop has overtaken that interval.
 * It is useless if it closes during such a trip, or if he must go to the arm's end anyway; and a delay only
 * makes that worse. Returns the new end offset.
 */
function widenIntervals(grid: Grid, length: number, set: Float64Array, from: number, end: number): number {
  const { sight, copSpeed, thiefSpeed } = grid;
  const escapeDepth = length - computeRunTime(grid, length - sight);
  let last = from + 1;
  for (let next = from + 2; next < end && set[last] < escapeDepth; next += 2) {
    const overtakingTime = Math.floor((set[last] - sight) / (copSpeed - thiefSpeed)) * thiefSpeed;
    if (set[next] - set[last] <= 2 * overtakingTime) set[last] = Math.max(set[last], set[next + 1]);
    else {
      set[++last] = set[next];
      set[++last] = set[next + 1];
    }
  }
  if (set[last] >= escapeDepth) set[last] = length;
  return last + 1;
}
