import type { Budget } from '../search/budget.js';
import type { Direction } from './compass.js';
import { DEFAULT_MAX_MOVES, findHighway } from './highway.js';
import type { AntStart } from './start.js';
import { SteeringSpace } from './steering-space.js';

/** How many moves past `within` an ant is simulated, to determine its highway. */
const LOOKAHEAD_MOVES = 4_000_000;

/** Steering onto a highway. A finished walk is a goal if its ant's highway is proved to match `goal`. */
export class HighwaySpace extends SteeringSpace {
  /** The minimum paint count of a walk whose highway stayed unknown. It caps the provable lower bound. */
  minUndecidedCost = Infinity;
  onset = 0;

  constructor(
    private readonly start: AntStart,
    horizon: number,
    budget: Budget,
    private readonly goal: { readonly direction: Direction; readonly within: number },
  ) {
    super(start, horizon, budget);
  }

  estimate(): number {
    return 0;
  }

  isGoal(): boolean {
    if (!this.hasEnded) return false;
    const { start, budget, goal, paint } = this;
    budget.poll();
    const paintedStart = { ...start, paint: [...(start.paint ?? []), ...paint] };
    const maxMoves = Math.min(goal.within, DEFAULT_MAX_MOVES) + LOOKAHEAD_MOVES;
    const { result } = findHighway(paintedStart, maxMoves, budget);
    if (result.status === 'unknown') {
      this.minUndecidedCost = Math.min(this.minUndecidedCost, paint.length);
      return false;
    }
    this.onset = result.onset;
    return result.direction === goal.direction && result.onset <= goal.within;
  }
}
