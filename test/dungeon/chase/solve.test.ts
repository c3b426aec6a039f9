import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { dungeonLimit, solveDungeon, verifyPlan } from 'zoe';
import { getCaseCount } from '../../support/case-count.js';
import { CellModel } from './reference.js';

const createEqualArms = (length, speed = 2) => ({ arms: [length, length, length], sight: 10, speed });
const listDepths = ({ plan }) => plan.waypoints.map(({ depth }) => depth);

describe('the quickest plan at a step', () => {
  const times = [
    [30, 50],
    [45, 117.5],
    [50, 140],
    [60, 225],
    [65, 307.5],
    [69, 501.5],
  ];
  test.each(times.slice(0, getCaseCount(times.length, 4)))('clears %d feet in %d', (length, time) => {
    expect(solveDungeon(createEqualArms(length), { step: 1 })).toMatchObject({
      status: 'optimal',
      covers: 'step',
      time,
      lowerBound: time,
    });
  });

  test('step h reaches 70 − h and no further', () => {
    expect(solveDungeon(createEqualArms(69.5), { step: 1 })).toMatchObject({
      status: 'unsolvable',
      covers: 'step',
      plan: null,
    });
    expect(solveDungeon(createEqualArms(65), { step: 5 }).status).toBe('optimal');
    expect(solveDungeon(createEqualArms(65.001), { step: 5 }).status).toBe('unsolvable');
    expect(solveDungeon(createEqualArms(70), { step: 0.1 }).status).toBe('unsolvable');
  });

  test('matches an unpruned search in which the cop may also turn inside an arm', async () => {
    const dungeons = fc.record({
      arms: fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 2, maxLength: 4, size: 'max' }),
      sight: fc.constantFrom(0, 1, 1, 1, 2),
      speedRatio: fc.constantFrom([1, 2], [1, 1], [3, 2], [2, 1], [2, 1], [3, 1]),
    });
    const statuses = { optimal: 0, unsolvable: 0 };
    await fc.assert(
      fc.property(dungeons, ({ arms, sight, speedRatio }) => {
        fc.pre(arms.reduce((sum, length) => sum + length) * speedRatio[0] <= 36);
        const result = solveDungeon({ arms, sight, speed: speedRatio.join('/') }, { step: 1 });
        expect(result.time).toBe(new CellModel(arms, sight, speedRatio).findMinTime());
        statuses[result.status]++;
      }),
      { seed: 3, numRuns: getCaseCount(150, 30) },
    );
    expect(Math.min(statuses.optimal, statuses.unsolvable)).toBeGreaterThan(getCaseCount(15));
  });

  test.each([
    [[6, 6, 6], 1, [2, 1]],
    [[7, 7, 7], 1, [2, 1]],
    [[8, 6, 5], 1, [2, 1]],
    [[7, 6, 6], 2, [3, 2]],
  ])('matches that search where the thief must be let back in: %j', (arms, sight, speedRatio) => {
    const { time } = solveDungeon({ arms, sight, speed: speedRatio.join('/') }, { step: 1 });
    expect(time).toBe(new CellModel(arms, sight, speedRatio).findMinTime());
  });

  test('a limit leaves the plan that is known, and a true bound', () => {
    let pollCount = 0;
    const signal = { aborted: false };
    const onProgress = ({ lowerBound }) => {
      signal.aborted = lowerBound > 0 && ++pollCount > 1;
    };
    const result = solveDungeon(createEqualArms(69.5), { step: 0.25, signal, onProgress });
    expect(result).toMatchObject({ status: 'feasible', covers: null, stoppedBy: 'cancelled' });
    expect(result.lowerBound).toBeGreaterThan(100);
    expect(result.lowerBound).toBeLessThan(result.time);
    expect(solveDungeon(createEqualArms(69), { step: 0.25, memoryLimit: 1 })).toMatchObject({
      status: 'feasible',
      stoppedBy: 'memory',
    });
  });
});

