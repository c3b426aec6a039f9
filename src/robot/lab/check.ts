import type { InPlaceSpace } from '../../search/backtrack.js';
import { Budget } from '../../search/budget.js';
import type { Problem } from '../../search/explorer.js';
import type { CheckOptions, FailingState, SpaceCheck } from '../../search/lab/check.js';
import { checkAgainstReference, checkHeuristic as checkSpace } from '../../search/lab/check.js';
import { buildReferenceGraph } from '../../search/lab/reference-graph.js';
import type { Limits } from '../../search/limits.js';
import type { Heuristic } from '../../search/space.js';
import { type Instruction, MAX_SLOTS, OPS } from '../model/card.js';
import type { Pose } from '../model/maze.js';
import { getPose } from '../model/pose-table.js';
import type { GoalOption } from '../model/reading.js';
import type { BufferSlot } from '../nested/buffers.js';
import { type CompiledMaze, resolveMaze, restoreSpace } from '../nested/compile-maze.js';
import type { CustomHeuristic, RobotSpace } from '../nested/custom-heuristic.js';
import { getHeuristicFactory } from '../nested/heuristics.js';
import { POSE } from '../nested/space.js';

/** A state at which a heuristic fails, at the minimum depth of any such state. */
export interface Counterexample {
  /** A shortest card that reaches the state. */
  readonly card: Instruction[];
  readonly pose: Pose;
  readonly buffer: BufferSlot[];
  readonly estimate: number;
  /** The true number of slots to the goal, or Infinity. */
  readonly distance: number;
}

export interface HeuristicCheck {
  /** No estimate exceeds the true distance. */
  readonly admissible: boolean;
  /** No instruction lowers the estimate by more than 1. */
  readonly consistent: boolean;
  /** Sum of estimates divided by sum of true distances, over the states that can reach the goal. */
  readonly accuracy: number | null;
  readonly overestimate: Counterexample | null;
  readonly inconsistency:
    | (Counterexample & { readonly instruction: Instruction; readonly nextEstimate: number })
    | null;
}

/** Checks `heuristic` on `problem`: exhaustively if it fits the limits in `options`, and otherwise on a sample. */
export function checkHeuristic(problem: Problem, heuristic: Heuristic, options?: CheckOptions): SpaceCheck;
/** Checks the estimate of the in-place `space` on a sample, within the limits in `options`. */
export function checkHeuristic(space: InPlaceSpace, options?: CheckOptions): SpaceCheck;
/** Checks `heuristic` at every node and edge of `compiled`. A limit in `options` throws LimitReached. */
export function checkHeuristic(
  compiled: CompiledMaze,
  heuristic: string | CustomHeuristic,
  options?: Limits & GoalOption,
): HeuristicCheck;
export function checkHeuristic(
  source: CompiledMaze | Problem | InPlaceSpace,
  heuristic?: unknown,
  options: Limits & GoalOption = {},
): HeuristicCheck | SpaceCheck {
  if (!('bufferHistory' in source)) return checkSpace(source as Problem, heuristic as Heuristic, options);
  resolveMaze(source, options.goal);
  const budget = new Budget(options);
  const reference = buildReferenceGraph(source.graph, budget);
  const space = restoreSpace(source, budget);
  const factory = getHeuristicFactory(heuristic as string | CustomHeuristic);
  const check = checkAgainstReference(reference, factory(space, budget, MAX_SLOTS), budget);
  const [admissible, consistent] = [check.admissible === true, check.consistent === true];
  return { admissible, consistent, accuracy: check.accuracy, ...convertCounterexamples(space, check) };
}

type RobotState = { pose: Pose; buffer?: BufferSlot[] };

/** @internal The result has a `buffer` only if `space.nesting` is finite. */
export function decodeRobotState(space: RobotSpace, state: readonly number[]): RobotState {
  const pose = getPose(space.poses, state[POSE]);
  return space.nesting === Infinity ? { pose } : { pose, buffer: space.getBuffer(state) };
}

/** @internal */
export function convertCounterexamples(
  space: RobotSpace,
  { overestimate, inconsistency }: SpaceCheck,
): Pick<HeuristicCheck, 'overestimate' | 'inconsistency'> {
  const toCounterexample = ({ labels, state, estimate, distance }: FailingState): Counterexample => {
    const card = labels.map((op) => OPS[op]);
    return { card, ...decodeRobotState(space, state), estimate, distance } as Counterexample;
  };
  return {
    overestimate: overestimate && toCounterexample(overestimate),
    inconsistency: inconsistency && {
      ...toCounterexample(inconsistency),
      instruction: OPS[inconsistency.label],
      nextEstimate: inconsistency.nextEstimate,
    },
  };
}
