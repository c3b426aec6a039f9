import type { Budget } from '../../search/budget.js';
import { StateTable } from '../../search/state-table.js';
import { PLAIN_OP_COUNT } from '../model/card.js';
import { CRASH_POSE, GOAL_POSE, type PoseTable, UNREACHABLE } from '../model/pose-table.js';

/** Maps every pose to `CRASH_POSE`. It represents a repeat that would start before slot 1. */
export const CRASH_FUNCTION = 0;

type PoseArray = Uint8Array | Uint16Array | Uint32Array;

/** Interns the pose-to-pose functions that slots apply, and identifies each by an integer. */
export class FunctionTable {
  /** The function of each plain op. Poses that cannot reach the goal are mapped to `CRASH_POSE`. */
  readonly plain: number[] = [];
  /** Function f takes pose p to `values[f * stride + p]`. The array is replaced as the table grows. */
  values: PoseArray;
  readonly stride: number;
  private readonly table: StateTable;
  private readonly scratch: PoseArray;
  private readonly scratchWords: Int32Array;
  /** Memoises `compose`: `composed[id]` is the result for pair `id`. */
  private readonly pairs: StateTable;
  private readonly pair = new Int32Array(2);
  private composed: Int32Array;

  constructor(
    { count, next }: PoseTable,
    distances: Int32Array,
    private readonly budget: Budget,
  ) {
    const Type = count <= 2 ** 8 ? Uint8Array : count <= 2 ** 16 ? Uint16Array : Uint32Array;
    this.stride = 4 * Math.ceil(count / 4);
    this.scratch = budget.allocator.allocate<PoseArray>(Type, this.stride);
    this.scratchWords = new Int32Array(this.scratch.buffer);
    this.values = new Type(0);
    this.table = new StateTable(this.scratchWords.length, budget);
    this.pairs = new StateTable(2, budget);
    this.composed = budget.allocator.allocate(Int32Array, 64);

    this.scratch[GOAL_POSE] = GOAL_POSE;
    this.internScratch();
    for (let op = 0; op < PLAIN_OP_COUNT; op++) {
      for (let pose = 0; pose < count; pose++) {
        const nextPose = next[pose * PLAIN_OP_COUNT + op];
        this.scratch[pose] = distances[nextPose] === UNREACHABLE ? CRASH_POSE : nextPose;
      }
      this.plain.push(this.internScratch());
    }
  }

  apply(f: number, pose: number): number {
    return this.values[f * this.stride + pose];
  }

  /** Returns the function that applies `first` and then `second`. */
  compose(first: number, second: number): number {
    if (first === CRASH_FUNCTION) return CRASH_FUNCTION;
    const { pair, pairs, scratch, values, stride } = this;
    pair[0] = first;
    pair[1] = second;
    const pairId = pairs.find(pair);
    if (pairId >= 0) return this.composed[pairId];

    const firstOffset = first * stride;
    const secondOffset = second * stride;
    for (let pose = 0; pose < stride; pose++)
      scratch[pose] = values[secondOffset + values[firstOffset + pose]];
    const f = this.internScratch();
    if (pairs.size === this.composed.length)
      this.composed = this.budget.allocator.grow(this.composed, pairs.size + 1);
    this.composed[pairs.intern(pair)] = f;
    return f;
  }

  private internScratch(): number {
    const f = this.table.intern(this.scratchWords);
    const { words } = this.table;
    if (this.values.byteLength !== words.byteLength)
      this.values = new (this.values.constructor as new (buffer: ArrayBufferLike) => PoseArray)(words.buffer);
    return f;
  }
}
