// Heuristics and dominance pruning for the search over thief sets.
import type { Budget } from '../../search/budget.js';
import { DominanceIndex } from '../../search/dominance-index.js';
import type { Dominance, Heuristic } from '../../search/space.js';
import type { SetStore } from './set-store.js';
import { SubsetChecker } from './subset-checker.js';

/**
 * A thief may flee to the end of any arm that he can be in, so the cop must go deep enough in each to see
 * that end or to overtake him, and come back from all but one.
 */
export function createDistanceHeuristic(store: SetStore): Heuristic {
  const { starts } = store;
  const { lengths, sight, copSpeed, thiefSpeed } = store.grid;
  const estimateDistance = (state: Int32Array): number => {
    const sets = store.loadSet(state[0]);
    let total = 0;
    let maxDepth = 0;
    for (let arm = 0; arm < lengths.length; arm++) {
      if (sets[starts[arm]] === 0) continue;
      const lead = sets[starts[arm + 1] - 1] - sight;
      const overtakingDepth =
        copSpeed > thiefSpeed ? Math.floor(lead / (copSpeed - thiefSpeed)) * copSpeed : Infinity;
      const depth = Math.min(lengths[arm] - sight, overtakingDepth);
      total += 2 * depth;
      maxDepth = Math.max(maxDepth, depth);
    }
    return total - maxDepth;
  };
  return { admissible: true, estimate: estimateDistance };
}

/** The total length of the thief's intervals. Small sets are expanded first, and dominate large ones. */
export function createSetSizeHeuristic(store: SetStore): Heuristic {
  const { starts } = store;
  const estimateSize = (state: Int32Array): number => {
    const sets = store.loadSet(state[0]);
    let setSize = 0;
    for (let arm = 0; arm + 1 < starts.length; arm++)
      for (let offset = starts[arm] + 1; offset < starts[arm + 1]; offset += 2)
        setSize += sets[offset + 1] - sets[offset];
    return setSize;
  };
  return { admissible: false, estimate: estimateSize };
}

/** A set dominates its supersets: if `isTimed`, only those reached at an equal or greater cost. */
export function createSubsetDominance(store: SetStore, isTimed: boolean, budget: Budget): Dominance {
  const checker = new SubsetChecker(store.grid);
  const point = new Float64Array(checker.dimensions + 1);
  const index = new DominanceIndex(point.length, budget);
  let outer = 0;
  const computeFeatures = (state: Int32Array, cost: number): Float64Array => {
    outer = store.getOffset(state[0]);
    checker.writeFeatures(store.sets, outer, point);
    point[checker.dimensions] = isTimed ? cost : 0;
    return point;
  };
  const isSubset = (id: number): boolean => checker.isSubset(store.sets, store.getOffset(id), outer);
  return {
    isDominated: (state, cost) => index.hasDominator(computeFeatures(state, cost), isSubset),
    recordState: (state, cost) => index.add(computeFeatures(state, cost), state[0]),
  };
}
