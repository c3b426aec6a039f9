import type { Budget } from './budget.js';
import { OpenList } from './open-list.js';
import { validateCost } from './space.js';

/** Receives the incoming moves of a state from `predecessors`. */
export interface Predecessors {
  /** Adds a move from the state with index `from`. `cost` is non-negative, and 1 by default. */
  add(from: number, cost?: number): void;
}

/** A space for backward search from `goals`. State indices lie in [0, size), and some may be unused. */
export interface BackwardSpace {
  readonly size: number;
  readonly goals: ArrayLike<number>;
  /** Calls `moves.add` for every move into the state `index`. */
  predecessors(index: number, moves: Predecessors): void;
}

/** @internal Represents Infinity in a Uint8Array table. */
const NO_DISTANCE = 255;
/** @internal */
export type DistanceTable = Uint8Array | Float64Array;

/** @internal */
export function getDistance(table: DistanceTable, index: number): number {
  const distance = table[index];
  return distance === NO_DISTANCE && table instanceof Uint8Array ? Infinity : distance;
}

/** @internal */
export function createStateIndexError(index: number, size: number): RangeError {
  return new RangeError(`abstract state index ${index} is outside the range from 0 to ${size - 1}`);
}

/** @internal Returns the minimum cost from each state to a goal, as bytes if all the values fit. */
export function buildDistanceTable(space: BackwardSpace, budget: Budget): DistanceTable {
  return new BackwardSearch(space, budget).run();
}

/**
 * Dijkstra's algorithm. A state whose distance is at least that of the queue's tail joins a FIFO queue, and only the
 * others use the heap, so costs of 0 and 1 take linear time.
 */
class BackwardSearch implements Predecessors {
  private table: DistanceTable;
  /** The distance of the state being expanded. */
  private distance = 0;
  private readonly heap: OpenList;
  private queue: Int32Array;
  private queueDistances: Float64Array;
  private head = 0;
  private tail = 0;

  constructor(
    private readonly space: BackwardSpace,
    private readonly budget: Budget,
  ) {
    this.table = budget.allocator.allocate(Uint8Array, space.size).fill(NO_DISTANCE);
    this.heap = new OpenList(budget.allocator);
    this.queue = budget.allocator.allocate(Int32Array, 64);
    this.queueDistances = budget.allocator.allocate(Float64Array, 64);
  }

  run(): DistanceTable {
    const { space, heap, budget } = this;
    for (let i = 0; i < space.goals.length; i++) this.add(space.goals[i], 0);
    while (heap.size > 0 || this.head < this.tail) {
      budget.tick();
      const isFromQueue =
        this.head < this.tail && !(heap.size > 0 && heap.minPriority < this.queueDistances[this.head]);
      this.distance = isFromQueue ? this.queueDistances[this.head] : heap.minPriority;
      const index = isFromQueue ? this.queue[this.head++] : heap.pop();
      if (this.table[index] === this.distance) space.predecessors(index, this);
    }
    heap.release();
    budget.allocator.release(this.queue);
    budget.allocator.release(this.queueDistances);
    return this.table;
  }

  add(from: number, cost = 1): void {
    validateCost(cost, false);
    const oldDistance = getDistance(this.table, from);
    const distance = this.distance + cost;
    if (distance >= oldDistance) return;
    if (oldDistance === undefined) throw createStateIndexError(from, this.space.size);
    if (!(distance < NO_DISTANCE && Number.isInteger(distance)) && this.table instanceof Uint8Array)
      this.widenTable();
    this.table[from] = distance;
    if (this.head < this.tail && distance < this.queueDistances[this.tail - 1])
      this.heap.push(from, distance, 0);
    else {
      if (this.tail === this.queue.length) this.compactQueue();
      this.queue[this.tail] = from;
      this.queueDistances[this.tail++] = distance;
    }
  }

  private compactQueue(): void {
    const { head, tail, budget } = this;
    this.queue.copyWithin(0, head, tail);
    this.queueDistances.copyWithin(0, head, tail);
    this.head = 0;
    this.tail = tail - head;
    if (2 * this.tail < tail) return;
    this.queue = budget.allocator.grow(this.queue, tail + 1);
    this.queueDistances = budget.allocator.grow(this.queueDistances, this.queue.length);
  }

  private widenTable(): void {
    const byteTable = this.table;
    this.table = this.budget.allocator.allocate(Float64Array, byteTable.length);
    for (let index = 0; index < byteTable.length; index++) this.table[index] = getDistance(byteTable, index);
    this.budget.allocator.release(byteTable);
  }
}
