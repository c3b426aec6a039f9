import { readdirSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Chase, parsePlan, verifyPlan } from 'zoe';
import { getCaseCount } from '../../support/case-count.js';
import { CellModel, findEscapeError } from './reference.js';

const directory = new URL('plans/', import.meta.url);
const readPlanFile = (name) => parsePlan(readFileSync(new URL(name, directory), 'utf8'));

const smallPlans = fc
  .record({
    arms: fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1, maxLength: 4 }),
    sight: fc.integer({ min: 0, max: 3 }),
    speedRatio: fc.constantFrom([1, 2], [2, 3], [1, 1], [3, 2], [2, 1], [5, 2], [3, 1], [5, 1]),
    choices: fc.array(fc.tuple(fc.nat(11), fc.nat(14)), { maxLength: 12, size: 'max' }),
  })
  .map(({ arms, sight, speedRatio, choices }) => {
    const waypoints = choices.map(([choice, depth]) => {
      const arm = choice % arms.length;
      return { arm, depth: depth <= arms[arm] ? depth : Math.max(0, arms[arm] - sight) };
    });
    return {
      plan: { arms, sight, speed: speedRatio.join('/'), waypoints },
      model: new CellModel(arms, sight, speedRatio),
    };
  });

describe('verifyPlan', () => {
  test.each(readdirSync(directory))('%s', (name) => {
    const plan = readPlanFile(name);
    const { cleared, escape: route } = verifyPlan(plan);
    expect(cleared).toBe(name.startsWith('accept'));
    expect(cleared ? route : findEscapeError(plan, route)).toBeNull();
  });

  test('agrees with the cell model, and each escape is a real one', async () => {
    const outcomes = { true: 0, false: 0 };
    await fc.assert(
      fc.property(smallPlans, ({ plan, model }) => {
        const { cleared, time } = model.simulatePlan(plan.waypoints);
        const verdict = verifyPlan(plan);
        expect(verdict).toMatchObject({ cleared, time });
        if (!cleared) expect(findEscapeError(plan, verdict.escape)).toBeNull();
        outcomes[cleared]++;
      }),
      { seed: 1, numRuns: getCaseCount(1500) },
    );
    expect(Math.min(outcomes.true, outcomes.false)).toBeGreaterThan(getCaseCount(1500) / 5);
  });

  test('the check of a route does reject one that fails', () => {
    const route = verifyPlan(readPlanFile('reject-tie-L65.001.json')).escape;
    const plan = { ...readPlanFile('reject-tie-L65.001.json'), sight: 10.001 };
    expect(findEscapeError(plan, route)).toBe('seen');
  });

  test('a decimal keeps digits that a double would lose', () => {
    const formatPlan = (length) =>
      `{"arms":[${length}],"sight":0.1,"speed":3,"waypoints":[{"arm":0,"depth":0.7}]}`;
    expect(verifyPlan(parsePlan(formatPlan('0.8')))).toMatchObject({ cleared: true, exactTime: '7/30' });
    expect(verifyPlan(parsePlan(formatPlan('8E-1'))).cleared).toBe(true);
    expect(verifyPlan(parsePlan(formatPlan('0.80000000000000000000001'))).cleared).toBe(false);
  });

  const count = getCaseCount(100_000, 300);
  test(`follows ${count} arms, of which the thief slips into all or none`, () => {
    const arms = Array(count).fill(20);
    const waypoints = arms.map((_, arm) => ({ arm, depth: 10 }));
    expect(verifyPlan({ arms, sight: 10, speed: 1, waypoints })).toMatchObject({
      cleared: true,
      time: 20 * count - 10,
    });
    const late = waypoints.with(count - 2, { arm: count - 2, depth: 11 });
    const { cleared, escape: route } = verifyPlan({ arms, sight: 10, speed: 1, waypoints: late });
    expect([cleared, route[0].arm]).toEqual([false, count - 1]);
  });
});

describe('Chase', () => {
  test("shades the cell model's cells, at the end of any first few waypoints", async () => {
    await fc.assert(
      fc.property(smallPlans, fc.nat(12), ({ plan, model }, count) => {
        const { set, time } = model.simulatePlan(plan.waypoints.slice(0, count));
        const { hiding } = new Chase(plan).at(time);
        const shaded = model.cells.map(({ arm, i }) => {
          const centre = (i + 0.5) / model.p;
          return +hiding.some((span) => span.arm === arm && span.from < centre && centre < span.to);
        });
        expect(shaded).toEqual(set);
      }),
      { seed: 2, numRuns: getCaseCount(700) },
    );
  });

  test('gives a moment in the middle of a run', () => {
    const waypoints = [{ arm: 0, depth: 40 }];
    const moment = new Chase({ arms: [60, 60, 5], sight: 10, speed: 2, waypoints }).at(12.5);
    expect(moment.cop).toEqual({ arm: 0, depth: 25 });
    expect(moment.seen).toEqual([{ arm: 0, from: 15, to: 35 }]);
    expect(moment.hiding).toEqual([
      { arm: 0, from: 0, to: 2.5 },
      { arm: 0, from: 35, to: 60 },
      { arm: 1, from: 0, to: 60 },
      { arm: 2, from: 0, to: 2.5 },
    ]);
  });

  test('keeps the thief who escapes inside the shading', () => {
    const chase = new Chase(readPlanFile('reject-L65-probe-too-deep.json'));
    for (let time = 0; time < chase.duration; time += 1.7) {
      const { thief, hiding } = chase.at(time);
      const containsThief = ({ arm, from, to }) =>
        arm === thief.arm && from <= thief.depth && thief.depth <= to;
      expect(hiding.some(containsThief)).toBe(true);
    }
  });
});
