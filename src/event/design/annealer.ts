import { createSeededRandom } from '../../common/seeded-random.js';
import type { Card } from '../../robot/model/card.js';
import { verify } from '../../robot/model/simulator.js';
import type { CandidateMaze } from './candidate.js';
import { CandidateGenerator } from './candidate-generator.js';
import { type DesignConstraints, getMinPlainLength, PLAIN_RATIO } from './constraints.js';
import { areEquivalent, findVisitedSquares } from './maze-metrics.js';
import { MAX_WORK, type Prover } from './prover.js';

// Energy is counted in instructions: an optimum that misses the length by 1 costs 1.
const TEMPERATURE = 0.25;
/** Per instruction by which `plainLength` misses `plainTarget`. */
const PLAIN_WEIGHT = 0.4;
/** Per such instruction while the candidate has a `guide`, where it is the only term. */
const GUIDED_WEIGHT = 0.8;
/** For each live move past an allowance that halves with every four instructions. */
const MOVE_WEIGHT = 0.05;
const MOVES_AT_20 = 45;
/** Per unit of deficit in the reachable fraction of the interior, below MIN_FLOOR_RATIO. */
const FLOOR_WEIGHT = 8;
const MIN_FLOOR_RATIO = 0.45;
/** Per doubling of the proof's work. */
const WORK_WEIGHT = 0.5;
/** A stage ends after this many mutations with no new best. */
const MAX_STAGNANT_ITERATIONS = 1500;
/** A proof adds this much to `stagnation`. */
const ITERATIONS_PER_PROOF = 8;
/** The minimum work limit of a proof: one that shows the requested length ends the search whatever it cost. */
const MIN_WORK = 20_000;
const GOAL_ENERGY = -Infinity;

interface ScoredMaze {
  readonly candidate: CandidateMaze;
  readonly energy: number;
}

interface ProvedMaze extends ScoredMaze {
  /** The optimum, or `constraints.length + 1` if it is longer. */
  readonly length: number;
  readonly card: Card | null;
  readonly work: number;
}

/** Scores `candidate`. It may return null as soon as the energy is known to exceed `maxEnergy`. */
type Scorer<T> = (candidate: CandidateMaze, maxEnergy: number, current: T) => T | null;

/**
 * Simulated annealing in two stages. The first shapes a long route with few branches, from cheap metrics.
 * The second anneals on the exact search. Nothing here reads the clock, so the seed determines the result.
 */
export class Annealer {
  private readonly random: () => number;
  private readonly generator: CandidateGenerator;
  private readonly hasRepeats: boolean;
  private readonly plainTarget: number;
  private stagnation = 0;

  constructor(
    private readonly constraints: DesignConstraints,
    private readonly prover: Prover,
  ) {
    this.random = createSeededRandom(constraints.seed);
    this.generator = new CandidateGenerator(constraints, this.random);
    this.hasRepeats = constraints.instructions.includes('P');
    const ratio = this.hasRepeats ? PLAIN_RATIO : 1;
    this.plainTarget = Math.max(getMinPlainLength(constraints), Math.floor(ratio * constraints.length));
  }

  /** Returns a maze that meets the constraints. */
  findCandidate(): CandidateMaze {
    for (;;) {
      this.prover.tick();
      // Where repeats must save more than they do by chance, the maze is shaped around a card that uses them.
      const isGuided = this.plainTarget > PLAIN_RATIO * this.constraints.length;
      const candidate = this.generator.generateCandidate(isGuided);
      if (!candidate) continue;
      const shaped = this.anneal<ScoredMaze>({ candidate, energy: Infinity }, this.scoreShape.bind(this));
      const first = this.proveCandidate({ ...shaped.candidate, guide: undefined }, MAX_WORK);
      const last = first && this.anneal(first, this.scoreOptimum.bind(this));
      if (last?.energy === GOAL_ENERGY) return last.candidate;
    }
  }

