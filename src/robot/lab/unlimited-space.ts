import { InputError } from '../../common/input-error.js';
import type { Budget } from '../../search/budget.js';
import type { StateSpace, Successors } from '../../search/space.js';
import { OPS, PLAIN_OP_COUNT } from '../model/card.js';
import type { Maze } from '../model/maze.js';
import {
  buildPoseTable,
  CRASH_POSE,
  computePlainDistances,
  GOAL_POSE,
  type PoseTable,
  START_POSE,
} from '../model/pose-table.js';
import { getOpRepeatLength } from '../model/repeats.js';
import type { RobotSpace } from '../nested/custom-heuristic.js';
import { POSE } from '../nested/space.js';
import { CRASH_FUNCTION, FunctionTable } from './function-table.js';

/** State word indices of the functions of P1, P2 and P3. Each index equals the repeat length. */
export const X = 1;
export const Y = 2;
export const Z = 3;

/** The robot with no nesting limit. Applying the function w turns (X, Y, Z) into (w, X then w, Y then w). */
export class UnlimitedSpace implements StateSpace, RobotSpace {
  readonly width = 4;
  readonly start = [START_POSE, CRASH_FUNCTION, CRASH_FUNCTION, CRASH_FUNCTION];
  readonly unitCosts = true;
  readonly nesting = Infinity;
  readonly poses: PoseTable;
  /** Plain distance by pose. It is 0 exactly where a card may end successfully. */
  readonly distances: Int32Array;
  readonly functions: FunctionTable;

  constructor(maze: Maze, budget: Budget) {
    this.poses = buildPoseTable(maze, budget);
    this.distances = computePlainDistances(this.poses, budget);
    this.functions = new FunctionTable(this.poses, this.distances, budget);
  }

  isGoal(state: Int32Array): boolean {
    return state[POSE] === GOAL_POSE;
  }

  expand(state: Int32Array, successors: Successors): void {
    const { functions } = this;
    const next = successors.state;
    for (let op = 0; op < OPS.length; op++) {
      const w = op < PLAIN_OP_COUNT ? functions.plain[op] : state[getOpRepeatLength(op)];
      const pose = functions.apply(w, state[POSE]);
      if (pose === CRASH_POSE) continue;
      const isGoal = this.distances[pose] === 0;
      next[POSE] = isGoal ? GOAL_POSE : pose;
      next[X] = isGoal ? CRASH_FUNCTION : w;
      next[Y] = isGoal ? CRASH_FUNCTION : functions.compose(state[X], w);
      next[Z] = isGoal ? CRASH_FUNCTION : functions.compose(state[Y], w);
      successors.add(op, 1);
    }
  }

  applyRepeat(state: ArrayLike<number>, repeatLength: number, pose: number): number {
    return this.functions.apply(state[repeatLength], pose);
  }

  getBuffer(): never {
    throw new InputError('with no nesting limit a state has `x`, `y` and `z`, and no `buffer`');
  }
}
