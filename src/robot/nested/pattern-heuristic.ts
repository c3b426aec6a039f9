import type { Budget } from '../../search/budget.js';
import type { Heuristic } from '../../search/space.js';
import { StateTable } from '../../search/state-table.js';
import { computePlainDistances, UNREACHABLE } from '../model/pose-table.js';
import { MAX_REPEAT_LENGTH } from '../model/repeats.js';
import { getMaxExpansion, NO_SLOT } from './buffers.js';
import { BUFFER, type NestedSpace, POSE } from './space.js';

/** A plain instruction, then P1 to P3. */
const MOVE_COUNT = 1 + MAX_REPEAT_LENGTH;

/**
 * A pattern database that abstracts a buffer to its slots' depths, and a pose to its plain distance. Each
 * abstract slot has the maximum expansion for its depth, and every step approaches the goal.
 */
export function createPatternHeuristic(space: NestedSpace, budget: Budget, slots: number): Heuristic {
  const { poses, buffers, nesting } = space;
  const plainDistances = computePlainDistances(poses, budget);
  const { patterns, moves } = enumeratePatterns(nesting, budget);

  // `maxSteps[n * patternCount + pattern]` is the maximum expansion of n slots after `pattern`.
  const patternCount = patterns.size;
  const maxSteps = budget.allocator.allocate(Float64Array, (slots + 1) * patternCount);
  for (let row = patternCount; row < maxSteps.length; row += patternCount) {
    budget.tick();
    for (const { from, to, length } of moves)
      maxSteps[row + from] = Math.max(maxSteps[row + from], length + maxSteps[row - patternCount + to]);
  }

  const depths = new Int32Array(MAX_REPEAT_LENGTH);
  const estimate = (state: Int32Array): number => {
    const distance = plainDistances[state[POSE]];
    if (distance === UNREACHABLE) return Infinity;
    for (let age = 0; age < MAX_REPEAT_LENGTH; age++) {
      const slot = buffers.getSlot(state[BUFFER], age);
      depths[age] = slot === NO_SLOT ? NO_SLOT : buffers.getDepth(slot);
    }
    const pattern = patterns.find(depths);
    let slotCount = 0;
    while (slotCount <= slots && maxSteps[slotCount * patternCount + pattern] < distance) slotCount++;
    return slotCount;
  };
  return { admissible: true, estimate };
}

interface AbstractMove {
  readonly from: number;
  readonly to: number;
  readonly length: number;
}

function enumeratePatterns(nesting: number, budget: Budget): { patterns: StateTable; moves: AbstractMove[] } {
  const empty = new Int32Array(MAX_REPEAT_LENGTH).fill(NO_SLOT);
  const patterns = new StateTable(MAX_REPEAT_LENGTH, budget);
  const moves: AbstractMove[] = [];
  const depths = empty.slice();
  patterns.intern(empty);
  for (let from = 0; from < patterns.size; from++) {
    patterns.readState(from, depths);
    for (let coveredCount = 0; coveredCount < MOVE_COUNT; coveredCount++) {
      if (depths[coveredCount - 1] === NO_SLOT) break;
      const covered = [...depths.subarray(0, coveredCount)];
      const depth = Math.max(-1, ...covered) + 1;
      const sum = covered.reduce((total, slotDepth) => total + getMaxExpansion(slotDepth), 0);
      const to = patterns.intern(depth >= nesting ? empty : Int32Array.of(depth, depths[0], depths[1]));
      moves.push({ from, to, length: Math.min(Math.max(sum, 1), getMaxExpansion(depth)) });
    }
  }
  return { patterns, moves };
}
