import { type Exact, Fraction, toFraction } from '../../common/fraction.js';
import { InputError } from '../../common/input-error.js';
import { getStopReason, type Limits } from '../../search/limits.js';
import type { ProgressOptions } from '../../search/progress.js';
import type { Statistics, Status } from '../../search/result.js';
import type { Dungeon, ExactDungeon, ExactWaypoint, Plan } from '../model/plan.js';
import { readDungeon, readExact } from '../model/plan.js';
import { computeDoubleBackLimit, planDoubleBack } from './double-back.js';
import { GridPrecisionError } from './grid.js';
import { Planner } from './planner.js';
import { buildVerifiedPlan, type DungeonStop } from './solve.js';

export interface DungeonLimitOptions extends Limits, ProgressOptions {
  /** Stop when the bounds are this close. By default, a power of ten that is at most 2% of the lower. */
  readonly tolerance?: Exact;
}

export interface DungeonLimit {
  /** `feasible` with both bounds or none needed, `unsolvable` with no sight, and otherwise `unknown`. */
  readonly status: Status;
  /** Three arms of this length are cleared by `plan`. */
  readonly lower: Exact | null;
  /** No cop clears three arms of this length or more. */
  readonly upper: Exact | null;
  /** Every length can be cleared, and `lower` is only an example. */
  readonly unbounded: boolean;
  readonly plan: Plan | null;
  readonly stoppedBy: DungeonStop | null;
  readonly stats: Statistics;
}

const TWO = toFraction(2);
const MAX_SIGHT_PER_TOLERANCE = 10_000;
const EXAMPLE_LENGTH_FACTOR = 100;

/**
 * Returns bounds, at most `options.tolerance` apart, on the greatest length of three equal arms that `cop`
 * can clear. At a limit it returns the bounds so far, with `stoppedBy` set.
 *
 * @example
 * const { lower, upper } = dungeonLimit({ sight: 10, speed: 2 }); // 69.95, 70.05
 */
export function dungeonLimit(cop: Omit<Dungeon, 'arms'>, options: DungeonLimitOptions = {}): DungeonLimit {
  const exact = readDungeon({ ...cop, arms: [1] });
  const { sight } = exact;
  const tolerance =
    options.tolerance === undefined ? null : readExact('the tolerance', options.tolerance, 'above 0');
  if (tolerance && tolerance.multiply(toFraction(MAX_SIGHT_PER_TOLERANCE)).compare(sight) < 0)
    throw new InputError(`the tolerance must be at least 1/${MAX_SIGHT_PER_TOLERANCE} of the sight`);
  const planner = new Planner(options);
  const interval = new LengthInterval(planner, exact);
  const unbounded = computeDoubleBackLimit(exact) === null;
  let stoppedBy: DungeonStop | null = null;
  try {
    if (unbounded) interval.recordExample();
    else if (sight.numerator > 0n && !interval.tightenBounds(tolerance)) stoppedBy = 'precision';
  } catch (error) {
    stoppedBy = error instanceof GridPrecisionError && interval.cleared ? 'precision' : getStopReason(error);
  }
  const { cleared, upper } = interval;
  const rest = { unbounded, stoppedBy, stats: planner.stats };
  if (sight.numerator === 0n) return { status: 'unsolvable', lower: 0, upper: 0, plan: null, ...rest };
  return {
    status: upper || unbounded ? 'feasible' : 'unknown',
    lower: cleared?.length.toExact() ?? null,
    upper: upper?.toExact() ?? null,
    plan: cleared && buildVerifiedPlan(interval.createDungeon(cleared.length), cleared.waypoints).plan,
    ...rest,
  };
}

class LengthInterval {
  cleared: { readonly length: Fraction; readonly waypoints: readonly ExactWaypoint[] } | null = null;
  upper: Fraction | null = null;

  constructor(
    private readonly planner: Planner,
    private readonly base: ExactDungeon,
  ) {}

  createDungeon(length: Fraction): ExactDungeon {
    return { ...this.base, arms: [length, length, length] };
  }

  recordExample(): void {
    const length = this.base.sight.multiply(toFraction(EXAMPLE_LENGTH_FACTOR));
    const { waypoints, isStalled } = planDoubleBack(this.createDungeon(length));
    this.recordPlan(length, isStalled ? null : waypoints);
  }

  /** False if a length is too close to the limit to decide. */
  tightenBounds(requestedTolerance: Fraction | null): boolean {
    // Greedy plans are cheap, so the lower bound goes first. Twice the sight never unguards the junction.
    let lower = this.base.sight;
    while (this.tryGreedyPlan(lower.multiply(TWO))) lower = lower.multiply(TWO);
    const tolerance = requestedTolerance ?? floorToPowerOfTen(lower.divide(toFraction(50)));
    let increment = tolerance;
    while (increment.compare(lower) < 0) increment = increment.multiply(TWO);
    for (; increment.multiply(TWO).compare(tolerance) >= 0; increment = increment.divide(TWO))
      if (this.tryGreedyPlan(lower.add(increment))) lower = lower.add(increment);

    // A refutation costs more near the threshold, so `gap` shrinks gradually. The bounds stay valid at a limit.
    let gap = tolerance;
    while (gap.multiply(TWO).compare(lower) < 0) gap = gap.multiply(toFraction(4));
    while (!this.upper || this.upper.subtract(lower).compare(tolerance) > 0) {
      while (this.upper && lower.add(gap).compare(this.upper) >= 0) gap = gap.divide(toFraction(4));
      const length = lower.add(gap);
      const outcome = this.planner.decideSolvability(this.createDungeon(length));
      if (outcome === 'undecided') return false;
      if (outcome === 'refuted') this.upper = length;
      else if (this.recordPlan(length, outcome.waypoints)) lower = length;
    }
    return true;
  }

  private tryGreedyPlan(length: Fraction): boolean {
    return this.recordPlan(length, this.planner.findGreedyPlan(this.createDungeon(length))?.waypoints);
  }

  private recordPlan(length: Fraction, waypoints?: readonly ExactWaypoint[] | null): boolean {
    if (waypoints) this.cleared = { length, waypoints };
    return Boolean(waypoints);
  }
}

function floorToPowerOfTen(value: Fraction): Fraction {
  const exponent = Math.floor(Math.log10(value.toNumber()));
  const power = 10n ** BigInt(Math.abs(exponent));
  return exponent < 0 ? new Fraction(1n, power) : new Fraction(power);
}
