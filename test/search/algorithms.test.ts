import { expect, test } from 'vitest';
import { astar, bfs, compile, greedy, idastar, idastarInPlace, weightedAstar } from 'zoe';
import tiles, { Board, manhattan } from '../../docs/examples/tiles.mjs';
import { createRandomGraph, EDGE_COSTS } from './random-graph.js';

test.each(Object.entries(EDGE_COSTS))(
  'with %s costs, each algorithm claims just what it has proved',
  (_, edgeCosts) => {
    for (let seed = 0; seed < 20; seed++) {
      const { space, optimalCost, admissible, inadmissible, replayPath } = createRandomGraph(seed, edgeCosts);
      const problem = seed % 2 ? space : compile(space);
      for (const { status, path } of [bfs(problem), astar(problem, admissible), idastar(problem, admissible)])
        expect([status, path]).toEqual(
          optimalCost < Infinity
            ? ['optimal', { ...replayPath(path.labels), cost: optimalCost }]
            : ['unsolvable', null],
        );
      for (const search of [astar, idastar, weightedAstar, greedy])
        expect(search(problem, inadmissible).status).toBe(optimalCost < Infinity ? 'feasible' : 'unsolvable');
    }
  },
);

test('IDA* in place agrees with A* on a fifteen puzzle', () => {
  const { short } = tiles.instances;
  expect(idastarInPlace(new Board(short))).toMatchObject({
    status: 'optimal',
    path: { cost: astar(short, manhattan).path.cost },
  });
});
