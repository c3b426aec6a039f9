import type { Network } from './network.js';
import type { Game, Move } from './strategy.js';

/**
 * Replays `moves` by the rules alone, and returns the maximum number of searchers on the graph at once.
 * Throws if a move is illegal or recontaminates an edge, or if anything is left contaminated.
 */
export function replayStrategy(network: Network, game: Game, moves: readonly Move[]): number {
  const { vertexCount, ends } = network;
  const searcherCounts = new Int32Array(vertexCount);
  const visited = new Uint8Array(vertexCount);
  const contaminatedDegrees = Int32Array.from(searcherCounts, (_, vertex) => network.getDegree(vertex));
  const contaminatedByPair = new Map<number, number>();
  for (let end = 0; end < ends.length; end += 2) {
    const pair = network.getPairKey(ends[end], ends[end + 1]);
    contaminatedByPair.set(pair, (contaminatedByPair.get(pair) ?? 0) + 1);
  }

  const assertRule = (condition: boolean, violation: string): void => {
    if (!condition) throw new Error(`the ${game} strategy ${violation}`);
  };
  const clearEdge = (a: number, b: number): boolean => {
    const count = contaminatedByPair.get(network.getPairKey(a, b));
    if (!count) return false;
    contaminatedByPair.set(network.getPairKey(a, b), count - 1);
    contaminatedDegrees[a]--;
    contaminatedDegrees[b]--;
    return true;
  };
  const leaveVertex = (vertex: number, maxContaminated: number): void => {
    assertRule(searcherCounts[vertex]-- > 0, 'moves a searcher who is not there');
    const isGuarded = searcherCounts[vertex] > 0;
    assertRule(isGuarded || contaminatedDegrees[vertex] <= maxContaminated, 'lets the thief past');
  };

  let searchers = 0;
  let maxSearchers = 0;
  for (const move of moves) {
    const vertex = move[1];
    if (move[0] === 'slide') {
      leaveVertex(vertex, 1);
      assertRule(game === 'edge' && clearEdge(vertex, move[2]), 'slides where there is nothing to clear');
      searcherCounts[move[2]]++;
    } else if (move[0] === 'remove') {
      leaveVertex(vertex, 0);
      searchers--;
    } else {
      searcherCounts[vertex]++;
      visited[vertex] = 1;
      maxSearchers = Math.max(maxSearchers, ++searchers);
      if (game === 'edge') continue;
      for (let arc = network.offsets[vertex]; arc < network.offsets[vertex + 1]; arc++)
        if (searcherCounts[network.arcTargets[arc]] > 0) clearEdge(vertex, network.arcTargets[arc]);
    }
  }
  assertRule(!contaminatedDegrees.some((count) => count > 0), 'leaves an edge unsearched');
  assertRule(game === 'edge' || !visited.includes(0), 'leaves a vertex unsearched');
  return maxSearchers;
}
