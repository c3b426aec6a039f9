import { describe, expect, test } from 'vitest';
import { astar, idastar, idastarInPlace } from 'zoe';
import tiles, { Board, manhattan, puzzle } from '../../docs/examples/tiles.mjs';
import { createRandomGraph, EDGE_COSTS } from './random-graph.js';

/** An in-place space: the tree of the simple paths of a graph. */
function createInPlaceSpace({ edges, goals, space }, heuristic, hasLookahead: boolean) {
  const path = [0];
  const getOpenEdges = () => edges[path.at(-1)].filter(({ to }) => !path.includes(to));
  return {
    path,
    admissible: heuristic.admissible,
    moveCount: () => getOpenEdges().length,
    costOf: space.unitCosts ? undefined : (move) => getOpenEdges()[move].cost,
    apply(move) {
      path.push(getOpenEdges()[move].to);
      return { move, to: path.at(-1) };
    },
    undo(move, memo) {
      if (memo.move !== move || memo.to !== path.pop()) throw new Error('not the latest move');
    },
    isGoal: () => goals.has(path.at(-1)),
    estimate: () => heuristic.estimate([0, path.at(-1)]),
    estimateAfter: hasLookahead ? (move) => heuristic.estimate([0, getOpenEdges()[move].to]) : undefined,
  };
}

describe.each(Object.entries(EDGE_COSTS))('on random graphs with %s costs', (_, edgeCosts) => {
  const cases = Array.from({ length: 200 }, (_, seed) => ({
    ...createRandomGraph(seed >> 1, edgeCosts),
    hasLookahead: seed % 2 === 1,
  }));

  test('it finds a cheapest path, and restores the start state', () => {
    for (const graph of cases) {
      const inPlace = createInPlaceSpace(graph, graph.admissible, graph.hasLookahead);
      const { status, path, lowerBound } = idastarInPlace(inPlace);
      expect([status, lowerBound, inPlace.path]).toEqual([
        path ? 'optimal' : 'unsolvable',
        graph.optimalCost,
        [0],
      ]);
      if (!path) continue;
      let cost = 0;
      for (const move of path.labels) {
        cost += inPlace.costOf?.(move) ?? 1;
        inPlace.apply(move);
      }
      expect([cost, path.cost, inPlace.isGoal()]).toEqual([graph.optimalCost, graph.optimalCost, true]);
    }
  });

  test('an inadmissible estimate prunes nothing, and both kinds respect maxCost', () => {
    for (const graph of cases) {
      const { optimalCost, hasLookahead } = graph;
      expect(idastarInPlace(createInPlaceSpace(graph, graph.inadmissible, hasLookahead)).status).toBe(
        optimalCost < Infinity ? 'feasible' : 'unsolvable',
      );
      for (const heuristic of optimalCost < Infinity ? [graph.admissible, graph.inadmissible] : []) {
        const inPlace = createInPlaceSpace(graph, heuristic, hasLookahead);
        expect(idastarInPlace(inPlace, { maxCost: optimalCost }).path.cost).toBe(optimalCost);
        expect(idastarInPlace(inPlace, { maxCost: optimalCost - 0.01 }).status).toBe('unsolvable');
      }
    }
  });
});

const createLineSpace = (goal: number, estimate: (position: number) => number) => ({
  position: 0,
  admissible: true,
  moveCount: () => 1,
  apply() {
    this.position++;
  },
  undo() {
    this.position--;
  },
  isGoal() {
    return this.position === goal;
  },
  estimate() {
    return estimate(this.position);
  },
});

test('it follows a path far deeper than the call stack', () => {
  expect(idastarInPlace(createLineSpace(300_000, (position) => 300_000 - position)).path.cost).toBe(300_000);
});

test.each([
  ['time', { timeLimit: 0.02 }, 0],
  ['memory', { memoryLimit: 0.1 }, 1e9],
])('at the %s limit it gives up, and takes back its moves', (stoppedBy, limits, startEstimate) => {
  const space = createLineSpace(-1, (position) => Math.max(0, startEstimate - position));
  expect(idastarInPlace(space, limits)).toMatchObject({ status: 'unknown', stoppedBy });
  expect(space.position).toBe(0);
});

test('it rejects invalid values, and drops an admissibility claim that its path refutes', () => {
  for (const invalid of [-1, Number.NaN, undefined])
    expect(() => idastarInPlace(createLineSpace(3, (position) => (position === 1 ? invalid : 0)))).toThrow(
      '0 or more',
    );
  expect(() => idastarInPlace({ ...createLineSpace(3, () => 0), costOf: () => -1 })).toThrow(
    'a move must cost',
  );
  expect(idastarInPlace(createLineSpace(3, (position) => 2 * (3 - position)))).toMatchObject({
    status: 'feasible',
    lowerBound: 0,
  });
});

describe('on the fifteen puzzle', () => {
  const start = [0, 4, 7, 5, 8, 2, 1, 3, 9, 10, 6, 11, 12, 13, 14, 15];

  /** Textbook IDA*, moving the blank up, left, right and down. */
  function runReferenceIdastar(board: number[]) {
    let generated = 0;
    const searchDepthFirst = (blank, from, remaining) =>
      manhattan.estimate(board) === 0 ||
      [blank - 4, blank % 4 > 0 ? blank - 1 : -1, blank % 4 < 3 ? blank + 1 : -1, blank + 4].some((to) => {
        if (to < 0 || to > 15 || to === from) return false;
        generated++;
        [board[blank], board[to]] = [board[to], 0];
        const found = manhattan.estimate(board) < remaining && searchDepthFirst(to, blank, remaining - 1);
        [board[to], board[blank]] = [board[blank], 0];
        return found;
      });
    let cost = manhattan.estimate(board);
    while (!searchDepthFirst(board.indexOf(0), -1, cost)) cost += 2;
    return { cost, generated };
  }

  test.each([tiles.instances.short.start, start].map((startState) => [startState]))(
    'it generates what the textbook does, from %j',
    (startState) => {
      const { cost, generated } = runReferenceIdastar([...startState]);
      expect(idastarInPlace(new Board({ start: startState }))).toMatchObject({
        path: { cost },
        stats: { generated },
      });
      expect(idastar(puzzle(startState), manhattan)).toMatchObject({ status: 'optimal', lowerBound: cost });
    },
  );

  test.each([astar, idastar])('three times the Manhattan distance is not reported as optimal', (search) => {
    const overestimating = { admissible: true, estimate: (state) => 3 * manhattan.estimate(state) };
    expect(search(tiles.instances.short, overestimating)).toMatchObject({
      status: 'feasible',
      lowerBound: 0,
    });
  });
});
