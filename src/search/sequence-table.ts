import type { Budget } from './budget.js';
import { hashWords } from './hash.js';
import { StateTable } from './state-table.js';

/** Interns variable-length integer sequences as ids 0, 1, 2, …, which a space can use as fixed-width states. */
export class SequenceTable {
  /** Sequence `id` is the range [offsets[id], offsets[id + 1]) of `words`. Both arrays are replaced on growth. */
  words: Int32Array;
  offsets: Int32Array;
  /** A sequence's key is its hash and the number of earlier sequences with that hash. */
  private readonly keys: StateTable;
  private readonly key = new Int32Array(2);

  constructor(private readonly budget: Budget) {
    this.words = budget.allocator.allocate(Int32Array, 64);
    this.offsets = budget.allocator.allocate(Int32Array, 16);
    this.keys = new StateTable(2, budget);
  }

  get size(): number {
    return this.keys.size;
  }

  /** Returns the id of the first `length` elements of `sequence`, inserting them if they are new. */
  intern(sequence: Int32Array, length: number): number {
    const { key, keys } = this;
    key[0] = hashWords(sequence, 0, length);
    for (key[1] = 0; ; key[1]++) {
      const id = keys.find(key);
      if (id < 0) return this.appendSequence(sequence, length);
      if (this.matchesSequence(id, sequence, length)) return id;
    }
  }

  private matchesSequence(id: number, sequence: Int32Array, length: number): boolean {
    const offset = this.offsets[id];
    if (this.offsets[id + 1] - offset !== length) return false;
    for (let i = 0; i < length; i++) if (this.words[offset + i] !== sequence[i]) return false;
    return true;
  }

  private appendSequence(sequence: Int32Array, length: number): number {
    const id = this.size;
    const offset = this.offsets[id];
    if (offset + length > this.words.length)
      this.words = this.budget.allocator.grow(this.words, offset + length);
    if (id + 2 > this.offsets.length) this.offsets = this.budget.allocator.grow(this.offsets, id + 2);
    for (let i = 0; i < length; i++) this.words[offset + i] = sequence[i];
    this.offsets[id + 1] = offset + length;
    return this.keys.intern(this.key);
  }
}
