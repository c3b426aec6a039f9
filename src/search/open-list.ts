import type { Allocator } from './allocator.js';

/**
 * A binary min-heap of nodes, ordered by `priority` and then `tieBreak`. It uses typed arrays because a generic heap
 * allocates an entry for each push; `npm run bench -- heap` compares the two.
 */
export class OpenList {
  size = 0;
  private nodes: Int32Array;
  /** Interleaved (priority, tieBreak) pairs. */
  private keys: Float64Array;

  constructor(
    private readonly allocator: Allocator,
    capacity = 64,
  ) {
    this.nodes = allocator.allocate(Int32Array, capacity);
    this.keys = allocator.allocate(Float64Array, 2 * capacity);
  }

  get minPriority(): number {
    return this.keys[0];
  }

  push(node: number, priority: number, tieBreak: number): void {
    if (this.size === this.nodes.length) {
      this.nodes = this.allocator.grow(this.nodes, this.size + 1);
      this.keys = this.allocator.grow(this.keys, this.nodes.length * 2);
    }
    this.siftUp(this.size++, node, priority, tieBreak);
  }

  pop(): number {
    const { nodes, keys } = this;
    const top = nodes[0];
    const last = --this.size;
    // Bottom-up deletion: the last entry usually belongs near a leaf, so move the hole to a leaf and sift up.
    let hole = 0;
    for (let child = 1; child < last; child = 2 * hole + 1) {
      const left = keys[2 * child];
      if (child + 1 < last) {
        const right = keys[2 * child + 2];
        if (right < left || (right === left && keys[2 * child + 3] < keys[2 * child + 1])) child++;
      }
      nodes[hole] = nodes[child];
      keys[2 * hole] = keys[2 * child];
      keys[2 * hole + 1] = keys[2 * child + 1];
      hole = child;
    }
    this.siftUp(hole, nodes[last], keys[2 * last], keys[2 * last + 1]);
    return top;
  }

  release(): void {
    this.allocator.release(this.nodes);
    this.allocator.release(this.keys);
  }

  private siftUp(startIndex: number, node: number, priority: number, tieBreak: number): void {
    const { nodes, keys } = this;
    let hole = startIndex;
    while (hole > 0) {
      const parent = (hole - 1) >> 1;
      const parentPriority = keys[2 * parent];
      if (parentPriority < priority || (parentPriority === priority && keys[2 * parent + 1] <= tieBreak))
        break;
      nodes[hole] = nodes[parent];
      keys[2 * hole] = parentPriority;
      keys[2 * hole + 1] = keys[2 * parent + 1];
      hole = parent;
    }
    nodes[hole] = node;
    keys[2 * hole] = priority;
    keys[2 * hole + 1] = tieBreak;
  }
}
