import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LimitReached, parseEdges, simulateWalk } from 'zoe';
import { getCaseCount } from '../../support/case-count.js';
import { ROOT } from '../../support/cli.js';
import * as graphs from '../graph/graphs.js';

const { toNamedEdges } = graphs;
const { sin, exp, sqrt } = Math;
const listIndices = (length) => [...Array(length).keys()];
const createStar = (arms) => toNamedEdges(graphs.createStar(arms + 1));
const createPath = (edges) => toNamedEdges(graphs.createPath(edges + 1));
const createHypercube = (d) =>
  toNamedEdges(
    listIndices(2 ** d).flatMap((v) =>
      listIndices(d).flatMap((bit) => (v & (1 << bit) ? [] : [[v, v | (1 << bit)]])),
    ),
  );

/** exp(cM) applied to a vertex, by Taylor's series in small steps. With `isQuantum`, c is multiplied by −i. */
function applyExponential(matrix, from, time, isQuantum) {
  const multiplyVector = (vector, factor) =>
    matrix.map((row) => factor * row.reduce((sum, entry, j) => sum + entry * vector[j], 0));
  let state = [matrix.map((_, v) => +(v === from)), matrix.map(() => 0)];
  for (let step = 0; step < 40; step++) {
    for (let order = 1, term = state; order < 25; order++) {
      const factor = time / 40 / order;
      term = isQuantum
        ? [multiplyVector(term[1], factor), multiplyVector(term[0], -factor)]
        : [multiplyVector(term[0], factor), term[1]];
      state = state.map((part, i) => part.map((value, v) => value + term[i][v]));
    }
  }
  return state;
}

/** Gauss and Jordan on the walk's own equations. */
function solveHittingTime(adjacency, from, to) {
  const rows = adjacency.map((row, v) => {
    const degree = row.reduce((a, b) => a + b);
    return v === to
      ? [...row.map((_, w) => +(w === v)), 0]
      : [...row.map((entry, w) => (w === v) - entry / degree), 1];
  });
  for (const v of rows.keys())
    for (const [w, row] of rows.entries())
      if (w !== v) rows[w] = row.map((x, k) => x - (row[v] / rows[v][v]) * rows[v][k]);
  return rows[from].at(-1) / rows[from][from];
}

