import type { Budget } from './budget.js';
import type { Path, SearchCounters, SearchOptions, SearchResult } from './result.js';
import { resolveBudget, runSearch } from './result.js';
import { validateCost, validateEstimate } from './space.js';

/**
 * A space that mutates a single state, so that moves copy nothing and can update the estimate incrementally. It is
 * searched as a tree, with no duplicate detection: omit the inverse of the previous move.
 */
export interface InPlaceSpace<Memo = unknown> {
  /** Declares that the estimate never exceeds the true cost to a goal, as `optimal` requires. Default: false. */
  readonly admissible?: boolean;
  /** The number of moves from the current state. They are indexed from 0, and tried in that order. */
  moveCount(): number;
  /** The non-negative cost of `move` from the current state. Default: 1. */
  costOf?(move: number): number;
  /** Applies `move`. The return value is passed to `undo` as `memo`. */
  apply(move: number): Memo;
  /** Reverts `move`, the last move applied. */
  undo(move: number, memo: Memo): void;
  isGoal(): boolean;
  /**
   * Returns a non-negative estimate for the current state, or Infinity if no goal is reachable. Any value above
   * `slack` prunes the branch, so an expensive bound is needed only where it could exceed `slack`.
   */
  estimate(slack: number): number;
  /** Returns what `estimate` would after `move`, so that a pruned move is never applied. */
  estimateAfter?(move: number): number;
}

/**
 * Runs IDA* on `space` from its current state, within the limits in `options`, and then restores that state. Memory
 * is linear in the depth. The path's `labels` are move indices, and its `states` is empty.
 *
 * @example
 * const { status, path } = idastarInPlace(board, { timeLimit: 10 });
 */
export function idastarInPlace(space: InPlaceSpace, options: SearchOptions = {}): SearchResult {
  const budget = resolveBudget(options);
  const search = new InPlaceIdaSearch(space, space.admissible === true, options.maxCost ?? Infinity, budget);
  const result = search.run();
  search.undoAllMoves();
  return result;
}

/** @internal `idastarInPlace` for a built-in admissible estimate. It does not restore the state of `space`. */
export function runInPlaceSearch(space: InPlaceSpace, budget: Budget): SearchResult {
  return new InPlaceIdaSearch(space, true, Infinity, budget).run();
}

type RoundOutcome = 'goal' | 'exhausted' | 'paused';

class InPlaceIdaSearch {
  /** By depth: the applied move, its memo, and the path cost before it. */
  private moves = new Int32Array(0);
  private readonly memos: unknown[] = [];
  private costs = new Float64Array(0);
  private depth = 0;
  /** The minimum f-value pruned in this round, or null if nothing was pruned. */
  private nextBound: number | null = null;

  constructor(
    private readonly space: InPlaceSpace,
    private readonly admissible: boolean,
    private readonly maxCost: number,
    private readonly budget: Budget,
  ) {}

  run(): SearchResult {
    const result = runSearch(this.budget, this.admissible, (counters) => this.findPath(counters));
    this.budget.allocator.release(this.moves);
    this.budget.allocator.release(this.costs);
    return result;
  }

  undoAllMoves(): void {
    while (this.depth > 0) this.space.undo(this.moves[--this.depth], this.memos[this.depth]);
  }

  private findPath(counters: SearchCounters): Path | null {
    const { space, admissible, maxCost, budget } = this;
    if (maxCost < 0) return null;
    counters.evaluations++;
    let costBound: number | null = validateEstimate(space.estimate(Infinity));
    for (; costBound !== null; costBound = this.nextBound) {
      // Only an admissible estimate may prune. Any other defers a state, at worst to an unbounded round.
      if (admissible && (costBound === Infinity || costBound > maxCost)) break;
      if (admissible) budget.counters.lowerBound = costBound;
      counters.enterLayer(costBound);
      this.nextBound = null;
      let outcome: RoundOutcome = space.isGoal() ? 'goal' : 'paused';
      while (outcome === 'paused')
        outcome = this.expandBatch(toSmallInteger(costBound), this.reserveBatch(), counters);
      if (outcome === 'exhausted') continue;
      const { depth } = this;
      const cost = space.costOf && depth > 0 ? this.costs[depth] : depth;
      return { cost, labels: [...this.moves.subarray(0, depth)], states: [] };
    }
    return null;
  }

  /** Checks the limits and returns a batch size, so that the hot loop calls only the space. */
  private reserveBatch(): number {
    const { budget, depth } = this;
    if (2 * depth >= this.moves.length) {
      this.moves = budget.allocator.grow(this.moves, 2 * depth + 256);
      this.costs = budget.allocator.grow(this.costs, this.moves.length);
    }
    return budget.tickBatch(this.moves.length - depth - 1);
  }

  /** Continues the depth-first search from the current state for up to `batchSize` expansions. */
  private expandBatch(rawBound: number, batchSize: number, counters: SearchCounters): RoundOutcome {
    const { space, moves, memos, costs } = this;
    // Arithmetic here has V8 unbox these once, and not at every use.
    const costBound = rawBound - 0;
    const maxPathCost = toSmallInteger(Math.min(costBound, this.maxCost)) - 0;
    let depth = this.depth | 0;
    let remaining = (batchSize - 1) | 0;
    let generated = 0;
    let nextBound = -1;
    let outcome: RoundOutcome = 'paused';
    for (let move = 0, moveCount = space.moveCount(); ; move++) {
      if (!(move < moveCount)) {
        if (depth === 0) {
          outcome = 'exhausted';
          break;
        }
        move = moves[--depth];
        space.undo(move, memos[depth]);
        moveCount = space.moveCount();
        continue;
      }
      const cost = space.costOf === undefined ? depth + 1 : costs[depth] + toValidCost(space.costOf(move));
      if (cost > maxPathCost) {
        if (cost <= this.maxCost && (cost < nextBound || nextBound < 0)) nextBound = cost;
        continue;
      }
      generated = (generated + 1) | 0;
      if (space.estimateAfter === undefined) memos[depth] = space.apply(move);
      const estimate =
        space.estimateAfter === undefined ? space.estimate(costBound - cost) : space.estimateAfter(move);
      const fValue = cost + +estimate;
      if (fValue > costBound) {
        if (fValue < nextBound || nextBound < 0) nextBound = fValue;
        if (space.estimateAfter === undefined) space.undo(move, memos[depth]);
        continue;
      }
      if (!(estimate >= 0)) validateEstimate(estimate);
      if (space.estimateAfter !== undefined) memos[depth] = space.apply(move);
      moves[depth++] = move;
      if (space.costOf !== undefined) costs[depth] = cost;
      if (space.isGoal()) {
        outcome = 'goal';
        break;
      }
      if (remaining === 0) break;
      remaining = (remaining - 1) | 0;
      moveCount = space.moveCount();
      move = -1;
    }
    this.depth = depth;
    if (nextBound >= 0) this.nextBound = Math.min(nextBound, this.nextBound ?? Infinity);
    this.budget.counters.expanded += batchSize - remaining;
    counters.generated += generated;
    counters.evaluations += generated;
    return outcome;
  }
}

function toValidCost(cost: number): number {
  validateCost(cost, false);
  return cost;
}

/** Returns `value` as a small integer if possible. V8 uses integer arithmetic only where it has seen no doubles. */
function toSmallInteger(value: number): number {
  return value === (value | 0) ? value | 0 : value;
}
