import { type Graph, isGoalNode } from '../../search/graph.js';

const CHUNK_LENGTH = 1 << 16;

/**
 * Yields `graph` as chunks of text in the DIMACS shortest-path format (`.gr`), with 1-based nodes. The format
 * has no start or goal, so comments name them. Throws RangeError unless the costs are integers.
 */
export function* formatDimacs(graph: Graph): Generator<string> {
  const { nodes, edges, offsets, targets, costs } = graph;
  const invalidCost = costs?.find((cost) => !Number.isSafeInteger(cost));
  if (invalidCost !== undefined) throw new RangeError(`DIMACS needs whole costs, not ${invalidCost}`);
  yield 'c zoe graph, version 1\nc start 1\n';
  for (let node = 0; node < nodes; node++) if (isGoalNode(graph, node)) yield `c goal ${node + 1}\n`;
  let chunk = `p sp ${nodes} ${edges}\n`;
  for (let node = 0; node < nodes; node++) {
    const arcPrefix = `a ${node + 1} `;
    for (let edge = offsets[node]; edge < offsets[node + 1]; edge++)
      chunk += `${arcPrefix}${targets[edge] + 1} ${costs === null ? 1 : costs[edge]}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}
