// Bounds on a connected graph's search numbers and cop number, tightened within a work limit.
import type { Budget } from '../../search/budget.js';
import { findStrategy } from './clearing-space.js';
import { buildSweepStrategy } from './clearing-state.js';
import { canCopsWin, dismantleGraph } from './cops.js';
import type { Network } from './network.js';
import { replayStrategy } from './replay.js';
import type { Game, Move } from './strategy.js';
import { computeTreeStrategy } from './tree.js';

/** Steps of the cops' game that take about as long as one expansion of a search. */
const STEPS_PER_EXPANSION = 5000;

/** A search number's bounds. `moves` is a strategy for `upper` searchers. */
export class SearchNumberInterval {
  lower: number;
  upper: number;
  moves: Move[];

  /** Takes near-linear time, and leaves no gap for a tree. */
  constructor(
    private readonly network: Network,
    private readonly game: Game,
  ) {
    const tree = network.buildSpanningTree();
    const { searchers, moves } = computeTreeStrategy(tree, game);
    this.lower = this.upper = searchers;
    this.moves = moves;
    if (tree === network) return;

    // No graph is easier than its subgraphs: this tree, and a cycle.
    this.lower = Math.max(searchers, game === 'edge' ? 2 : 3);
    this.upper = Infinity;
    const treeOrder = moves.map((move) => (move[0] === 'slide' ? move[2] : move[1]));
    const bfsOrder = network.traverseBreadthFirst(network.traverseBreadthFirst(0)[network.vertexCount - 1]);
    for (const order of [bfsOrder, treeOrder.concat(bfsOrder)])
      this.recordStrategy(buildSweepStrategy(network, game, order));
  }

  /** Raises `lower`, then reduces `upper` as far as `targetBound`, while each search fits `workLimit`. */
  tightenBounds(targetBound: number, workLimit: number, budget: Budget): void {
    const getMinSearchers = (): number => Math.max(targetBound, this.lower);
    const tryDecide = (searchers: number): boolean => {
      const outcome = findStrategy(this.network, { game: this.game, searchers, workLimit }, budget);
      if (outcome === 'undecided') return false;
      if (outcome === 'impossible') this.lower = searchers + 1;
      else if (this.recordStrategy(outcome) > searchers)
        throw new Error(`a strategy for ${searchers} searchers needs more on replay`);
      return true;
    };
    while (getMinSearchers() < this.upper && tryDecide(getMinSearchers()));
    while (getMinSearchers() < this.upper - 1 && tryDecide(this.upper - 1));
  }

  private recordStrategy(moves: Move[]): number {
    const searchers = replayStrategy(this.network, this.game, moves);
    if (searchers < this.upper) [this.upper, this.moves] = [searchers, moves];
    return searchers;
  }
}

/** The cop number's bounds, for a simple graph. */
export class CopNumberInterval {
  lower = 1;
  private winningCopCount: number;
  private core: Network | undefined;

  constructor(
    private readonly network: Network,
    private readonly nodeSearch: SearchNumberInterval,
  ) {
    const isTree = network.edgeCount < network.vertexCount;
    this.winningCopCount = isTree ? 1 : Infinity;
  }

  /** Half the treewidth plus one cops always win, and the treewidth is at most the pathwidth. */
  get upper(): number {
    return Math.min(this.winningCopCount, ((this.nodeSearch.upper - 1) >> 1) + 1);
  }

  tightenBounds(workLimit: number, budget: Budget): void {
    if (!this.core) {
      this.core = budget.runInScope(() => dismantleGraph(this.network, budget));
      if (this.core.vertexCount === 1) this.winningCopCount = 1;
      else this.lower = 2;
    }
    while (this.lower < this.upper) {
      const { core, lower } = this;
      const maxSteps = workLimit * STEPS_PER_EXPANSION;
      const canWin = budget.runInScope(() => canCopsWin(core, lower, maxSteps, budget));
      if (canWin === null) return;
      if (canWin) this.winningCopCount = this.lower;
      else this.lower++;
    }
  }
}
