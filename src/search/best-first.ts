import { createExplorer, getInitialCapacity, type Problem } from './explorer.js';
import { OpenList } from './open-list.js';
import { resolveBudget, runSearch, type SearchOptions, type SearchResult, tracePath } from './result.js';
import { type Dominance, type Heuristic, validateEstimate } from './space.js';

/** @internal A node's priority is the weighted sum of its path cost and its estimate. */
interface PriorityWeights {
  readonly cost: number;
  readonly estimate: number;
}

const UNSEEN = 0;
const OPEN = 1;
const CLOSED = 2;
/** Keeps a lower bound computed by division valid despite rounding. */
const ROUNDING_MARGIN = 1 - 1e-12;

/**
 * @internal Best-first search. A node reached at a lower cost is reopened, so `heuristic` need not be consistent. An
 * inadmissible `heuristic` only orders the open list and never prunes, so `unsolvable` remains a proof.
 */
export function searchBestFirst(
  problem: Problem,
  heuristic: Heuristic,
  weights: PriorityWeights,
  options: SearchOptions,
  dominance?: Dominance,
): SearchResult {
  const { maxCost = Infinity } = options;
  const budget = resolveBudget(options);
  const { admissible } = heuristic;
  const isAstar = weights.cost === 1 && weights.estimate === 1;
  const isOptimal = admissible && isAstar;
  // A node of a cheapest path is always open, at a priority of at most the weight times that path's cost.
  const weightRatio = isAstar ? 1 : (ROUNDING_MARGIN * weights.cost) / weights.estimate;
  const boundPerPriority = admissible ? weightRatio : 0;
  // Greedy search reopens a node only if a cheaper path may be needed to satisfy `maxCost`.
  const canReopen = weights.cost > 0 || maxCost < Infinity;

  return runSearch(budget, isOptimal, (counters) => {
    const explorer = createExplorer(problem, budget);
    const capacity = getInitialCapacity(problem.width, budget.allocator);
    const openList = new OpenList(budget.allocator, capacity);
    let status = budget.allocator.allocate(Uint8Array, Math.max(explorer.nodeCount, capacity));
    let parents = budget.allocator.allocate(Int32Array, status.length);
    let costs = budget.allocator.allocate(Float64Array, status.length);

    const openNode = (node: number, parent: number, cost: number): void => {
      if (status[node] === CLOSED) counters.reopened++;
      status[node] = OPEN;
      parents[node] = parent;
      costs[node] = cost;
      counters.evaluations++;
      const estimate = validateEstimate(heuristic.estimate(explorer.getState(node)));
      if (admissible && (estimate === Infinity || cost + estimate > maxCost)) return;
      if (admissible && node === 0) budget.counters.lowerBound = estimate;
      // If the priority ignores the cost, breaking ties by cost reduces reopening.
      const tieBreak = weights.cost > 0 && estimate < Infinity ? estimate : cost;
      openList.push(node, weights.cost * cost + weights.estimate * estimate, tieBreak);
    };
    if (maxCost >= 0) openNode(0, 0, 0);

    while (openList.size > 0) {
      budget.tick();
      const priority = openList.minPriority;
      const lowerBound = boundPerPriority * priority;
      if (lowerBound > budget.counters.lowerBound) budget.counters.lowerBound = lowerBound;
      const node = openList.pop();
      if (status[node] === CLOSED) continue;
      status[node] = CLOSED;
      if (isAstar) counters.enterLayer(priority);
      if (explorer.isGoal(node)) return tracePath(explorer, parents, node);
      const cost = costs[node];
      if (dominance !== undefined) {
        if (dominance.isDominated(explorer.getState(node), cost)) continue;
        dominance.recordState(explorer.getState(node), cost);
      }

      budget.counters.expanded++;
      explorer.expandNode(node);
      if (explorer.nodeCount > status.length) {
        status = budget.allocator.grow(status, explorer.nodeCount);
        parents = budget.allocator.grow(parents, status.length);
        costs = budget.allocator.grow(costs, status.length);
      }
      const { edgeStart, edgeEnd, targets, costs: edgeCosts } = explorer;
      counters.generated += edgeEnd - edgeStart;
      for (let edge = edgeStart; edge < edgeEnd; edge++) {
        const target = targets[edge];
        const newCost = cost + (edgeCosts === null ? 1 : edgeCosts[edge]);
        if (newCost <= maxCost && (status[target] === UNSEEN || (canReopen && newCost < costs[target])))
          openNode(target, node, newCost);
      }
    }
    return null;
  });
}
