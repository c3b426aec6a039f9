import { createRandomInt } from '../support/reference.js';

/** A small directed graph with loops and parallel edges, its space, and its distances by Bellman-Ford. */
export function createRandomGraph(seed: number, edgeCosts: number[]) {
  const randomInt = createRandomInt(seed);
  const size = 2 + randomInt(24);
  const edges = Array.from({ length: size }, () =>
    Array.from({ length: randomInt(5) }, () => ({
      to: randomInt(size),
      cost: edgeCosts[randomInt(edgeCosts.length)],
    })),
  );
  const goals = new Set([randomInt(size), 1 + randomInt(size)]);
  const distances = edges.map((_, node) => (goals.has(node) ? 0 : Infinity));
  for (let round = 0; round < size; round++) {
    edges.forEach((outEdges, node) => {
      for (const { to, cost } of outEdges) distances[node] = Math.min(distances[node], cost + distances[to]);
    });
  }

  // The first word is the same in a third of the states, and the labels need more than a byte.
  const encodeState = (node: number) => [-(node % 3) - 1, node];
  const space = {
    width: 2,
    start: encodeState(0),
    unitCosts: edgeCosts.every((cost) => cost === 1),
    isGoal: (state) => goals.has(state[1]),
    expand(state, successors) {
      edges[state[1]].forEach(({ to, cost }, i) => {
        successors.state.set(encodeState(to));
        successors.add(100 * i, cost);
      });
    },
  };

  /** Admissible, and far from consistent: each estimate is a random fraction of the distance. */
  const estimates = distances.map((distance) =>
    randomInt(3) === 0 ? 0 : (distance * (1 + randomInt(4))) / 4,
  );
  const admissible = { admissible: true, estimate: (state) => estimates[state[1]] };
  const noise = distances.map(() => (randomInt(6) === 0 ? Infinity : randomInt(20)));
  const inadmissible = { admissible: false, estimate: (state) => noise[state[1]] };

  /** Follows a path's labels from the start, and returns the expected cost and states. */
  const replayPath = (labels: number[]) => {
    const nodes = [0];
    let cost = 0;
    for (const label of labels) {
      const edge = edges[nodes.at(-1)][label / 100];
      cost += edge.cost;
      nodes.push(edge.to);
    }
    return goals.has(nodes.at(-1)) ? { cost, labels, states: nodes.map(encodeState) } : 'misses the goal';
  };
  return { space, edges, goals, distances, optimalCost: distances[0], admissible, inadmissible, replayPath };
}

export const EDGE_COSTS = {
  unit: [1],
  'zero and whole': [0, 0, 1, 3],
  fractional: [0, 0.125, 0.75, 1.5, 2.375],
};
