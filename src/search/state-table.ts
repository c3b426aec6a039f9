import type { Budget } from './budget.js';
import { finalizeHash, hashWords, mixHash } from './hash.js';

/**
 * Interns fixed-width states as ids 0, 1, 2, … in insertion order. It uses open addressing over typed arrays, so only
 * memory limits its size, whereas a Map is limited to 2^24 entries.
 */
export class StateTable {
  size = 0;
  /** State `id` starts at `id * width`. The array is replaced as the table grows. */
  words: Int32Array;
  /**
   * Each holds id + 1, or 0 if empty, with a load factor of at most 1/2. The bits above the id hold the hash's high
   * bits, so a probe rarely reads a non-matching state.
   */
  private buckets: Int32Array;

  /** `capacity` is the initial number of states, and must be a power of two. */
  constructor(
    readonly width: number,
    private readonly budget: Budget,
    capacity = 8,
  ) {
    this.words = budget.allocator.allocate(Int32Array, capacity * width);
    this.buckets = budget.allocator.allocate(Int32Array, 2 * capacity);
  }

  /** Returns the id of `state`, inserting it if it is new. */
  intern(state: Int32Array): number {
    return this.width === 1 || this.width === 2 ? this.internShort(state) : this.probeBuckets(state, true);
  }

  /** The id of `state`, or -1. */
  find(state: Int32Array): number {
    return this.probeBuckets(state, false);
  }

  readState(id: number, target: Int32Array): void {
    const { width, words } = this;
    for (let i = 0; i < width; i++) target[i] = words[id * width + i];
  }

  /** Removes the newest state. No probe sequence passes its bucket, so no tombstone is needed. */
  pop(): void {
    const { width, buckets } = this;
    const mask = buckets.length - 1;
    let bucket = hashWords(this.words, (this.size - 1) * width, width) & mask;
    while ((buckets[bucket] & mask) !== this.size) bucket = (bucket + 1) & mask;
    buckets[bucket] = 0;
    this.size--;
  }

  release(): void {
    this.budget.allocator.release(this.words);
    this.budget.allocator.release(this.buckets);
  }

  private probeBuckets(state: Int32Array, shouldInsert: boolean): number {
    const { width, words, buckets } = this;
    const mask = buckets.length - 1;
    const hash = hashWords(state, 0, width);
    for (let bucket = hash & mask; ; bucket = (bucket + 1) & mask) {
      const entry = buckets[bucket];
      if (entry === 0) return shouldInsert ? this.appendState(state, bucket, hash & ~mask) : -1;
      if (((entry ^ hash) & ~mask) !== 0) continue;
      const id = (entry & mask) - 1;
      let equalCount = 0;
      while (equalCount < width && words[id * width + equalCount] === state[equalCount]) equalCount++;
      if (equalCount === width) return id;
    }
  }

  /** `probeBuckets` unrolled for a `width` of 1 or 2, which most spaces have. */
  private internShort(state: Int32Array): number {
    const { width, words, buckets } = this;
    const mask = buckets.length - 1;
    const first = state[0];
    const last = state[width - 1];
    const hash = finalizeHash(width === 1 ? mixHash(1, first) : mixHash(mixHash(2, first), last));
    for (let bucket = hash & mask; ; bucket = (bucket + 1) & mask) {
      const entry = buckets[bucket];
      if (entry === 0) return this.appendState(state, bucket, hash & ~mask);
      if (((entry ^ hash) & ~mask) !== 0) continue;
      const id = (entry & mask) - 1;
      if (words[id * width] === first && words[id * width + width - 1] === last) return id;
    }
  }

  private appendState(state: Int32Array, bucket: number, highBits: number): number {
    const { width } = this;
    const offset = this.size * width;
    if (offset + width > this.words.length)
      this.words = this.budget.allocator.grow(this.words, offset + width);
    for (let i = 0; i < width; i++) this.words[offset + i] = state[i];
    this.buckets[bucket] = highBits | ++this.size;
    if (this.size * 2 > this.buckets.length) this.growBuckets();
    return this.size - 1;
  }

  private growBuckets(): void {
    const { width, words, size, budget } = this;
    const growthFactor = budget.allocator.canQuadruple(this.buckets) ? 4 : 2;
    const buckets = budget.allocator.allocate(Int32Array, this.buckets.length * growthFactor);
    const mask = buckets.length - 1;
    for (let id = 0; id < size; id++) {
      if ((id & 0xfffff) === 0xfffff) budget.poll();
      const hash = hashWords(words, id * width, width);
      let bucket = hash & mask;
      while (buckets[bucket] !== 0) bucket = (bucket + 1) & mask;
      buckets[bucket] = (hash & ~mask) | (id + 1);
    }
    budget.allocator.release(this.buckets);
    this.buckets = buckets;
  }
}
