import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { searchNumbers, solveDungeon, solveTeam, verifyTeamPlan } from 'zoe';
import { getCaseCount } from '../../support/case-count.js';
import { createCaveArbitrary } from './caves.js';

const CASE_COUNT = getCaseCount(60, 8);
const defaults = { sight: 10, speed: 2 };
const parseCave = (text) => ({
  corridors: text.split(', ').map((corridor) => {
    const [from, to, length] = corridor.split(' ');
    return { from, to, length };
  }),
  ...defaults,
});

describe('solveTeam', () => {
  test.each([
    [2, 'feasible', 135, null],
    [3, 'optimal', 45, 'every-cop'],
    [7, 'optimal', 45, 'every-cop'],
  ])('%i cops clear three arms of 100 feet: %s, in %i', (cops, status, time, covers) => {
    const result = solveTeam({ arms: [100, 100, 100], ...defaults }, { cops });
    expect(result).toMatchObject({ status, time, covers, lowerBound: 45, step: null });
    expect(result.plan.cops).toHaveLength(cops);
  });

  test('leaves the longest arms for last, as nobody comes back from those', () => {
    expect(solveTeam({ arms: [200, 30, 200, 5, 30], ...defaults }, { cops: 2 }).time).toBe(20 + 95);
  });

  test('needs no move where the start shows everything', () => {
    expect(solveTeam(parseCave('a b 8, b a 12, a c 10'))).toMatchObject({ status: 'optimal', time: 0 });
  });

  test('as many cops as the edge search number have a plan, however slow and short-sighted', async () => {
    const cop = fc.record({ sight: fc.constantFrom(0, 0, '1/3', 7), speed: fc.constantFrom('1/7', 1, 2.5) });
    await fc.assert(
      fc.property(createCaveArbitrary(8, 40), cop, fc.nat(), (corridors, cop, choice) => {
        const edges = corridors.map(({ from, to }) => [from, to]);
        const cops = searchNumbers(edges, { multigraph: true }).edgeSearch;
        const start = corridors[choice % corridors.length].to;
        const { plan, time, step, lowerBound } = solveTeam({ corridors, ...cop }, { cops, start });
        expect(step).toBeNull();
        expect(plan.cops.map((member) => member.start)).toEqual(Array(cops).fill(start));
        expect(verifyTeamPlan(plan)).toMatchObject({ cleared: true, time });
        expect(lowerBound).toBeLessThanOrEqual(time);
      }),
      { seed: 1, numRuns: CASE_COUNT },
    );
  });

  test('fewer cops find a plan at a step just when the search for one cop in arms does', async () => {
    const arms = fc.array(fc.integer({ min: 4, max: 22 }), { minLength: 3, maxLength: 4 });
    const outcomes = { true: 0, false: 0 };
    await fc.assert(
      fc.property(arms, fc.constantFrom(1, 1.5, 2), fc.constantFrom(2, 3), (arms, speed, step) => {
        const dungeon = { arms, sight: 3, speed };
        const { plan, status, covers } = solveTeam(dungeon, { step });
        expect(plan !== null).toBe(solveDungeon(dungeon, { step }).plan !== null);
        if (!plan) expect([status, covers]).toEqual(['unsolvable', 'one-at-a-time']);
        outcomes[plan !== null]++;
      }),
      { seed: 2, numRuns: CASE_COUNT },
    );
    expect(Math.min(outcomes.true, outcomes.false)).toBeGreaterThan(CASE_COUNT / 6);
  });

  const networks = [
    ['a ring, by outrunning the thief', 'a b 50, b c 50, c a 50', 1],
    ['a loop', 'a b 30, b b 90', 1],
    ['a Y, by letting him back in', 'j a 65, j b 65, j c 65', 1],
    ['K4', 'a b 40, a c 40, a d 40, b c 40, b d 40, c d 40', 3],
    ['three corridors side by side', 'a b 70, a b 80, a b 90', 2],
  ];
  test.each(networks.slice(0, getCaseCount(networks.length, 2)))(
    'speed and sight let too few cops clear %s',
    (_, text, cops) => {
      const { status, step, plan } = solveTeam(parseCave(text), { cops });
      expect([status, step === null, verifyTeamPlan(plan).cleared]).toEqual(['feasible', false, true]);
    },
  );

  test('with no step and no plan, it claims only the steps that it finished', () => {
    const result = solveTeam({ ...parseCave('a b 50, b c 50, c a 50'), speed: 1 }, { memoryLimit: 0.5 });
    expect(result).toMatchObject({ status: 'unknown', covers: null, plan: null, stoppedBy: 'memory' });
    expect(result.refutedStep).toBeLessThan(20);
  });

  test.each([
    [parseCave('a b 1, c d 1'), {}, /no corridors lead from the start to "c"/],
    [parseCave('a b 1'), { start: 'z' }, /"z", but no corridor ends there/],
    [parseCave('a b 1'), { cops: 1.5 }, /whole number/],
    [parseCave('a a 100'), { step: 1e-9 }, /too small/],
  ])('refuses bad input %#', (dungeon, options, message) => {
    expect(() => solveTeam(dungeon, options)).toThrow(message);
  });
});
