import { type Fraction, toFraction } from '../../common/fraction.js';
import { InputError } from '../../common/input-error.js';
import type { Dungeon, ExactDungeon, ExactWaypoint, Plan } from '../model/plan.js';
import { readDungeon, toPlainPlan } from '../model/plan.js';

const MAX_PROBES = 500;
/** The probes of a stalled plan: enough to show their depths converging. */
const STALLED_PROBES = 6;
const [ONE, TWO, THREE] = [1, 2, 3].map(toFraction);

/**
 * The arm length that the probes converge to, or null if they diverge. They clear any shorter arm,
 * and one of just this length only if the cop is no faster than the thief.
 */
export function computeDoubleBackLimit({ sight, speed }: ExactDungeon): Fraction | null {
  if (speed.compare(ONE) <= 0 || sight.numerator === 0n) return sight.multiply(TWO);
  return speed.compare(THREE) < 0 ? sight.multiply(THREE.add(speed)).divide(THREE.subtract(speed)) : null;
}

/**
 * The classic plan for three arms: clear the longest, then probe the other two in turn, each time as deep
 * as lets no thief enter the first. If the probes converge short of an arm's end (`isStalled`), the cop runs
 * to the end anyway, which lets a thief escape.
 */
export function planDoubleBack(dungeon: ExactDungeon): { waypoints: ExactWaypoint[]; isStalled: boolean } {
  const { arms, sight, speed } = dungeon;
  if (arms.length !== 3) throw new InputError(`the double-back plan is for 3 arms, not ${arms.length}`);
  const [first, ...pair] = [0, 1, 2].sort((a, b) => arms[b].compare(arms[a]));
  const isCopFaster = speed.compare(ONE) > 0;
  const limit = computeDoubleBackLimit(dungeon);
  const isStalled = limit !== null && arms[pair[1]].compare(limit) >= (isCopFaster ? 0 : 1);

  const createEndWaypoint = (arm: number): ExactWaypoint => ({ arm, depth: arms[arm].subtract(sight) });
  const waypoints = [createEndWaypoint(first)];
  // A thief driven out by a probe to d is d − d / speed beyond sight when the cop is back.
  const initialDepth = isCopFaster ? sight.multiply(speed) : sight;
  const growth = isCopFaster ? speed.subtract(ONE).divide(TWO) : toFraction(0);
  for (let probe = 0, depth = initialDepth; probe < MAX_PROBES; probe++) {
    const [arm, other] = probe % 2 === 0 ? pair : pair.toReversed();
    if (createEndWaypoint(arm).depth.compare(depth) <= 0 || (isStalled && probe === STALLED_PROBES)) {
      waypoints.push(createEndWaypoint(arm), createEndWaypoint(other));
      return { waypoints: waypoints.filter((waypoint) => waypoint.depth.numerator > 0n), isStalled };
    }
    waypoints.push({ arm, depth });
    depth = initialDepth.add(depth.multiply(growth));
    if (depth.denominator > 10n ** 800n) break;
  }
  throw new InputError('the double-back plan needs too many probes to write down exactly; search instead');
}

/** Builds the plan even if it stalls, so that its failure can be drawn. */
export function buildDoubleBackPlan(dungeon: Dungeon): Plan {
  const exact = readDungeon(dungeon);
  return toPlainPlan({ ...exact, waypoints: planDoubleBack(exact).waypoints });
}
