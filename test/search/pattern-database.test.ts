import { copyFileSync, readFileSync, statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  astar,
  cachedPatternDatabase,
  idastar,
  LimitReached,
  maxHeuristic,
  patternDatabase,
  sumHeuristic,
} from 'zoe';
import tiles, { abstraction, manhattan } from '../../docs/examples/tiles.mjs';
import { createTempDirectory } from '../support/cli.js';
import { createRandomGraph, EDGE_COSTS } from './random-graph.js';

const { prepareFile } = createTempDirectory();

/** A graph as its own abstraction. */
const toAbstraction = ({ edges, goals }) => ({
  size: edges.length,
  goals: [...goals].filter((goal) => goal < edges.length),
  indexOf: (state) => state[1],
  predecessors(index, moves) {
    for (const [from, outEdges] of edges.entries())
      for (const { to, cost } of outEdges) if (to === index) moves.add(from, cost);
  },
});

test.each(Object.entries({ ...EDGE_COSTS, 'about a byte of': [1, 127, 254, 255] }))(
  'with %s costs, the distances are those of Bellman and Ford, built or read back',
  (name, edgeCosts) => {
    for (let seed = 0; seed < 60; seed++) {
      const graph = createRandomGraph(seed, edgeCosts);
      const graphAbstraction = toAbstraction(graph);
      const loadCached = () => cachedPatternDatabase(prepareFile(name), graphAbstraction);
      for (const database of seed < 10 ? [loadCached(), loadCached()] : [patternDatabase(graphAbstraction)])
        expect(graph.distances.map((_, node) => database.estimate([0, node]))).toEqual(graph.distances);
    }
  },
);

test('databases of single tiles add up to the Manhattan distance, and larger ones to a better bound', () => {
  const { short, long } = tiles.instances;
  const sumDatabases = (patterns) =>
    sumHeuristic(
      patterns.map((pattern) => patternDatabase(abstraction(pattern))),
      { additive: true },
    );
  const singles = sumDatabases(Array.from({ length: 15 }, (_, i) => [i + 1]));
  const triples = sumDatabases(Array.from({ length: 5 }, (_, i) => [1, 2, 3].map((tile) => 3 * i + tile)));
  const { path } = astar(short, manhattan);
  for (const [depth, state] of path.states.entries()) {
    expect(singles.estimate(state)).toBe(manhattan.estimate(state));
    expect(triples.estimate(state)).toBeLessThanOrEqual(path.cost - depth);
  }
  expect(triples.estimate(long.start)).toBeGreaterThan(manhattan.estimate(long.start));
  expect(idastar(short, triples)).toMatchObject({ status: 'optimal', lowerBound: path.cost });
});

test('a maximum is admissible if its parts are, and a sum only if it is also declared additive', () => {
  const [two, three, inadmissible] = [2, 3, 4].map((value) => ({
    admissible: value < 4,
    estimate: () => value,
  }));
  const combined = [
    maxHeuristic([three, two]),
    maxHeuristic([two, inadmissible]),
    sumHeuristic([two, three]),
    sumHeuristic([two, three], { additive: true }),
    sumHeuristic([two, inadmissible], { additive: true }),
  ];
  expect(combined.map((heuristic) => `${heuristic.estimate([])} ${heuristic.admissible}`)).toEqual([
    '3 true',
    '4 false',
    '5 false',
    '5 true',
    '6 false',
  ]);
});

/** A line graph with unit costs, except that the move into `freeMoveIndex` costs 0. All have the same source text. */
function createLineAbstraction({ size = 20_000, freeMoveIndex = -1, goals = [0] } = {}) {
  return {
    size,
    goals,
    calls: 0,
    indexOf: ([index]) => index,
    predecessors(index, moves) {
      this.calls++;
      if (index + 1 < size) moves.add(index + 1, index === freeMoveIndex ? 0 : 1);
    },
  };
}

