import { Budget } from '../../search/budget.js';
import type { Limits } from '../../search/limits.js';
import type { Heuristic, StateSpace } from '../../search/space.js';
import type { Maze } from '../model/maze.js';
import { applyReading, type GoalOption } from '../model/reading.js';
import type { CustomHeuristic } from '../nested/custom-heuristic.js';
import { resolveFactory } from '../nested/heuristics.js';
import { UNLIMITED_HEURISTICS } from './unlimited-heuristics.js';
import { UnlimitedSpace } from './unlimited-space.js';

/** A state is a pose and three function ids. Labels 0 to 8 denote M1 M2 M3 R1 R2 R3 P1 P2 P3. */
export interface UnlimitedRobot extends StateSpace {
  /** Builds `heuristic`, a built-in name (default `fresh`) or a custom one. The result is valid for this space only. */
  heuristic(heuristic?: string | CustomHeuristic): Heuristic;
}

/**
 * Returns the state space of `maze` with no nesting limit. `options.memoryLimit` (default 2,048 MB) covers its
 * function table and its heuristics' tables. `options.goal` selects the reading (default: the maze's own).
 *
 * @example
 * const space = unlimitedSpace(maze);
 * astar(space, space.heuristic('fresh'), { timeLimit: 10 });
 */
export function unlimitedSpace(
  maze: Maze,
  options: Pick<Limits, 'memoryLimit'> & GoalOption = {},
): UnlimitedRobot {
  const budget = new Budget({ memoryLimit: options.memoryLimit });
  const space = new UnlimitedSpace(applyReading(maze, options.goal), budget);
  return {
    width: space.width,
    start: space.start,
    unitCosts: true,
    isGoal: (state) => space.isGoal(state),
    expand: (state, successors) => space.expand(state, successors),
    heuristic: (heuristic = 'fresh') => resolveFactory(UNLIMITED_HEURISTICS, heuristic)(space, budget),
  };
}
