import { expect, test, vi } from 'vitest';
import { antAt, antHighway, steerAnt } from 'zoe';
import {
  detectHighway,
  enumeratePaintings,
  placeObstacles,
  ReferenceAnt,
  simulateArrival,
} from './reference.js';

// The seeded tests again, with all their cases.
vi.stubEnv('ZOE_SWEEP', '1');
await import('./at.test.js');
await import('./highway.test.js');
await import('./letters.test.js');
await import('./steer.test.js');

test('RRLLLR has its highway from move 64,416,368', () => {
  expect(antHighway({ rule: 'RRLLLR' })).toMatchObject({
    status: 'proved',
    onset: 64_416_368,
    period: 896,
    drift: [4, -4],
    direction: 'southeast',
  });
});

test.each([
  ['256 letters', `${'R'.repeat(255)}L`],
  ['257 letters', `${'R'.repeat(256)}L`],
  ['a thousand letters', 'RRLLRLLLRR'.repeat(100)],
  ['RLRL', 'RLRL'],
  ['a highway with a long period', 'LLRRRLRLRLLR'],
])('a rule of %s agrees with the reference ant', (_, rule) => {
  expect(antAt(1_200_001, { rule })).toEqual(new ReferenceAnt(rule).runTo(1_200_001).state);
});

test.each([
  ['the other way', 'RRLRRLR', '6638,-6644 11183,-11187 17125,-5242 9629,2258 5257,-2118', 753_705],
  ['with another drift', 'RRRRL', '2532,-2532 6160,-6162 9043,-3283 5512,250 2574,3189', 662_364],
])('a skip along an earlier highway, %s, agrees with the reference ant', (_, rule, squares, moves) => {
  const paint = squares.split(' ').map((square) => square.split(',').map(Number));
  expect(antAt(moves, { rule, paint })).toEqual(new ReferenceAnt(rule, paint).runTo(moves).state);
});

test.each(['RLR', 'LLRR'])('%s has no highway within 10^8 moves', (rule) => {
  expect(antHighway({ rule })).toMatchObject({ status: 'unknown', onset: null, stoppedBy: 'moves' });
});

test('213 periods of LRRRRRLLR are no proof, and the move that ends them is predicted', () => {
  const { status, breaksAt } = antHighway({ rule: 'LRRRRRLLR', maxMoves: 9_211_678 + 100 * 90 });
  expect(status).toBe('unknown');
  expect((breaksAt - 9_211_678n) / 90n).toBe(213n);
});

test.each(['RL', 'RRL'])('the onset of %s is exact after several false highways', (rule) => {
  const paint = placeObstacles(rule, [50_000, 50_003, 50_011]);
  const result = antHighway({ rule, paint });
  expect(result.onset).toBeGreaterThan(150_000);
  expect(result).toMatchObject(detectHighway(rule, paint, 2 * result.onset));
});

test('with no time for a proof, the answer is only feasible', () => {
  const { status, paint, arrives, lowerBound, stoppedBy } = steerAnt(
    { to: [50, 50], within: 1000 },
    { timeLimit: 1.5 },
  );
  expect([status, stoppedBy]).toEqual(['feasible', 'time']);
  expect(lowerBound).toBeLessThan(paint.length);
  expect(simulateArrival('RL', paint, [50, 50], 1000)).toBe(arrives);
});

test.each([
  ['southwest', 20_000, 0, [-2, -2]],
  ['southwest', 9977, 0, [-2, -2]],
  ['southwest', 9976, 1, [-2, -2]],
  ['southeast', 20_000, 1, [2, -2]],
  ['northeast', 20_000, 1, [2, 2]],
  ['northwest', 1e12, 1, [-2, 2]],
  ['southeast', 300, 2, [2, -2]],
])('a highway %s within %i moves takes %i squares', (highway, within, minCount, drift) => {
  const { status, paint, arrives } = steerAnt({ highway, within });
  expect([status, paint.length]).toEqual(['optimal', minCount]);
  expect(arrives).toBeLessThanOrEqual(within);
  expect(detectHighway('RL', paint, 2 * arrives + 2000)).toMatchObject({ onset: arrives, drift });
});

test('no single square starts a highway southeast within 300 moves', () => {
  for (const paint of enumeratePaintings('RL', [], 300, 1)) {
    const observed = detectHighway('RL', paint, 3000);
    expect(observed !== null && observed.onset <= 300 && String(observed.drift) === '2,-2').toBe(false);
  }
});

test('a highway is impossible only if every ant was followed to its own', () => {
  expect(steerAnt({ highway: 'north', within: 3 }).status).toBe('unsolvable');
  expect(steerAnt({ highway: 'north', within: 1e9 }, { rule: 'LL' }).status).toBe('unsolvable');
  expect(steerAnt({ highway: 'north', within: 1 }, { rule: 'RLR' })).toMatchObject({
    status: 'unknown',
    lowerBound: 0,
    stoppedBy: 'moves',
  });
});
