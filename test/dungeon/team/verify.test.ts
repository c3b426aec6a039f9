import { readdirSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parsePlan, parseTeamPlan, verifyPlan, verifyTeamPlan } from 'zoe';
import { getCaseCount } from '../../support/case-count.js';
import { findEscapeError } from '../chase/reference.js';
import { buildRandomRoute, createCaveArbitrary } from './caves.js';
import { Simulation } from './reference.js';

const CASE_COUNT = getCaseCount(400);
const choices = fc.array(fc.tuple(fc.nat(5), fc.nat(11), fc.nat(11)), { maxLength: 9, size: 'max' });
const plans = fc
  .record({
    corridors: createCaveArbitrary(5, 4),
    sight: fc.constantFrom(0, 0, 1, 1, 2),
    speedRatio: fc.constantFrom([1, 2], [1, 1], [3, 2], [2, 1], [3, 1], [5, 1]),
    team: fc.array(fc.tuple(fc.nat(4), choices), { minLength: 1, maxLength: 3 }),
  })
  .map(({ corridors, sight, speedRatio, team }) => {
    const cops = team.map(([first, copChoices]) =>
      buildRandomRoute(corridors, corridors[first % corridors.length].to, copChoices),
    );
    return {
      plan: {
        corridors,
        sight,
        speed: speedRatio.join('/'),
        cops: cops.map(({ start, waypoints }) => ({ start, waypoints })),
      },
      simulation: new Simulation(corridors, sight, speedRatio, cops),
    };
  });

describe('verifyTeamPlan', () => {
  test('agrees with a fine simulation on random plans, and each escape is a real one', async () => {
    const outcomes = { true: 0, false: 0 };
    await fc.assert(
      fc.property(plans, ({ plan, simulation }) => {
        const { cleared, time, escape: route } = verifyTeamPlan(plan);
        expect({ cleared, time }).toEqual({ cleared: simulation.cleared, time: simulation.time });
        if (route) expect(simulation.findRouteError(route)).toBeNull();
        expect(verifyTeamPlan(parseTeamPlan(JSON.stringify(plan))).cleared).toBe(cleared);
        outcomes[cleared]++;
      }),
      { seed: 1, numRuns: CASE_COUNT },
    );
    expect(Math.min(outcomes.true, outcomes.false)).toBeGreaterThan(CASE_COUNT / 4);
  });

  test('the check of a route does reject one that fails', () => {
    const corridors = [{ from: 'a', to: 'b', length: 4 }];
    const cop = { start: 'a', moves: [[0, 0, 2]], waypoints: [{ corridor: 0, depth: 2 }] };
    const route = verifyTeamPlan({ corridors, sight: 1, speed: 1, cops: [cop] }).escape;
    expect(
      [1, 2].map((sight) => new Simulation(corridors, sight, [1, 1], [cop]).findRouteError(route)),
    ).toEqual([null, 'seen']);
  });

  const directory = new URL('../chase/plans/', import.meta.url);
  test.each(readdirSync(directory))('gives a team of one the verdict of %s', (name) => {
    const plan = parsePlan(readFileSync(new URL(name, directory), 'utf8'));
    const { waypoints, ...dungeon } = plan;
    const { cleared, exactTime, escape: route } = verifyTeamPlan({ ...dungeon, cops: [{ waypoints }] });
    expect([cleared, exactTime]).toEqual([name.startsWith('accept'), verifyPlan(plan).exactTime]);
    if (route) expect(findEscapeError(plan, route)).toBeNull();
  });

  test('following every arm of a star agrees with following two a trip', async () => {
    const arms = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 3, maxLength: 7 });
    const trips = fc.array(fc.tuple(fc.nat(99), fc.nat(70)), { minLength: 10, maxLength: 50, size: 'max' });
    const outcomes = { true: 0, false: 0 };
    await fc.assert(
      fc.property(
        arms,
        fc.nat(9),
        fc.constantFrom('1/2', 1, 2, '7/2', 6, 20),
        trips,
        (arms, sight, speed, trips) => {
          const waypoints = trips.map(([choice, depth]) => ({
            arm: choice % arms.length,
            depth: Math.min(depth, Math.max(0, arms[choice % arms.length] - sight)),
          }));
          const plan = { arms, sight, speed, waypoints };
          const { cleared, escape: route } = verifyPlan(plan);
          const corridors = arms.map((length, arm) => ({ from: 'hub', to: `${arm}`, length }));
          const cops = [{ waypoints: waypoints.map(({ arm, depth }) => ({ corridor: arm, depth })) }];
          expect(verifyTeamPlan({ corridors, sight, speed, cops }).cleared).toBe(cleared);
          if (route) expect(findEscapeError(plan, route)).toBeNull();
          outcomes[cleared]++;
        },
      ),
      { seed: 2, numRuns: CASE_COUNT },
    );
    expect(Math.min(outcomes.true, outcomes.false)).toBeGreaterThan(CASE_COUNT / 5);
  });

  test('a guard may leave at the last exact moment, and no sooner', () => {
    // The first cop is back in sight of the junction at 85. A thief in arm 2 is there 10 after the guard leaves.
    const createPlan = (wait) => ({
      arms: [100, 100, 100],
      sight: 10,
      speed: 2,
      cops: [
        {
          waypoints: [
            { arm: 0, depth: 90 },
            { arm: 2, depth: 90 },
          ],
        },
        { waypoints: [{ wait }, { arm: 1, depth: 90 }] },
      ],
    });
    expect(verifyTeamPlan(createPlan(70))).toMatchObject({ cleared: true, time: 135 });
    expect(verifyTeamPlan(createPlan('69.99999999999999999999')).cleared).toBe(false);
  });
});

