import { InputError, quoteText } from '../common/input-error.js';
import { runInPlaceSearch } from '../search/backtrack.js';
import { Budget } from '../search/budget.js';
import { getStopReason, type Limits, type StopReason } from '../search/limits.js';
import type { ProgressOptions } from '../search/progress.js';
import type { SearchResult, Statistics, Status } from '../search/result.js';
import { Ant } from './ant.js';
import { assertArrival, findHighwayArrival, simulateArrival } from './arrival.js';
import { DIRECTIONS, type Direction } from './compass.js';
import { toSafeMoveCount } from './highway.js';
import { HighwaySpace } from './highway-space.js';
import type { AntStart, Square } from './start.js';
import { getUniformOrbitPeriod, parseRule, toExactSquare, toHeadingIndex } from './start.js';
import { countMinMoves, TargetSpace } from './target-space.js';
import type { Vector } from './trajectory.js';

/** However late the deadline, squares are painted within this many moves, or four times the distance. */
const HORIZON = 1 << 20;
/** Keeps a walk's arithmetic within 32 bits. */
const MAX_HORIZON = 1 << 28;
/** The fraction of `timeLimit` for the optimal search. The rest is for finding any solution, if needed. */
const PROOF_TIME_FRACTION = 0.8;
const SUBGOAL_GROWTH = 1.2;

/** A square `to` stand on, or a direction for the `highway`, to be achieved `within` that many moves. */
export type SteerGoal = Readonly<{ to: Square; within: number } | { highway: Direction; within: number }>;

export interface Steering {
  readonly status: Status;
  /** The squares to paint besides those of the start, in the order that the ant meets them. */
  readonly paint: [x: number, y: number][] | null;
  /** The moves made when the ant first stands on the target, or the highway's onset. */
  readonly arrives: number | null;
  /** No solution paints fewer squares. Infinity if there is no solution. */
  readonly lowerBound: number;
  /** `moves` says that a proof would have to follow some ant further than the search does. */
  readonly stoppedBy: StopReason | 'moves' | null;
  readonly stats: Statistics;
}

type Options = AntStart & Limits & ProgressOptions;

/** The best solution and bound so far, stored outside the searches so that they survive LimitReached. */
class SteeringState {
  paint: Steering['paint'] = null;
  arrives: number | null = null;
  lowerBound = 0;
  stoppedBy: StopReason | null = null;
  private readonly startMs = performance.now();
  private readonly counters = { expanded: 0, generated: 0, reopened: 0, bytes: 0 };

  get isProved(): boolean {
    return this.lowerBound === (this.paint?.length ?? Infinity);
  }

  get elapsedMs(): number {
    return performance.now() - this.startMs;
  }

  /** Adds a search's statistics to the counters, and returns whether it found a goal. */
  recordSearch({ stats, stoppedBy, path }: SearchResult): boolean {
    this.stoppedBy ??= stoppedBy;
    this.counters.expanded += stats.expanded;
    this.counters.generated += stats.generated;
    this.counters.bytes = Math.max(this.counters.bytes, stats.bytes);
    return path !== null;
  }

  get result(): Steering {
    const { paint, arrives, lowerBound, isProved } = this;
    const status = paint ? (isProved ? 'optimal' : 'feasible') : isProved ? 'unsolvable' : 'unknown';
    const stoppedBy = isProved ? null : (this.stoppedBy ?? 'moves');
    return { status, paint, arrives, lowerBound, stoppedBy, stats: { ...this.counters, ms: this.elapsedMs } };
  }
}

/**
 * Finds the fewest squares to paint so that the ant meets `goal`, from the start in `options` (see AntStart
 * for defaults). They are among the squares that it leaves in `goal.within` moves. At a limit it returns the
 * best solution so far, if any, with `stoppedBy` set.
 *
 * @example
 * steerAnt({ to: [20, 20], within: 2000 }).paint; // one square
 */
