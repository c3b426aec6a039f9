import type { Allocator } from '../../search/allocator.js';
import { MAX_SLOTS, PLAIN_OP_COUNT } from '../model/card.js';
import { START_POSE } from '../model/pose-table.js';
import { MAX_REPEAT_LENGTH } from '../model/repeats.js';
import { type BufferRegistry, NO_SLOT } from './buffers.js';

/** A block has at most three slots for each level of nesting, and starts after a buffer. */
const MAX_TAPE_SLOTS = MAX_REPEAT_LENGTH * (MAX_SLOTS + 2);

/** A stack of expanded slots for depth-first search: a repeat executes a suffix. A write discards later slots. */
export class Tape {
  /** Slot n is `ops[starts[n]]` up to `ops[starts[n + 1]]`. */
  readonly starts = new Int32Array(MAX_TAPE_SLOTS);
  readonly depths = new Int32Array(MAX_TAPE_SLOTS);
  private ops: Uint8Array;

  constructor(private readonly allocator: Allocator) {
    this.ops = allocator.allocate(Uint8Array, MAX_TAPE_SLOTS);
  }

  /** The pose after a repeat of `repeatLength` slots at index `slot`, from pose `from`. */
  executeRepeat(slot: number, repeatLength: number, from: number, next: Int32Array): number {
    const { ops, starts } = this;
    let pose = from;
    for (let i = starts[slot - repeatLength], end = starts[slot]; i < end && pose >= START_POSE; i++)
      pose = next[pose * PLAIN_OP_COUNT + ops[i]];
    return pose;
  }

  writePlain(slot: number, op: number): void {
    this.reserveSlot(slot, 1, 0)[this.starts[slot]] = op;
  }

  writeRepeat(slot: number, repeatLength: number, depth: number): void {
    const end = this.starts[slot];
    const length = end - this.starts[slot - repeatLength];
    const ops = this.reserveSlot(slot, length, depth);
    for (let i = end; i < end + length; i++) ops[i] = ops[i - length];
  }

  /** Replaces the tape's content with the slots of `buffer`, and returns their count. */
  loadBuffer(buffers: BufferRegistry, buffer: number): number {
    const { words, offsets } = buffers.slots;
    let count = 0;
    for (let age = MAX_REPEAT_LENGTH - 1; age >= 0; age--) {
      const slot = buffers.getSlot(buffer, age);
      if (slot === NO_SLOT) continue;
      const length = offsets[slot + 1] - offsets[slot] - 1;
      const ops = this.reserveSlot(count, length, buffers.getDepth(slot));
      for (let i = 0; i < length; i++) ops[this.starts[count] + i] = words[offsets[slot] + 1 + i];
      count++;
    }
    return count;
  }

  private reserveSlot(slot: number, length: number, depth: number): Uint8Array {
    const end = this.starts[slot] + length;
    if (end > this.ops.length) this.ops = this.allocator.grow(this.ops, end);
    this.starts[slot + 1] = end;
    this.depths[slot] = depth;
    return this.ops;
  }
}