describe('with no step', () => {
  test.each([69.5, 69.999, '209/3'])('clears %s feet, and claims no more', (length) => {
    const result = solveDungeon(createEqualArms(length));
    expect(result).toMatchObject({ status: 'feasible', covers: null, lowerBound: null });
    expect(verifyPlan(result.plan)).toMatchObject({ cleared: true, time: result.time });
  });

  test('rules out 70.5 feet for every cop, and says nothing of 70', () => {
    expect(solveDungeon(createEqualArms(70.5))).toMatchObject({ status: 'unsolvable', covers: 'every-cop' });
    expect(solveDungeon(createEqualArms(70), { timeLimit: getCaseCount(5) / 10 })).toMatchObject({
      status: 'unknown',
      covers: null,
    });
  });

  test('starts from a coarser step where the arms dwarf the sight', () => {
    expect(solveDungeon(createEqualArms(1e9))).toMatchObject({ status: 'unsolvable', covers: 'every-cop' });
    expect(solveDungeon({ arms: [1e9, 1e9], sight: 10, speed: 2 }).status).toBe('feasible');
  });

  test('clears four arms', () => {
    expect(solveDungeon({ arms: [52, 52, 52, 52], sight: 10, speed: 2 }).status).toBe('feasible');
  });

  test('refutes no dungeon that has a plan at some step', async () => {
    const dungeons = fc.record({
      arms: fc.array(fc.noBias(fc.integer({ min: 25, max: 55 })), { minLength: 3, maxLength: 5 }),
      sight: fc.constant(10),
      speed: fc.constantFrom(1.25, 1.5, '5/3', 2),
    });
    const statuses = { feasible: 0, unsolvable: 0, unknown: 0 };
    await fc.assert(
      fc.property(dungeons, (dungeon) => {
        const { status } = solveDungeon(dungeon, { memoryLimit: 0.5 });
        if (status === 'unsolvable') expect(solveDungeon(dungeon, { step: 0.5 }).status).toBe(status);
        statuses[status]++;
      }),
      { seed: 4, numRuns: getCaseCount(50, 10) },
    );
    expect(Math.min(statuses.feasible, statuses.unsolvable)).toBeGreaterThan(getCaseCount(50, 10) / 5);
  });

  test('needs no move where the cop sees everything, and no sight in a corridor', () => {
    expect(solveDungeon(createEqualArms(10))).toMatchObject({
      status: 'optimal',
      time: 0,
      plan: { waypoints: [] },
    });
    expect(solveDungeon({ arms: [3, 5], sight: 0, speed: 0.5 }).status).toBe('feasible');
    expect(solveDungeon({ arms: [3, 5, 1], sight: 0, speed: 9 })).toMatchObject({ covers: 'finite-plans' });
  });
});

describe('the double-back plan', () => {
  const strategy = 'double-back';

  test('probes to 20, 30, 35, 37.5, and fails from 50 feet', () => {
    expect(listDepths(solveDungeon(createEqualArms(48), { strategy }))).toEqual([
      38, 20, 30, 35, 37.5, 38, 38,
    ]);
    expect(solveDungeon(createEqualArms(49.999999), { strategy }).status).toBe('feasible');
    expect(solveDungeon(createEqualArms(50), { strategy })).toMatchObject({
      status: 'unsolvable',
      covers: 'strategy',
    });
  });

  test.each([
    [createEqualArms(20, 1), 'feasible'],
    [createEqualArms(20, 0.5), 'feasible'],
    [createEqualArms(20.1, 0.5), 'unsolvable'],
    [createEqualArms(2000, 3), 'feasible'],
    [{ arms: [300, 49, 500], sight: 10, speed: 2 }, 'feasible'],
    [{ arms: [300, 4, 500], sight: 10, speed: 2 }, 'feasible'],
    [{ arms: [3, 4, 5], sight: 0, speed: 4 }, 'unsolvable'],
  ])('on %j is %s', (dungeon, status) => {
    expect(solveDungeon(dungeon, { strategy }).status).toBe(status);
  });
});

describe('dungeonLimit', () => {
  const cases = [
    [10, 0.5, 20, 0.1],
    [10, 1, 20, 0.1],
    [10, 1.5, 35, 0.1],
    [10, 2, 70, 0.5],
    [3, 1.75, 14.55, 0.05],
  ];
  test.each(cases.slice(0, getCaseCount(cases.length, 2)))(
    'sight %d and speed %d bracket %d',
    (sight, speed, limit, tolerance) => {
      const { status, lower, upper, plan } = dungeonLimit({ sight, speed }, { tolerance });
      expect(status).toBe('feasible');
      expect(lower).toBeLessThanOrEqual(limit);
      expect(upper).toBeGreaterThan(limit);
      expect(upper - lower).toBeLessThanOrEqual(tolerance + 1e-9);
      expect(plan.arms).toEqual([lower, lower, lower]);
      expect(verifyPlan(plan).cleared).toBe(true);
    },
  );

  test('attains 20 at equal speeds, and has no bound from speed 3', () => {
    expect(dungeonLimit({ sight: 10, speed: 1 })).toMatchObject({ lower: 20, upper: 20.1 });
    expect(dungeonLimit({ sight: 10, speed: 3 })).toMatchObject({ unbounded: true, upper: null });
    expect(dungeonLimit({ sight: 0, speed: 2 })).toMatchObject({ status: 'unsolvable', plan: null });
  });
});
