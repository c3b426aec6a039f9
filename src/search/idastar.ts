import type { Budget } from './budget.js';
import type { Problem } from './explorer.js';
import { type Graph, isGoalNode } from './graph.js';
import { MoveStack } from './move-stack.js';
import type { Path, SearchCounters, SearchOptions, SearchResult } from './result.js';
import { resolveBudget, runSearch } from './result.js';
import { type Heuristic, type StateSpace, validateEstimate } from './space.js';
import { TranspositionTable } from './transposition-table.js';

export interface IdaOptions extends SearchOptions {
  /** Maximum number of states in the transposition table. Default: 2^20. 0 disables the table. */
  readonly tableSize?: number;
}

/**
 * Searches `problem` depth-first in rounds, each bounded by the minimum f-value that the previous round pruned. It
 * stores only the path and `options.tableSize` states, at a cost in time that grows with the number of distinct
 * f-values. A path is `optimal` if `heuristic` is admissible, and `feasible` otherwise.
 *
 * @example
 * idastar(space, heuristic, { memoryLimit: 16 });
 */
export function idastar(problem: Problem, heuristic: Heuristic, options: IdaOptions = {}): SearchResult {
  if ('offsets' in problem) return searchGraph(problem, heuristic, options);
  const { maxCost = Infinity, tableSize = 2 ** 20 } = options;
  const budget = resolveBudget(options);

  return runSearch(budget, heuristic.admissible, (counters) =>
    new IdaSearch(problem, heuristic, maxCost, tableSize, budget, counters).findPath(),
  );
}

class IdaSearch {
  private readonly stack: MoveStack;
  private readonly table: TranspositionTable;
  /** The minimum f-value pruned in this round. */
  private nextBound = Infinity;

  constructor(
    private readonly space: StateSpace,
    private readonly heuristic: Heuristic,
    private readonly maxCost: number,
    tableSize: number,
    private readonly budget: Budget,
    private readonly counters: SearchCounters,
  ) {
    this.stack = new MoveStack(space, budget.allocator);
    this.table = new TranspositionTable(this.stack, tableSize, budget);
  }

  findPath(): Path | null {
    const { space, stack, table, budget } = this;
    let previousBound = -1;
    let costBound = this.computeFValue();
    for (; costBound < Infinity; previousBound = costBound, costBound = this.nextBound) {
      if (this.heuristic.admissible) budget.counters.lowerBound = costBound;
      if (previousBound < 0 && space.isGoal(stack.current)) return stack.buildPath();
      this.counters.enterLayer(costBound);
      const searchedBound = table.isFull ? -1 : previousBound;
      this.nextBound = table.beginRound(costBound);
      while (table.enterNextRoot())
        if (this.searchSubtree(costBound, searchedBound)) return table.buildPath();
    }
    return null;
  }

  /** Searches below the current root. Earlier rounds covered its successors with f-values up to `searchedBound`. */
  private searchSubtree(costBound: number, searchedBound: number): boolean {
    const { stack, table } = this;
    this.expandCurrent();
    while (stack.advanceCursor()) {
      const fValue = this.computeFValue();
      if (fValue > costBound) {
        table.recordCutoff(fValue);
        if (fValue < this.nextBound && !table.hasCurrentState()) this.nextBound = fValue;
      } else if ((stack.depth > 1 || fValue > searchedBound) && table.enterState()) {
        if (this.space.isGoal(stack.current)) return true;
        this.expandCurrent();
      }
    }
    return false;
  }

  private expandCurrent(): void {
    this.budget.tick();
    this.budget.counters.expanded++;
    this.counters.generated += this.stack.pushSuccessors();
  }

  /** Returns cost + estimate for the current state, or Infinity if it is pruned. */
  private computeFValue(): number {
    const { cost, current } = this.stack;
    if (cost > this.maxCost) return Infinity;
    this.counters.evaluations++;
    const fValue = cost + validateEstimate(this.heuristic.estimate(current));
    if (fValue < this.maxCost) return fValue;
    // Only an admissible heuristic may prune. Any other defers the state to the last round.
    if (!this.heuristic.admissible) return Math.min(fValue, Number.MAX_VALUE);
    return fValue > this.maxCost ? Infinity : fValue;
  }
}

/** Runs `idastar` on `graph`, with node ids as one-word states. */
function searchGraph(graph: Graph, heuristic: Heuristic, options: IdaOptions): SearchResult {
  const { offsets, targets, labels, costs, states, width } = graph;
  const stateBuffer = new Int32Array(width);
  const getState = (node: number): Int32Array => {
    for (let i = 0; i < width; i++) stateBuffer[i] = states[node * width + i];
    return stateBuffer;
  };
  const nodeSpace: StateSpace = {
    width: 1,
    start: [0],
    isGoal: (state) => isGoalNode(graph, state[0]),
    expand(state, successors) {
      for (let edge = offsets[state[0]]; edge < offsets[state[0] + 1]; edge++) {
        successors.state[0] = targets[edge];
        successors.add(labels[edge], costs === null ? 1 : costs[edge]);
      }
    },
  };
  const estimate = (state: Int32Array): number => heuristic.estimate(getState(state[0]));
  const result = idastar(nodeSpace, { admissible: heuristic.admissible, estimate }, options);
  const { path } = result;
  return { ...result, path: path && { ...path, states: path.states.map(([node]) => [...getState(node)]) } };
}
