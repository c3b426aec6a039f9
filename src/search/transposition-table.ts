import type { Budget } from './budget.js';
import type { MoveStack } from './move-stack.js';
import type { Path } from './result.js';
import { StateTable } from './state-table.js';

/** A record's fields: the last round that entered the state at its minimum cost, and that path's last move. */
const ROUND = 0;
const PARENT = 1;
const LABEL = 2;
const RECORD_SIZE = 3;
/** The number of cost buckets for sorting roots. */
const BUCKET_COUNT = 256;

/**
 * IDA*'s table: the cheapest known path to up to `capacity` states, plus the other states on the current path. Costs
 * persist across rounds, since a path within one cost bound is within every later one.
 *
 * Until the table is full, a round resumes from the frontier. Its roots are the states with pruned successors, in
 * descending order of cost, so that the last round finds a goal early.
 */
export class TranspositionTable {
  private readonly states: StateTable;
  private readonly capacity: number;
  private costs: Float64Array;
  /** By state, the minimum f-value of its pruned successors. */
  private minCutoffs: Float64Array;
  private records: Int32Array;
  private round = 0;
  private roots: Int32Array;
  private rootCount = 0;
  /** The state id at each depth of the current path. */
  private path: Int32Array;
  /** The states on the current path that exceeded `capacity`, and the depth of each. */
  private readonly overflow: StateTable;
  private overflowDepths: Int32Array;

  constructor(
    private readonly stack: MoveStack,
    requestedSize: number,
    private readonly budget: Budget,
  ) {
    const width = stack.current.length;
    this.states = new StateTable(width, budget);
    this.overflow = new StateTable(width, budget);
    this.costs = budget.allocator.allocate(Float64Array, 16);
    this.minCutoffs = budget.allocator.allocate(Float64Array, 16);
    this.records = budget.allocator.allocate(Int32Array, 16 * RECORD_SIZE);
    this.roots = budget.allocator.allocate(Int32Array, 16);
    this.path = budget.allocator.allocate(Int32Array, 16);
    this.overflowDepths = budget.allocator.allocate(Int32Array, 16);
    // Use a third of the free memory, so that the arrays can still double.
    const bytesPerState = 4 * width + 48;
    this.capacity = Math.min(requestedSize, Math.floor(budget.allocator.freeBytes / 3 / bytesPerState));
    this.states.intern(stack.current);
  }

  get isFull(): boolean {
    return this.states.size >= this.capacity;
  }

  /** Selects the roots for `costBound`. Returns the minimum cutoff of the states deferred to later rounds. */
  beginRound(costBound: number): number {
    this.round++;
    if (this.isFull) {
      this.roots[0] = 0;
      this.rootCount = 1;
      return Infinity;
    }
    const { size } = this.states;
    if (size > this.roots.length) this.roots = this.budget.allocator.grow(this.roots, size);
    const { costs, minCutoffs, roots } = this;
    // A counting sort is linear, and preserves memory locality within a bucket.
    const scale = (BUCKET_COUNT - 1) / Math.max(costBound, 1e-300);
    const ends = new Int32Array(BUCKET_COUNT);
    let nextBound = Infinity;
    for (let id = 0; id < size; id++) {
      if (minCutoffs[id] <= costBound) ends[(costs[id] * scale) | 0]++;
      else if (minCutoffs[id] < nextBound) nextBound = minCutoffs[id];
    }
    for (let bucket = 1; bucket < BUCKET_COUNT; bucket++) ends[bucket] += ends[bucket - 1];
    this.rootCount = ends[BUCKET_COUNT - 1];
    for (let id = 0; id < size; id++)
      if (minCutoffs[id] <= costBound) roots[--ends[(costs[id] * scale) | 0]] = id;
    return nextBound;
  }

