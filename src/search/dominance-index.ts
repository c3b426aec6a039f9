import type { Budget } from './budget.js';

const LEAF_SIZE = 8;

type IdPredicate = (id: number) => boolean;

/**
 * Finds stored points that are <= a query point in every coordinate. A space maps better states to lower points, and
 * runs its exact dominance test on the candidates only.
 *
 * The points form k-d trees whose sizes are the binary digits of `size`, so a tree is rebuilt only when two of equal
 * size merge. Each subtree stores its corner: the minimum of each coordinate.
 */
export class DominanceIndex {
  private size = 0;
  /** A row is a point's coordinates, then its id. */
  private rows: Float64Array;
  private corners: Float64Array;
  private readonly stride: number;

  constructor(
    private readonly dimensions: number,
    private readonly budget: Budget,
  ) {
    this.stride = dimensions + 1;
    this.rows = budget.allocator.allocate(Float64Array, LEAF_SIZE * this.stride);
    this.corners = budget.allocator.allocate(Float64Array, 2 * dimensions);
  }

  add(point: Float64Array, id: number): void {
    const { stride, dimensions, budget } = this;
    const offset = this.size * stride;
    if (offset + stride > this.rows.length) this.rows = budget.allocator.grow(this.rows, offset + stride);
    this.rows.set(point, offset);
    this.rows[offset + dimensions] = id;
    const size = ++this.size;
    if (size % LEAF_SIZE !== 0) return;
    const minLength = ((2 * size) / LEAF_SIZE) * dimensions;
    if (minLength > this.corners.length) this.corners = budget.allocator.grow(this.corners, minLength);
    this.buildSubtree(size - (size & -size), size);
  }

  /** Whether `predicate` holds for the id of any stored point <= `point`. The newest trees are searched first. */
  hasDominator(point: Float64Array, predicate: IdPredicate): boolean {
    let end = this.size - (this.size % LEAF_SIZE);
    if (this.scanRows(end, this.size, point, predicate)) return true;
    for (; end > 0; end -= end & -end)
      if (this.searchSubtree(end - (end & -end), end, point, predicate)) return true;
    return false;
  }

  /** Subtrees are aligned row ranges, so their midpoints are unique. */
  private getCornerOffset(from: number, to: number): number {
    return ((from + to) / LEAF_SIZE) * this.dimensions;
  }

  private searchSubtree(from: number, to: number, point: Float64Array, predicate: IdPredicate): boolean {
    const { corners, dimensions } = this;
    const corner = this.getCornerOffset(from, to);
    for (let i = 0; i < dimensions; i++) if (corners[corner + i] > point[i]) return false;
    if (to - from === LEAF_SIZE) return this.scanRows(from, to, point, predicate);
    const middle = (from + to) >>> 1;
    return (
      this.searchSubtree(from, middle, point, predicate) || this.searchSubtree(middle, to, point, predicate)
    );
  }

  private scanRows(from: number, to: number, point: Float64Array, predicate: IdPredicate): boolean {
    const { rows, dimensions, stride } = this;
    for (let offset = from * stride; offset < to * stride; offset += stride) {
      let i = 0;
      while (i < dimensions && rows[offset + i] <= point[i]) i++;
      if (i === dimensions && predicate(rows[offset + i])) return true;
    }
    return false;
  }

  private buildSubtree(from: number, to: number): void {
    this.budget.tick();
    const { rows, corners, dimensions, stride } = this;
    const corner = this.getCornerOffset(from, to);
    let splitAxis = 0;
    let maxExtent = -1;
    for (let i = 0; i < dimensions; i++) {
      let low = Infinity;
      let high = -Infinity;
      for (let offset = from * stride + i; offset < to * stride; offset += stride) {
        if (rows[offset] < low) low = rows[offset];
        if (rows[offset] > high) high = rows[offset];
      }
      corners[corner + i] = low;
      if (high - low > maxExtent) {
        maxExtent = high - low;
        splitAxis = i;
      }
    }
    if (to - from === LEAF_SIZE) return;
    const middle = (from + to) >>> 1;
    this.partitionRows(from, to - 1, middle, splitAxis);
    this.buildSubtree(from, middle);
    this.buildSubtree(middle, to);
  }

  /** Quickselect on rows `first` to `last`: in `coordinate`, every row before `rank` is <= every row from `rank` on. */
  private partitionRows(first: number, last: number, rank: number, coordinate: number): void {
    const { rows, stride } = this;
    for (let low = first, high = last; low < high;) {
      const pivot = rows[rank * stride + coordinate];
      let left = low;
      let right = high;
      while (left <= right) {
        while (rows[left * stride + coordinate] < pivot) left++;
        while (rows[right * stride + coordinate] > pivot) right--;
        if (left <= right) this.swapRows(left++, right--);
      }
      if (right < rank) low = left;
      if (rank < left) high = right;
    }
  }

  private swapRows(a: number, b: number): void {
    const { rows, stride } = this;
    for (let i = 0; i < stride; i++) {
      const value = rows[a * stride + i];
      rows[a * stride + i] = rows[b * stride + i];
      rows[b * stride + i] = value;
    }
  }
}
