import type { InPlaceSpace } from '../search/backtrack.js';
import type { Budget } from '../search/budget.js';
import { getStepX, getStepY } from './compass.js';
import { SquareStack } from './square-stack.js';
import { type AntStart, isUniformRule, parseRule, toExactSquare, toHeadingIndex } from './start.js';

/** Further out than any walk that fits in memory. */
const NO_TARGET = 2 ** 30 - 1;
/** An undo frame: the four `extents`, `time` and `heading` before the move, and the colour that it chose. */
const FRAME_SIZE = 7;

/**
 * The states and moves of steering. A state is the ant on a square that it meets for the first time. The
 * moves are to paint that square, for 1, or to leave it, for 0, and each lasts until the next such square.
 * The walk ends on the target, if there is one, or after `horizon` moves.
 */
export abstract class SteeringSpace implements InPlaceSpace {
  time = 0;
  readonly horizon: number;
  protected x = 0;
  protected y = 0;
  protected heading: number;
  protected readonly targetX: number;
  protected readonly targetY: number;
  /** How far north, east, south and west any square lies that was met, or painted at the start. */
  protected readonly extents = new Int32Array(4);
  protected readonly turns: Uint8Array;
  protected readonly squares: SquareStack;
  /** The square that each move left. */
  protected readonly visitLog: Int32Array;
  /** 1 where paint changes nothing, and otherwise 2. */
  private readonly branchingFactor: number;
  private readonly initialSquareCount: number;
  private frames: Int32Array;

  constructor(
    { rule, heading, paint = [] }: AntStart,
    horizon: number,
    protected readonly budget: Budget,
    target = [NO_TARGET, NO_TARGET],
  ) {
    this.turns = parseRule(rule);
    this.branchingFactor = isUniformRule(this.turns) ? 1 : 2;
    this.heading = toHeadingIndex(heading);
    this.visitLog = budget.allocator.allocate(Int32Array, horizon);
    this.squares = new SquareStack(horizon + paint.length, budget.allocator);
    this.frames = budget.allocator.allocate(Int32Array, 64 * FRAME_SIZE);
    this.horizon = horizon | 0;
    this.targetX = target[0] | 0;
    this.targetY = target[1] | 0;

    for (const square of paint) {
      const [x, y] = toExactSquare(square).map(Number);
      const isReachable = Math.abs(x) + Math.abs(y) <= horizon;
      if (isReachable && this.squares.find(x, y) === 0) this.addSquare(x | 0, y | 0, 1);
    }
    this.initialSquareCount = this.squares.size;
    this.runToNewSquare(this.squares.find(0, 0));
  }

  abstract isGoal(): boolean;
  abstract estimate(costSlack: number): number;

  get isOnTarget(): boolean {
    return this.x === this.targetX && this.y === this.targetY;
  }

  get hasEnded(): boolean {
    return this.time === this.horizon || this.isOnTarget;
  }

  /** The squares that the moves so far have painted. */
  get paint(): [number, number][] {
    const { size, xs, ys } = this.squares;
    const painted: [number, number][] = [];
    for (let square = this.initialSquareCount + 1, frame = 0; square <= size; square++, frame += FRAME_SIZE)
      if (this.frames[frame + 6] === 1) painted.push([xs[square], ys[square]]);
    return painted;
  }

  moveCount(): number {
    return this.hasEnded ? 0 : this.branchingFactor;
  }

  /** Painting comes first, as early paint has the most time to take effect. */
  costOf(move: number): number {
    return this.branchingFactor - 1 - move;
  }

  apply(move: number): void {
    const frame = (this.squares.size - this.initialSquareCount) * FRAME_SIZE;
    if (frame + FRAME_SIZE > this.frames.length)
      this.frames = this.budget.allocator.grow(this.frames, frame + FRAME_SIZE);
    const { frames, extents } = this;
    const colour = this.costOf(move);
    for (let side = 0; side < 4; side++) frames[frame + side] = extents[side];
    frames[frame + 4] = this.time;
    frames[frame + 5] = this.heading;
    frames[frame + 6] = colour;
    this.runToNewSquare(this.addSquare(this.x, this.y, colour));
  }

  undo(): void {
    const { frames, extents, squares } = this;
    const frame = (squares.size - 1 - this.initialSquareCount) * FRAME_SIZE;
    this.restoreColours(frames[frame + 4], this.time);
    for (let side = 0; side < 4; side++) extents[side] = frames[frame + side];
    this.time = frames[frame + 4];
    this.heading = frames[frame + 5];
    this.x = squares.xs[squares.size];
    this.y = squares.ys[squares.size];
    squares.pop();
  }

  /** Restores the colours that the moves in `[from, to)` changed. */
  protected restoreColours(from: number, to: number): void {
    const { visitLog } = this;
    const { colours } = this.squares;
    const { length } = this.turns;
    for (let move = from; move < to; move++) {
      const colour = colours[visitLog[move]] - 1;
      // Which colour comes is hard to predict, so it wraps without a branch.
      colours[visitLog[move]] = colour + ((colour >> 31) & length);
    }
  }

  /** Advances the colour of `square`, logs the visit at `time`, and returns the turn. */
  protected leaveSquare(square: number, time: number): number {
    const { turns } = this;
    const { colours } = this.squares;
    const colour = colours[square];
    colours[square] = (colour + 1) & ((colour + 1 - turns.length) >> 31);
    this.visitLog[time] = square;
    return turns[colour];
  }

  private runToNewSquare(first: number): void {
    const { squares, horizon, targetX, targetY } = this;
    let { x, y, heading, time } = this;
    for (let square = first; square !== 0 && time < horizon; square = squares.find(x, y)) {
      if (x === targetX && y === targetY) break;
      heading = (heading + this.leaveSquare(square, time++)) & 3;
      x += getStepX(heading);
      y += getStepY(heading);
    }
    this.x = x;
    this.y = y;
    this.heading = heading;
    this.time = time;
  }

  private addSquare(x: number, y: number, colour: number): number {
    const { extents } = this;
    extents[0] = Math.max(extents[0], y);
    extents[1] = Math.max(extents[1], x);
    extents[2] = Math.max(extents[2], 0 - y);
    extents[3] = Math.max(extents[3], 0 - x);
    return this.squares.push(x, y, colour);
  }
}
