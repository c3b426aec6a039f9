import { describe, expect, test } from 'vitest';
import { astar, bfs, compile, greedy, idastar, weightedAstar } from 'zoe';
import { createRandomInt } from '../support/reference.js';
import { createRandomGraph, EDGE_COSTS } from './random-graph.js';

const OPTIMAL_SEARCHES = {
  bfs: (problem, _, options) => bfs(problem, options),
  astar,
  idastar,
  'idastar with no table': (problem, heuristic, options) =>
    idastar(problem, heuristic, { ...options, tableSize: 0 }),
  'idastar with a full table': (problem, heuristic, options) =>
    idastar(problem, heuristic, { ...options, tableSize: 3 }),
  'idastar with a table that fills late': (problem, heuristic, options) =>
    idastar(problem, heuristic, { ...options, tableSize: 8 }),
};

describe.each(Object.entries(EDGE_COSTS))('on random graphs with %s costs', (_, edgeCosts) => {
  const graphs = Array.from({ length: 150 }, (_, seed) => createRandomGraph(seed, edgeCosts));
  const solvable = graphs.filter(({ optimalCost }) => optimalCost < Infinity);
  const cases = graphs.flatMap((graph) => [
    { ...graph, problem: graph.space },
    { ...graph, problem: compile(graph.space) },
  ]);

  test('some have a path and some have none', () => {
    expect(solvable.length).toBeGreaterThan(50);
    expect(solvable.length).toBeLessThan(130);
  });

  test.each(Object.entries(OPTIMAL_SEARCHES))(
    '%s finds a cheapest path, implicit or compiled',
    (_, search) => {
      for (const { problem, optimalCost, admissible, replayPath } of cases) {
        const { status, path, lowerBound } = search(problem, admissible, {});
        expect([status, lowerBound]).toEqual([
          optimalCost < Infinity ? 'optimal' : 'unsolvable',
          optimalCost,
        ]);
        expect(path).toEqual(
          optimalCost < Infinity ? { ...replayPath(path.labels), cost: optimalCost } : null,
        );
      }
    },
  );

  test.each(Object.entries({ ...OPTIMAL_SEARCHES, weightedAstar, greedy }))(
    '%s keeps to maxCost',
    (_, search) => {
      for (const { space, optimalCost, admissible, inadmissible } of solvable) {
        for (const heuristic of [admissible, inadmissible]) {
          expect(search(space, heuristic, { maxCost: optimalCost }).path.cost).toBe(optimalCost);
          expect(search(space, heuristic, { maxCost: optimalCost - 0.01 }).status).toBe('unsolvable');
        }
      }
    },
  );

  test.each(Object.entries({ astar, idastar, weightedAstar, greedy }))(
    '%s claims neither too much nor too little with a wild heuristic',
    (_, search) => {
      for (const { problem, optimalCost, inadmissible, replayPath } of cases) {
        const { status, path, lowerBound } = search(problem, inadmissible);
        expect(status).toBe(optimalCost < Infinity ? 'feasible' : 'unsolvable');
        expect(lowerBound).toBeLessThanOrEqual(optimalCost);
        if (path) expect(path).toEqual(replayPath(path.labels));
      }
    },
  );

  test.each([1, 1.1, 3])('a weight of %d bounds the cost, and is never called optimal', (weight) => {
    for (const { space, optimalCost, admissible } of solvable) {
      const { status, path, lowerBound } = weightedAstar(space, admissible, { weight });
      expect(status).toBe('feasible');
      expect(path.cost).toBeLessThanOrEqual(weight * optimalCost);
      expect(lowerBound).toBeLessThanOrEqual(optimalCost);
      expect(lowerBound).toBeGreaterThanOrEqual(path.cost / weight - 1e-9);
    }
  });

  test('greedy search is never called optimal, and expands no state twice', () => {
    for (const { space, admissible } of solvable)
      expect(greedy(space, admissible)).toMatchObject({ status: 'feasible', stats: { reopened: 0 } });
  });
});

/** A space from a list of [from, to, cost]. Node 0 is the start, and node 9 the goal. */
function createSpace(edges: number[][]) {
  return {
    width: 1,
    start: [0],
    isGoal: (state) => state[0] === 9,
    expand(state, successors) {
      for (const [, to, cost] of edges.filter(([from]) => from === state[0])) {
        successors.state[0] = to;
        successors.add(to, cost);
      }
    },
  };
}

// biome-ignore format: an edge a triple
const DETOUR = createSpace([[0, 1, 1], [0, 2, 3], [1, 2, 1], [2, 9, 3]]);
const BLIND = { admissible: true, estimate: () => 0 };

