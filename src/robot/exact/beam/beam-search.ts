import { MAX_SLOTS } from '../../model/card.js';
import { LARGE_POSE_COUNT } from '../constants/poses.js';
import { BEAM } from '../constants/round-modes.js';
import type { MazeTables } from '../maze-tables.js';
import type { Proof } from '../proof/proof.js';
import type { WorkEstimator } from '../proof/work-estimator.js';
import { extractBlocks } from '../store/paths.js';
import type { RoundTask } from '../store/round.js';
import { ORIGIN } from '../store/unit.js';
import { UpperBoundTable } from './upper-bound-table.js';

const INITIAL_WIDTH = 128;
const WIDTH_GROWTH = 4;
const MAX_WIDTH = 2 ** 20;
// Work is counted in units of about 20 ns.
const WORK_BEFORE_BEAMS = 600_000;
const WORK_PER_NODE = 2000;
const WORK_PER_POSE = 120;
const EARLY_BEAM_WORK = 15_000_000;
/** A checkpoint does not include a running beam, so each is limited to a few seconds. */
const MAX_BEAM_WORK = 250_000_000;

/**
 * Beam search with iterative widening, which improves only the upper bound. It is the proof's layered search with
 * `width` nodes per layer, and a block may start on any pose and end on any pose that has a known card.
 */
export class BeamSearch {
  /** The width of the next beam. */
  width: number;
  /** Whether the last beam did not complete, because it filled the store. */
  private isTooWide = false;
  private workBeforeLastBeam = 0;

  /** `share`, if given, fixes the ratio of beam work to proof work. */
  constructor(
    private readonly tables: MazeTables,
    private readonly proof: Proof,
    private readonly estimator: WorkEstimator,
    width?: number,
    private readonly share?: number,
  ) {
    this.width = width ?? (tables.poseCount < LARGE_POSE_COUNT ? INITIAL_WIDTH : 4);
  }

  /**
   * Each round costs several times the last, so a card that saves the final round repays much of the work so far.
   * Beams therefore get a larger share while `isPromising`: a card that fits the slots seems likely.
   */
  isDue(isPromising: boolean): boolean {
    const { proofWork, beamWork } = this.estimator;
    if (this.share !== undefined) return this.canRunWithin(this.share * proofWork - beamWork);
    const maxExpanded = Math.min(proofWork, EARLY_BEAM_WORK + proofWork / (isPromising ? 1.5 : 6));
    const minProofWork = WORK_BEFORE_BEAMS + WORK_PER_POSE * this.tables.poseCount;
    return proofWork > minProofWork && this.canRunWithin(maxExpanded - beamWork);
  }

  /** Whether the estimated work of the next beam is below `maxExpanded`. */
  canRunWithin(maxExpanded: number): boolean {
    // A resumed search has not measured the last beam, and estimates from `width`.
    const estimate = Math.max(
      WIDTH_GROWTH * (this.estimator.beamWork - this.workBeforeLastBeam),
      WORK_PER_NODE * (this.width - INITIAL_WIDTH),
    );
    return !this.isTooWide && this.width < MAX_WIDTH && estimate < Math.min(maxExpanded, MAX_BEAM_WORK);
  }

  /** Creates a beam that passes cards shorter than `upperBound` to `onCard`. */
  createTask(upperBound: number, onCard: (card: number[]) => void): RoundTask {
    const { fromStart } = this.proof;
    const toGoal = new UpperBoundTable(this.tables, this.proof.toGoal);
    const getLengthVia = (pose: number): number => fromStart.getDistance(pose) + toGoal.lengths[pose];
    const best = fromStart.poses
      .filter((pose) => pose !== ORIGIN)
      .reduce((a, b) => (getLengthVia(b) < getLengthVia(a) ? b : a));
    if (getLengthVia(best) <= MAX_SLOTS) onCard([...fromStart.getCardTo(best), ...toGoal.getCardFrom(best)]);
    this.workBeforeLastBeam = this.estimator.beamWork;
    this.isTooWide = true;
    const costBound = Math.min(upperBound, getLengthVia(best), MAX_SLOTS + 1) - 1;
    return {
      round: { mode: BEAM, costBound, costs: toGoal.lengths, isBounded: true, width: this.width },
      roots: fromStart.createRoots(),
      onGoalNodes(goalNodes) {
        for (const { root, ops, end } of extractBlocks(goalNodes))
          onCard([...fromStart.getCardTo(root), ...ops, ...toGoal.getCardFrom(end)]);
      },
      onComplete: () => {
        this.width *= WIDTH_GROWTH;
        this.isTooWide = false;
      },
    };
  }
}
