// The kernels with POSE_BYTES of 2 and 4, against exhaustive search.
import { expect, test } from 'vitest';
import * as Rule from '../../../src/robot/exact/constants/rules.js';
import { ExactSearch } from '../../../src/robot/exact/search.js';
import { Budget } from '../../../src/search/budget.js';
import { createCorridor, createTables, enumerateShortestCards } from './corridors.js';

test.each([
  { bytes: 2, padding: 1000, seedCount: 24 },
  { bytes: 4, padding: 66_000, seedCount: 4 },
])('with $bytes bytes per pose, every shortest card is listed', ({ bytes, padding, seedCount }) => {
  let caseCount = 0;
  for (let seed = 0; seed < seedCount; seed++) {
    const maze = createCorridor(seed);
    const shortest = enumerateShortestCards(maze, 8);
    const goal = shortest.findLastIndex((cards) => cards[0]?.length >= 7);
    if (goal < 0) continue;
    const tables = createTables(maze, goal, padding);
    const tuning = { beamShare: 0, rules: Rule.ALL, minSlotsToStore: 1, forwardDepth: seed % 3 };
    const options = { slots: 8, bytes: 2 ** 28, maxListed: Infinity, tuning };
    const search = new ExactSearch(tables, options, new Budget());
    while (!search.isFinished) search.step();
    expect([tables.plain[0].BYTES_PER_ELEMENT, search.listedCards], `corridor ${seed}`).toEqual([
      bytes,
      shortest[goal],
    ]);
    caseCount++;
  }
  expect(caseCount).toBeGreaterThanOrEqual(seedCount / 2);
});
