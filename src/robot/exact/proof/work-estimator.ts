import type { RoundKind } from './proof.js';

// The factors by which work grows with each slot: in a forward round, and initially in the others.
const FORWARD_GROWTH = 4;
const SLOT_GROWTH = 2.3;
/** Above this growth factor, a cost bound that overshoots the optimum would waste too much work. */
const MAX_GROWTH_TO_SKIP = 3.2;

/** Measures work, in units of about 20 ns, and extrapolates it to the next rounds. */
export class WorkEstimator {
  proofWork = 0;
  beamWork = 0;
  private readonly lastRoundWork: Record<RoundKind, number> = { forward: 0, backward: 0, main: 0 };
  private lastRootCount = 1;
  private lastCostBound = 0;
  private growth = SLOT_GROWTH;
  // An iteration is a main round together with the lemma rounds that precede it.
  private iterationWork = 0;
  private expectedWork = 0;
  private lastIterationWork = 0;

  /** The estimated fraction of the current iteration that is done, from 0 to 1. */
  get fraction(): number {
    return this.expectedWork === 0 ? 0 : Math.min(0.99, this.iterationWork / this.expectedWork);
  }

  /** The increase in the cost bound from one main round to the next. */
  get stride(): number {
    return this.growth > MAX_GROWTH_TO_SKIP ? 1 : 2;
  }

  /** Whether the next forward round should cost less than a backward round with `rootCount` roots. */
  isForwardCheaper(rootCount: number): boolean {
    const { forward, backward } = this.lastRoundWork;
    return FORWARD_GROWTH * forward < (SLOT_GROWTH * backward * rootCount) / this.lastRootCount;
  }

  setTarget(costBound: number): void {
    this.expectedWork = this.lastIterationWork * this.growth ** (costBound - this.lastCostBound);
  }

  startRound(kind: RoundKind, rootCount: number): void {
    this.lastRoundWork[kind] = 0;
    if (kind === 'backward') this.lastRootCount = Math.max(1, rootCount);
  }

  addProofWork(kind: RoundKind, work: number): void {
    this.proofWork += work;
    this.iterationWork += work;
    this.lastRoundWork[kind] += work;
  }

  finishMainRound(costBound: number): void {
    if (this.lastIterationWork > 0 && costBound > this.lastCostBound)
      this.growth = (this.iterationWork / this.lastIterationWork) ** (1 / (costBound - this.lastCostBound));
    [this.lastIterationWork, this.iterationWork, this.lastCostBound] = [this.iterationWork, 0, costBound];
  }
}
