import { searchBestFirst } from './best-first.js';
import type { Problem } from './explorer.js';
import type { SearchOptions, SearchResult } from './result.js';
import type { Heuristic } from './space.js';

/**
 * Searches `problem` in order of f = cost + estimate, breaking ties by lower estimate. `options` sets the limits. A
 * path is `optimal` if `heuristic` is admissible, and `feasible` otherwise.
 *
 * @example
 * astar(space, { admissible: true, estimate: (state) => Math.abs(target - state[0]) });
 */
export function astar(problem: Problem, heuristic: Heuristic, options: SearchOptions = {}): SearchResult {
  return searchBestFirst(problem, heuristic, { cost: 1, estimate: 1 }, options);
}

export interface WeightedOptions extends SearchOptions {
  /** The factor on the estimate: finite and at least 1. Default: 2. */
  readonly weight?: number;
}

/** @internal */
export const DEFAULT_WEIGHT = 2;

/**
 * Runs A* on `problem` with the priority cost + `options.weight` × estimate. If `heuristic` is admissible, the path
 * costs at most `weight` times the optimum. A path is `feasible`, never `optimal`.
 *
 * @example
 * weightedAstar(space, heuristic, { weight: 1.5 });
 */
export function weightedAstar(
  problem: Problem,
  heuristic: Heuristic,
  options: WeightedOptions = {},
): SearchResult {
  const { weight = DEFAULT_WEIGHT } = options;
  if (!(weight >= 1 && weight < Infinity)) throw new RangeError(`a weight must be 1 or more, not ${weight}`);
  const result = searchBestFirst(problem, heuristic, { cost: 1, estimate: weight }, options);
  return result.status === 'optimal' ? { ...result, status: 'feasible' } : result;
}

/**
 * Searches `problem` in order of the estimate of `heuristic` alone, within the limits in `options`. A path is
 * `feasible`, never `optimal`.
 *
 * @example
 * greedy(space, { admissible: false, estimate: (state) => Math.abs(target - state[0]) });
 */
export function greedy(problem: Problem, heuristic: Heuristic, options: SearchOptions = {}): SearchResult {
  return searchBestFirst(problem, heuristic, { cost: 0, estimate: 1 }, options);
}
