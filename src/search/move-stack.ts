import type { Allocator } from './allocator.js';
import type { Path } from './result.js';
import { type StateSpace, type Successors, validateCost, validateStart, validateWord } from './space.js';

/** The approximate size of a typed-array view in V8. */
const BYTES_PER_VIEW = 100;

/** The explicit stack of a depth-first search: the current path, and the untried moves at each depth. */
export class MoveStack implements Successors {
  readonly state: Int32Array;
  /** The current state. `cost` and `depth` are those of the path to it. */
  current: Int32Array;
  cost = 0;
  depth = 0;
  /** One state array for each move. Siblings are contiguous, and follow their parent's siblings. */
  private readonly states: Int32Array[] = [];
  private labels: Int32Array;
  private costs: Float64Array;
  private count = 0;
  /** By depth: the index of the current move, and the end index of its siblings. */
  private cursors: Int32Array;
  private ends: Int32Array;
  /** The parent of the state being expanded. Moves back to it are pruned. */
  private previous: Int32Array;
  private skippedCount = 0;
  /** The copy passed to `expand`, which may mutate it. */
  private readonly scratchState: Int32Array;

  constructor(
    private readonly space: StateSpace,
    private readonly allocator: Allocator,
  ) {
    validateStart(space);
    this.state = new Int32Array(space.width);
    this.scratchState = new Int32Array(space.width);
    this.labels = allocator.allocate(Int32Array, 16);
    this.costs = allocator.allocate(Float64Array, 16);
    this.cursors = allocator.allocate(Int32Array, 16);
    this.ends = allocator.allocate(Int32Array, 16);
    this.allocateStates();
    this.current = this.previous = this.states[0];
    this.current.set(space.start);
  }

  get label(): number {
    return this.labels[this.cursors[this.depth]];
  }

  /** Starts a new path at a root with path cost `cost`. The caller writes the root into `current`. */
  restartPath(cost: number): void {
    this.current = this.states[0];
    this.cost = cost;
    this.depth = 0;
    this.cursors[0] = 0;
    this.ends[0] = 1;
  }

  /** Advances to the next untried move, backtracking as needed. Returns false if none remains. */
  advanceCursor(): boolean {
    const { cursors, ends } = this;
    let { depth } = this;
    while (++cursors[depth] === ends[depth]) if (--depth < 0) return false;
    const move = cursors[depth];
    this.depth = depth;
    this.current = this.states[move];
    this.cost = this.costs[move];
    return true;
  }

  /** Pushes the successors of `current`. Returns the number generated, including pruned ones. */
  pushSuccessors(): number {
    const { current, scratchState, depth } = this;
    const first = this.ends[depth];
    this.count = first;
    this.skippedCount = 0;
    this.previous = this.states[depth > 0 ? this.cursors[depth - 1] : 0];
    for (let i = 0; i < scratchState.length; i++) scratchState[i] = current[i];
    this.space.expand(scratchState, this);
    if (++this.depth === this.cursors.length) {
      this.cursors = this.allocator.grow(this.cursors, depth + 2);
      this.ends = this.allocator.grow(this.ends, this.cursors.length);
    }
    this.cursors[depth + 1] = first - 1;
    this.ends[depth + 1] = this.count;
    return this.count - first + this.skippedCount;
  }

  add(label: number, cost = 1): void {
    const { state, previous, count: move } = this;
    if (label !== (label | 0)) validateWord('a label', label);
    if (cost !== 1) validateCost(cost, this.space.unitCosts === true);
    if (move === this.states.length) this.growArrays();
    const copy = this.states[move];
    let differences = 0;
    for (let i = 0; i < state.length; i++) {
      const word = state[i];
      copy[i] = word;
      differences |= word ^ previous[i];
    }
    this.costs[move] = this.cost + cost;
    this.labels[move] = label;
    // 1 if the state differs from `previous`, else 0. It is branchless because the outcome is unpredictable.
    const increment = (differences | (0 - differences)) >>> 31;
    this.count = move + increment;
    this.skippedCount += 1 - increment;
  }

  buildPath(): Path {
    const moves = [...this.cursors.subarray(0, this.depth + 1)];
    return {
      cost: this.cost,
      labels: moves.slice(1).map((move) => this.labels[move]),
      states: moves.map((move) => [...this.states[move]]),
    };
  }

  private growArrays(): void {
    this.costs = this.allocator.grow(this.costs, this.count + 1);
    this.labels = this.allocator.grow(this.labels, this.costs.length);
    this.allocateStates();
  }

  private allocateStates(): void {
    const { states, allocator } = this;
    const { width } = this.space;
    const addedCount = this.costs.length - states.length;
    allocator.charge(addedCount * BYTES_PER_VIEW);
    const words = allocator.allocate(Int32Array, addedCount * width);
    for (let i = 0; i < addedCount; i++) states.push(words.subarray(i * width, (i + 1) * width));
  }
}
