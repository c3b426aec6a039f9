import { expect, test, vi } from 'vitest';
import { parseEdges, searchNumbers } from 'zoe';
import * as graphs from './graphs.js';
import * as reference from './reference.js';
import { forEachSeed, listInvariants, solveGraph } from './solve.js';

const { createGrid, toNamedEdges, createPath, createPetersen, createStar } = graphs;

// The seeded tests again, with all their cases.
vi.stubEnv('ZOE_SWEEP', '1');
await import('./numbers.test.js');

test('the dodecahedron needs three cops, a 6 × 6 torus three, and the Robertson graph four', () => {
  const wrapEdges = [...Array(6).keys()].flatMap(
    (i): graphs.Edges => [
      [i, 30 + i],
      [6 * i, 6 * i + 5],
    ],
  );
  expect(solveGraph(createPetersen(10, 2)).copNumber).toBe(3);
  expect(solveGraph([...createGrid(6, 6), ...wrapEdges]).copNumber).toBe(3);
  expect(solveGraph(graphs.ROBERTSON_GRAPH).copNumber).toBe(4);
});

test('they agree at 20 vertices and 30 edges', () => {
  forEachSeed(4, (random, _, seed) => {
    const edges = graphs.createRandomGraph(20, 30, random);
    const { edgeSearch, pathwidth } = solveGraph(edges);
    expect(edgeSearch, seed).toBe(reference.solveEdgeOrders(edges));
    expect(pathwidth, seed).toBe(reference.computePathwidth(edges));
  });
});

test.each([
  ['a path', () => createPath(100_000), [1, 2, 1, 1]],
  ['a star', () => createStar(100_000), [2, 2, 1, 1]],
  ['a caterpillar', () => graphs.createCaterpillar(100_000), [2, 2, 1, 1]],
  ['a binary tree of height 16', () => graphs.createFullTree(2 ** 17 - 1, 2), [9, 9, 8, 1]],
  ['a ternary tree of height 10', () => graphs.createFullTree((3 ** 11 - 1) / 2, 3), [11, 11, 10, 1]],
])('%s is exact at about 100,000 vertices, with no search', (_, createGraph, expected) => {
  expect(listInvariants(searchNumbers(toNamedEdges(createGraph()), { timeLimit: 0 }))).toEqual(expected);
});

test('a file is refused past 500,000 edges', () => {
  expect(() => parseEdges('a b\n'.repeat(500_001))).toThrow(/^line 500001: .*more than/);
});
