// The graph that a heuristic is checked against: the full space, or a sample of it.
import { createSeededRandom } from '../../common/seeded-random.js';
import { astar, greedy } from '../astar.js';
import type { Budget } from '../budget.js';
import { compileWithBudget } from '../compile.js';
import { SpaceExplorer } from '../explorer.js';
import { computeGoalDistances } from '../goal-distances.js';
import { computeGraphBytes, type Graph } from '../graph.js';
import { LimitReached } from '../limits.js';
import { type Path, withBudget } from '../result.js';
import { type Heuristic, markInadmissible, type StateSpace } from '../space.js';

export interface ReferenceGraph {
  readonly graph: Graph;
  /** The minimum cost to a goal within `graph`, which is an upper bound on the true cost. */
  readonly distances: Float64Array;
  /** Whether `graph` contains every reachable state. */
  readonly exact: boolean;
}

export function buildReferenceGraph(graph: Graph, budget: Budget, exact = true): ReferenceGraph {
  return { graph, distances: computeGoalDistances(graph, budget), exact };
}

/** Returns null if `space` exceeds the limits. It uses at most 60% of the time, leaving the rest for a sample. */
export function buildFullReference(space: StateSpace, budget: Budget): ReferenceGraph | null {
  const buildReference = (): ReferenceGraph => buildReferenceGraph(compileWithBudget(space, budget), budget);
  const reference = runWithTimeShare(budget, buildReference, 0.6);
  if (reference) budget.allocator.charge(computeGraphBytes(reference.graph) + reference.distances.byteLength);
  return reference;
}

const SAMPLE_STATES = 100_000;
/** An upper estimate of the bytes for each sampled state in all tables, including edges but not state words. */
const BYTES_PER_STATE = 500;
const WALK_LENGTH = 50;

/** Samples the states near the start, on and around solution paths, near their goals, and on random walks. */
export function buildSampledReference(
  space: StateSpace,
  heuristic: Heuristic,
  knownPaths: readonly Path[],
  budget: Budget,
): ReferenceGraph {
  const capacity = budget.allocator.freeBytes / (24 * space.width + BYTES_PER_STATE);
  const quota = Math.min(SAMPLE_STATES, capacity) / 3;
  const sample = new StateSample(space, budget);
  const exact = runWithTimeShare(budget, () => sample.addBreadthFirst([0], quota)) === true;
  if (!exact) {
    const orderingHeuristic = markInadmissible(heuristic);
    const foundPaths = [greedy, astar].flatMap(
      (search) =>
        budget.runWithWorkLimit(quota, () =>
          runWithTimeShare(budget, () => search(space, orderingHeuristic, withBudget(budget)).path),
        ) ?? [],
    );
    const nodePaths = [...knownPaths, ...foundPaths].map((path) => sample.addPath(path));
    const pathEnds = nodePaths.flatMap((nodePath) => nodePath.slice(-2));
    runWithTimeShare(budget, () => sample.addBreadthFirst(pathEnds, quota));
    runWithTimeShare(budget, () => sample.addRandomWalks([0, ...nodePaths.flat()], quota));
  }
  return buildReferenceGraph(compileWithBudget(sample.space, budget), budget, exact);
}

/** Calls `run` with `timeShare` of the remaining time. Returns null at a time or memory limit. */
function runWithTimeShare<T>(budget: Budget, run: () => T, timeShare = 0.1): T | null {
  try {
    return budget.runInScope(run, timeShare);
  } catch (error) {
    if (error instanceof LimitReached && error.reason !== 'cancelled') return null;
    throw error;
  }
}

/** The set of states whose moves are checked. Each `add` method stops after generating `quota` states. */
class StateSample {
  private readonly explorer: SpaceExplorer;
  private readonly sampledNodes = new Set<number>();

  constructor(
    private readonly fullSpace: StateSpace,
    private readonly budget: Budget,
  ) {
    this.explorer = new SpaceExplorer(fullSpace, budget);
  }

  /** The subspace in which only sampled states have successors. */
  get space(): StateSpace {
    const { fullSpace, sampledNodes, explorer } = this;
    return {
      width: fullSpace.width,
      start: fullSpace.start,
      unitCosts: fullSpace.unitCosts,
      isGoal: (state) => fullSpace.isGoal(state),
      expand(state, successors) {
        if (sampledNodes.has(explorer.table.find(state))) fullSpace.expand(state, successors);
      },
    };
  }

  /** Samples breadth-first from `roots`. Returns whether it exhausted the reachable states. */
  addBreadthFirst(roots: readonly number[], quota: number): boolean {
    const queue = new Set(roots);
    for (const node of queue) {
      if (queue.size > quota) return false;
      for (const next of this.addNode(node)) queue.add(next);
    }
    return true;
  }

  /** Samples a path and returns its nodes. `states` may use another space object's ids, so `labels` take precedence. */
  addPath({ labels, states }: Path): number[] {
    const { explorer } = this;
    const nodePath = [0];
    for (const [step, label] of labels.entries()) {
      const candidates = this.addNode(nodePath[step]).filter((_, edge) => explorer.labels[edge] === label);
      if (candidates.length === 0) break;
      const isNext = (node: number): boolean =>
        explorer.getState(node).every((word, i) => word === states[step + 1]?.[i]);
      nodePath.push(candidates.find(isNext) ?? candidates[0]);
    }
    return nodePath;
  }

  addRandomWalks(roots: readonly number[], quota: number): void {
    const random = createSeededRandom(1);
    const pickRandom = (nodes: ArrayLike<number>): number => nodes[Math.floor(random() * nodes.length)];
    for (let generated = 0; generated < quota;) {
      for (let node = pickRandom(roots), steps = 0; steps < WALK_LENGTH && node !== undefined; steps++) {
        const successors = this.addNode(node);
        generated += successors.length || 1;
        node = pickRandom(successors);
      }
    }
  }

  /** Samples `node` and returns its successors, in an array that the next call overwrites. */
  private addNode(node: number): Int32Array {
    const { explorer } = this;
    this.budget.tick();
    if (explorer.isGoal(node)) return new Int32Array(0);
    explorer.expandNode(node);
    this.sampledNodes.add(node);
    return explorer.targets.subarray(0, explorer.edgeEnd);
  }
}
