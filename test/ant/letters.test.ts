// Rules with N and U, whose ants can run straight, keep to a line, or go round for ever.

import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { antAt, antHighway, steerAnt } from 'zoe';
import { getCaseCount } from '../support/case-count.js';
import { createTempDirectory, runZoe } from '../support/cli.js';
import { enumeratePaintings, ReferenceAnt, simulateArrival } from './reference.js';

const { prepareFile } = createTempDirectory();
const CASE_COUNT = getCaseCount(100, 20);
const rules = fc.stringMatching(/^[LRNU]{2,4}$/).filter((rule) => /[NU]/.test(rule));
const createSquareList = (radius, maxLength) =>
  fc.array(fc.tuple(...[0, 1].map(() => fc.integer({ min: -radius, max: radius }))), { maxLength });

test.each([
  ['n', { onset: 0, period: 1, drift: [0, 1], direction: 'north' }],
  ['UU', { onset: 0, period: 2, drift: [0, 0], direction: null }],
])('%s is proved', (rule, highway) => {
  expect(antHighway({ rule })).toMatchObject({ status: 'proved', ...highway });
});

test('a proved highway or orbit is what the reference ant does, from just that move on', async () => {
  const kinds = new Set();
  await fc.assert(
    fc.property(rules, createSquareList(2, 8), (rule, paint) => {
      const { status, onset, period, drift, direction } = antHighway({ rule, paint, maxMoves: 5000 });
      kinds.add(status === 'proved' ? (direction ? 'highway' : new Set(rule).size > 1 && 'round') : status);
      if (status !== 'proved') return;
      const ant = new ReferenceAnt(rule, paint);
      const turns = Array.from({ length: 8000 + period }, () => ant.step());
      expect(turns.findLastIndex((turn, move) => move < 8000 && turn !== turns[move + period]) + 1).toBe(
        onset,
      );
      const { x, y } = ant;
      ant.runTo(ant.moves + period);
      expect([ant.x - x, ant.y - y]).toEqual(drift);
    }),
    { seed: 1, numRuns: 3 * CASE_COUNT },
  );
  expect([...kinds]).toEqual(expect.arrayContaining(['highway', 'round', 'unknown']));
});

test('skips over segments and orbits end where single steps do', async () => {
  const far = fc.array(fc.tuple(fc.constantFrom(0, 1), fc.constantFrom(-30_000, -12_000, 12_001, 25_000)), {
    maxLength: 3,
  });
  await fc.assert(
    fc.property(
      rules,
      createSquareList(2, 6),
      far,
      fc.integer({ min: 60_000, max: 90_000 }),
      (rule, near, far, moves) => {
        const paint = [...near, ...far];
        expect(antAt(moves, { rule, paint })).toEqual(new ReferenceAnt(rule, paint).runTo(moves).state);
      },
    ),
    { seed: 2, numRuns: CASE_COUNT / 2 },
  );
});

test('an ant on an orbit is located after any number of moves, and never reaches a far square', () => {
  const start = { rule: 'UU' };
  expect(antAt(10n ** 30n + 1n, start)).toEqual({ x: 0n, y: -1n, heading: 'south', painted: 1n });
  expect(steerAnt({ to: [0, 5], within: 1e15 }, start).status).toBe('unsolvable');
  expect(steerAnt({ to: [1, 0], within: 1e15 }, { rule: 'NU' }).status).toBe('unsolvable');
});

test('the fewest squares are those found by trying every painting', async () => {
  const answers = new Set();
  await fc.assert(
    fc.property(
      rules,
      createSquareList(6, 3),
      createSquareList(5, 9),
      fc.nat(11),
      (rule, paint, [to = [0, 5]], within) => {
        const solutions = [...enumeratePaintings(rule, paint, within, within)].filter(
          (extra) => simulateArrival(rule, [...paint, ...extra], to, within) !== null,
        );
        const minCount = Math.min(...solutions.map(({ length }) => length));
        const { status, lowerBound } = steerAnt({ to, within }, { rule, paint });
        expect([status, lowerBound]).toEqual([minCount < Infinity ? 'optimal' : 'unsolvable', minCount]);
        answers.add(minCount);
      },
    ),
    { seed: 3, numRuns: 3 * CASE_COUNT },
  );
  expect(answers.size).toBeGreaterThan(3);
});

test('the path is written as CSV', () => {
  const path = prepareFile('path.csv');
  expect(runZoe(['ant', 'draw', '--rule', 'RNU', '--moves', '5000', '-o', path]).code).toBe(0);
  const ant = new ReferenceAnt('RNU');
  const rows = Array.from({ length: 5001 }, (_, move) => {
    const { x, y, heading } = ant.runTo(move).state;
    return `${move},${x},${y},${heading}\r\n`;
  });
  expect(readFileSync(path, 'utf8')).toBe(`move,x,y,heading\r\n${rows.join('')}`);
});
