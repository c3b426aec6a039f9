import { InputError, quoteText } from '../../common/input-error.js';
import { ALGORITHMS, type Algorithm, SEARCH_FUNCTIONS } from '../../search/algorithms.js';
import { bfs } from '../../search/bfs.js';
import { Budget } from '../../search/budget.js';
import { getStopReason, type Limits, type StopReason } from '../../search/limits.js';
import type { Progress, ProgressOptions } from '../../search/progress.js';
import { type Path, type SearchResult, withBudget } from '../../search/result.js';
import type { Heuristic } from '../../search/space.js';
import { DEFAULT_SLOTS, validateSlotCount } from '../model/card.js';
import type { Maze } from '../model/maze.js';
import { type GoalOption, getReading } from '../model/reading.js';
import { type Solution, toVerifiedCard } from '../model/solution.js';
import { type CompiledMaze, resolveMaze, resolveNesting, restoreSpace } from './compile-maze.js';
import { type CustomHeuristic, EPSILON } from './custom-heuristic.js';
import { DEFAULT_HEURISTIC, getHeuristicFactory, getHeuristicName } from './heuristics.js';
import { NestedSpace } from './space.js';

export interface NestedOptions extends Limits, ProgressOptions, GoalOption {
  /** The maximum card length; 24 by default. */
  readonly slots?: number;
  /** The nesting limit; 2 by default, or that of a compiled maze. */
  readonly nesting?: number;
  /** By default `astar`; `weighted` if there is a weight; and `bfs` on a compiled maze with no heuristic named. */
  readonly algorithm?: Algorithm;
  /** The name of a built-in heuristic (`chain` by default), or a custom one. */
  readonly heuristic?: string | CustomHeuristic;
  /** For `weighted`: 1 or more, and 2 by default. */
  readonly weight?: number;
}

export interface NestedSolution extends Solution {
  readonly algorithm: Algorithm;
  readonly heuristic: string | null;
  /** True if `optimal`, `unsolvable` and `lowerBound` assume a custom heuristic's declared admissibility. */
  readonly assumesAdmissible: boolean;
}

/** Returns the shortest card for `source`, a maze or compiled maze, within `options.nesting`. `solve` has no limit. */
export function solveNested(source: Maze | CompiledMaze, options: NestedOptions = {}): NestedSolution {
  const query = resolveQuery(source, options);
  const { maze, slots, nesting, algorithm, heuristic } = query;
  const compiled = 'graph' in source ? source : null;
  const createHeuristic = getHeuristicFactory(heuristic);
  let isRefuted = false;

  const budget = new Budget(options);
  const runSearch = (): SearchResult => {
    const limits = withBudget(budget, { weight: options.weight, maxCost: slots });
    if (compiled && algorithm === 'bfs') return bfs(compiled.graph, limits);
    const space = compiled ? restoreSpace(compiled, budget) : new NestedSpace(maze, nesting, budget);
    const instance = createHeuristic(space, budget, slots);
    const result = SEARCH_FUNCTIONS[algorithm](compiled?.graph ?? space, instance, limits);
    isRefuted =
      claimsAdmissibility(heuristic) && result.path !== null && hasOverestimate(result.path, instance);
    return isRefuted ? { ...result, status: 'feasible', lowerBound: 0 } : result;
  };
  try {
    const result = runSearch();
    const stats = { ...result.stats, ms: budget.clock.elapsedMs };
    const solution = buildSolution(query, { ...result, stats });
    return isRefuted ? { ...solution, assumesAdmissible: false } : solution;
  } catch (error) {
    // A limit can also be reached during set-up, before the search can report it.
    const { clock, allocator } = budget;
    const progress = { expanded: 0, lowerBound: 0, ms: clock.elapsedMs, bytes: allocator.peakBytes };
    return createStoppedSolution(source, options, progress, getStopReason(error));
  }
}

/** @internal Builds an `unknown` solution from the last progress report of a search that returned no result. */
export function createStoppedSolution(
  source: Maze | CompiledMaze,
  options: NestedOptions,
  { expanded, lowerBound, ms, bytes }: Progress,
  stoppedBy: StopReason,
): NestedSolution {
  const stats = { expanded, generated: 0, reopened: 0, ms, bytes };
  const query = resolveQuery(source, options);
  return buildSolution(query, { status: 'unknown', path: null, lowerBound, stoppedBy, stats });
}

/** The validated options, with defaults applied. */
type NestedQuery = { maze: Maze } & Required<
  Pick<NestedOptions, 'slots' | 'nesting' | 'algorithm' | 'heuristic'>
>;

function resolveQuery(source: Maze | CompiledMaze, options: NestedOptions): NestedQuery {
  const { slots = DEFAULT_SLOTS } = options;
  const nesting = resolveNesting(source, options.nesting);
  validateSlotCount(slots);
  const algorithm = selectAlgorithm(options, 'graph' in source);
  const { heuristic = algorithm === 'bfs' ? 'blind' : DEFAULT_HEURISTIC } = options;
  return { maze: resolveMaze(source, options.goal), slots, nesting, algorithm, heuristic };
}

function buildSolution(
  { maze, slots, nesting, algorithm, heuristic }: NestedQuery,
  { status, path, lowerBound, stoppedBy, stats }: SearchResult,
): NestedSolution {
  const card = path && toVerifiedCard(maze, path.labels, slots);
  return {
    status,
    card,
    length: card?.length ?? null,
    lowerBound: Math.min(Math.max(1, Math.ceil(lowerBound)), card?.length ?? slots + 1),
    slots,
    nesting,
    goal: getReading(maze),
    stoppedBy,
    algorithm,
    heuristic: algorithm === 'bfs' ? null : getHeuristicName(heuristic),
    assumesAdmissible: claimsAdmissibility(heuristic),
    stats,
  };
}

function claimsAdmissibility(heuristic: NestedQuery['heuristic']): boolean {
  return typeof heuristic !== 'string' && heuristic.admissible === true;
}

/** Whether `heuristic` exceeds the remaining cost at some state of the path, which proves it inadmissible. */
function hasOverestimate({ states, cost }: Path, heuristic: Heuristic): boolean {
  return states.some((state, depth) => heuristic.estimate(Int32Array.from(state)) > cost - depth + EPSILON);
}

function selectAlgorithm(options: NestedOptions, isCompiled: boolean): Algorithm {
  const { algorithm: requested, heuristic, weight } = options;
  // BFS searches a compiled graph in less time than a heuristic's set-up takes.
  const unweighted = isCompiled && heuristic === undefined ? 'bfs' : 'astar';
  const algorithm =
    weight !== undefined && (requested ?? 'astar') === 'astar' ? 'weighted' : (requested ?? unweighted);
  if (!ALGORITHMS.includes(algorithm)) throw new InputError(`there is no algorithm ${quoteText(algorithm)}`);
  if (algorithm === 'bfs' && heuristic !== undefined) throw new InputError('bfs takes no heuristic');
  if (weight !== undefined && algorithm !== 'weighted') throw new InputError(`${algorithm} takes no weight`);
  validateWeight(weight);
  return algorithm;
}

/** @internal */
export function validateWeight(weight = 1): void {
  if (!(weight >= 1 && weight < Infinity))
    throw new InputError(`the weight must be 1 or more, not ${weight}`);
}
