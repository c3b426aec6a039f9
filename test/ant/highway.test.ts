import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { antHighway } from 'zoe';
import { getCaseCount } from '../support/case-count.js';
import { detectHighway, ReferenceAnt } from './reference.js';

test.each([
  ['RL', 9977, 104, [-2, -2], 'southwest'],
  ['LR', 9977, 104, [2, -2], 'southeast'],
  ['RRL', 39, 18, [1, -1], 'southeast'],
  ['LLRRRLRLRLLR', 29_891, 1968, [-16, 0], 'west'],
  ['RRLR', 256_241, 384, [-4, 4], 'northwest'],
])('%s has its highway from move %i', (rule, onset, period, drift, direction) => {
  expect(antHighway({ rule })).toMatchObject({ status: 'proved', onset, period, drift, direction });
});

test('the highway starts where the reference ant stands at the onset', () => {
  const { x, y } = new ReferenceAnt().runTo(9977).state;
  expect(antHighway()).toMatchObject({ x, y });
});

test.each([2, 3, 200])('RL written %i times over has the highway of RL', (times) => {
  expect(antHighway({ rule: 'RL'.repeat(times) })).toMatchObject({
    onset: 9977,
    period: 104,
    drift: [-2, -2],
  });
});

test.each(['L', 'R', 'LL', 'RRR'])('%s circles, and is given no direction', (rule) => {
  expect(antHighway({ rule })).toMatchObject({ onset: 0, period: 4, drift: [0, 0], direction: null });
});

test('a square in the way delays the onset', () => {
  const paint = [[-1056, -1032]];
  expect(antHighway({ paint })).toMatchObject({ onset: 64_615, period: 104, drift: [2, -2] });

  const [unobstructed, obstructed] = [new ReferenceAnt(), new ReferenceAnt('RL', paint)];
  while (unobstructed.step() === obstructed.step());
  expect(antHighway({ paint, maxMoves: 50_000 })).toMatchObject({
    status: 'unknown',
    breaksAt: BigInt(unobstructed.moves - 1),
  });
});

test('the same square 10^12 periods further on gives the same highway 10^12 periods later', () => {
  const paint = [[-1056 - 2e12, -1032 - 2e12]];
  expect(antHighway({ paint }).status).toBe('unknown');
  expect(antHighway({ paint, maxMoves: 1e15 })).toMatchObject({ onset: 64_615 + 104e12, drift: [2, -2] });
});

test('paint past 2^53 invalidates the proof exactly if the ant would meet it', () => {
  const ant = new ReferenceAnt().runTo(70_000);
  const far = 2n * 10n ** 40n;
  const statuses = new Set();
  for (let x = -1075; x <= -1040; x++) {
    [ant.x, ant.y] = [x, -1032];
    const { status } = antHighway({ paint: [[BigInt(x) - far, -1032n - far]] });
    expect(status).toBe(ant.isOnNewSquare ? 'proved' : 'unknown');
    statuses.add(status);
  }
  expect(statuses.size).toBe(2);
});

test('two periods are enough for a proof', () => {
  expect(antHighway({ maxMoves: 9977 + 208 }).onset).toBe(9977);
  expect(antHighway({ maxMoves: 9977 + 207 }).status).toBe('unknown');
  expect(antHighway({ maxMoves: 0 }).status).toBe('unknown');
});

test('on random rules and paint, a highway is proved exactly where the reference ant shows one', async () => {
  const coordinate = fc.integer({ min: -6, max: 6 });
  const rules = fc.oneof(fc.constantFrom('RL', 'RRL', 'LLR'), fc.stringMatching(/^(RL|LR)[LR]{1,6}$/));
  let provedCount = 0;
  await fc.assert(
    fc.property(rules, fc.array(fc.tuple(coordinate, coordinate), { maxLength: 8 }), (rule, paint) => {
      const result = antHighway({ rule, paint, maxMoves: 20_000 });
      const observed = detectHighway(rule, paint, 40_000);
      if (result.status === 'proved') {
        provedCount++;
        expect(result).toMatchObject(observed);
      } else if (observed) expect(observed.onset + 2 * observed.period).toBeGreaterThan(20_000);
    }),
    { seed: 1, numRuns: getCaseCount(80) },
  );
  expect(provedCount).toBeGreaterThan(getCaseCount(80) / 4);
});

test('limits end the work with no claim', () => {
  const endless = { rule: 'RLR', maxMoves: 1e15 };
  expect(antHighway({ ...endless, timeLimit: 0.05 })).toMatchObject({ status: 'unknown', stoppedBy: 'time' });
  expect(antHighway({ ...endless, memoryLimit: 0.05 }).stoppedBy).toBe('memory');
  expect(antHighway({ ...endless, signal: AbortSignal.abort() }).stoppedBy).toBe('cancelled');
});
