// The bounds in isolation: they must admit every block that succeeds. X, Y and Z are arbitrary functions, often
// useful from only one pose, so that no term of a bound is masked by another.
import { expect, test } from 'vitest';
import { NO_COST } from '../../../src/robot/exact/constants/poses.js';
import { SHORTEST } from '../../../src/robot/exact/constants/round-modes.js';
import { GAIN_BOUND, LEVEL_BOUND } from '../../../src/robot/exact/constants/rules.js';
import { Store } from '../../../src/robot/exact/store/store.js';
import { Budget } from '../../../src/search/budget.js';
import { getCaseCount } from '../../support/case-count.js';
import { createRandomInt } from '../../support/reference.js';
import { createTables } from './corridors.js';

const POSE_COUNT = 72;
const GOAL = 2;
const TRIAL_COUNT = getCaseCount(20_000, 2000);

/** Pose GOAL + d has distance d. Ops 0, 1 and 2 change the distance by -1, 0 and 1. */
function createLine() {
  const next = new Int32Array(6 * POSE_COUNT).fill(1, 6, 12);
  for (let pose = GOAL; pose < POSE_COUNT; pose++)
    next.set([Math.max(GOAL, pose - 1), pose, Math.min(POSE_COUNT - 1, pose + 1)], 6 * pose);
  return createTables({ count: POSE_COUNT, next }, GOAL);
}

/** The function always crashes, shifts every pose, or jumps from a few poses and shifts or crashes elsewhere. */
function createRandomFunction(random, stride: number) {
  const kind = random(6);
  const shift = random(7) - 2;
  const jump = 2 + random(10);
  const period = 2 + random(14);
  const phase = random(period);
  return Uint8Array.from({ length: stride }, (_, pose) => {
    if (pose < GOAL || pose >= POSE_COUNT) return pose === 1 ? 1 : 0;
    const to =
      kind === 0 ? 0 : kind > 1 && pose % period === phase ? pose - jump : kind > 3 ? 0 : pose + shift;
    return to >= GOAL && to < POSE_COUNT ? to : 0;
  });
}

/** The ops of one to three steps: each repeat covers more than the plain ops since the previous repeat. */
function createRandomSteps(random) {
  return Array.from({ length: 1 + random(3) }, () => {
    const gap = random(3);
    return [...Array.from({ length: gap }, () => [0, 0, 0, 0, 1, 2][random(6)]), 6 + gap + random(3 - gap)];
  }).flat();
}

function computeEndPose(ops: number[], plain, repeats, from: number) {
  const applyOp = (slot: number, op: number, pose: number) => {
    if (op < 6) return plain[op][pose];
    if (slot === 0) return repeats[op - 6][pose];
    return applyOp(slot - 1, ops[slot - 1], op === 6 ? pose : applyOp(slot - 1, op - 1, pose));
  };
  return ops.reduce((pose, op, slot) => applyOp(slot, op, pose), from);
}

test.each([
  { name: 'level-bound maps of 32 levels', rules: LEVEL_BOUND, levelCount: 32 },
  { name: 'level-bound maps of 64 levels', rules: LEVEL_BOUND, levelCount: 64 },
  { name: 'gains', rules: GAIN_BOUND, levelCount: 32 },
])('the bound from $name is admissible, and often tight', (tuning) => {
  const random = createRandomInt(1);
  const tables = createLine();
  const store = new Store(tables, { bytes: 2 ** 24, slots: 24, tuning }, new Budget());
  const { kernel } = store;
  const costs = new Uint16Array(tables.poseCount);
  const tightCounts = Array(10).fill(0);

  for (let trial = 0; trial < Math.max(TRIAL_COUNT, tuning.rules === GAIN_BOUND ? 9000 : 0); trial++) {
    const repeats = [0, 1, 2].map(() => createRandomFunction(random, tables.plain[0].length));
    store.clear({ mode: SHORTEST, costBound: 1, costs, isBounded: true }, 0);
    const functions = repeats.map((table) => store.internFunction(table));

    for (const ops of Array.from({ length: 8 }, () => createRandomSteps(random))) {
      const cost = random(2);
      const slots = ops.length + cost;
      for (let from = GOAL; from < POSE_COUNT; from++) {
        const end = computeEndPose(ops, tables.plain, repeats, from);
        // The gain bound applies only to blocks that end on the goal.
        if (end === 0 || end >= from || (tuning.rules === GAIN_BOUND && (end !== GOAL || cost > 0))) continue;
        costs.fill(NO_COST)[end] = cost;
        store.writeRound({ mode: SHORTEST, costBound: slots, costs, isBounded: true });
        const limit = kernel.computePoseLimit(...functions, slots);
        if (from >= limit) expect.fail(`trial ${trial}: ops ${ops} go from pose ${from} to ${end}`);
        if (from + 1 === limit && limit < POSE_COUNT) tightCounts[ops.length]++;
      }
    }
  }
  for (const slots of tuning.rules === GAIN_BOUND ? [1, 2] : [1, 2, 3, 4, 5])
    expect(tightCounts[slots], `${slots} slots`).toBeGreaterThan(10);
});
