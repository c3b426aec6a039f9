import { computeCommonScale, Fraction, gcd } from '../../common/fraction.js';
import { InputError } from '../../common/input-error.js';
import type { ExactDungeon } from '../model/plan.js';

const MAX_SEARCHED_ARMS = 32;
const MAX_STEPS_PER_ARM = 1_000_000n;
/** Doubles hold integers exactly up to 2^53, so sums of lengths of this size stay exact. */
const MAX_UNITS = 2n ** 44n;

/**
 * A dungeon and a step in whole units, so chosen that every trip also lasts a whole number of them. An arm
 * within sight of the junction is left out: the cop passes there after each trip, so it hides no one.
 */
export interface Grid {
  /** In feet. */
  readonly unit: Fraction;
  /** The arm lengths, longest first, and each one's index in the dungeon. */
  readonly lengths: readonly number[];
  readonly arms: readonly number[];
  /** For each arm, the first arm of its length, and the one past the last. */
  readonly groupStarts: readonly number[];
  readonly groupEnds: readonly number[];
  readonly sight: number;
  readonly step: number;
  /** How many steps it takes to see the end of the longest arm. */
  readonly maxSteps: number;
  /** The cop covers `copSpeed` units while the thief covers `thiefSpeed`. */
  readonly copSpeed: number;
  readonly thiefSpeed: number;
}

/** The step is too small, or the lengths too precise, for exact search. */
export class GridPrecisionError extends InputError {}

export function listArmsBeyondSight({ arms, sight }: ExactDungeon): number[] {
  return [...arms.keys()].filter((arm) => arms[arm].compare(sight) > 0);
}

function isStepTooSmall({ arms, sight }: ExactDungeon, step: Fraction): boolean {
  const maxLength = sight.add(step.multiply(new Fraction(MAX_STEPS_PER_ARM)));
  return arms.some((length) => length.compare(maxLength) > 0);
}

/** The dungeon must have an arm that is longer than the sight. */
export function createGrid(dungeon: ExactDungeon, step: Fraction): Grid {
  const { sight, speed } = dungeon;
  const arms = listArmsBeyondSight(dungeon).sort((a, b) => dungeon.arms[b].compare(dungeon.arms[a]));
  if (arms.length > MAX_SEARCHED_ARMS)
    throw new InputError(
      `too many arms (${arms.length}) are longer than the sight: the limit is ${MAX_SEARCHED_ARMS}`,
    );
  if (isStepTooSmall(dungeon, step))
    throw new GridPrecisionError(
      `a step of ${step.toExact()} is too small: an arm may be at most ${MAX_STEPS_PER_ARM} steps long`,
    );

  const longest = dungeon.arms[arms[0]];
  // Any step past the longest arm gives the same trips.
  const usedStep = step.compare(longest) > 0 ? longest : step;
  const quantities = [sight, usedStep, ...arms.map((arm) => dungeon.arms[arm])];
  const scale = quantities.reduce(computeCommonScale, 1n);
  const divisor = quantities.reduce((common, length) => gcd(length.toScaledInteger(scale), common), 0n);
  const unit = new Fraction(divisor, scale * speed.numerator);
  const maxQuantity = speed.numerator < speed.denominator ? longest.divide(speed) : longest;
  if (maxQuantity.divide(unit).numerator > MAX_UNITS)
    throw new GridPrecisionError(
      'the lengths, step and speed have too many digits to search exactly: about 13 between them is the limit',
    );

  const toUnits = (length: Fraction): number => Number(length.divide(unit).numerator);
  const lengths = arms.map((arm) => toUnits(dungeon.arms[arm]));
  return {
    unit,
    lengths,
    arms,
    groupStarts: lengths.map((length) => lengths.indexOf(length)),
    groupEnds: lengths.map((length) => lengths.lastIndexOf(length) + 1),
    sight: toUnits(sight),
    step: toUnits(usedStep),
    maxSteps: Math.ceil((lengths[0] - toUnits(sight)) / toUnits(usedStep)),
    copSpeed: Number(speed.numerator),
    thiefSpeed: Number(speed.denominator),
  };
}

/** Grids for the sight, its half, its quarter and so on, as far as they can be searched. */
export function createRefinedGrids(dungeon: ExactDungeon): Grid[] {
  const grids: Grid[] = [];
  const half = new Fraction(1n, 2n);
  // With no sight, any length sets the scale.
  let step = dungeon.sight.numerator > 0n ? dungeon.sight : dungeon.arms[0];
  while (isStepTooSmall(dungeon, step)) step = step.divide(half);
  for (; ; step = step.multiply(half)) {
    try {
      grids.push(createGrid(dungeon, step));
    } catch (error) {
      if (error instanceof GridPrecisionError && grids.length > 0) return grids;
      throw error;
    }
  }
}
