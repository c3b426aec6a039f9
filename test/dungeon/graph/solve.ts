import { expect } from 'vitest';
import { searchNumbers } from 'zoe';
import { createSeededRandom } from '../../../src/common/seeded-random.js';
import { getCaseCount } from '../../support/case-count.js';
import { type Edges, toNamedEdges } from './graphs.js';
import * as reference from './reference.js';

export const listInvariants = (result) => [
  result.edgeSearch,
  result.nodeSearch,
  result.pathwidth,
  result.copNumber,
];

/** Solves a graph, and plays both strategies by the reference rules. */
export function solveGraph(edges: Edges, options = {}) {
  const result = searchNumbers(toNamedEdges(edges), options);
  expect(reference.replayStrategy(edges, 'edge', result.edgeStrategy)).toBe(result.bounds.edgeSearch.upper);
  expect(reference.replayStrategy(edges, 'node', result.nodeStrategy)).toBe(result.bounds.nodeSearch.upper);
  return result;
}

export function forEachSeed(
  count: number,
  runCase: (random: () => number, randomInteger, seed: string) => void,
) {
  for (let seed = 1; seed <= getCaseCount(count, Math.ceil(count / 40)); seed++) {
    const random = createSeededRandom(seed);
    runCase(random, (low, high) => low + Math.floor(random() * (high - low + 1)), `seed ${seed}`);
  }
}
