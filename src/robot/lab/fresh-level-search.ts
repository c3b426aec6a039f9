import type { Budget } from '../../search/budget.js';
import { StateTable } from '../../search/state-table.js';
import { CRASH_POSE, START_POSE, UNREACHABLE } from '../model/pose-table.js';
import { hasMatchingStep, type StepPredicate } from './block-steps.js';
import { CRASH_FUNCTION, FunctionTable } from './function-table.js';
import { LevelBoundMaps, type PoseLevels } from './level-bound-maps.js';
import type { UnlimitedSpace } from './unlimited-space.js';

/** No round starts once `boundCount` reaches this, which takes about half a second. */
const MAX_BOUND_COUNT = 400_000;

/**
 * Computes the exact `levels.maxSolvable` for 1, 2, … slots by Russian doll search. Each round searches one block
 * deep, since earlier rounds bound the suffix after the block.
 */
export class FreshLevelSearch {
  private readonly functions: FunctionTable;
  private readonly maps: LevelBoundMaps;
  /** By pose: the minimum slot count proved sufficient, and the maximum proved insufficient. */
  private readonly minSolvedSlots: Int32Array;
  private readonly maxFailedSlots: Int32Array;
  /** Mid-block states that failed, and the maximum slot count with which each failed. */
  private readonly failedStates: StateTable;
  private failedSlots: Uint8Array;
  private readonly state = new Int32Array(4);
  private boundCount = 0;

  constructor(
    private readonly space: UnlimitedSpace,
    private readonly levels: PoseLevels,
    private readonly budget: Budget,
  ) {
    this.functions = new FunctionTable(space.poses, space.distances, budget);
    this.maps = new LevelBoundMaps(this.functions, levels, budget.allocator);
    this.minSolvedSlots = budget.allocator.allocate(Int32Array, space.poses.count);
    this.minSolvedSlots.set(space.distances);
    this.maxFailedSlots = budget.allocator.allocate(Int32Array, space.poses.count);
    this.failedStates = new StateTable(4, budget);
    this.failedSlots = budget.allocator.allocate(Uint8Array, 64);
  }

  /** Each round costs about twice the previous one, so it stops at `MAX_BOUND_COUNT` or at the start's level. */
  tightenLevels(): void {
    const { byPose, maxSolvable } = this.levels;
    const { distances } = this.space;
    const farthestFirst = [...byPose.keys()]
      .filter((pose) => distances[pose] !== UNREACHABLE)
      .sort((a, b) => byPose[b] - byPose[a]);
    for (let slots = 1; maxSolvable[slots - 1] < byPose[START_POSE]; slots++) {
      if (this.boundCount >= MAX_BOUND_COUNT) return;
      maxSolvable[slots] = byPose[farthestFirst.find((pose) => this.hasCard(pose, slots)) as number];
    }
  }

  private hasCard(pose: number, slots: number): boolean {
    const { functions, levels, minSolvedSlots, maxFailedSlots } = this;
    if (slots >= minSolvedSlots[pose]) return true;
    if (slots <= maxFailedSlots[pose] || levels.byPose[pose] > levels.maxSolvable[slots]) return false;
    const isSolved = functions.plain.some((a) => {
      const nextPose = functions.apply(a, pose);
      return nextPose !== CRASH_POSE && this.canSolve(nextPose, a, CRASH_FUNCTION, CRASH_FUNCTION, slots - 1);
    });
    (isSolved ? minSolvedSlots : maxFailedSlots)[pose] = slots;
    return isSolved;
  }

  /** Tries ending the block after this step, then extending it. */
  private readonly canSolve: StepPredicate = (pose, w, x, y, slots) => {
    const { functions, state, failedStates, budget } = this;
    if (this.hasCard(pose, slots)) return true;
    if (slots === 0) return false;
    budget.tick();
    this.boundCount++;
    const xw = functions.compose(x, w);
    const yw = functions.compose(y, w);
    if (this.levels.byPose[pose] > this.maps.loadBound(w, xw, yw).computeMaxLevel(slots)) return false;

    state[0] = pose;
    state[1] = w;
    state[2] = xw;
    state[3] = yw;
    const id = failedStates.intern(state);
    if (id === this.failedSlots.length) this.failedSlots = budget.allocator.grow(this.failedSlots, id + 1);
    if (slots <= this.failedSlots[id]) return false;
    if (hasMatchingStep(functions, this.canSolve, pose, w, xw, yw, slots)) return true;
    this.failedSlots[id] = slots;
    return false;
  };
}
