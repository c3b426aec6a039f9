import { describe, expect, test } from 'vitest';
import { searchNumbers } from 'zoe';
import { getCaseCount } from '../../support/case-count.js';
import * as graphs from './graphs.js';
import * as reference from './reference.js';
import { forEachSeed, listInvariants, solveGraph } from './solve.js';

const {
  createDisjointUnion,
  createClique,
  createCycle,
  createGrid,
  toNamedEdges,
  createPath,
  createPetersen,
  createStar,
} = graphs;

describe('known graphs', () => {
  test.each([
    ['a path', createPath(5), [1, 2, 1, 1]],
    ['the Y', createStar(4), [2, 2, 1, 1]],
    ['a cycle of 6', createCycle(6), [2, 3, 2, 2]],
    ['K4', createClique(4), [4, 4, 3, 1]],
    ['the 3 × 3 grid', createGrid(3, 3), [4, 4, 3, 2]],
    ['the Petersen graph', createPetersen(5, 2), [6, 6, 5, 3]],
    ['one edge', createPath(2), [1, 2, 1, 1]],
    ['a triangle', createCycle(3), [2, 3, 2, 1]],
    ['K3,3', createClique(6).filter(([a, b]) => a < 3 && b >= 3), [5, 4, 3, 2]],
    ['K20', createClique(20), [20, 20, 19, 1]],
    ['the 6 × 6 grid', createGrid(6, 6), [7, 7, 6, 2]],
    ['two Petersen graphs', createDisjointUnion(createPetersen(5, 2), createPetersen(5, 2)), [6, 6, 5, 6]],
    ['ten separate edges', graphs.createMatching(20), [1, 2, 1, 10]],
    [
      'a Y beside a cycle and K4',
      createDisjointUnion(createDisjointUnion(createStar(4), createCycle(5)), createClique(4)),
      [4, 4, 3, 4],
    ],
  ])('%s', (_, edges, expected) => {
    const result = solveGraph(edges);
    expect(listInvariants(result)).toEqual(expected);
    expect(result).toMatchObject({ status: 'optimal', stoppedBy: null });
  });
});

describe('against brute force', () => {
  test('the edge search number is that of the game in which the thief may come back', () => {
    forEachSeed(80, (random, randomInteger, seed) => {
      const edges = graphs.createRandomMultigraph(randomInteger(2, 6), randomInteger(1, 8), random);
      const expected = reference.solveEdgeGame(edges);
      expect(solveGraph(edges, { multigraph: true }).edgeSearch, seed).toBe(expected);
      expect(reference.solveEdgeOrders(edges), seed).toBe(expected);
    });
  });

  test('both search numbers agree on random graphs and multigraphs', () => {
    forEachSeed(500, (random, randomInteger, seed) => {
      const createGraph = random() < 0.3 ? graphs.createRandomMultigraph : graphs.createRandomGraph;
      const edges = createGraph(randomInteger(4, 12), randomInteger(4, 16), random);
      const { edgeSearch, pathwidth } = solveGraph(edges, { multigraph: true });
      expect(edgeSearch, seed).toBe(reference.solveEdgeOrders(edges));
      expect(pathwidth, seed).toBe(reference.computePathwidth(edges));
    });
  });

  test('the cop number agrees, whether or not the graph is connected', () => {
    forEachSeed(120, (random, randomInteger, seed) => {
      const size = randomInteger(4, 9);
      const edges =
        random() < 0.25
          ? graphs.createRandomCubic(12, random)
          : graphs.createRandomGraph(size, randomInteger(size, 2 * size), random);
      expect(solveGraph(edges).copNumber, seed).toBe(reference.solveCopGame(edges));
    });
  });
});

