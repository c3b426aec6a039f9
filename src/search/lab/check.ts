import type { InPlaceSpace } from '../backtrack.js';
import { bfs } from '../bfs.js';
import { Budget } from '../budget.js';
import { createExplorer, type Problem } from '../explorer.js';
import { createNumberingError, type Graph } from '../graph.js';
import type { Limits } from '../limits.js';
import { exceedsBound, type Path, withBudget } from '../result.js';
import { type Heuristic, validateEstimate } from '../space.js';
import { isInPlace, MoveTree } from './move-tree.js';
import type { ReferenceGraph } from './reference-graph.js';
import { buildFullReference, buildReferenceGraph, buildSampledReference } from './reference-graph.js';
import { createStrictSpace, SAMPLED_EXPANSIONS } from './strict-space.js';

/** A state at which a heuristic fails, at the minimum depth among the failing states checked. */
export interface FailingState {
  /** The labels of a path from the start to the state. */
  readonly labels: number[];
  /** Empty for an in-place space. */
  readonly state: number[];
  readonly estimate: number;
  /** The cost of a path to a goal, or Infinity. It is the minimum if the check is exact. */
  readonly distance: number;
}

/** A move along which the estimate decreases by more than `cost`. */
export interface FailingMove extends FailingState {
  readonly label: number;
  readonly cost: number;
  readonly nextEstimate: number;
}

export interface SpaceCheck {
  /** `none found` means that a sample has no counterexample, which is not a proof. */
  readonly verdict: 'admissible' | 'not admissible' | 'none found';
  /** Whether every reachable state was checked. `checked` is the number of states checked. */
  readonly exact: boolean;
  readonly checked: number;
  /** No estimate exceeds the true cost to a goal. Null where a sample has no counterexample. */
  readonly admissible: boolean | null;
  /** No move decreases the estimate by more than its cost. Null if a sample has no counterexample. */
  readonly consistent: boolean | null;
  /** Sum of estimates divided by sum of true costs, over the states that can reach a goal. Null for a sample. */
  readonly accuracy: number | null;
  readonly overestimate: FailingState | null;
  readonly inconsistency: FailingMove | null;
}

export interface CheckOptions extends Limits {
  /** Skips the exhaustive check, for a space known to exceed the limits. Default: false. */
  readonly sample?: boolean;
  /** Solution paths to add to the sample, besides those that the check finds. Default: none. */
  readonly paths?: readonly Path[];
}

/**
 * Checks `heuristic` for admissibility and consistency on `problem`: exhaustively if it fits the limits in `options`,
 * and otherwise on a sample. Throws LimitReached if even the sample exceeds them.
 *
 * @example
 * checkHeuristic(space, heuristic, { memoryLimit: 500 }).verdict;
 */
export function checkHeuristic(problem: Problem, heuristic: Heuristic, options?: CheckOptions): SpaceCheck;
/** Checks the estimate of the in-place `space` on a sample, which is exact only for a small, finite tree. */
export function checkHeuristic(space: InPlaceSpace, options?: CheckOptions): SpaceCheck;
export function checkHeuristic(
  problem: Problem | InPlaceSpace,
  heuristicOrOptions?: Heuristic | CheckOptions,
  trailingOptions?: CheckOptions,
): SpaceCheck {
  const options = ((isInPlace(problem) ? heuristicOrOptions : trailingOptions) ?? {}) as CheckOptions;
  const { paths = [] } = options;
  const budget = new Budget(options);
  if (isInPlace(problem)) return checkInPlace(problem, paths, budget);
  const heuristic = heuristicOrOptions as Heuristic;
  if (typeof heuristic?.estimate !== 'function')
    throw new TypeError(`heuristic.estimate must be a function, not ${typeof heuristic?.estimate}`);
  if (!('offsets' in problem))
    budget.runWithWorkLimit(SAMPLED_EXPANSIONS, () =>
      budget.runInScope(() => bfs(createStrictSpace(problem), withBudget(budget)), 0.1),
    );
  const reference =
    'offsets' in problem
      ? buildReferenceGraph(problem, budget)
      : (!options.sample && buildFullReference(problem, budget)) ||
        buildSampledReference(problem, heuristic, paths, budget);
  return checkAgainstReference(reference, heuristic, budget);
}

