// The two admissible bounds, as pose limits. Poses are numbered by plain distance, so a bound prunes exactly the
// poses at or above some number, and one evaluation serves every node that has the same functions.
import { GAIN_BOUND, LEVEL_BOUND } from '../constants/rules';
import { addWork, isEnabled, recordPruning } from './counters';
import { distanceEnds, GAIN, getBoundMap, levelByCost, levelCount, maxDistance, poseCount } from './layout';
import { computeMaxSolvableLevel } from './level-bounds';

function toPoseLimit(level: i32): i32 {
  return level >= min(levelCount - 1, maxDistance) ? poseCount : load<i32>(distanceEnds + 4 * level);
}

/**
 * For distances above the top level. A function's gain is the most by which it lowers any pose's distance, and
 * this credits each slot with the largest gain of any instruction.
 */
function computeGainLimit(x: i32, y: i32, z: i32, slots: i32): i32 {
  let xGain = load<i32>(x + GAIN);
  let yGain = load<i32>(y + GAIN);
  let zGain = load<i32>(z + GAIN);
  let distance = 0;
  for (let slot = 0; slot < slots && distance < maxDistance; slot++) {
    const gain = max(max(1, xGain), max(yGain, zGain));
    distance += gain;
    zGain = yGain + gain;
    yGain = xGain + gain;
    xGain = gain;
  }
  return load<i32>(distanceEnds + 4 * min(distance, maxDistance));
}

/** From no pose at or above the result can a block with `x`, `y` and `z` continue to a goal node in `slots`. */
export function computePoseLimit(x: i32, y: i32, z: i32, slots: i32): i32 {
  let limit = poseCount;
  if (isEnabled(LEVEL_BOUND)) {
    addWork((slots * levelCount) >> 5);
    limit = toPoseLimit(computeMaxSolvableLevel(getBoundMap(x), getBoundMap(y), getBoundMap(z), slots));
  }
  if (!isEnabled(GAIN_BOUND)) return limit;
  const gainLimit = computeGainLimit(x, y, z, slots);
  recordPruning(GAIN_BOUND, gainLimit < limit);
  return min(limit, gainLimit);
}

/** No pose at or above the result has a cost of `slots` or less. */
export function getGoalPoseLimit(slots: i32): i32 {
  return toPoseLimit(load<u8>(levelByCost + slots));
}
