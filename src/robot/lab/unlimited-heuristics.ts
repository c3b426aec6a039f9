// The built-in heuristics with no nesting limit. docs/heuristics.md gives the argument for each.
import type { Allocator } from '../../search/allocator.js';
import type { Budget } from '../../search/budget.js';
import { BLIND, type Heuristic } from '../../search/space.js';
import { MAX_SLOTS } from '../model/card.js';
import { CRASH_POSE, START_POSE, UNREACHABLE } from '../model/pose-table.js';
import { POSE } from '../nested/space.js';
import { hasMatchingStep, type StepPredicate } from './block-steps.js';
import { FreshLevelSearch } from './fresh-level-search.js';
import { LevelBound } from './level-bound.js';
import { LevelBoundMaps, PoseLevels } from './level-bound-maps.js';
import { type UnlimitedSpace, X, Y, Z } from './unlimited-space.js';

type UnlimitedFactory = (space: UnlimitedSpace, budget: Budget) => Heuristic;

/** Above this slot count, lookahead doubles the time and prunes only a few percent more. */
const LOOK_AHEAD_SLOTS = 6;

export const UNLIMITED_HEURISTICS: Record<string, UnlimitedFactory> = {
  blind: () => BLIND,
  gain: (space, budget) => createGainHeuristic(space, budget.allocator),
  reach(space, budget) {
    const levels = new PoseLevels(space.distances, budget.allocator);
    boundFreshCards(levels);
    return createReachHeuristic(space, levels, budget);
  },
  fresh(space, budget) {
    const levels = new PoseLevels(space.distances, budget.allocator);
    budget.runInScope(() => new FreshLevelSearch(space, levels, budget).tightenLevels());
    return createReachHeuristic(space, levels, budget, LOOK_AHEAD_SLOTS);
  },
  plain: ({ distances }) => ({
    admissible: false,
    estimate: (state) => (distances[state[POSE]] === UNREACHABLE ? Infinity : distances[state[POSE]]),
  }),
};

/** A function's gain is its maximum reduction of any pose's plain distance. Gains are subadditive. */
function createGainHeuristic({ distances, functions }: UnlimitedSpace, allocator: Allocator): Heuristic {
  let gains = allocator.allocate(Float64Array, 64);
  let count = 0;
  const getGain = (f: number): number => {
    if (f >= gains.length) gains = allocator.grow(gains, f + 1);
    for (; count <= f; count++) {
      let maxGain = -Infinity;
      for (let pose = START_POSE; pose < distances.length; pose++) {
        const nextPose = functions.apply(count, pose);
        if (nextPose !== CRASH_POSE) maxGain = Math.max(maxGain, distances[pose] - distances[nextPose]);
      }
      gains[count] = maxGain;
    }
    return gains[f];
  };
  const estimate = (state: Int32Array): number => {
    let remaining = distances[state[POSE]];
    if (remaining === UNREACHABLE) return Infinity;
    let x = getGain(state[X]);
    let y = getGain(state[Y]);
    let z = getGain(state[Z]);
    let slots = 0;
    for (; remaining > 0; slots++) {
      const w = Math.max(1, x, y, z);
      remaining -= w;
      z = y + w;
      y = x + w;
      x = w;
    }
    return slots;
  };
  return { admissible: true, estimate };
}

/**
 * Estimates the minimum slot count that the level bound allows, whether the block ends here or is extended. Up to
 * `lookAhead` slots, the bound must also hold after some next step, which is applied exactly.
 */
function createReachHeuristic(
  { distances, functions }: UnlimitedSpace,
  levels: PoseLevels,
  budget: Budget,
  lookAhead = 0,
): Heuristic {
  const maps = new LevelBoundMaps(functions, levels, budget.allocator);
  // The maximum level after a step, by remaining slots. This cheap test rejects most steps.
  const stepLevels = new Uint8Array(lookAhead);
  const maySolve: StepPredicate = (pose, w, x, y, slots) =>
    levels.byPose[pose] <= levels.maxSolvable[slots] ||
    (levels.byPose[pose] <= stepLevels[slots] &&
      levels.byPose[pose] <=
        maps.loadBound(w, functions.compose(x, w), functions.compose(y, w)).computeMaxLevel(slots));
  const estimate = (state: Int32Array): number => {
    const pose = state[POSE];
    if (distances[pose] === UNREACHABLE) return Infinity;
    const level = levels.byPose[pose];
    const bound = maps.loadBound(state[X], state[Y], state[Z]);
    let slots = 0;
    while (level > levels.maxSolvable[slots] && level > bound.computeMaxLevel(slots)) slots++;
    if (slots > lookAhead || level <= levels.maxSolvable[slots]) return slots;
    for (let step = 1; step <= Math.min(3, slots); step++)
      stepLevels[slots - step] = bound.stepLevels[step - 1];
    const hasStep = hasMatchingStep(functions, maySolve, pose, state[X], state[Y], state[Z], slots);
    return hasStep ? slots : slots + 1;
  };
  return { admissible: true, estimate };
}

/** Bounds `maxSolvable` without search: a fresh card is one plain instruction followed by an ordinary state. */
function boundFreshCards({ maxLevel, maxSolvable }: PoseLevels): void {
  const bound = new LevelBound(maxLevel, maxSolvable);
  // The map of any plain instruction, followed by that of `CRASH_FUNCTION`.
  const maps = new Uint8Array(2 * (maxLevel + 1)).map((_, d) =>
    d <= maxLevel ? Math.min(d + 1, maxLevel) : 0,
  );
  bound.loadMaps(maps, 0, maxLevel + 1, maxLevel + 1);
  for (let slots = 1; slots <= MAX_SLOTS && maxSolvable[slots - 1] < maxLevel; slots++) {
    const levelAfterFirst = Math.max(maxSolvable[slots - 1], bound.computeMaxLevel(slots - 1));
    maxSolvable[slots] = Math.min(maxLevel, 1 + levelAfterFirst);
  }
}