describe('a plan for a team', () => {
  const corridors = [
    { from: 'a', to: 'b', length: 8 },
    { from: 'b', to: 'c', length: 6 },
    { from: 'c', to: 'b', length: 4 },
    { from: 'c', to: 'c', length: 10 },
    { from: 'd', to: 'a', length: 2 },
  ];
  const formatPlan = (waypoints, overrides = {}) =>
    JSON.stringify({ corridors, sight: 1, speed: 1, cops: [{ waypoints }], ...overrides });

  test.each([
    [[{ to: 'b' }, { to: 'a' }, { to: 'a' }, { to: 'd' }], 18],
    [[{ corridor: 0, depth: 3 }, { corridor: 2, depth: 1 }, { to: 'c' }], 12],
    [[{ to: 'b' }, { corridor: 1, depth: 6 }, { corridor: 3, depth: 9 }, { wait: '1/2' }], 15.5],
  ])('takes the one way to each waypoint (%#)', (waypoints, time) => {
    expect(verifyTeamPlan(parseTeamPlan(formatPlan(waypoints))).time).toBe(time);
  });

  test.each([
    [formatPlan([{ to: 'c' }]), /waypoint 1 of cop 1 is not next to the cop/],
    [formatPlan([{ corridor: 3, depth: 1 }]), /not next to the cop/],
    [formatPlan([{ to: 'b' }, { to: 'c' }]), /2 ways to waypoint 2/],
    [
      formatPlan([
        { corridor: 0, depth: 1 },
        { corridor: 1, depth: 1 },
        { corridor: 2, depth: 1 },
      ]),
      /2 ways to waypoint 3/,
    ],
    [formatPlan([{ to: 'e' }]), /"e", but no corridor ends there/],
    [formatPlan([{ corridor: 0, depth: 9 }]), /past the end of corridor 0/],
    [formatPlan([{ corridor: 5, depth: 0 }]), /from 0 to 4, not 5/],
    [formatPlan([{ corridor: 0, depth: 1, wait: 2 }]), /must have one of "corridor", "to" and "wait"/],
    [formatPlan([{ wait: -1 }]), /0 or more/],
    [formatPlan([], { cops: [] }), /from 1 to 100 cops/],
    [formatPlan([], { cops: 2 }), /"cops" must be a list/],
    [formatPlan([], { arms: [1] }), /either "arms" or "corridors"/],
    [formatPlan([], { corridors: [{ from: 'a', length: 1 }] }), /"to" of corridor 0 is missing/],
    [formatPlan([], { corridors: Array(1001).fill(corridors[0]) }), /1,000 corridors, not 1,001/],
  ])('is refused with the cause (%#)', (plan, message) => {
    expect(() => parseTeamPlan(plan)).toThrow(message);
  });
});
