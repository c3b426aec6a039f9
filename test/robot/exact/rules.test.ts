// Each pruning rule and each schedule of the proof, against exhaustive search. scripts/faults.ts shows that
// these tests fail when a rule is broken.
import { expect, test } from 'vitest';
import * as Rule from '../../../src/robot/exact/constants/rules.js';
import { ExactSearch } from '../../../src/robot/exact/search.js';
import { LayerSearch } from '../../../src/robot/exact/store/layer-search.js';
import { Store } from '../../../src/robot/exact/store/store.js';
import { packUnits, unpackUnits } from '../../../src/robot/exact/store/unit.js';
import { Budget } from '../../../src/search/budget.js';
import { createRandomInt } from '../../support/reference.js';
import { createCorridor, createTables, enumerateShortestCards } from './corridors.js';

/** A case is a corridor with one pose as the goal. Those with a long optimal card, or none, are the hardest. */
const CASES = Array.from({ length: 60 }, (_, seed) => {
  const maze = createCorridor(seed);
  const slots = maze.ops.length > 2 ? 8 : 9;
  const shortest = [...enumerateShortestCards(maze, slots).entries()].filter(([goal]) => goal > 2);
  const long = shortest.filter(([, cards]) => cards[0]?.length >= slots - 2 && cards.length < 200);
  const unsolvable = shortest.filter(([, cards]) => cards.length === 0).slice(0, 2);
  const interval = Math.ceil(long.length / 12);
  return [...long.filter((_, i) => i % interval === 0), ...unsolvable].map(([goal, cards]) => ({
    name: `corridor ${seed}, goal ${goal}`,
    tables: createTables(maze, goal),
    slots,
    cards,
  }));
}).flat();

const RULE_BITS = { ...Rule };
const RULES = [
  'LEVEL_BOUND',
  'SHARED_BOUND',
  'WITHOUT_Z',
  'WITHOUT_Y',
  'GAIN_BOUND',
  'SAME_X_AND_Y',
  'SAME_X',
  'SAME_POSE',
];

function createSearch({ tables, slots }, tuning, { maxListed = 0, resume = undefined } = {}) {
  const options = {
    slots,
    bytes: 2 ** 24,
    resume,
    maxListed,
    tuning: { beamShare: 0, rules: Rule.ALL, ...tuning },
  };
  return new ExactSearch(tables, options, new Budget());
}

function expectSolution(search: ExactSearch, { name, slots, cards }) {
  expect(search.lowerBound, name).toBe(cards[0]?.length ?? slots + 1);
  if (cards.length > 0) expect(cards, name).toContainEqual(search.best);
  search.store.release();
}

function expectCards(search: ExactSearch, testCase) {
  expect(search.listedCards, testCase.name).toEqual(testCase.cards);
  expectSolution(search, testCase);
}

function proveAndList(testCase, tuning) {
  const search = createSearch(testCase, tuning, { maxListed: Infinity });
  while (!search.isFinished) search.step();
  expectCards(search, testCase);
  return search;
}

test('the cases have long cards, starts above the top level, and unsolvable goals', () => {
  expect(new Set(CASES.map(({ cards }) => cards[0]?.length))).toEqual(new Set([6, 7, 8, 9, undefined]));
  const far = CASES.filter(({ tables, cards }) => cards.length > 0 && tables.distances[tables.start] > 31);
  expect(far.length).toBeGreaterThan(10);
});

test('RULES names every bit of Rule.ALL', () => {
  expect(RULES.reduce((bits, rule) => bits | RULE_BITS[rule], 0)).toBe(Rule.ALL);
});

/** These rules need a bound to be enabled too. */
const DERIVED_RULES = ['SHARED_BOUND', 'WITHOUT_Z', 'WITHOUT_Y'];
const RULE_SETS = RULES.map((rule) => (DERIVED_RULES.includes(rule) ? [rule, 'LEVEL_BOUND'] : [rule]));

test.each([RULES, ...RULE_SETS].map((names) => [names]))(
  '%j prunes nodes, and preserves every shortest card',
  (names) => {
    const rules = names.reduce((bits, rule) => bits | RULE_BITS[rule], 0);
    const fired = new Map(names.map((rule) => [rule, 0]));
    for (const [i, testCase] of CASES.entries()) {
      if (names !== RULES && i % 7 !== 0) continue;
      const { counters } = proveAndList(testCase, {
        rules,
        forwardDepth: [0, 2, 4, 1][i % 4],
        minSlotsToStore: [1, 1, 3, 1, 255][i % 5],
        levelCount: [32, 32, 64][i % 3],
        stride: 1 + (i % 3),
        batchSize: i % 11 === 0 ? 1 : 256,
      });
      for (const rule of names) if (counters.fired & RULE_BITS[rule]) fired.set(rule, fired.get(rule) + 1);
    }
    for (const [rule, cases] of fired) expect(cases, rule).toBeGreaterThan(15);
  },
);

