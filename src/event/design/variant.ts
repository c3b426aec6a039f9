// An author's maze with some changes, and increasingly costly estimates of its distance from the constraints.
import { type Card, MAX_SLOTS } from '../../robot/model/card.js';
import { GOAL, type Maze } from '../../robot/model/maze.js';
import type { PoseTable } from '../../robot/model/pose-table.js';
import { verify } from '../../robot/model/simulator.js';
import { createCandidate } from './candidate.js';
import { applyChanges, type MazeChange } from './changes.js';
import { type DesignConstraints, getMinPlainLength, PLAIN_RATIO } from './constraints.js';
import { computeMetrics, computePoses, computeStopDistances } from './maze-metrics.js';
import type { Prover } from './prover.js';

// A variant's cost is counted in instructions, like the annealer's energy.
/** For each instruction that the card without repeats lacks. */
const PLAIN_WEIGHT = 0.15;
/** Per doubling of `liveMoves`, which make shortcuts likely and proofs long, and slot past SHORT_CARD_SLOTS. */
const MOVE_WEIGHT = 0.05;
const SHORT_CARD_SLOTS = 4;
/** Per square of `computeGoalGap`, for a short card, in which repeats save little. */
const GAP_WEIGHT = 1;
/** It is easier to go on from a card that is too short, since that shows where a change must be. */
const EXCESS_PENALTY = 2;
const CONSTRAINT_PENALTY = 2;
const UNSOLVABLE_PENALTY = 1000;
const MAX_CACHED_CARDS = 48;

export interface Variant {
  readonly changes: readonly MazeChange[];
  /** Infinity if no card reaches the goal. */
  readonly plainLength: number;
  /** The part of the cost that needs no search. */
  readonly penalty: number;
  /** The shortest card known and its length, or with no card, an estimate of the optimum. */
  readonly card: Card | null;
  readonly length: number;
  /** Whether `card` is proved shortest, and the maze meets the constraints. */
  readonly meetsConstraints: boolean;
}

export class VariantEvaluator {
  /** The latest cards that were too short. One of them often still wins, which saves a search. */
  private cachedCards: Card[] = [];

  constructor(
    private readonly original: Maze,
    private readonly constraints: DesignConstraints,
    private readonly prover: Prover,
  ) {}

  buildMaze(changes: readonly MazeChange[]): Maze {
    return applyChanges(this.original, changes);
  }

  computeCost({ length, penalty }: Variant): number {
    const excess = length - this.constraints.length;
    return Math.abs(excess) + (excess > 0.5 ? EXCESS_PENALTY : 0) + penalty;
  }

  /** Runs no search. It assumes that repeats save the same fraction of the card as they do in `parent`. */
  estimateVariant(changes: readonly MazeChange[], parent?: Variant, cachedPoses?: PoseTable): Variant {
    const poses = cachedPoses ?? computePoses(this.buildMaze(changes));
    const { constraints } = this;
    const { length } = constraints;
    const unsearched = { changes, card: null, meetsConstraints: false };
    const metrics = computeMetrics(poses);
    if (!metrics) {
      const penalty = UNSOLVABLE_PENALTY + computeGoalGap(poses, Infinity);
      return { ...unsearched, plainLength: Infinity, length, penalty };
    }

    const { plainLength, liveMoves } = metrics;
    const ratio = parent && parent.plainLength < Infinity ? parent.plainLength / parent.length : PLAIN_RATIO;
    const plainTarget = Math.max(getMinPlainLength(constraints), PLAIN_RATIO * length);
    const penalty =
      (length <= SHORT_CARD_SLOTS && plainLength > length ? GAP_WEIGHT * computeGoalGap(poses, length) : 0) +
      PLAIN_WEIGHT * Math.max(0, plainTarget - plainLength) +
      MOVE_WEIGHT * Math.max(0, length - SHORT_CARD_SLOTS) * Math.log2(liveMoves) +
      (createCandidate(poses.maze, constraints, metrics) ? 0 : CONSTRAINT_PENALTY);
    return { ...unsearched, plainLength, length: plainLength / ratio, penalty };
  }

  /** The variant with a cached card of up to `slots` that still wins in it, if there is one. */
  refuteFromCache(variant: Variant, slots: number): Variant | null {
    const maze = this.buildMaze(variant.changes);
    const card = this.cachedCards.find((card) => card.length <= slots && isWinningCard(maze, card));
    return card ? { ...variant, card, length: card.length } : null;
  }

  /** Searches up to `slots` within `work` states, or `proofWork` to prove a card of the requested length. */
  searchVariant(variant: Variant, slots: number, work: number, proofWork = work): Variant {
    const { constraints, prover } = this;
    if (variant.plainLength === Infinity) return variant;
    const maze = this.buildMaze(variant.changes);
    const candidate =
      variant.plainLength >= getMinPlainLength(constraints) && createCandidate(maze, constraints);
    let solution = prover.proveOptimum(maze, work, Math.min(slots, variant.plainLength, MAX_SLOTS));
    if (candidate && solution.status === 'feasible' && solution.length === constraints.length)
      solution = prover.proveOptimum(maze, proofWork);

    const witness = candidate && prover.findWitness(candidate, solution);
    if (witness) return { ...variant, card: witness, length: witness.length, meetsConstraints: true };
    const { card } = solution;
    if (!card && variant.card) return variant;
    if (!card) return { ...variant, length: Math.max(constraints.length + 1, variant.length) };
    if (card.length < constraints.length)
      this.cachedCards = [card, ...this.cachedCards.slice(0, MAX_CACHED_CARDS - 1)];
    return variant.card && variant.length < card.length ? variant : { ...variant, card, length: card.length };
  }
}

export function isWinningCard(maze: Maze, card: Card): boolean {
  return verify(maze, card, { slots: card.length }).outcome === 'goal';
}

/** The Manhattan distance from a goal to the nearest square where up to `maxLength` plain instructions stop. */
function computeGoalGap(poses: PoseTable, maxLength: number): number {
  const { squares, width, height } = poses.maze;
  const stops = [...computeStopDistances(poses)].filter(([, distance]) => distance <= maxLength);
  let gap = width + height;
  for (let goal = squares.indexOf(GOAL); goal >= 0; goal = squares.indexOf(GOAL, goal + 1)) {
    for (const [stop] of stops) {
      const dy = Math.floor(stop / width) - Math.floor(goal / width);
      gap = Math.min(gap, Math.abs((stop % width) - (goal % width)) + Math.abs(dy));
    }
  }
  return gap;
}
