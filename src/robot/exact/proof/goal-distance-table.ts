import { GOAL_POSE, NO_COST } from '../constants/poses.js';
import type { MazeTables } from '../maze-tables.js';
import type { Block } from '../store/paths.js';

/** The solved subproblems. A pose's goal distance is the length of the shortest card that starts there. */
export class GoalDistanceTable {
  /** Per pose: its goal distance, or NO_COST if that is not yet known. */
  readonly costs: Uint16Array;
  /** The first block of each such card, by root. In insertion order, each ends on a goal or an earlier root. */
  readonly blocks = new Map<number, Block>();
  /** The table has every pose whose goal distance is at most this. */
  depth = 0;

  constructor({ poseCount, distances }: MazeTables) {
    this.costs = new Uint16Array(poseCount).fill(NO_COST);
    for (let pose = GOAL_POSE; distances[pose] === 0; pose++) this.costs[pose] = 0;
  }

  /** `block` must be the first block of a shortest card from its root. */
  add(block: Block): void {
    const { root, ops, end } = block;
    if (this.blocks.has(root)) return;
    this.blocks.set(root, block);
    this.costs[root] = ops.length + this.costs[end];
  }

  getCardFrom(pose: number): number[] {
    const block = this.blocks.get(pose);
    return block ? [...block.ops, ...this.getCardFrom(block.end)] : [];
  }
}
