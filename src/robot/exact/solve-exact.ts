import type { Maze } from '../model/maze.js';
import type { Solution } from '../model/solution.js';
import { type ExactOptions, type InternalOptions, Job } from './job.js';

export type { ExactOptions, SolveProgress } from './job.js';

/**
 * Finds the shortest card at any nesting and proves it, on the calling thread. Deterministic without a time limit.
 * @param maze The maze to solve.
 * @param options See ExactOptions. Default: 24 slots, the maze's own reading, no time limit.
 * @returns The solution. If a limit or the signal ends the search, it has the best card and lower bound so far.
 */
export function solveSync(maze: Maze, options: ExactOptions = {}): Solution {
  return solveExact(maze, options);
}

/** @internal */
export function solveExact(maze: Maze, options: ExactOptions = {}, internal: InternalOptions = {}): Solution {
  const job = new Job(maze, options, internal);
  job.run();
  return job.finish();
}