test('A* reopens a state that an inconsistent heuristic let it close too soon', () => {
  const { path, stats } = astar(DETOUR, { admissible: true, estimate: (state) => (state[0] === 1 ? 4 : 0) });
  expect(path).toEqual({ cost: 5, labels: [1, 2, 9], states: [[0], [1], [2], [9]] });
  expect(stats).toMatchObject({ expanded: 4, generated: 5, reopened: 1 });
});

test.each(Object.entries({ astar, idastar, weightedAstar, greedy }))(
  '%s rejects invalid costs, estimates and widths',
  (_, search) => {
    for (const invalid of [-1, Number.NaN]) {
      expect(() => search(createSpace([[0, 9, invalid]]), BLIND)).toThrow('a move must cost 0 or more');
      expect(() => search(DETOUR, { admissible: true, estimate: () => invalid })).toThrow('0 or more');
    }
    expect(() => search({ ...DETOUR, unitCosts: true }, BLIND)).toThrow('a move that costs 3');
    expect(() => search({ ...DETOUR, width: 2 }, BLIND)).toThrow('start.length (1) must equal width (2)');
  },
);

test.each(Object.entries({ astar, idastar, weightedAstar }))(
  '%s drops a word that its own path refutes',
  (_, search) => {
    const estimates = { 0: 0, 1: 9, 2: 4, 9: 0 };
    const overestimating = { admissible: true, estimate: ([node]) => estimates[node] };
    expect(search(DETOUR, overestimating)).toMatchObject({ status: 'feasible', path: { cost: 6 } });
    expect(search(DETOUR, { ...overestimating, estimate: ([node]) => 3 * estimates[node] }).lowerBound).toBe(
      0,
    );
  },
);

test('an estimate that is too high by rounding alone stays admissible', () => {
  const space = createSpace([[0, 9, 0.3]]);
  expect(astar(space, { admissible: true, estimate: ([node]) => (node ? 0 : 0.1 + 0.2) }).status).toBe(
    'optimal',
  );
});

test('A* counts its evaluations, and the expansions of states below the last layer', () => {
  for (let seed = 0; seed < 100; seed++) {
    const { space, edges, goals, optimalCost } = createRandomGraph(seed, [1, 2, 3]);
    if (optimalCost === Infinity) continue;
    const startDistances = edges.map((_, node) => (node === 0 ? 0 : Infinity));
    for (const _ of edges)
      for (const [node, outEdges] of edges.entries())
        for (const { to, cost } of goals.has(node) ? [] : outEdges)
          startDistances[to] = Math.min(startDistances[to], startDistances[node] + cost);
    let callCount = 0;
    const { stats } = astar(space, { admissible: true, estimate: () => 0 * callCount++ });
    expect(stats.evaluations).toBe(callCount);
    expect(stats.expandedBeforeLastLayer).toBe(startDistances.filter((cost) => cost < optimalCost).length);
  }
});

test('IDA* returns a valid, optimal path whenever its table fills, on grids with many paths to each square', () => {
  for (let seed = 0; seed < 12; seed++) {
    const randomInt = createRandomInt(seed);
    const edgeCosts = Array.from({ length: 25 * 4 }, () => [0, 1, 1, 2, 5][randomInt(5)]);
    const getNeighbours = (square) => [
      square - 5,
      square + 5,
      square % 5 > 0 ? square - 1 : -1,
      square % 5 < 4 ? square + 1 : -1,
    ];
    const space = {
      width: 1,
      start: [0],
      isGoal: ([square]) => square === 24,
      expand([square], successors) {
        for (const [direction, to] of getNeighbours(square).entries()) {
          successors.state[0] = to;
          if (to >= 0 && to < 25) successors.add(direction, edgeCosts[4 * square + direction]);
        }
      },
    };
    const optimalCost = bfs(space).path.cost;
    for (let tableSize = 0; tableSize <= 26; tableSize++) {
      const { cost, labels, states } = idastar(space, BLIND, { tableSize }).path;
      expect(states.slice(1)).toEqual(labels.map((direction, i) => [getNeighbours(states[i][0])[direction]]));
      expect([
        cost,
        labels.reduce((sum, direction, i) => sum + edgeCosts[4 * states[i][0] + direction], 0),
      ]).toEqual([optimalCost, optimalCost]);
    }
  }
});

test('a weight below 1 is rejected', () => {
  expect(() => weightedAstar(DETOUR, BLIND, { weight: 0.5 })).toThrow('1 or more');
});
