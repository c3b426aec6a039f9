import { astar } from '../../search/astar.js';
import type { Budget } from '../../search/budget.js';
import { LimitReached } from '../../search/limits.js';
import { withBudget } from '../../search/result.js';
import type { Heuristic, StateSpace, Successors } from '../../search/space.js';
import { ClearingState } from './clearing-state.js';
import type { Network } from './network.js';
import type { Game, Move } from './strategy.js';

const LABEL_BITS = 10;
/** A move's label holds three vertices. */
export const MAX_SEARCHED_VERTICES = 1 << LABEL_BITS;
/** In the heuristic, one more guard counts as this many more unvisited vertices. */
const GUARD_WEIGHT = 3;

/**
 * Decides whether `searchers` can clear a connected graph. A state is the visited set, then its heuristic
 * value. A searcher is useless until some vertex needs him, so a move clears a whole vertex: it visits the
 * vertex and then its neighbours. Any solution suffices, so moves cost 0.
 */
class ClearingSpace implements StateSpace {
  readonly width: number;
  readonly start: Int32Array;
  readonly heuristic: Heuristic = { admissible: false, estimate: (state) => state[this.width - 1] };
  private readonly clearing: ClearingState;
  private readonly simpleNetwork: Network;
  /** The unvisited neighbours of the vertex to finish. */
  private readonly pending: Int32Array;
  private pendingCount = 0;

  constructor(
    network: Network,
    private readonly game: Game,
    private readonly searchers: number,
    private readonly budget: Budget,
  ) {
    this.clearing = new ClearingState(network, game, searchers);
    this.simpleNetwork = network.toSimpleGraph();
    this.pending = new Int32Array(network.vertexCount);
    this.width = this.clearing.visited.length + 1;
    this.start = new Int32Array(this.width);
    this.writeState(this.start);
  }

  isGoal(state: Int32Array): boolean {
    return state[this.width - 1] === 0;
  }

  expand(state: Int32Array, successors: Successors): void {
    const { clearing, pending, searchers } = this;
    clearing.loadState(state);
    for (let vertex = 0; vertex < this.simpleNetwork.vertexCount; vertex++) {
      const isVisited = clearing.isVisited(vertex);
      if (isVisited && clearing.contaminatedDegrees[vertex] === 0) continue;
      const count = this.listUnvisitedNeighbours(vertex);
      const required = clearing.guardCount + count + (isVisited ? 0 : 1);
      // A guard who slides down his last edge saves a searcher.
      if (required > searchers + (this.game === 'edge' ? 1 : 0)) continue;
      if (this.game === 'node' || required < searchers || count < 2) {
        this.addSuccessor(vertex, vertex, vertex, successors);
        continue;
      }
      // With no spare searcher, it matters which two neighbours come last. With exactly enough searchers for
      // them all, every order that works clears the same edges.
      pairs: for (let i = 0; i < count; i++) {
        for (let j = 0; j < count; j++) {
          const isLive = i !== j && this.addSuccessor(vertex, pending[i], pending[j], successors);
          if (isLive && required === searchers) break pairs;
        }
      }
    }
  }

  toMoves(labels: readonly number[]): Move[] {
    const mask = MAX_SEARCHED_VERTICES - 1;
    const moves: Move[] = [];
    this.clearing.loadState(this.start);
    this.clearing.moves = moves;
    for (const label of labels) {
      this.listUnvisitedNeighbours(label & mask);
      this.clearVertex(label & mask, (label >> LABEL_BITS) & mask, label >> (2 * LABEL_BITS));
    }
    return moves;
  }

  private listUnvisitedNeighbours(vertex: number): number {
    const { offsets, arcTargets } = this.simpleNetwork;
    let count = 0;
    for (let arc = offsets[vertex]; arc < offsets[vertex + 1]; arc++)
      if (!this.clearing.isVisited(arcTargets[arc])) this.pending[count++] = arcTargets[arc];
    this.pendingCount = count;
    return count;
  }

  private addSuccessor(vertex: number, secondLast: number, last: number, successors: Successors): boolean {
    this.budget.tick();
    const isLive = this.clearVertex(vertex, secondLast, last);
    if (isLive) {
      this.writeState(successors.state);
      successors.add(vertex | (secondLast << LABEL_BITS) | (last << (2 * LABEL_BITS)), 0);
    }
    this.clearing.restoreState();
    return isLive;
  }

  private clearVertex(vertex: number, secondLast: number, last: number): boolean {
    const { clearing, pending } = this;
    if (!clearing.visitVertex(vertex)) return false;
    for (let i = 0; i < this.pendingCount; i++)
      if (pending[i] !== secondLast && pending[i] !== last && !clearing.visitVertex(pending[i], vertex))
        return false;
    return clearing.visitVertex(secondLast, vertex) && clearing.visitVertex(last, vertex);
  }

  private writeState(state: Int32Array): void {
    const { visited, unvisitedCount, guardCount } = this.clearing;
    for (let word = 0; word < visited.length; word++) state[word] = visited[word];
    state[visited.length] = unvisitedCount + GUARD_WEIGHT * guardCount;
  }
}

interface StrategyQuery {
  readonly game: Game;
  readonly searchers: number;
  /** The most states to expand. */
  readonly workLimit: number;
}

/** A winning strategy, `impossible` if that is proved, or `undecided` at `workLimit`. Other limits throw. */
export function findStrategy(
  network: Network,
  { game, searchers, workLimit }: StrategyQuery,
  budget: Budget,
): Move[] | 'impossible' | 'undecided' {
  const outcome = budget.runWithWorkLimit(workLimit, () => {
    const space = new ClearingSpace(network, game, searchers, budget);
    const { path, stoppedBy } = astar(space, space.heuristic, withBudget(budget));
    if (stoppedBy) throw new LimitReached(stoppedBy);
    return path ? space.toMoves(path.labels) : 'impossible';
  });
  return outcome ?? 'undecided';
}