test('repeated overflow of the store preserves every shortest card', () => {
  const tuning = { arenaBytes: 0, minSlotsToStore: 1, forwardDepth: 1, rules: Rule.DUPLICATES };
  const searches = CASES.filter((_, i) => i % 6 === 1).map((testCase) => proveAndList(testCase, tuning));
  expect(searches.filter(({ rounds }) => rounds.peakBytes > 0).length).toBeGreaterThan(10);
});

test('small units with delayed, duplicated and reordered results preserve every shortest card', () => {
  let maxAssignedCount = 0;
  for (const [i, testCase] of CASES.entries()) {
    if (i % 3 !== 0) continue;
    const random = createRandomInt(i);
    const tuning = { minSlotsToStore: 1, forwardDepth: i % 4, batchSize: 2 };
    const search = createSearch(testCase, tuning, { maxListed: Infinity });
    const remote = new Store(testCase.tables, { bytes: 2 ** 24, slots: 24, tuning }, new Budget());
    const assignments = [];
    const results = [];
    while (!search.isFinished) {
      const assignment = search.rounds.assignRemoteUnit();
      if (assignment) assignments.push(assignment);
      if (assignment && random(3) > 0) continue;
      if (search.step(false) || assignments.length === 0) continue;
      maxAssignedCount = Math.max(maxAssignedCount, assignments.length);
      const [{ id, round, unit }] = assignments.splice(random(assignments.length), 1);
      const layers = new LayerSearch(remote, round, unit);
      while (!layers.isOver && (!layers.hasProgress || random(12) > 0)) layers.step(1 + random(400));
      const remainder = unpackUnits(packUnits(layers.exportRemainder()));
      results.push([
        id,
        { remainder, goalNodes: layers.takeGoalNodes(), load: 1, counters: layers.takeCounters() },
      ]);
      search.rounds.submitResult(...results.at(-1));
      search.rounds.submitResult(...results[random(results.length)]);
    }
    remote.release();
    expectCards(search, testCase);
  }
  expect(maxAssignedCount).toBeGreaterThan(3);
});

test('resuming from a snapshot every few slices preserves the optimum', () => {
  const resumeCounts = new Map();
  for (const [i, testCase] of CASES.entries()) {
    if (i % 2 !== 0) continue;
    const tuning = { sliceWork: 300, minSlotsToStore: 1, forwardDepth: i % 7 };
    let search = createSearch(testCase, tuning);
    for (let sliceCount = 0; !search.isFinished; search.step()) {
      if (!search.rounds.isSearching || search.counters.work < 6000 || ++sliceCount % 3 !== 0) continue;
      // The snapshot must include a unit that is assigned to a remote worker.
      search.rounds.assignRemoteUnit();
      const resume = structuredClone(search.createSnapshot());
      if (resume.round?.units.some(({ pathNodes }) => pathNodes.length > 2))
        resumeCounts.set(resume.round.kind, (resumeCounts.get(resume.round.kind) ?? 0) + 1);
      search.store.release();
      search = createSearch(testCase, tuning, { resume });
    }
    expectSolution(search, testCase);
  }
  for (const kind of ['forward', 'backward', 'main']) expect(resumeCounts.get(kind), kind).toBeGreaterThan(5);
});

test('beams find cards above maxProvableCost, and preserve every shortest card', () => {
  let earlyCount = 0;
  for (const [i, testCase] of CASES.entries()) {
    if (i % 3 !== 1) continue;
    const tuning = {
      beamShare: [4, 40][i % 2],
      minSlotsToStore: [1, 4, 5, 2, 3][i % 5],
      forwardDepth: i % 4,
    };
    const search = createSearch(testCase, tuning, { maxListed: Infinity });
    while (!search.isFinished && search.upperBound > testCase.slots) search.step();
    if (search.best?.length > search.proof.maxProvableCost) earlyCount++;
    while (!search.isFinished) search.step();
    expectCards(search, testCase);
  }
  expect(earlyCount).toBeGreaterThan(30);
});
