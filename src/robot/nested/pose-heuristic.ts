import type { Budget } from '../../search/budget.js';
import type { Heuristic } from '../../search/space.js';
import { PLAIN_OP_COUNT } from '../model/card.js';
import { CRASH_POSE, START_POSE, UNREACHABLE } from '../model/pose-table.js';
import { MAX_REPEAT_LENGTH } from '../model/repeats.js';
import { BlockDistances, MAX_GAP } from './blocks.js';
import { type NestedSpace, POSE } from './space.js';

/**
 * The minimum goal distance over all buffers of a pose. A state is either at a cut or inside a block, so it
 * suffices to visit each block prefix once, with the set of poses at which it can end.
 */
export function createPoseHeuristic(
  { poses, nesting }: NestedSpace,
  budget: Budget,
  slots: number,
): Heuristic {
  const blocks = new BlockDistances(poses, nesting, slots, budget);
  const { tape, next, plainDistances } = blocks;
  const minDistances = budget.allocator.allocate(Int32Array, poses.count);
  // A stack of pose sets, one per tape slot. `isMember` flags the poses of the set being built.
  let sets = budget.allocator.allocate(Int32Array, 2 * poses.count);
  const isMember = budget.allocator.allocate(Uint8Array, poses.count);

  /** Applies `slot` to the poses `sets[from..to)`: the plain `op` if `length` is 0, or else that repeat. */
  const visit = (from: number, to: number, slot: number, op: number, length: number, gap: number): void => {
    budget.tick();
    if (2 * to - from > sets.length) sets = budget.allocator.grow(sets, 2 * to - from);
    const set = sets;
    let end = to;
    for (let i = from; i < to; i++) {
      const pose =
        length === 0 ? next[set[i] * PLAIN_OP_COUNT + op] : tape.executeRepeat(slot, length, set[i], next);
      if (pose === CRASH_POSE || plainDistances[pose] === 0 || isMember[pose] === 1) continue;
      isMember[pose] = 1;
      set[end++] = pose;
    }
    for (let i = to; i < end; i++) {
      isMember[set[i]] = 0;
      minDistances[set[i]] = blocks.extendBlock(set[i], slot + 1, gap, minDistances[set[i]]);
    }
    if (end > to) expandPrefix(to, end, slot + 1, gap);
  };

  const expandPrefix = (from: number, to: number, slot: number, gap: number): void => {
    for (let length = 1, depth = 1; length <= MAX_REPEAT_LENGTH && length <= slot; length++) {
      depth = Math.max(depth, tape.depths[slot - length] + 1);
      if (length <= gap || (length === 1 && depth === 1) || depth >= nesting) continue;
      tape.writeRepeat(slot, length, depth);
      visit(from, to, slot, 0, length, 0);
    }
    for (let op = 0; gap < MAX_GAP && op < PLAIN_OP_COUNT; op++) {
      tape.writePlain(slot, op);
      visit(from, to, slot, op, 0, gap + 1);
    }
  };

  let liveCount = 0;
  for (let pose = START_POSE; pose < poses.count; pose++) {
    minDistances[pose] = blocks.getDistance(pose);
    if (plainDistances[pose] !== UNREACHABLE && plainDistances[pose] !== 0) sets[liveCount++] = pose;
  }
  // `gap` starts at -1: the first repeat must cover the block's first slot, so that slot is not in the gap.
  expandPrefix(0, liveCount, 0, -1);
  for (const scratch of [sets, isMember]) budget.allocator.release(scratch);
  return {
    admissible: true,
    estimate: (state) => (plainDistances[state[POSE]] === UNREACHABLE ? Infinity : minDistances[state[POSE]]),
  };
}
