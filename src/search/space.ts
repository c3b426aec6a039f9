/** The output of `expand`: for each successor, write it into `state` and call `add`. */
export interface Successors {
  readonly state: Int32Array;
  /** `label` is a signed 32-bit integer that identifies the move. `cost` is non-negative, and 1 by default. */
  add(label: number, cost?: number): void;
}

/** An implicit graph, searched from `start`. A state is `width` signed 32-bit integers, compared by value. */
export interface StateSpace {
  readonly width: number;
  readonly start: ArrayLike<number>;
  /** Declares that every move costs 1, so that the search stores no costs. Default: false. */
  readonly unitCosts?: boolean;
  isGoal(state: Int32Array): boolean;
  /** Adds the successors of `state`, which is valid only during the call. Goal states are never expanded. */
  expand(state: Int32Array, successors: Successors): void;
}

export interface Heuristic<State = Int32Array> {
  /** Declares that `estimate` never exceeds the true cost to a goal, as `optimal` requires. */
  readonly admissible: boolean;
  /** Returns a non-negative estimate of the cost from `state` to a goal, or Infinity if none is reachable. */
  estimate(state: State): number;
}

/** Dominance pruning for best-first search: skips a state if an expanded state is at least as good. */
export interface Dominance {
  /** Whether a recorded state with path cost <= `cost` can match every continuation from `state`. */
  isDominated(state: Int32Array, cost: number): boolean;
  /** Called as a state is expanded. */
  recordState(state: Int32Array, cost: number): void;
}

/** @internal */
export function validateWord(description: string, value: unknown): void {
  if (typeof value === 'number' && (value | 0) === value) return;
  const valueText = typeof value === 'string' ? JSON.stringify(value) : String(value);
  const hint =
    typeof value === 'number' && value >>> 0 === value ? ': words are signed, so write `value | 0`' : '';
  throw new RangeError(
    `${description} must be a whole number from -2^31 to 2^31 - 1, not ${valueText}${hint}`,
  );
}

/** @internal */
export function validateStart({ start, width }: StateSpace): void {
  if (start.length !== width)
    throw new RangeError(`start.length (${start.length}) must equal width (${width})`);
  for (let i = 0; i < width; i++) validateWord('a word of the start', start[i]);
}

/** @internal */
export function validateCost(cost: number, unitCosts: boolean): void {
  if (!(cost >= 0 && cost < Infinity)) throw new RangeError(`a move must cost 0 or more, not ${cost}`);
  if (unitCosts && cost !== 1) throw new RangeError(`a space with unitCosts has a move that costs ${cost}`);
}

/** @internal */
export function validateEstimate(estimate: number): number {
  if (!(estimate >= 0)) throw new RangeError(`a heuristic must give a number, 0 or more, not ${estimate}`);
  return +estimate;
}

/** @internal */
export const BLIND = { admissible: true, estimate: (): number => 0 };

/** @internal Returns `heuristic` with `admissible: false`, so that it orders a search but never prunes. */
export function markInadmissible(heuristic: Heuristic): Heuristic {
  return { admissible: false, estimate: (state) => heuristic.estimate(state) };
}
