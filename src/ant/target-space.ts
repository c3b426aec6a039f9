import { getStepX, getStepY } from './compass.js';
import { SteeringSpace } from './steering-space.js';

/** A rollout of more moves than this polls the budget, whatever the search's own polling interval. */
const ROLLOUT_POLL_MOVES = 1000;

/**
 * The fewest moves to a square `dx` east and `dy` north, were every turn a free choice of L or R. Moves
 * alternate between the two axes, and on each axis the surplus moves must cancel in pairs.
 */
function countZigzagMoves(dx: number, dy: number, heading: number): number {
  const first = Math.abs(heading & 1 ? dy : dx);
  const second = Math.abs(heading & 1 ? dx : dy);
  if (((first ^ second) & 1) === 0) return 2 * Math.max(first, second);
  return Math.max(2 * first - 1, 2 * second + 1);
}

/** The same for any rule. With N or U the axes need not alternate, and with only those it keeps to one. */
export function countMinMoves(turns: Uint8Array, dx: number, dy: number, heading: number): number {
  if (turns.every(isQuarterTurn)) return countZigzagMoves(dx, dy, heading);
  return turns.some(isQuarterTurn) || (heading & 1 ? dy : dx) === 0 ? Math.abs(dx) + Math.abs(dy) : Infinity;
}

function isQuarterTurn(turn: number): boolean {
  return (turn & 1) === 1;
}

/** Steering to a square, directly or by subgoals. */
export class TargetSpace extends SteeringSpace {
  /** The goal is `distance <= radius` by `deadline`. */
  private radius = 0;
  private deadline = this.horizon;
  /** The ant is known to reach the goal with no more paint, and the search is following it there. */
  private isFollowingRollout = false;
  /** The tighter bounds hold only for an ant that turns left or right at every move. */
  private readonly isZigzag = this.turns.every(isQuarterTurn);

  /** To the target, on the longer axis. */
  get distance(): number {
    return Math.max(Math.abs(this.targetX - this.x), Math.abs(this.targetY - this.y));
  }

  /** Sets the goal to reducing `distance` by `stride`, in a proportional part of the remaining moves. */
  setSubgoal(stride: number): void {
    const { distance, time, horizon } = this;
    this.isFollowingRollout = false;
    this.radius = Math.max(0, distance - stride) | 0;
    const timeShare = Math.ceil(((horizon - time) * (distance - this.radius)) / distance);
    // Capping the deadline of a short subgoal keeps its search small.
    this.deadline = (time + Math.min(timeShare, 4 * stride ** 3)) | 0;
  }

  isGoal(): boolean {
    return this.distance <= this.radius;
  }

  estimate(costSlack: number): number {
    const paintCount = this.isZigzag ? this.estimateZigzagCost() : this.estimateManhattanCost();
    if (paintCount > 0 || costSlack > 0 || this.isFollowingRollout) return paintCount;
    this.isFollowingRollout = this.runRollout();
    return this.isFollowingRollout ? 0 : 1;
  }

  private estimateZigzagCost(): number {
    const { x, y, heading, time } = this;
    if (countZigzagMoves(this.targetX - x, this.targetY - y, heading) > this.horizon - time) return Infinity;
    const movesLeft = this.deadline - time;
    return Math.max(
      this.estimateAxisCost(this.targetX, x, this.extents[1], this.extents[3], movesLeft + 1 - (heading & 1)),
      this.estimateAxisCost(this.targetY, y, this.extents[0], this.extents[2], movesLeft + (heading & 1)),
    );
  }

  private estimateManhattanCost(): number {
    const { x, y, time } = this;
    const manhattan = Math.abs(this.targetX - x) + Math.abs(this.targetY - y);
    if (manhattan > this.horizon - time) return Infinity;
    return this.distance - this.radius > this.deadline - time ? Infinity : 0;
  }

  /**
   * An ant that enters an untouched column turns the same way twice, and so goes back out. Crossing it
   * therefore takes a painted square in it, or 4 moves more than the least. Rows are the same.
   *
   *     old | new
   *         > v      in, along and out again
   *         | <
   */
  private estimateAxisCost(
    target: number,
    position: number,
    positiveExtent: number,
    negativeExtent: number,
    moves: number,
  ): number {
    const slack = moves - 2 * (Math.abs(target - position) - this.radius);
    if (slack < 0) return Infinity;
    // The square that the ant stands on is not yet among those met, but its column is entered already.
    const frontier = Math.max(positiveExtent, position);
    const untouched = Math.max(target - frontier, Math.min(0 - negativeExtent, position) - target);
    return Math.max(0, untouched - this.radius - 1 - (slack >> 2));
  }

  /**
   * Whether the ant reaches the goal with no more paint. Most of a search's moves are made here, so it stores
   * no states. It stops once the untouched columns or rows, at 6 moves each, would pass `deadline`.
   */
  runRollout(): boolean {
    const { squares, extents, targetX, targetY, radius, deadline, isZigzag } = this;
    const initialSize = squares.size;
    let columns = Math.abs(targetX) - extents[targetX < 0 ? 3 : 1];
    let rows = Math.abs(targetY) - extents[targetY < 0 ? 2 : 0];
    let { x, y, heading, time } = this;
    let distance = 0;
    for (; ; time++) {
      const dx = Math.abs(targetX - x);
      const dy = Math.abs(targetY - y);
      distance = selectMax(dx, dy) - radius;
      columns = selectMin(columns, dx);
      rows = selectMin(rows, dy);
      const untouched = selectMax(columns, rows) - radius - 1;
      const minMoves = isZigzag ? selectMax(2 * distance, 6 * untouched + 2) - 1 : distance;
      if (distance <= 0 || time + minMoves > deadline) break;
      heading = (heading + this.leaveSquare(squares.find(x, y) || squares.push(x, y, 0), time)) & 3;
      x += getStepX(heading);
      y += getStepY(heading);
    }
    this.restoreColours(this.time, time);
    while (squares.size > initialSize) squares.pop();
    if (time - this.time > ROLLOUT_POLL_MOVES) this.budget.poll();
    return distance <= 0;
  }
}

// Math.min and Math.max compile to branches, which a wandering ant makes hard to predict.
function selectMin(a: number, b: number): number {
  return b + ((a - b) & ((a - b) >> 31));
}

function selectMax(a: number, b: number): number {
  return a - ((a - b) & ((a - b) >> 31));
}
