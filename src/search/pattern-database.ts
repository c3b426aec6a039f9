import { Budget } from './budget.js';
import type { BackwardSpace, DistanceTable } from './distances.js';
import { buildDistanceTable, createStateIndexError, getDistance } from './distances.js';
import type { Limits } from './limits.js';
import type { ProgressOptions } from './progress.js';
import type { Heuristic } from './space.js';

/**
 * A homomorphic abstraction of a concrete space. Every goal must map to one of `goals`, and every move to a self-loop
 * or a move of no greater cost.
 */
export interface Abstraction extends BackwardSpace {
  /** Returns the index of the abstract state to which the concrete `state` maps. */
  indexOf(state: Int32Array): number;
}

/** A heuristic whose estimates are the goal distances of an abstraction. */
export interface PatternDatabase extends Heuristic {
  /** Returns the goal distance of the abstract state `index`, for a space that updates its index incrementally. */
  distance(index: number): number;
}

const MAX_SIZE = 2 ** 31 - 1;

/**
 * Searches `abstraction` backward from its goals, and returns its distances as an admissible heuristic. Each takes
 * one byte if all are integers below 255, and otherwise eight. Reaching one of `limits` throws LimitReached.
 *
 * @example
 * astar(space, patternDatabase(abstraction));
 */
export function patternDatabase(
  abstraction: Abstraction,
  limits: Limits & ProgressOptions = {},
): PatternDatabase {
  validateAbstraction(abstraction);
  return new DistanceTableHeuristic(abstraction, buildDistanceTable(abstraction, new Budget(limits)));
}

/** @internal */
export function validateAbstraction(abstraction: Abstraction): void {
  const { size, goals } = abstraction;
  if (!(Number.isInteger(size) && size > 0 && size <= MAX_SIZE))
    throw new RangeError(`an abstraction's size must be a whole number from 1 to ${MAX_SIZE}, not ${size}`);
  if (!(goals?.length > 0))
    throw new RangeError(`abstraction.goals must be a list with length >= 1, not ${goals?.length}`);
  for (const name of ['indexOf', 'predecessors'] as const)
    if (typeof abstraction[name] !== 'function')
      throw new TypeError(`abstraction.${name} must be a function, not ${typeof abstraction[name]}`);
}

/** @internal */
export class DistanceTableHeuristic implements PatternDatabase {
  readonly admissible = true;

  constructor(
    private readonly abstraction: Abstraction,
    private readonly table: DistanceTable,
  ) {}

  // Bound, so that `{ ...database }` is a heuristic too.
  readonly estimate = (state: Int32Array): number => this.distance(this.abstraction.indexOf(state));

  distance(index: number): number {
    const distance = getDistance(this.table, index);
    if (distance === undefined) throw createStateIndexError(index, this.table.length);
    return distance;
  }
}