/** @internal */
export function checkInPlace(space: InPlaceSpace, paths: readonly Path[], budget: Budget): SpaceCheck {
  const tree = new MoveTree(space, budget);
  try {
    const check = checkAgainstReference(buildSampledReference(tree, tree, paths, budget), tree, budget);
    const { overestimate, inconsistency } = check;
    return {
      ...check,
      overestimate: overestimate && { ...overestimate, state: [] },
      inconsistency: inconsistency && { ...inconsistency, state: [] },
    };
  } finally {
    tree.moveToNode(0);
  }
}

/** @internal */
export function checkAgainstReference(
  { graph, distances, exact }: ReferenceGraph,
  heuristic: Heuristic,
  budget: Budget,
): SpaceCheck {
  const explorer = createExplorer(graph, budget);
  const estimates = budget.allocator.allocate(Float64Array, graph.nodes);
  let estimateSum = 0;
  let distanceSum = 0;
  for (let node = 0; node < graph.nodes; node++) {
    budget.tick();
    estimates[node] = validateEstimate(heuristic.estimate(explorer.getState(node)));
    if (distances[node] === Infinity) continue;
    estimateSum += estimates[node];
    distanceSum += distances[node];
  }

  const buildFailingState = (node: number): FailingState => ({
    labels: findPathLabels(graph, node),
    state: [...explorer.getState(node)],
    estimate: estimates[node],
    distance: distances[node],
  });
  const buildFailingMove = (edge: number): FailingMove => ({
    ...buildFailingState(graph.offsets.findIndex((offset) => offset > edge) - 1),
    label: graph.labels[edge],
    cost: graph.costs?.[edge] ?? 1,
    nextEstimate: estimates[graph.targets[edge]],
  });
  const overestimatedNode = estimates.findIndex((value, node) => exceedsBound(value, distances[node]));
  const inconsistentEdge = findInconsistentEdge(graph, estimates);
  const holds = exact ? true : null;
  return {
    verdict: overestimatedNode >= 0 ? 'not admissible' : exact ? 'admissible' : 'none found',
    exact,
    checked: graph.nodes,
    admissible: overestimatedNode < 0 && holds,
    consistent: inconsistentEdge < 0 && holds,
    accuracy: exact && distanceSum > 0 ? estimateSum / distanceSum : null,
    overestimate: overestimatedNode < 0 ? null : buildFailingState(overestimatedNode),
    inconsistency: inconsistentEdge < 0 ? null : buildFailingMove(inconsistentEdge),
  };
}

/** Returns the first edge along which the estimate decreases by more than its cost, or -1. */
function findInconsistentEdge({ nodes, offsets, targets, costs }: Graph, estimates: Float64Array): number {
  for (let node = 0; node < nodes; node++) {
    for (let edge = offsets[node]; edge < offsets[node + 1]; edge++)
      if (exceedsBound(estimates[node], (costs ? costs[edge] : 1) + estimates[targets[edge]])) return edge;
  }
  return -1;
}

/** Nodes are numbered breadth-first, so the first edge into each lies on a path with the fewest moves. */
function findPathLabels({ offsets, targets, labels }: Graph, node: number): number[] {
  const parents = new Int32Array(node + 1);
  const parentLabels = new Int32Array(node + 1);
  for (let parent = 0, next = 1; next <= node; parent++) {
    for (let edge = offsets[parent]; edge < offsets[parent + 1] && next <= node; edge++) {
      if (targets[edge] !== next) continue;
      parents[next] = parent;
      parentLabels[next++] = labels[edge];
    }
    if (parent === node) throw createNumberingError(node);
  }
  const pathLabels: number[] = [];
  for (let current = node; current !== 0; current = parents[current]) pathLabels.push(parentLabels[current]);
  return pathLabels.reverse();
}
