import { astar, greedy, type WeightedOptions, weightedAstar } from './astar.js';
import { bfs } from './bfs.js';
import type { Problem } from './explorer.js';
import { idastar } from './idastar.js';
import type { SearchResult } from './result.js';
import type { Heuristic } from './space.js';

export const ALGORITHMS = ['bfs', 'astar', 'idastar', 'weighted', 'greedy'] as const;
export type Algorithm = (typeof ALGORITHMS)[number];

/** @internal */
export const SEARCH_FUNCTIONS: Record<
  Algorithm,
  (problem: Problem, heuristic: Heuristic, options: WeightedOptions) => SearchResult
> = { bfs: (problem, _, options) => bfs(problem, options), astar, idastar, weighted: weightedAstar, greedy };
