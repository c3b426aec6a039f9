import { astar } from './astar.js';
import { createExplorer, type Explorer, hasUnitCosts, type Problem } from './explorer.js';
import { createNumberingError } from './graph.js';
import { resolveBudget, runSearch, type SearchOptions, type SearchResult, tracePath } from './result.js';
import { BLIND } from './space.js';

/**
 * Finds an `optimal` path in `problem` with no heuristic, within the limits in `options`. It uses breadth-first
 * search for unit costs, and uniform-cost search otherwise.
 *
 * @example
 * const { status, path } = bfs(space, { timeLimit: 10 });
 */
export function bfs(problem: Problem, options: SearchOptions = {}): SearchResult {
  if (!hasUnitCosts(problem)) {
    const result = astar(problem, BLIND, options);
    return { ...result, stats: { ...result.stats, evaluations: 0 } };
  }
  const { maxCost = Infinity } = options;
  const budget = resolveBudget(options);

  return runSearch(budget, true, (counters) => {
    const explorer = createExplorer(problem, budget);
    let parents = budget.allocator.allocate(Int32Array, explorer.nodeCount);
    if (explorer.isGoal(0)) return maxCost >= 0 ? tracePath(explorer, parents, 0) : null;

    // Both explorers number nodes breadth-first, so the queue is the id range [node, queueEnd).
    let queueEnd = 1;
    for (let node = 0, depth = 1; node < queueEnd && depth <= maxCost; depth++) {
      budget.counters.lowerBound = depth;
      counters.enterLayer(depth);
      for (const layerEnd = queueEnd; node < layerEnd; node++) {
        budget.tick();
        budget.counters.expanded++;
        explorer.expandNode(node);
        if (explorer.nodeCount > parents.length) parents = budget.allocator.grow(parents, explorer.nodeCount);
        counters.generated += explorer.edgeEnd - explorer.edgeStart;
        for (const end = findQueueEnd(explorer, queueEnd); queueEnd < end; queueEnd++) {
          parents[queueEnd] = node;
          if (explorer.isGoal(queueEnd)) return tracePath(explorer, parents, queueEnd);
        }
      }
    }
    return null;
  });
}

/** A target is new exactly if its id is `next`. This is a separate function so that V8 optimises it early. */
function findQueueEnd({ edgeStart, edgeEnd, targets }: Explorer, queueEnd: number): number {
  let next = queueEnd;
  for (let edge = edgeStart; edge < edgeEnd; edge++) {
    const target = targets[edge];
    if (target < next) continue;
    if (target > next) throw createNumberingError(target);
    next++;
  }
  return next;
}