test('an invalid abstraction is rejected with the cause, and a limit throws', () => {
  expect(() => patternDatabase({ ...createLineAbstraction(), size: 5 })).toThrow(
    'index 5 is outside the range from 0 to 4',
  );
  expect(() => patternDatabase(createLineAbstraction({ goals: [0.5] }))).toThrow('index 0.5 is outside');
  expect(() => patternDatabase(createLineAbstraction({ goals: [] }))).toThrow('goals must be a list');
  expect(() => patternDatabase(createLineAbstraction({ size: 2 ** 40 }))).toThrow('size must be');
  expect(() => patternDatabase(createLineAbstraction({ size: 5 })).estimate([7])).toThrow(
    'index 7 is outside',
  );
  expect(() => patternDatabase(createLineAbstraction({ size: 2 ** 30 }), { memoryLimit: 10 })).toThrow(
    LimitReached,
  );
});

describe('the cache', () => {
  const getMaxDistance = (name, lineAbstraction, options?) =>
    cachedPatternDatabase(prepareFile(name), lineAbstraction, options).distance(lineAbstraction.size - 1);
  const getChangeTime = (name) => statSync(prepareFile(name), { bigint: true }).ctimeNs;

  test('is reused unchanged for the same abstraction', () => {
    getMaxDistance('new/directory/same', createLineAbstraction());
    const changeTime = getChangeTime('new/directory/same');
    expect([
      getMaxDistance('new/directory/same', createLineAbstraction()),
      getChangeTime('new/directory/same'),
    ]).toEqual([19_999, changeTime]);
  });

  test.each([
    ['one move', { freeMoveIndex: 12_346 }, 19_998],
    ['its goals', { goals: [0, 19_000] }, 999],
    ['its size', { size: 20_001 }, 20_000],
  ])('is not used for an abstraction that differs in %s alone', (name, change, distance) => {
    getMaxDistance(name, createLineAbstraction());
    expect([
      getMaxDistance(name, createLineAbstraction(change)),
      getMaxDistance(name, createLineAbstraction()),
    ]).toEqual([distance, 19_999]);
  });

  test('with a key reads only a sample of the moves, and all of them once the key changes', () => {
    getMaxDistance('keyed', createLineAbstraction(), { key: 'a' });
    const reloaded = createLineAbstraction();
    expect(getMaxDistance('keyed', reloaded, { key: 'a' })).toBe(19_999);
    expect(reloaded.calls).toBeLessThan(5000);
    expect(getMaxDistance('keyed', createLineAbstraction({ freeMoveIndex: 12_346 }), { key: 'b' })).toBe(
      19_998,
    );
    expect(
      getMaxDistance('keyed', createLineAbstraction({ freeMoveIndex: 12_346, goals: [0, 19_000] }), {
        key: 'b',
      }),
    ).toBe(999);
  });

  test('is rebuilt if it is truncated or corrupt', () => {
    const createSmallAbstraction = () => createLineAbstraction({ size: 100 });
    getMaxDistance('whole', createSmallAbstraction());
    const intact = readFileSync(prepareFile('whole'));
    const flipBit = (index) => intact.map((byte, i) => (i === index ? byte ^ 1 : byte));
    const corruptFiles = [
      intact.subarray(0, 0),
      intact.subarray(0, 9),
      intact.subarray(0, -1),
      flipBit(0),
      flipBit(intact.indexOf(Buffer.of(97, 98, 99)) + 2),
    ];
    for (const bytes of corruptFiles) {
      prepareFile('damaged', bytes);
      expect([
        getMaxDistance('damaged', createSmallAbstraction()),
        readFileSync(prepareFile('damaged')),
      ]).toEqual([99, intact]);
    }
  });

  test('never replaces a file of another kind', () => {
    prepareFile('notes', 'my own notes');
    expect(() => getMaxDistance('notes', createLineAbstraction())).toThrow('not a pattern database');
    expect(readFileSync(prepareFile('notes'), 'utf8')).toBe('my own notes');
  });

  test('returns its table even if saving fails', async () => {
    prepareFile('plain', '');
    const warning = new Promise((resolve) => process.once('warning', resolve));
    expect(getMaxDistance('plain/cache', createLineAbstraction())).toBe(19_999);
    expect(`${await warning}`).toMatch(/was not saved/);
  });

  test('opens a file of version 1', () => {
    copyFileSync(new URL('fixtures/road-1.zoep', import.meta.url), prepareFile('v1'));
    const changeTime = getChangeTime('v1');
    expect([getMaxDistance('v1', createLineAbstraction({ size: 100 })), getChangeTime('v1')]).toEqual([
      99,
      changeTime,
    ]);
  });
});