  /** Restarts the stack at the next root not yet entered in this round. Returns false if none remains. */
  enterNextRoot(): boolean {
    const { records, stack } = this;
    while (this.rootCount > 0) {
      const root = this.roots[--this.rootCount];
      if (records[root * RECORD_SIZE + ROUND] === this.round) continue;
      this.markEntered(root, 0);
      stack.restartPath(this.costs[root]);
      this.states.readState(root, stack.current);
      return true;
    }
    return false;
  }

  /** Records that the current state was pruned at `fValue`. */
  recordCutoff(fValue: number): void {
    if (this.isFull) return;
    const parent = this.path[this.stack.depth - 1];
    this.minCutoffs[parent] = Math.min(this.minCutoffs[parent], fValue);
  }

  /** Whether the current state, which is being pruned, was already entered by a cheaper path. */
  hasCurrentState(): boolean {
    const { current, depth } = this.stack;
    if (this.states.find(current) >= 0) return true;
    this.truncateOverflow(depth);
    return this.overflow.find(current) >= 0;
  }

  /** Records the path to the current state. Returns false if this round covers it by a path of no greater cost. */
  enterState(): boolean {
    const { states, stack } = this;
    const { current, cost, depth } = stack;
    const oldSize = states.size;
    if (this.overflow.size > 0) this.truncateOverflow(depth);
    const id = oldSize < this.capacity ? states.intern(current) : states.find(current);
    if (id < 0) return this.enterOverflow(current, depth);
    if (id === this.costs.length || depth >= this.path.length) this.growArrays(depth);
    const { costs, records } = this;
    if (id === oldSize || cost < costs[id]) {
      costs[id] = cost;
      // PARENT is wrong if the parent overflowed, but such states never become roots.
      records[id * RECORD_SIZE + PARENT] = this.path[depth - 1];
      records[id * RECORD_SIZE + LABEL] = stack.label;
    } else if (cost > costs[id] || records[id * RECORD_SIZE + ROUND] === this.round) return false;
    this.markEntered(id, depth);
    return true;
  }

  /** Returns the path from the start to the current state. */
  buildPath(): Path {
    const { records } = this;
    const { words, width } = this.states;
    const ids: number[] = [];
    for (let id = this.path[0]; id !== 0; id = records[id * RECORD_SIZE + PARENT]) ids.push(id);
    ids.reverse();
    const getState = (id: number): number[] => [...words.subarray(id * width, (id + 1) * width)];
    const { cost, labels, states } = this.stack.buildPath();
    return {
      cost,
      labels: [...ids.map((id) => records[id * RECORD_SIZE + LABEL]), ...labels],
      states: [...ids.map((id) => getState(records[id * RECORD_SIZE + PARENT])), ...states],
    };
  }

  private markEntered(id: number, depth: number): void {
    this.records[id * RECORD_SIZE + ROUND] = this.round;
    this.minCutoffs[id] = Infinity;
    this.path[depth] = id;
  }

  private growArrays(depth: number): void {
    const { budget } = this;
    if (depth >= this.path.length) this.path = budget.allocator.grow(this.path, depth + 1);
    if (this.states.size <= this.costs.length) return;
    this.costs = budget.allocator.grow(this.costs, this.states.size);
    this.minCutoffs = budget.allocator.grow(this.minCutoffs, this.costs.length);
    this.records = budget.allocator.grow(this.records, this.costs.length * RECORD_SIZE);
  }

  private enterOverflow(state: Int32Array, depth: number): boolean {
    const { size } = this.overflow;
    if (this.overflow.intern(state) < size) return false;
    if (size === this.overflowDepths.length)
      this.overflowDepths = this.budget.allocator.grow(this.overflowDepths, size + 1);
    this.overflowDepths[size] = depth;
    return true;
  }

  private truncateOverflow(depth: number): void {
    const { overflow, overflowDepths } = this;
    while (overflow.size > 0 && overflowDepths[overflow.size - 1] >= depth) overflow.pop();
  }
}