describe('trees', () => {
  test('small ones agree with brute force', () => {
    forEachSeed(150, (random, randomInteger, seed) => {
      const tree = graphs.shuffleItems(
        graphs.createRandomTree(randomInteger(2, 15), random, randomInteger(2, 8)),
        random,
      );
      const width = reference.computePathwidth(tree);
      expect(listInvariants(solveGraph(tree)), seed).toEqual([
        reference.solveEdgeOrders(tree),
        width + 1,
        width,
        1,
      ]);
    });
  });

  test('those on the brink of another searcher agree with the rule of three branches', () => {
    forEachSeed(120, (random, randomInteger, seed) => {
      // Three branches make a tree wider, so now and then one is left out.
      const createCriticalTree = (depth: number): graphs.Edges => {
        if (depth === 0) return createPath(randomInteger(2, 3));
        let tree: graphs.Edges = [];
        for (let branches = random() < 0.12 ? 2 : 3; branches > 0; branches--) {
          const [shift, branch] = [graphs.countVertices(tree), createCriticalTree(depth - 1)];
          tree = [
            ...createDisjointUnion(tree, branch),
            [0, shift + randomInteger(0, graphs.countVertices(branch) - 1)],
          ];
        }
        return tree;
      };
      const tree = graphs.shuffleItems(createCriticalTree(randomInteger(2, 3)), random);
      const { edgeSearch, pathwidth } = searchNumbers(toNamedEdges(tree));
      expect(edgeSearch, seed).toBe(reference.computeWidthByBranches(tree, true));
      expect(pathwidth, seed).toBe(reference.computeWidthByBranches(tree, false));
    });
  });

  test('the edge search number is the pathwidth once each edge is cut in three', () => {
    forEachSeed(40, (random, randomInteger, seed) => {
      const size = randomInteger(100, 2000);
      const tree = graphs.createRandomTree(size, random, randomInteger(2, size));
      const subdivided = tree.flatMap(
        ([a, b], i): graphs.Edges => [
          [a, size + 2 * i],
          [size + 2 * i, size + 2 * i + 1],
          [size + 2 * i + 1, b],
        ],
      );
      expect(searchNumbers(toNamedEdges(tree)).edgeSearch, seed).toBe(
        searchNumbers(toNamedEdges(subdivided)).pathwidth,
      );
    });
  });
});

describe('loops and parallel edges', () => {
  const edges: graphs.Edges = [...createPath(2), [1, 0], [0, 1], [2, 2]];

  test('are ignored by default, but a loop still names its vertex', () => {
    const result = searchNumbers(toNamedEdges(edges));
    expect(listInvariants(result)).toEqual([1, 2, 1, 2]);
    expect(result.graph).toEqual({ vertices: 3, edges: 1, components: 2, ignoredEdges: 3 });
    expect(listInvariants(searchNumbers([['a', 'a']]))).toEqual([0, 1, 0, 1]);
  });

  test('change the edge search number alone in a multigraph', () => {
    expect(listInvariants(solveGraph(edges, { multigraph: true }))).toEqual([3, 2, 1, 2]);
  });
});

describe('at a limit', () => {
  const stops = [
    ['cancelled', { signal: { aborted: true } }],
    ['time', { timeLimit: 0.05 }],
    ['memory', { memoryLimit: 0.5 }],
  ];
  test.each(stops.slice(0, getCaseCount(stops.length)))(
    'of %s there are true bounds and working strategies, and no number is claimed',
    (reason, limits) => {
      const result = solveGraph(createGrid(12, 12), limits);
      expect(result).toMatchObject({
        status: 'unknown',
        stoppedBy: reason,
        edgeSearch: null,
        pathwidth: null,
      });
      for (const [name, expected] of Object.entries({
        edgeSearch: 13,
        nodeSearch: 13,
        pathwidth: 12,
        copNumber: 2,
      })) {
        expect(result.bounds[name].lower).toBeLessThanOrEqual(expected);
        expect(result.bounds[name].upper).toBeGreaterThanOrEqual(expected);
      }
    },
  );

  test('of size a graph gets bounds, which may meet', () => {
    const strip = searchNumbers(toNamedEdges(createGrid(3, 1000)));
    expect(strip).toMatchObject({ status: 'unknown', stoppedBy: 'size', edgeSearch: null, copNumber: 2 });
    expect(listInvariants(searchNumbers(toNamedEdges(createCycle(5000))))).toEqual([2, 3, 2, 2]);
  });
});
