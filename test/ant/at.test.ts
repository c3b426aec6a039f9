import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { antAt, InputError, LimitReached } from 'zoe';
import { getCaseCount } from '../support/case-count.js';
import { placeObstacles, ReferenceAnt } from './reference.js';

test.each([
  [0n, 0n, 0n, 'north', 0n],
  [1000n, 8n, 6n, 'south', 118n],
  [11_000n, -34n, -14n, 'south', 834n],
  [10n ** 18n, -19230769230769056n, -19230769230769032n, 'north', 115384615384614952n],
])('RL after %s moves', (moves, x, y, heading, painted) => {
  expect(antAt(moves)).toEqual({ x, y, heading, painted });
});

test('any rule, paint and heading agree with the reference ant', async () => {
  const coordinate = fc.integer({ min: -40, max: 40 });
  await fc.assert(
    fc.property(
      fc.stringMatching(/^[LR]{2,9}$/),
      fc.array(fc.tuple(coordinate, coordinate)),
      fc.constantFrom('north', 'east', 'south', 'west'),
      fc.integer({ min: 0, max: 40_000 }),
      (rule, paint, heading, moves) => {
        expect(antAt(moves, { rule, paint, heading })).toEqual(
          new ReferenceAnt(rule, paint, heading).runTo(moves).state,
        );
      },
    ),
    { seed: 2, numRuns: getCaseCount(100) },
  );
});

test.each(['L', 'RR', 'LLL'])('%s circles for any number of moves', (rule) => {
  for (let moves = 0; moves < 14; moves++)
    expect(antAt(12n * 10n ** 30n + BigInt(moves), { rule })).toEqual(
      new ReferenceAnt(rule).runTo(moves).state,
    );
});

test('skips agree with the reference ant when squares stand in the way of its highways', async () => {
  await fc.assert(
    fc.property(
      fc.constantFrom('RL', 'RRL', 'RLRL'),
      fc.array(fc.integer({ min: 25_000, max: 45_000 }), { minLength: 3, maxLength: 4 }),
      (rule, gaps) => {
        const paint = placeObstacles(rule, gaps);
        const reference = new ReferenceAnt(rule, paint);
        for (let moves = 41_111; moves < 300_000; moves += 41_111)
          expect(antAt(moves, { rule, paint })).toEqual(reference.runTo(moves).state);
      },
    ),
    { seed: 3, numRuns: getCaseCount(8) },
  );
});

test('a square met after 10^20 periods has the effect that it has after a few hundred', () => {
  const [before, after] = [10n ** 20n, 10n ** 30n];
  const near = new ReferenceAnt('RL', [[-1056, -1032]]).runTo(70_000).state;
  // Each period paints 12 squares. Those before the square run southwest, and those after it southeast.
  expect(
    antAt(70_000n + 104n * (before + after), { paint: [[-1056n - 2n * before, -1032n - 2n * before]] }),
  ).toEqual({
    x: near.x - 2n * before + 2n * after,
    y: near.y - 2n * before - 2n * after,
    heading: near.heading,
    painted: near.painted + 12n * (before + after),
  });
});

test('far paint off the path only adds to the count, once however often it is named', () => {
  const far = [10n ** 30n, -(10n ** 30n)];
  const reference = antAt(10n ** 100n);
  expect(antAt(10n ** 100n, { paint: [far, far] })).toEqual({
    ...reference,
    painted: reference.painted + 1n,
  });
});

test('memory follows the squares, not their box', () => {
  const paint = Array.from({ length: 100 }, (_, i) => [(i + 1) * 1e9, (i + 1) * -1e9]);
  expect(antAt(1000, { paint, memoryLimit: 1 }).painted).toBe(218n);
});

test('too many aperiodic moves end at the limit', () => {
  expect(() => antAt(10n ** 18n, { rule: 'RLR', timeLimit: 0.05 })).toThrow(LimitReached);
});

test('numbers that are not exact are refused', () => {
  for (const moves of [-1, 1.5, 1e18, Number.NaN]) expect(() => antAt(moves)).toThrow(InputError);
  expect(() => antAt(1, { paint: [[0.5, 0]] })).toThrow(InputError);
});
