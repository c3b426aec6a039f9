import type { Budget } from './budget.js';
import { buildDistanceTable, getDistance, type Predecessors } from './distances.js';
import { type Graph, isGoalNode } from './graph.js';

/** Returns the minimum cost from each node of `graph` to a goal, or Infinity. */
export function computeGoalDistances(graph: Graph, budget: Budget): Float64Array {
  const { nodes, edges, offsets, targets, costs } = graph;
  const table = budget.runInScope(() => {
    // The reversed graph: the edges into node n are the range [inOffsets[n], inOffsets[n + 1]) of `sources`.
    const inOffsets = budget.allocator.allocate(Int32Array, nodes + 1);
    const sources = budget.allocator.allocate(Int32Array, edges);
    const inCosts = costs && budget.allocator.allocate(Float64Array, edges);
    const goals: number[] = [];
    for (let edge = 0; edge < edges; edge++) inOffsets[targets[edge]]++;
    for (let node = 1; node <= nodes; node++) inOffsets[node] += inOffsets[node - 1];
    for (let node = 0; node < nodes; node++) {
      budget.tick();
      if (isGoalNode(graph, node)) goals.push(node);
      for (let edge = offsets[node]; edge < offsets[node + 1]; edge++) {
        const index = --inOffsets[targets[edge]];
        sources[index] = node;
        if (costs && inCosts) inCosts[index] = costs[edge];
      }
    }
    const predecessors = (node: number, moves: Predecessors): void => {
      for (let edge = inOffsets[node]; edge < inOffsets[node + 1]; edge++)
        moves.add(sources[edge], inCosts ? inCosts[edge] : 1);
    };
    return buildDistanceTable({ size: nodes, goals, predecessors }, budget);
  });
  const distances = budget.allocator.allocate(Float64Array, nodes);
  for (let node = 0; node < nodes; node++) distances[node] = getDistance(table, node);
  return distances;
}
