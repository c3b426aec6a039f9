import { GOAL_POSE, NO_COST } from '../constants/poses.js';
import { PLAIN_OP_COUNT } from '../constants/steps.js';
import type { MazeTables } from '../maze-tables.js';
import type { GoalDistanceTable } from '../proof/goal-distance-table.js';

/** A card from every pose, not always optimal: plain ops up to a pose whose goal distance is known. */
export class UpperBoundTable {
  /** Saturates at NO_COST. */
  readonly lengths: Uint16Array;

  constructor(
    private readonly tables: MazeTables,
    private readonly toGoal: GoalDistanceTable,
  ) {
    const lengths = toGoal.costs.slice();
    this.lengths = lengths;
    // Poses are in order of plain distance, so some successor already has its length.
    for (let pose = GOAL_POSE; pose < tables.poseCount; pose++)
      lengths[pose] = Math.min(lengths[pose], 1 + lengths[tables.plain[this.findBestOp(pose)][pose]]);
  }

  /** Returns a card of at most `lengths[pose]` slots. */
  getCardFrom(pose: number): number[] {
    if (this.toGoal.costs[pose] !== NO_COST) return this.toGoal.getCardFrom(pose);
    const op = this.findBestOp(pose);
    return [op, ...this.getCardFrom(this.tables.plain[op][pose])];
  }

  private findBestOp(pose: number): number {
    const { plain } = this.tables;
    let best = 0;
    for (let op = 1; op < PLAIN_OP_COUNT; op++)
      if (this.lengths[plain[op][pose]] < this.lengths[plain[best][pose]]) best = op;
    return best;
  }
}
