import { Budget } from './budget.js';
import type { Explorer } from './explorer.js';
import { getStopReason, type Limits, type StopReason } from './limits.js';
import type { ProgressOptions } from './progress.js';

/**
 * - `optimal`: a result, and a completed proof that none is better
 * - `feasible`: a result, with no such proof
 * - `unsolvable`: a completed proof that there is none
 * - `unknown`: stopped with neither
 */
export type Status = 'optimal' | 'feasible' | 'unsolvable' | 'unknown';

export interface SearchOptions extends Limits, ProgressOptions {
  /** Maximum path cost. `unsolvable` then means that no path is within it. Default: Infinity. */
  readonly maxCost?: number;
}

/** No entry point exports this key, so only internal code can pass a Budget to a search. */
const BUDGET = Symbol('budget');

/** @internal Returns `options` for a subsearch that uses `budget` instead of its own limits. */
export function withBudget<T extends SearchOptions>(budget: Budget, options?: T): T {
  return { ...(options as T), [BUDGET]: budget };
}

/** @internal */
export function resolveBudget(options: SearchOptions): Budget {
  return (options as { [BUDGET]?: Budget })[BUDGET] ?? new Budget(options);
}

/** A solution: its total `cost`, and the label of each move in order. */
export interface Path {
  readonly cost: number;
  readonly labels: number[];
  /** The states from the start to the goal inclusive: `labels.length + 1` of them. */
  readonly states: number[][];
}

export interface Statistics {
  /** Number of states whose successors were generated. */
  readonly expanded: number;
  /** Number of successors generated, including duplicates. */
  readonly generated: number;
  /** Number of closed states that were reopened at a lower cost. */
  readonly reopened: number;
  /** Number of heuristic calls. Reported by the generic algorithms. */
  readonly evaluations?: number;
  /** Expansions before the final f-layer, which tie-breaking cannot affect. Only searches in f-order report it. */
  readonly expandedBeforeLastLayer?: number;
  readonly ms: number;
  /** Peak size of the search's tables. */
  readonly bytes: number;
}

/** `path` is null if none was found, and `stoppedBy` is null unless a limit ended the search. */
export interface SearchResult {
  readonly status: Status;
  readonly path: Path | null;
  /** A lower bound on the cost of any path within `maxCost`. Infinity if none exists. */
  readonly lowerBound: number;
  readonly stoppedBy: StopReason | null;
  readonly stats: Statistics;
}

/** @internal Whether `value` exceeds `bound` by more than rounding error. */
export function exceedsBound(value: number, bound: number): boolean {
  return value > bound + 1e-9 * Math.max(1, bound);
}

/** @internal The counters of one search. `runSearch` owns them, so that they survive a LimitReached. */
export class SearchCounters {
  generated = 0;
  reopened = 0;
  evaluations = 0;
  /** The f-value of the current layer, and `budget.counters.expanded` when that layer began. */
  private layerFValue = -1;
  private expandedAtLayer = 0;
  private readonly expandedAtStart: number;

  constructor(private readonly budget: Budget) {
    this.expandedAtStart = budget.counters.expanded;
  }

  /** Starts a new layer if `fValue` exceeds the current layer's. */
  enterLayer(fValue: number): void {
    if (!exceedsBound(fValue, this.layerFValue)) return;
    this.layerFValue = fValue;
    this.expandedAtLayer = this.budget.counters.expanded;
  }

  get statistics(): Omit<Statistics, 'ms' | 'bytes'> {
    const { generated, reopened, evaluations, expandedAtStart } = this;
    const expanded = this.budget.counters.expanded - expandedAtStart;
    const totals = { expanded, generated, reopened, evaluations };
    if (this.layerFValue < 0) return totals;
    return { ...totals, expandedBeforeLastLayer: this.expandedAtLayer - expandedAtStart };
  }
}

/**
 * @internal Calls `findPath` and builds the result. `findPath` returns null only if it proved that no path exists.
 * `isOptimal` says whether a path that it returns has minimum cost.
 */
export function runSearch(
  budget: Budget,
  isOptimal: boolean,
  findPath: (counters: SearchCounters) => Path | null,
): SearchResult {
  const counters = new SearchCounters(budget);
  const startMs = budget.clock.elapsedMs;
  budget.counters.lowerBound = 0;
  let path: Path | null = null;
  let stoppedBy: StopReason | null = null;
  try {
    path = findPath(counters);
  } catch (error) {
    stoppedBy = getStopReason(error);
  }
  const ms = budget.clock.elapsedMs - startMs;
  const stats = { ...counters.statistics, ms, bytes: budget.allocator.peakBytes };
  const result = { path, stoppedBy, stats, lowerBound: budget.counters.lowerBound };
  if (stoppedBy) return { status: 'unknown', ...result };
  if (!path) return { status: 'unsolvable', ...result, lowerBound: Infinity };
  // `lowerBound` assumes admissibility; `path.cost < lowerBound` proves the heuristic inadmissible.
  if (exceedsBound(result.lowerBound, path.cost)) return { status: 'feasible', ...result, lowerBound: 0 };
  if (isOptimal) return { status: 'optimal', ...result, lowerBound: path.cost };
  return { status: 'feasible', ...result };
}

/** @internal Follows `parents` back from `goal`. Labels are not stored, so it re-expands each node to find them. */
export function tracePath(explorer: Explorer, parents: Int32Array, goal: number): Path {
  const nodes = [goal];
  for (let node = goal; node !== 0; node = parents[node]) nodes.push(parents[node]);
  nodes.reverse();

  const labels: number[] = [];
  let cost = 0;
  for (let i = 1; i < nodes.length; i++) {
    explorer.expandNode(nodes[i - 1]);
    let minCost = Infinity;
    for (let edge = explorer.edgeStart; edge < explorer.edgeEnd; edge++) {
      const edgeCost = explorer.costs === null ? 1 : explorer.costs[edge];
      if (explorer.targets[edge] !== nodes[i] || edgeCost >= minCost) continue;
      minCost = edgeCost;
      labels[i - 1] = explorer.labels[edge];
    }
    if (minCost === Infinity) throw new Error(`expand is not deterministic at node ${nodes[i - 1]}`);
    cost += minCost;
  }
  return { cost, labels, states: nodes.map((node) => Array.from(explorer.getState(node))) };
}