export function steerAnt(goal: SteerGoal, options: Options = {}): Steering {
  // Validates the start, even where the result needs no simulation.
  const { turns } = new Ant({ ...options, paint: options.paint?.slice(0, 1) });
  const requestedMoves = toSafeMoveCount(goal.within);
  // An ant on an orbit has visited all its squares after one period.
  const within = Math.min(requestedMoves, getUniformOrbitPeriod(turns) ?? Infinity);
  const state = new SteeringState();
  try {
    if ('to' in goal) steerToSquare(toExactSquare(goal.to), within, options, state);
    else steerToHighway(goal.highway, within, options, state);
  } catch (error) {
    state.stoppedBy = getStopReason(error);
  }
  return state.result;
}

function steerToHighway(direction: Direction, within: number, options: Options, state: SteeringState): void {
  if (!DIRECTIONS.includes(direction))
    throw new InputError(`a direction is one of ${DIRECTIONS.join(', ')}, not ${quoteText(`${direction}`)}`);
  const budget = new Budget(options);
  const space = new HighwaySpace(options, Math.min(within, HORIZON), budget, { direction, within });
  const search = runInPlaceSearch(space, budget);
  if (state.recordSearch(search)) [state.paint, state.arrives] = [space.paint, space.onset];
  const maxProvableCost = space.horizon < within ? 1 : Infinity;
  state.lowerBound = Math.min(search.lowerBound, space.minUndecidedCost, maxProvableCost);
}

function steerToSquare(target: Vector, within: number, options: Options, state: SteeringState): void {
  const [x, y] = target.map(Number);
  const minMoves = countMinMoves(parseRule(options.rule), x, y, toHeadingIndex(options.heading));
  if (minMoves > within) {
    state.lowerBound = Infinity;
    return;
  }
  const { timeLimit = Infinity } = options;
  const createBudget = (timeFraction: number): Budget =>
    new Budget({ ...options, timeLimit: Math.max(0, timeFraction * timeLimit - state.elapsedMs / 1000) });
  const horizon = Math.min(within, Math.max(HORIZON, 4 * minMoves), MAX_HORIZON);
  const recordSolution = ({ paint, time }: TargetSpace): void => {
    assertArrival(options, paint, target, time);
    [state.paint, state.arrives] = [paint, time];
  };

  // Past the horizon, only the ant's path with no added paint can be proved.
  let maxProvableCost = Infinity;
  if (horizon < within || horizon > HORIZON) {
    const unpaintedArrival =
      simulateArrival(options, target, HORIZON) ??
      findHighwayArrival(options, target, HORIZON, createBudget(1));
    if (unpaintedArrival !== null && unpaintedArrival <= within) {
      [state.paint, state.arrives] = [[], unpaintedArrival];
      return;
    }
    state.lowerBound = unpaintedArrival === null ? 0 : 1;
    if (horizon < within) maxProvableCost = state.lowerBound;
  }

  if (minMoves > horizon) return;

  const budget = createBudget(PROOF_TIME_FRACTION);
  const space = new TargetSpace(options, horizon, budget, [x, y]);
  const search = runInPlaceSearch(space, budget);
  if (state.recordSearch(search)) recordSolution(space);
  state.lowerBound = Math.max(state.lowerBound, Math.min(search.lowerBound, maxProvableCost));
  if (search.stoppedBy !== 'time') return;

  // The optimal search timed out. Optimal subgoals chain into a solution, better with a larger `stride`.
  for (let stride = 1; !state.isProved && stride < minMoves; stride = Math.ceil(stride * SUBGOAL_GROWTH)) {
    const budget = createBudget(1);
    const space = new TargetSpace(options, horizon, budget, [x, y]);
    do space.setSubgoal(stride);
    while (state.recordSearch(runInPlaceSearch(space, budget)) && !space.isOnTarget);
    if (space.isOnTarget && space.paint.length < (state.paint?.length ?? Infinity)) recordSolution(space);
    budget.poll();
  }
}
