// The built-in heuristics. docs/heuristics.md gives the argument for each.
import { InputError, quoteText } from '../../common/input-error.js';
import type { Budget } from '../../search/budget.js';
import { createExplorer } from '../../search/explorer.js';
import { computeGoalDistances } from '../../search/goal-distances.js';
import { computeGraphBytes } from '../../search/graph.js';
import type { Heuristic } from '../../search/space.js';
import { StateTable } from '../../search/state-table.js';
import { computePlainDistances, GOAL_POSE, UNREACHABLE } from '../model/pose-table.js';
import { BlockDistances } from './blocks.js';
import { getMaxExpansion } from './buffers.js';
import { type CustomHeuristic, createCustomFactory } from './custom-heuristic.js';
import { buildGraph } from './graph-builder.js';
import { createPatternHeuristic } from './pattern-heuristic.js';
import { createPoseHeuristic } from './pose-heuristic.js';
import { BUFFER, type NestedSpace, POSE } from './space.js';

/** @internal A heuristic need not distinguish distances greater than `slots`. */
type NestedHeuristicFactory = (space: NestedSpace, budget: Budget, slots: number) => Heuristic;

/** @internal */
export const HEURISTICS: Record<string, NestedHeuristicFactory> = {
  blind: () => ({ admissible: true, estimate: () => 0 }),
  scaled: (space, budget) => ({
    admissible: true,
    estimate: createPlainEstimate(space, budget, getMaxExpansion(space.nesting)),
  }),
  pattern: createPatternHeuristic,
  pose: createPoseHeuristic,
  chain: createChainHeuristic,
  perfect: createPerfectHeuristic,
  plain: (space, budget) => ({ admissible: false, estimate: createPlainEstimate(space, budget, 1) }),
};
/** @internal */
export const DEFAULT_HEURISTIC = 'chain';

/** @internal */
export function getHeuristicFactory(heuristic: string | CustomHeuristic): NestedHeuristicFactory {
  return resolveFactory(HEURISTICS, heuristic);
}

/** @internal Returns the factory of a custom `heuristic`, or the entry of `builtIn` with that name. */
export function resolveFactory<Factory>(
  builtIn: Record<string, Factory>,
  heuristic: string | CustomHeuristic,
): Factory | ReturnType<typeof createCustomFactory> {
  if (typeof heuristic !== 'string') return createCustomFactory(heuristic);
  if (Object.hasOwn(builtIn, heuristic)) return builtIn[heuristic];
  const names = Object.keys(builtIn).join(', ');
  throw new InputError(`there is no heuristic ${quoteText(heuristic)}: choose ${names}`);
}

/** @internal */
export function getHeuristicName(heuristic: string | CustomHeuristic): string {
  return typeof heuristic === 'string' ? heuristic : (heuristic.name ?? 'custom');
}

function createPlainEstimate({ poses }: NestedSpace, budget: Budget, scale: number): Heuristic['estimate'] {
  const distances = computePlainDistances(poses, budget);
  return (state) =>
    distances[state[POSE]] === UNREACHABLE ? Infinity : Math.ceil(distances[state[POSE]] / scale);
}

/** The shortest chain of blocks to the goal. The first block is new, or continues the buffer. */
function createChainHeuristic(space: NestedSpace, budget: Budget, slots: number): Heuristic {
  const { poses, buffers, nesting } = space;
  const blocks = new BlockDistances(poses, nesting, slots, budget);
  const estimate = (state: Int32Array): number => {
    const pose = state[POSE];
    if (blocks.plainDistances[pose] === UNREACHABLE) return Infinity;
    const slotCount = pose === GOAL_POSE ? 0 : blocks.tape.loadBuffer(buffers, state[BUFFER]);
    const distance = blocks.getDistance(pose);
    return slotCount === 0 ? distance : blocks.extendBlock(pose, slotCount, 0, distance);
  };
  return { admissible: true, estimate };
}

function createPerfectHeuristic(space: NestedSpace, budget: Budget): Heuristic {
  const graph = buildGraph(space, budget);
  const distances = computeGoalDistances(graph, budget);
  const stateTable = new StateTable(graph.width, budget);
  const explorer = createExplorer(graph, budget);
  for (let node = 0; node < graph.nodes; node++) stateTable.intern(explorer.getState(node));
  budget.allocator.charge(-computeGraphBytes(graph));
  return { admissible: true, estimate: (state) => distances[stateTable.find(state)] };
}
