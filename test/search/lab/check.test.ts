import { expect, test } from 'vitest';
import { checkHeuristic, compile } from 'zoe';
import tiles, { manhattan } from '../../../docs/examples/tiles.mjs';
import { createRandomGraph, EDGE_COSTS } from '../random-graph.js';

test.each(Object.entries(EDGE_COSTS))(
  'with %s costs, an exact check agrees with Bellman and Ford',
  (_, edgeCosts) => {
    const verdicts = new Set();
    for (let seed = 0; seed < 80; seed++) {
      const { space, edges, goals, distances, admissible, inadmissible } = createRandomGraph(seed, edgeCosts);
      const reachable = new Set([0]);
      for (const node of reachable)
        for (const { to } of goals.has(node) ? [] : edges[node]) reachable.add(to);
      const nodes = [...reachable];
      const followLabels = (labels) => labels.reduce((node, label) => edges[node][label / 100].to, 0);
      for (const heuristic of [admissible, inadmissible]) {
        const getEstimate = (node) => heuristic.estimate([0, node]);
        const overestimatedNode = nodes.find((node) => getEstimate(node) > distances[node]);
        const inconsistentNode = nodes.find(
          (node) =>
            !goals.has(node) &&
            edges[node].some(({ to, cost }) => getEstimate(node) > cost + getEstimate(to)),
        );
        const check = checkHeuristic(seed % 2 ? space : compile(space), heuristic);
        verdicts.add(`${check.verdict} ${check.consistent}`);
        expect(check).toMatchObject({
          exact: true,
          checked: nodes.length,
          admissible: overestimatedNode === undefined,
          consistent: inconsistentNode === undefined,
        });
        const { overestimate, inconsistency } = check;
        if (overestimate)
          expect([followLabels(overestimate.labels), overestimate.state[1], overestimate.distance]).toEqual([
            overestimatedNode,
            overestimatedNode,
            distances[overestimatedNode],
          ]);
        if (!inconsistency) continue;
        const { to, cost } = edges[inconsistentNode][inconsistency.label / 100];
        expect([followLabels(inconsistency.labels), inconsistency.cost, inconsistency.nextEstimate]).toEqual([
          inconsistentNode,
          cost,
          getEstimate(to),
        ]);
      }
    }
    expect(verdicts).toEqual(
      new Set(['admissible true', 'admissible false', 'not admissible true', 'not admissible false']),
    );
  },
);

test('a sample finds an overestimate, and proves nothing about an admissible heuristic', () => {
  const getVerdict = (scale: number) =>
    checkHeuristic(
      tiles.instances.short,
      { estimate: (state) => scale * manhattan.estimate(state) },
      { memoryLimit: 1 },
    ).verdict;
  expect([1, 3].map(getVerdict)).toEqual(['none found', 'not admissible']);
});
