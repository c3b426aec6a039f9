import { solveExact } from '../../robot/exact/solve-exact.js';
import { type Card, OPS, PLAIN_OP_COUNT } from '../../robot/model/card.js';
import type { Maze } from '../../robot/model/maze.js';
import { verify } from '../../robot/model/simulator.js';
import type { Solution } from '../../robot/model/solution.js';
import { Budget } from '../../search/budget.js';
import { LimitReached, type Limits } from '../../search/limits.js';
import { type CandidateMaze, countPlainOps } from './candidate.js';
import { type DesignConstraints, getMinPlainLength, isAllowed } from './constraints.js';
import { findPlainCard } from './maze-metrics.js';

/** No proof may take more states than this, so a designed maze is quick to prove again. */
export const MAX_WORK = 250_000;
/** The cost, in states, of computing a maze's metrics and of setting up a search. */
const MAZE_WORK = 40;
const SETUP_WORK = 800;

export interface DesignStatistics {
  /** Mazes tried, and exact searches run on them. */
  readonly mazes: number;
  readonly proofs: number;
  /** The proved optimum nearest to the requested `length`. */
  readonly nearest: number | null;
  readonly ms: number;
}

export interface DesignLimits extends Limits {
  /** Called about ten times a second. */
  readonly onProgress?: (progress: DesignStatistics) => void;
}

/** @internal A design's clock and its exact searches. Any call may end the design by throwing LimitReached. */
export class Prover {
  /** The work so far, in states. Unlike time, it is the same on every machine. */
  work = 0;
  /** The searches that reached their `maxExpanded`. */
  cutoffCount = 0;
  private readonly budget: Budget;
  private mazes = 0;
  private proofs = 0;
  private nearest: number | null = null;

  constructor(
    private readonly constraints: DesignConstraints,
    limits: DesignLimits,
  ) {
    this.budget = new Budget({ ...limits, onProgress: () => limits.onProgress?.(this.getStatistics()) });
  }

  tick(): void {
    this.mazes++;
    this.work += MAZE_WORK;
    this.budget.tick();
  }

  /** Searches for the shortest card of up to `slots` that avoids `without`, within `maxExpanded` states. */
  proveOptimum(
    maze: Maze,
    maxExpanded: number,
    slots = this.constraints.length,
    without: Card = [],
  ): Solution {
    const { budget } = this;
    // A limit ends the whole design. If it only ended one proof, the seed would not determine the maze.
    const checkLimits = ({ bytes }: { bytes: number }): void => {
      if (bytes > budget.allocator.maxBytes) throw new LimitReached('memory');
      budget.poll();
    };
    const solution = solveExact(
      maze,
      { slots, onProgress: checkLimits },
      { maxExpanded: maxExpanded, excluded: without },
    );
    const { status, lowerBound, stats } = solution;
    this.proofs++;
    this.work += SETUP_WORK + stats.expanded;
    if (status === 'feasible' || status === 'unknown') this.cutoffCount++;
    const getError = (length: number | null): number =>
      Math.abs((length ?? Infinity) - this.constraints.length);
    if (status === 'optimal' && getError(lowerBound) < getError(this.nearest)) this.nearest = lowerBound;
    checkLimits(stats);
    return solution;
  }

  /** A shortest card that is allowed and wins under every reading. Null if the candidate fails a constraint. */
  findWitness({ hardestPoses, plainLength }: CandidateMaze, { status, card }: Solution): Card | null {
    const { constraints } = this;
    const slots = constraints.length;
    if (status !== 'optimal' || card?.length !== slots || plainLength < getMinPlainLength(constraints))
      return null;
    const isWinning = (witness: Card): boolean =>
      verify(hardestPoses.maze, witness, { slots }).outcome === 'goal';
    if (card.every((instruction) => isAllowed(constraints, instruction)) && isWinning(card)) return card;
    const opCount = countPlainOps(constraints);
    const other = constraints.instructions.includes('P')
      ? this.proveOptimum(hardestPoses.maze, MAX_WORK, slots, OPS.slice(opCount, PLAIN_OP_COUNT)).card
      : findPlainCard(hardestPoses, opCount);
    return other && isWinning(other) ? other : null;
  }

  getStatistics(): DesignStatistics {
    const { mazes, proofs, nearest } = this;
    return { mazes, proofs, nearest, ms: this.budget.clock.elapsedMs };
  }
}