  private anneal<T extends ScoredMaze>(first: T, score: Scorer<T>): T {
    let current = first;
    let best = first;
    for (this.stagnation = 0; this.stagnation < MAX_STAGNANT_ITERATIONS; this.stagnation++) {
      if (best.energy === GOAL_ENERGY) break;
      this.prover.tick();
      const candidate = this.generator.mutateCandidate(current.candidate);
      if (!candidate) continue;
      // Metropolis's threshold is drawn first, so that a proof can be cut off at it.
      const maxEnergy = current.energy - TEMPERATURE * Math.log(1 - this.random());
      const scored = score(candidate, maxEnergy, current);
      if (scored && scored.energy <= maxEnergy) current = scored;
      if (current.energy < best.energy) [best, this.stagnation] = [current, 0];
    }
    return best;
  }

  private scoreShape(candidate: CandidateMaze, maxEnergy: number): ScoredMaze | null {
    const { length, width, height } = this.constraints;
    if (candidate.guide) {
      const deficit = this.plainTarget - candidate.plainLength;
      return { candidate, energy: deficit <= 0 ? GOAL_ENERGY : GUIDED_WEIGHT * deficit };
    }
    const excess = Math.max(0, candidate.liveMoves - MOVES_AT_20 * 2 ** ((20 - length) / 4));
    const routeEnergy =
      PLAIN_WEIGHT * Math.abs(this.plainTarget - candidate.plainLength) + MOVE_WEIGHT * excess;
    if (routeEnergy > maxEnergy) return null;
    const floorRatio = findVisitedSquares(candidate.poses).size / ((width - 2) * (height - 2));
    const energy = routeEnergy + FLOOR_WEIGHT * Math.max(0, MIN_FLOOR_RATIO - floorRatio);
    return { candidate, energy: energy === 0 ? GOAL_ENERGY : energy };
  }

  private scoreOptimum(candidate: CandidateMaze, maxEnergy: number, current: ProvedMaze): ProvedMaze | null {
    if (areEquivalent(candidate.poses, current.candidate.poses)) return { ...current, candidate };
    // Assume one step toward the requested length, but a card that still wins bounds the new optimum.
    const slots = this.constraints.length;
    const isCapped = current.card && verify(candidate.maze, current.card, { slots }).outcome === 'goal';
    const step = Math.sign(slots - current.length);
    const estimate = current.length + (isCapped ? Math.min(0, step) : step);
    const slack = maxEnergy - this.computeEnergy(candidate, Math.min(estimate, candidate.plainLength));
    const maxExpanded = Math.min(MAX_WORK, 2 ** (slack / WORK_WEIGHT));
    const isPromising =
      !isCapped ||
      step < 0 ||
      this.computeEnergy(candidate, estimate) < this.computeEnergy(current.candidate, estimate);
    return isPromising && maxExpanded > current.work / 3 ? this.proveCandidate(candidate, maxExpanded) : null;
  }

  private proveCandidate(candidate: CandidateMaze, maxExpanded: number): ProvedMaze | null {
    this.stagnation += ITERATIONS_PER_PROOF;
    const solution = this.prover.proveOptimum(candidate.maze, Math.max(MIN_WORK, maxExpanded));
    const { status, card, lowerBound: length, stats } = solution;
    if (status !== 'optimal' && status !== 'unsolvable') return null;
    const work = Math.max(1, stats.expanded);
    const energy = this.prover.findWitness(candidate, solution)
      ? GOAL_ENERGY
      : this.computeEnergy(candidate, length) + WORK_WEIGHT * Math.log2(work);
    return { candidate, energy, length, card, work };
  }

  /** `plainLength` changes in smaller steps than the optimum, so it gives a gradient between optima. */
  private computeEnergy({ plainLength, liveMoves }: CandidateMaze, length: number): number {
    const error = length - this.constraints.length;
    // Without repeats the plain length is the length, so it is held there while the shortcuts are closed.
    if (!this.hasRepeats) return 2 * Math.abs(plainLength - this.plainTarget) + Math.max(0, -error);
    const minPlainLength = getMinPlainLength(this.constraints);
    const deficit = (error < 0 ? this.plainTarget : minPlainLength) - plainLength;
    const plainError = error > 0 ? Math.abs(deficit) : Math.max(0, deficit);
    return Math.abs(error) + PLAIN_WEIGHT * plainError + (error > 0 ? 0 : (MOVE_WEIGHT / 2) * liveMoves);
  }
}
