import { toFraction } from '../../common/fraction.js';
import type { Budget } from '../../search/budget.js';
import type { Path } from '../../search/result.js';
import type { StateSpace, Successors } from '../../search/space.js';
import type { ExactWaypoint } from '../model/plan.js';
import type { Grid } from './grid.js';
import {
  applyTrip,
  compareArms,
  computeOvertakingDepth,
  computeRunTime,
  computeSafeDepth,
  createFullSet,
  mustEmptyAnArm,
} from './packed-set.js';
import { SetStore } from './set-store.js';
import type { TurnDepths } from './turn-depths.js';

/**
 * - `optimal`: every trip, at the cost of the distance run
 * - `any`: every trip. The greedy ones, which go as deep as is safe or just overtake an interval, cost 0. The
 *   rest cost 1, so that they are tried last.
 * - `greedy`: only the greedy trips. Failure proves nothing.
 * - `refute-all`: a relaxation of `any`, in which the cop is charged for one turn depth and reaches the next.
 *   He dominates a cop who turns anywhere, so failure is a proof. A solution is not a valid plan.
 * - `refute-step`: the same, but charged one step more, so it covers only cops who turn at the step
 */
export type TripQuery = 'optimal' | 'any' | 'greedy' | 'refute-all' | 'refute-step';

/**
 * The chase as a state space. A state is the id of a thief set with the cop at the junction, and a move
 * is a trip along one arm and back. No other move is needed: between two visits to the junction a thief stays
 * either ahead of the cop or behind him, and one who beats the straight trip to the same depth beats any other
 * by slowing down.
 */
export class TripSpace implements StateSpace {
  readonly width = 1;
  readonly start: number[];
  readonly store: SetStore;
  private readonly goalId: number;
  /** The depth to which a trip along the current arm must clear it. */
  private minClearedDepth = 0;

  constructor(
    private readonly grid: Grid,
    private readonly turns: TurnDepths,
    private readonly query: TripQuery,
    private readonly budget: Budget,
  ) {
    this.store = new SetStore(grid, budget);
    this.goalId = this.store.add(new Float64Array(grid.lengths.length));
    this.start = [this.store.add(createFullSet(grid))];
  }

  isGoal(state: Int32Array): boolean {
    return state[0] === this.goalId;
  }

  expand(state: Int32Array, successors: Successors): void {
    const { grid, store, turns } = this;
    const { starts } = store;
    const { lengths, sight, step, groupStarts } = grid;
    const sets = store.loadSet(state[0]);
    const mustEmpty = mustEmptyAnArm(grid, sets, starts);
    for (let arm = 0; arm < lengths.length; arm++) {
      const offset = starts[arm];
      if (sets[offset] === 0 || (arm > groupStarts[arm] && compareArms(sets, starts[arm - 1], offset) === 0))
        continue;
      // Any trip that does less only gives the thief time.
      this.minClearedDepth = mustEmpty ? sets[offset + 2] : sets[offset + 1] + 1;
      const maxDepth = lengths[arm] - sight;
      const maxTurn = turns.findFirstTurn(Math.ceil(maxDepth / step));
      if (this.query !== 'optimal') {
        // In this relaxation the trip to turn 1 takes no time.
        if (this.query === 'refute-all') this.addTrip(sets, arm, 1, 0, successors);
        const safeDepth = computeSafeDepth(grid, sets, starts, arm);
        if (safeDepth < maxDepth)
          this.addTrip(sets, arm, this.findLastTurnWithin(Math.floor(safeDepth / step)), 0, successors);
        for (let end = offset + 2; end < starts[arm + 1]; end += 2) {
          const turn = turns.findFirstTurn(Math.ceil(computeOvertakingDepth(grid, sets[end]) / step));
          this.addTrip(sets, arm, Math.min(turn, maxTurn), 0, successors);
        }
      }
      if (this.query === 'greedy') continue;
      // There is no use in going deeper than the first trip that empties the arm.
      for (let turn = 1; turn <= maxTurn; turn++) if (this.addTrip(sets, arm, turn, 1, successors)) break;
    }
  }

  /** Adds the trip along `arm` to `turn`, unless it is useless. Returns whether it empties the arm. */
  private addTrip(sets: Float64Array, arm: number, turn: number, cost: number, output: Successors): boolean {
    const { grid, store } = this;
    const { starts } = store;
    const { lengths, sight, step } = grid;
    this.budget.tick();
    const maxDepth = lengths[arm] - sight;
    const reachedDepth = Math.min(this.turns.getDepth(turn) * step, maxDepth);
    const clearedDepth = reachedDepth + sight - computeRunTime(grid, reachedDepth);
    if (reachedDepth < maxDepth && clearedDepth < this.minClearedDepth) return false;
    const chargedDepth = Math.min(this.getChargedSteps(turn) * step, reachedDepth);
    applyTrip(grid, sets, starts, arm, chargedDepth, reachedDepth, store.scratch);
    const id = store.add(store.scratch);
    const distance = id === this.goalId ? reachedDepth : 2 * reachedDepth;
    output.state[0] = id;
    output.add(turn * lengths.length + arm, this.query === 'optimal' ? distance : cost);
    return store.scratch[store.addedStarts[arm]] === 0;
  }

  /** A path's trips with the dungeon's arm indices, undoing the permutation that each move's sort applies. */
  toWaypoints({ labels, states }: Path): ExactWaypoint[] {
    const { grid, store } = this;
    const { lengths, sight, step, unit } = grid;
    let arms = grid.arms;
    return labels.map((label, move) => {
      const arm = label % lengths.length;
      const depth = Math.min(this.turns.getDepth(this.getTurn(label)) * step, lengths[arm] - sight);
      const waypoint = { arm: arms[arm], depth: unit.multiply(toFraction(depth)) };
      const sets = store.loadSet(states[move][0]);
      applyTrip(grid, sets, store.starts, arm, depth, depth, store.scratch);
      store.add(store.scratch);
      arms = Array.from(store.order, (index) => arms[index]);
      return waypoint;
    });
  }

  getTurn(label: number): number {
    return Math.floor(label / this.grid.lengths.length);
  }

  private getChargedSteps(turn: number): number {
    if (this.query === 'refute-all') return this.turns.getDepth(turn - 1);
    return this.query === 'refute-step' ? this.turns.getDepth(turn - 1) + 1 : this.turns.getDepth(turn);
  }

  /** The last turn for which the cop is charged at most `steps`. */
  private findLastTurnWithin(steps: number): number {
    const beyond = this.turns.findFirstTurn(steps + 1);
    return this.getChargedSteps(beyond) <= steps ? beyond : beyond - 1;
  }
}
