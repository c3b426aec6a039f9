import type { InPlaceSpace } from '../backtrack.js';
import type { Budget } from '../budget.js';
import { type Heuristic, type StateSpace, type Successors, validateEstimate } from '../space.js';
import { StateTable } from '../state-table.js';

export function isInPlace(value: object): value is InPlaceSpace {
  return 'moveCount' in value;
}

/** Wraps `space` with the estimate of `heuristic`, which receives the space itself as its state. */
export function withEstimate<S extends InPlaceSpace>(space: S, heuristic: Heuristic<S>): InPlaceSpace {
  return {
    admissible: heuristic.admissible,
    moveCount: () => space.moveCount(),
    costOf: space.costOf?.bind(space),
    apply: (move) => space.apply(move),
    undo: (move, memo) => space.undo(move, memo),
    isGoal: () => space.isGoal(),
    estimate: () => heuristic.estimate(space),
  };
}

/** Adapts an in-place space to a StateSpace and Heuristic. A state is the id of a move sequence. */
export class MoveTree implements StateSpace, Heuristic {
  readonly width = 1;
  readonly start = [0];
  readonly unitCosts: boolean;
  readonly admissible: boolean;
  /** Each node is (parent id, last move, depth). */
  private readonly nodes: StateTable;
  private readonly node = new Int32Array(3);
  /** The node ids from the root to the current state of `space`, and the memo of each move. */
  private readonly path = [0];
  private readonly memos: unknown[] = [];

  constructor(
    private readonly space: InPlaceSpace,
    budget: Budget,
  ) {
    this.unitCosts = space.costOf === undefined;
    this.admissible = space.admissible === true;
    this.nodes = new StateTable(3, budget);
    this.nodes.intern(this.node);
  }

  isGoal(state: Int32Array): boolean {
    return this.moveToNode(state[0]).isGoal();
  }

  expand(state: Int32Array, successors: Successors): void {
    const { node } = this;
    const space = this.moveToNode(state[0]);
    node[0] = state[0];
    node[2] = this.path.length;
    for (let move = 0, count = space.moveCount(); move < count; move++) {
      node[1] = move;
      successors.state[0] = this.nodes.intern(node);
      successors.add(move, space.costOf?.(move));
    }
  }

  /** Returns the maximum of `estimateAfter`, `estimate(0)` and `estimate(Infinity)`, since a search may use any. */
  estimate(state: Int32Array): number {
    const id = state[0];
    const { words } = this.nodes;
    const { space } = this;
    let predicted = 0;
    if (id > 0 && space.estimateAfter) {
      this.moveToNode(words[3 * id]);
      predicted = validateEstimate(space.estimateAfter(words[3 * id + 1]));
    }
    this.moveToNode(id);
    const lazyEstimate = validateEstimate(space.estimate(0));
    return Math.max(predicted, lazyEstimate, validateEstimate(space.estimate(Infinity)));
  }

  /** Undoes and applies moves until `space` is in the state of node `id`. */
  moveToNode(id: number): InPlaceSpace {
    const { space, path, memos } = this;
    if (path[path.length - 1] === id) return space;
    const { words } = this.nodes;
    const pendingNodes: number[] = [];
    let ancestor = id;
    for (; path[words[3 * ancestor + 2]] !== ancestor; ancestor = words[3 * ancestor])
      pendingNodes.push(ancestor);
    while (path.length > words[3 * ancestor + 2] + 1)
      space.undo(words[3 * (path.pop() as number) + 1], memos.pop());
    for (const next of pendingNodes.reverse()) {
      memos.push(space.apply(words[3 * next + 1]));
      path.push(next);
    }
    return space;
  }
}
