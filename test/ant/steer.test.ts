import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { antAt, steerAnt } from 'zoe';
import { getCaseCount } from '../support/case-count.js';
import { enumeratePaintings, simulateArrival } from './reference.js';

test.each([
  [[0, 0], 0, 0],
  [[5, 5], 1000, 0],
  [[20, 20], 2000, 1],
  [[-7, 3], 50, 3],
  [[10, 10], 200, 4],
  [[0, 12], 60, 6],
  [[500, 500], 1000, 500],
])('%j within %i moves takes %i squares', (to, within, minCount) => {
  const { status, paint, arrives, lowerBound } = steerAnt({ to, within });
  expect([status, paint.length, lowerBound]).toEqual(['optimal', minCount, minCount]);
  expect(simulateArrival('RL', paint, to, within)).toBe(arrives);
});

test.each([
  [[5, 0], 8, 'RL'],
  [[10n ** 40n, 0], 1e15, 'RL'],
  [[2, 0], 1e15, 'LL'],
  [[1, 0], 100, 'L'],
])('%s is unreachable within %i moves of %s', (to, within, rule) => {
  expect(steerAnt({ to, within }, { rule })).toMatchObject({
    status: 'unsolvable',
    paint: null,
    arrives: null,
  });
});

test('the fewest squares are those found by trying every painting', async () => {
  const coordinate = fc.integer({ min: -5, max: 5 });
  const square = fc.tuple(coordinate, coordinate);
  const answers = new Set();
  await fc.assert(
    fc.property(
      fc.oneof(fc.constant('RL'), fc.stringMatching(/^[LR]{2,4}$/)),
      fc.array(square, { maxLength: 3 }),
      fc.constantFrom('north', 'east', 'south', 'west'),
      square,
      fc.integer({ min: 0, max: 40 }),
      (rule, initialPaint, heading, to, within) => {
        const maxCount = within <= 11 ? within : within <= 22 ? 4 : 2;
        let minCount = Infinity;
        for (const paint of enumeratePaintings(rule, initialPaint, within, maxCount, heading))
          if (
            paint.length < minCount &&
            simulateArrival(rule, [...initialPaint, ...paint], to, within, heading) !== null
          )
            minCount = paint.length;

        const { status, paint, arrives } = steerAnt({ to, within }, { rule, paint: initialPaint, heading });
        const found = paint?.length ?? Infinity;
        expect(found > maxCount ? Infinity : found).toBe(minCount);
        expect(status).toBe(paint ? 'optimal' : 'unsolvable');
        if (paint)
          expect(simulateArrival(rule, [...initialPaint, ...paint], to, within, heading)).toBe(arrives);
        answers.add(found);
      },
    ),
    { seed: 4, numRuns: getCaseCount(400) },
  );
  for (const count of [Infinity, 0, 1, 2, 3, 4].slice(0, getCaseCount(6, 3)))
    expect(answers).toContain(count);
});

test('a deadline of 10^12 moves is served', () => {
  const { status, paint, arrives } = steerAnt({ to: [20, 20], within: 1e12 });
  expect([status, paint.length]).toEqual(['optimal', 1]);
  expect(simulateArrival('RL', paint, [20, 20], 1e6)).toBe(arrives);
});

test('a far square on the highway needs no paint, and is reached at the move that nearer ones predict', () => {
  const near = simulateArrival('RL', [], [-1056, -1032], 1e5);
  const to = [-1056 - 2e9, -1032 - 2e9];
  expect(steerAnt({ to, within: 1e12 })).toMatchObject({
    status: 'optimal',
    paint: [],
    arrives: near + 104e9,
  });
  expect(antAt(near + 104e9)).toMatchObject({ x: BigInt(to[0]), y: BigInt(to[1]) });
  expect(steerAnt({ to, within: near + 104e9 - 1 }).status).toBe('unknown');
});

test('a cancelled search claims nothing', () => {
  const result = steerAnt({ to: [10, 10], within: 200 }, { signal: AbortSignal.abort() });
  expect(result).toMatchObject({ status: 'unknown', paint: null, stoppedBy: 'cancelled' });
});

test('one square turns the highway southeast', () => {
  expect(steerAnt({ highway: 'southeast', within: 1000 })).toMatchObject({
    status: 'optimal',
    paint: [[-3, -2]],
  });
});
