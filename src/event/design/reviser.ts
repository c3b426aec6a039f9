import { createSeededRandom } from '../../common/seeded-random.js';
import { MAX_SLOTS } from '../../robot/model/card.js';
import type { Maze } from '../../robot/model/maze.js';
import { isSameLocation, type MazeChange } from './changes.js';
import type { DesignConstraints } from './constraints.js';
import { areEquivalent, computePoses } from './maze-metrics.js';
import type { Prover } from './prover.js';
import { isWinningCard, type Variant, VariantEvaluator } from './variant.js';

// The limits of the first round. Work is counted in states, and doubles with each round, as does MAX_CHILDREN.
/** For a child's search, unless its parent's proof took more. One that enters the beam is searched again. */
const CHILD_WORK = 30_000;
const PARENT_WORK = 250_000;
const PROOF_WORK = 10_000_000;
/** A layer's work limit, as a multiple of one child's. */
const SEARCHES_PER_LAYER = 30;
/** The maximum count of children of one variant. */
const MAX_CHILDREN = 1000;
/** The layers with no new best. Each round allows one more. */
const MAX_STAGNANT_LAYERS = 4;
/** The search for fewer changes goes on until this much work is done in all. */
const MINIMISATION_WORK = 1_500_000;

/**
 * A beam search over sets of changes to an author's maze. Each layer adds one change, so small sets come first.
 * Each round restarts with twice the `width`. Nothing reads the clock, so the seed determines the result.
 */
export class Reviser {
  private readonly random: () => number;
  private readonly evaluator: VariantEvaluator;
  private width = 1;
  private maxExpanded = Infinity;
  /** Whether this round has left out a maze that a wider one would try. */
  private isTruncated = false;

  constructor(
    original: Maze,
    private readonly allowedChanges: readonly MazeChange[],
    private readonly constraints: DesignConstraints,
    private readonly prover: Prover,
  ) {
    this.random = createSeededRandom(constraints.seed);
    this.evaluator = new VariantEvaluator(original, constraints, prover);
  }

  /** Yields variants that meet the constraints, each with fewer changes than the last. It may yield none. */
  *generateVariants(): Generator<Variant> {
    const { prover } = this;
    for (let minChanges = Infinity; minChanges > 1; this.width *= 2) {
      const { cutoffCount } = prover;
      this.isTruncated = false;
      for (let found = this.runRound(minChanges - 1); found; found = this.undoOneChange(found)) {
        minChanges = found.changes.length;
        this.maxExpanded = MINIMISATION_WORK;
        this.isTruncated = true;
        yield found;
      }
      if (prover.work > this.maxExpanded || !(this.isTruncated || prover.cutoffCount > cutoffCount)) return;
    }
  }

  /** The variant with one change undone, or null once it is proved that none of those meets the constraints. */
  private undoOneChange({ changes }: Variant): Variant | null {
    const { evaluator } = this;
    const slots = this.constraints.length;
    for (const undone of changes) {
      this.prover.tick();
      const reduced = evaluator.estimateVariant(changes.filter((change) => change !== undone));
      const evaluated =
        evaluator.refuteFromCache(reduced, slots - 1) ?? evaluator.searchVariant(reduced, slots, Infinity);
      if (evaluated.meetsConstraints) return evaluated;
    }
    return null;
  }

  private runRound(maxChanges: number): Variant | null {
    const { evaluator, prover, width, constraints } = this;
    const compareCosts = (a: Variant, b: Variant): number =>
      evaluator.computeCost(a) - evaluator.computeCost(b);
    const closedSet = new Set<string>();
    let beam = [evaluator.estimateVariant([])];
    for (let best = Infinity, stagnation = 0; beam[0]?.changes.length < maxChanges; stagnation++) {
      const children: Variant[] = [];
      let [maxLength, work] = [0, CHILD_WORK * width];
      for (const variant of beam) {
        if (prover.work > this.maxExpanded) return null;
        const startWork = prover.work;
        // This search goes past the requested length, to measure the excess.
        const parent = evaluator.searchVariant(variant, MAX_SLOTS, PARENT_WORK * width, PROOF_WORK * width);
        if (parent.meetsConstraints) return parent;
        if (evaluator.computeCost(parent) < best) [best, stagnation] = [evaluator.computeCost(parent), 0];
        [maxLength, work] = [Math.max(maxLength, parent.length), Math.max(work, prover.work - startWork)];
        children.push(...this.generateChildren(parent, closedSet));
      }
      if (stagnation >= MAX_STAGNANT_LAYERS + Math.log2(width)) {
        this.isTruncated = true;
        return null;
      }

      const layer: Variant[] = [];
      const workLimit = Math.min(this.maxExpanded, prover.work + SEARCHES_PER_LAYER * work);
      for (const child of children.sort(compareCosts)) {
        if (prover.work > workLimit) break;
        prover.tick();
        const evaluated =
          evaluator.refuteFromCache(child, maxLength < constraints.length ? maxLength : 0) ??
          evaluator.searchVariant(child, constraints.length, work, PROOF_WORK * width);
        if (evaluated.meetsConstraints) return evaluated;
        layer.push(evaluated);
      }
      beam = layer.sort(compareCosts).slice(0, width);
      this.isTruncated ||= beam.length < children.length;
    }
    return null;
  }

  /** The variants with one more change that has an effect. If the parent's card is too short, it must fail. */
  private generateChildren(parent: Variant, closedSet: Set<string>): Variant[] {
    const { evaluator, allowedChanges } = this;
    const { card } = parent;
    const parentPoses = computePoses(evaluator.buildMaze(parent.changes));
    const shuffled = allowedChanges
      .map((change) => ({ change, rank: this.random() }))
      .sort((a, b) => a.rank - b.rank);
    const children: Variant[] = [];
    for (const { change } of shuffled) {
      if (parent.changes.some((applied) => isSameLocation(applied, change))) continue;
      if (children.length === MAX_CHILDREN * this.width) {
        this.isTruncated = true;
        break;
      }
      const changes = allowedChanges.filter((other) => other === change || parent.changes.includes(other));
      const key = JSON.stringify(changes);
      if (closedSet.has(key)) continue;
      this.prover.tick();
      const maze = evaluator.buildMaze(changes);
      if (card && card.length < this.constraints.length && isWinningCard(maze, card)) continue;
      const poses = computePoses(maze);
      // Extending a dead end leaves the transitions as they were, and changes only the poses' squares.
      const hasSameSquares = poses.packed.every((pose, i) => pose === parentPoses.packed[i]);
      if (hasSameSquares && areEquivalent(poses, parentPoses)) continue;
      closedSet.add(key);
      children.push(evaluator.estimateVariant(changes, parent, poses));
    }
    return children;
  }
}