describe('simulateWalk', () => {
  test.each([
    ['the Y', createStar(3), '1', (t) => sin(sqrt(3) * t) ** 2 / 3, (t) => (1 - exp(-4 * t)) / 4, 5],
    [
      'a path of 2 edges',
      createPath(2),
      '2',
      (t) => sin(t / sqrt(2)) ** 4,
      (t) => 1 / 3 - exp(-t) / 2 + exp(-3 * t) / 6,
      4,
    ],
    ['the cube', createHypercube(3), '7', (t) => sin(t) ** 6, (t) => ((1 - exp(-2 * t)) / 2) ** 3, 10],
    [
      'a star of 5,000',
      createStar(5000),
      '1',
      (t) => sin(sqrt(5000) * t) ** 2 / 5000,
      (t) => (1 - exp(-5001 * t)) / 5001,
      9999,
    ],
  ])('matches the closed forms on %s', (name, edges, to, quantum, classical, hittingTime) => {
    for (const time of [0, 1e-20, 1e-9, 0.3, Math.PI / 2, 7.25, name.includes('star') ? 9 : 5000]) {
      const result = simulateWalk(edges, { from: '0', to, time });
      expect(Math.abs(result.quantum - quantum(time))).toBeLessThan(1e-10);
      expect(Math.abs(result.classical - classical(time))).toBeLessThan(1e-10);
      expect(result.hittingTime).toBe(hittingTime);
    }
  });

  test('agrees with dense arithmetic on random multigraphs', async () => {
    const extraEdges = fc.array(fc.tuple(fc.nat(7), fc.nat(7)), { maxLength: 16, size: 'max' });
    const parents = fc.array(fc.nat(), { minLength: 7, maxLength: 7 });
    await fc.assert(
      fc.property(
        parents,
        extraEdges,
        fc.nat(7),
        fc.nat(7),
        fc.nat(30),
        (parents, extraEdges, from, to, tenths) => {
          const pairs = [...parents.map((choice, i) => [choice % (i + 1), i + 1]), ...extraEdges];
          const adjacency = listIndices(8).map(() => Array(8).fill(0));
          for (const [a, b] of [...pairs, ...pairs.map((pair) => pair.toReversed())]) adjacency[a][b]++;
          const rates = adjacency.map((row, v) =>
            row.map((entry, w) => entry - (v === w) * row.reduce((a, b) => a + b)),
          );
          const time = tenths / 10;
          const result = simulateWalk(toNamedEdges(pairs), {
            from: `${from}`,
            to: `${to}`,
            time,
            multigraph: true,
          });
          const [real, imaginary] = applyExponential(adjacency, from, time, true);
          expect(result.quantum).toBeCloseTo(real[to] ** 2 + imaginary[to] ** 2, 11);
          expect(result.classical).toBeCloseTo(applyExponential(rates, from, time, false)[0][to], 11);
          expect(result.hittingTime).toBeCloseTo(solveHittingTime(adjacency, from, to), 9);
        },
      ),
      { seed: 1, numRuns: 15 },
    );
  });

  test('gives the hitting time of a long path, and of a lollipop', () => {
    const n = getCaseCount(30_000, 1000);
    expect(simulateWalk(createPath(n), { from: '0', to: `${n}`, time: 1 }).hittingTime).toBe(n ** 2);
    // From a clique of n down a tail of k, each step on takes twice the edges behind, plus 1.
    const clique = listIndices(60).flatMap((a) => listIndices(a).map((b) => [-a, -b]));
    const steps = 500 * 2 * clique.length + 500 ** 2;
    expect(
      simulateWalk([...toNamedEdges(clique), ...createPath(500)], { from: '0', to: '500', time: 1 })
        .hittingTime,
    ).toBe(steps);
  });

  test('gives the hitting time along a ladder, where the factor is only approximate', () => {
    // By symmetry it is the edges times the resistance, which is (n − 2 + √3) / 2 between far corners of a long one.
    const n = 2000;
    const { hittingTime } = simulateWalk(toNamedEdges(graphs.createGrid(2, n)), {
      from: '0',
      to: `${2 * n - 1}`,
      time: 1,
    });
    expect(hittingTime / (((3 * n - 2) * (n - 2 + sqrt(3))) / 2)).toBeCloseTo(1, 11);
  });

  test('knows a target that is the start, or out of reach', () => {
    const edges = toNamedEdges([
      [0, 1],
      [2, 3],
      [4, 4],
    ]);
    const runWalk = (from, to) => simulateWalk(edges, { from, to, time: 2 });
    expect(runWalk('0', '2')).toMatchObject({ quantum: 0, classical: 0, hittingTime: null });
    expect(runWalk('4', '4')).toMatchObject({ quantum: 1, classical: 1, hittingTime: 0 });
    expect(runWalk('2', '3').hittingTime).toBe(1);
  });

  test('on glued trees the quantum walk crosses, and the classical one does not', () => {
    const { edges } = parseEdges(
      execFileSync(process.execPath, ['docs/examples/glued-trees.mjs', '8'], { cwd: ROOT, encoding: 'utf8' }),
    );
    const { samples, hittingTime } = simulateWalk(edges, {
      from: 'entrance',
      to: 'exit',
      time: 10,
      samples: 101,
    });
    expect(Math.max(...samples.map(({ quantum }) => quantum))).toBeGreaterThan(0.4);
    expect(Math.max(...samples.map(({ classical }) => classical))).toBeLessThan(1 / 1000);
    expect(hittingTime).toBeGreaterThan(2 ** 10);
  });

  test('stops at a limit', () => {
    expect(() => simulateWalk(createPath(2), { from: '0', to: '2', time: 1e6, memoryLimit: 1 })).toThrow(
      LimitReached,
    );
  });
});
