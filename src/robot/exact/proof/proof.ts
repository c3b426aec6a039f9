import { CRASH_POSE, NO_COST } from '../constants/poses.js';
import { ALL_PATHS, ONE_PATH, SHORTEST } from '../constants/round-modes.js';
import type { MazeTables, Origin } from '../maze-tables.js';
import { type Block, extractBlocks } from '../store/paths.js';
import type { Round, RoundTask } from '../store/round.js';
import { createRootUnit, ORIGIN } from '../store/unit.js';
import { GoalDistanceTable } from './goal-distance-table.js';
import { StartDistanceTable } from './start-distance-table.js';

/** A checkpoint stores the index in this list. */
export const ROUND_KINDS = ['forward', 'backward', 'main'] as const;
export type RoundKind = (typeof ROUND_KINDS)[number];

/** The two distance tables, in serializable form. */
export interface Lemmas {
  readonly goalDepth: number;
  readonly goalBlocks: readonly Block[];
  readonly startDepth: number;
  readonly startBlocks: readonly Block[];
}

/**
 * Creates the rounds that prove the lower bound. Each searches one block, and assumes that a pose that is not in
 * `toGoal` cannot reach the goal in the slots that remain after the block.
 *
 * - A forward round extends `fromStart` by one slot.
 * - A backward round extends `toGoal` by one slot, using the smaller subproblems as in Russian doll search.
 * - A main round searches for a card of at most T slots. After the card's last cut on a near pose come one block
 *   and at most T - fromStart.depth - 1 slots. So if `toGoal` is that deep, the round covers every card.
 */
export class Proof {
  readonly toGoal: GoalDistanceTable;
  readonly fromStart: StartDistanceTable;

  constructor(
    tables: MazeTables,
    origin: Origin,
    public lowerBound: number,
    private readonly onCard: (card: number[]) => void,
    lemmas?: Lemmas,
  ) {
    this.toGoal = new GoalDistanceTable(tables);
    this.fromStart = new StartDistanceTable(tables.poseCount, origin);
    this.toGoal.depth = lemmas?.goalDepth ?? 0;
    this.fromStart.depth = lemmas?.startDepth ?? 0;
    for (const block of lemmas?.goalBlocks ?? []) this.toGoal.add(block);
    for (const block of lemmas?.startBlocks ?? []) this.fromStart.add(block);
  }

  get lemmas(): Lemmas {
    const { toGoal, fromStart } = this;
    const [goalBlocks, startBlocks] = [[...toGoal.blocks.values()], [...fromStart.blocks.values()]];
    return { goalDepth: toGoal.depth, goalBlocks, startDepth: fromStart.depth, startBlocks };
  }

  /** The largest cost bound for which a main round covers every card. */
  get maxProvableCost(): number {
    return this.toGoal.depth + this.fromStart.depth + 1;
  }

  get backwardRound(): Round {
    return { mode: ALL_PATHS, costBound: this.toGoal.depth + 1, costs: this.toGoal.costs, isBounded: true };
  }

  /** A lower bound on the goal distance of `pose`, given `lowerBound` for the start. */
  getPoseBound(pose: number, lowerBound: number): number {
    return Math.min(Math.max(1, lowerBound - this.fromStart.getDistance(pose)), this.toGoal.costs[pose]);
  }

  createForwardTask(): RoundTask {
    const { fromStart } = this;
    return {
      round: { mode: ONE_PATH, costBound: fromStart.depth + 1, costs: fromStart.targets, isBounded: false },
      roots: fromStart.createRoots(),
      onGoalNodes: (goalNodes) => extractBlocks(goalNodes).forEach(fromStart.add, fromStart),
      onComplete: () => fromStart.depth++,
    };
  }

  /** Every pose at or above `rootLimit` must have a goal distance above the round's cost bound. */
  createBackwardTask(rootLimit: number): RoundTask {
    const { toGoal } = this;
    const unsolved: number[] = [];
    for (let pose = CRASH_POSE + 1; pose < rootLimit; pose++)
      if (toGoal.costs[pose] === NO_COST) unsolved.push(pose);
    return {
      round: this.backwardRound,
      roots: createRootUnit([unsolved]),
      onGoalNodes: (goalNodes) => extractBlocks(goalNodes, true).forEach(toGoal.add, toGoal),
      onComplete: () => toGoal.depth++,
    };
  }

  createMainTask(costBound: number): RoundTask {
    const { fromStart, toGoal } = this;
    if (costBound > this.maxProvableCost)
      throw new Error(`costBound (${costBound}) exceeds maxProvableCost (${this.maxProvableCost})`);
    const isUnsolved = (pose: number): boolean => pose === ORIGIN || toGoal.costs[pose] === NO_COST;
    const reportCard = ({ root, ops, end }: Block): void =>
      this.onCard([...fromStart.getCardTo(root), ...ops, ...toGoal.getCardFrom(end)]);
    // A pose in both tables needs no search.
    const getLengthVia = (pose: number): number => fromStart.getDistance(pose) + toGoal.costs[pose];
    const solved = fromStart.poses.filter((pose) => !isUnsolved(pose));
    const [best] = solved.sort((a, b) => getLengthVia(a) - getLengthVia(b));
    if (best !== undefined) reportCard({ root: best, ops: [], end: best });
    return {
      round: { mode: SHORTEST, costBound, costs: toGoal.costs, isBounded: true },
      roots: fromStart.createRoots(isUnsolved),
      onGoalNodes: (goalNodes) => extractBlocks(goalNodes).forEach(reportCard),
      onComplete: (searchedBound) => {
        this.lowerBound = Math.max(this.lowerBound, searchedBound + 1);
      },
    };
  }
}
