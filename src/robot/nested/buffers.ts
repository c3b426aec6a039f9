import type { Budget } from '../../search/budget.js';
import { SequenceTable } from '../../search/sequence-table.js';
import { StateTable } from '../../search/state-table.js';
import { type Instruction, OPS, PLAIN_OP_COUNT } from '../model/card.js';
import { advanceRepeats, getOpRepeatLength, MAX_REPEAT_LENGTH, type Repeats } from '../model/repeats.js';

export const EMPTY_BUFFER = 0;
export const NO_SLOT = -1;

export interface BufferSlot {
  readonly depth: number;
  /** The plain instructions that the slot expands to. */
  readonly instructions: readonly Instruction[];
}

/**
 * The maximum expansion length of a slot of `depth`: 1, 3, 5, 9, 17, …. Among three consecutive slots, those
 * longer than one instruction all differ in depth, so each term is the sum of the previous three.
 */
export function getMaxExpansion(depth: number): number {
  let lengths: Repeats<number> = [1, 2, 3];
  for (let level = 0; level < depth; level++) lengths = advanceRepeats(lengths, lengths[2], (a, b) => a + b);
  return lengths[0];
}

/** Interns the repeat buffers at a nesting limit, lazily: they are maze-independent, but millions from nesting 4. */
export class BufferRegistry {
  /** A slot is its depth, then the plain ops that it expands to. Plain op n is slot n. */
  readonly slots: SequenceTable;
  /** A buffer is its last three slots, newest first, padded with NO_SLOT. */
  readonly table: StateTable;
  /** For each buffer and op, the successor buffer plus 1, or 0 if not yet computed. */
  private transitions: Int32Array;
  private origins: Int32Array;
  private expansion: Int32Array;
  private readonly scratchKey = new Int32Array(MAX_REPEAT_LENGTH).fill(NO_SLOT);

  constructor(
    readonly nesting: number,
    private readonly budget: Budget,
  ) {
    this.slots = new SequenceTable(budget);
    this.table = new StateTable(MAX_REPEAT_LENGTH, budget);
    this.origins = budget.allocator.allocate(Int32Array, 16);
    this.transitions = budget.allocator.allocate(Int32Array, 16 * OPS.length);
    this.expansion = budget.allocator.allocate(Int32Array, 32);
    for (let op = 0; op < PLAIN_OP_COUNT; op++) this.slots.intern(Int32Array.of(0, op), 2);
    this.table.intern(this.scratchKey);
  }

  /** The slot at index `age` of `buffer` (0 is the newest), or NO_SLOT. */
  getSlot(buffer: number, age: number): number {
    return this.table.words[buffer * MAX_REPEAT_LENGTH + age];
  }

  getDepth(slot: number): number {
    return this.slots.words[this.slots.offsets[slot]];
  }

  decodeBuffer(buffer: number): BufferSlot[] {
    const { words, offsets } = this.slots;
    const decoded: BufferSlot[] = [];
    for (let age = 0; age < MAX_REPEAT_LENGTH && this.getSlot(buffer, age) !== NO_SLOT; age++) {
      const slot = this.getSlot(buffer, age);
      const instructions: Instruction[] = [];
      for (let i = offsets[slot] + 1; i < offsets[slot + 1]; i++) instructions.push(OPS[words[i]]);
      decoded.push({ depth: this.getDepth(slot), instructions });
    }
    return decoded;
  }

  /** The buffer after an op that `buffer` allows. */
  getSuccessor(buffer: number, op: number): number {
    const cached = this.transitions[buffer * OPS.length + op];
    return cached !== 0 ? cached - 1 : this.computeSuccessor(buffer, op);
  }

  /** For each non-empty buffer, the `buffer * 9 + op` that created it. Replaying these restores the buffer ids. */
  getHistory(): Int32Array {
    return this.origins.subarray(1, this.table.size);
  }

  private computeSuccessor(buffer: number, op: number): number {
    const { scratchKey, table, budget } = this;
    const slot = this.internSlot(buffer, op);
    scratchKey[0] = slot;
    scratchKey[1] = slot === NO_SLOT ? NO_SLOT : this.getSlot(buffer, 0);
    scratchKey[2] = slot === NO_SLOT ? NO_SLOT : this.getSlot(buffer, 1);
    const count = table.size;
    const next = table.intern(scratchKey);
    if (next === this.origins.length) {
      this.origins = budget.allocator.grow(this.origins, next + 1);
      this.transitions = budget.allocator.grow(this.transitions, this.origins.length * OPS.length);
    }
    if (next === count) this.origins[next] = buffer * OPS.length + op;
    this.transitions[buffer * OPS.length + op] = next + 1;
    return next;
  }

  /** The slot id for `op` after `buffer`, or NO_SLOT if its depth is `nesting`, so that no repeat may cover it. */
  private internSlot(buffer: number, op: number): number {
    const { words, offsets } = this.slots;
    let depth = 0;
    for (let age = getOpRepeatLength(op) - 1; age >= 0; age--)
      depth = Math.max(depth, this.getDepth(this.getSlot(buffer, age)) + 1);
    if (depth >= this.nesting) return NO_SLOT;
    if (op < PLAIN_OP_COUNT) return op;

    let length = 1;
    for (let age = getOpRepeatLength(op) - 1; age >= 0; age--) {
      const covered = this.getSlot(buffer, age);
      const capacity = length + offsets[covered + 1] - offsets[covered];
      if (capacity > this.expansion.length)
        this.expansion = this.budget.allocator.grow(this.expansion, capacity);
      for (let i = offsets[covered] + 1; i < offsets[covered + 1]; i++) this.expansion[length++] = words[i];
    }
    this.expansion[0] = depth;
    return this.slots.intern(this.expansion, length);
  }
}
