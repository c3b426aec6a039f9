import type { Budget } from '../../search/budget.js';
import { SequenceTable } from '../../search/sequence-table.js';
import type { Grid } from './grid.js';
import { compareArms, locateArms } from './packed-set.js';

/** Interns thief sets. Arms of equal length are sorted, so sets that differ by a swap share an id. */
export class SetStore {
  /** Every set so far. The array is replaced as the store grows, but an old one stays valid. */
  sets: Float64Array = new Float64Array(0);
  /** The offsets in `sets` of the arms of the last set loaded. */
  readonly starts: Int32Array;
  /** A buffer large enough for any successor of the last set loaded. */
  scratch = new Float64Array(0);
  /** After `add`: the offsets of its argument's arms, and the arm at each sorted index. */
  readonly addedStarts: Int32Array;
  readonly order: Int32Array;
  private readonly table: SequenceTable;
  private viewedWords: Int32Array | null = null;
  private sorted = new Float64Array(0);
  private sortedWords = new Int32Array(0);

  constructor(
    readonly grid: Grid,
    budget: Budget,
  ) {
    const armCount = grid.lengths.length;
    this.table = new SequenceTable(budget);
    this.starts = new Int32Array(armCount + 1);
    this.addedStarts = new Int32Array(armCount + 1);
    this.order = new Int32Array(armCount);
    this.ensureCapacity(3 * armCount);
  }

  /** Where a set starts in `sets`. The table counts in halves of a double. */
  getOffset(id: number): number {
    return this.table.offsets[id] >> 1;
  }

  /** Points `starts` at a set's arms in the array that it returns. */
  loadSet(id: number): Float64Array {
    const { starts, sets } = this;
    const armCount = starts.length - 1;
    locateArms(sets, this.getOffset(id), starts);
    this.ensureCapacity(starts[armCount] - starts[0] + 2 * armCount);
    return sets;
  }

  add(set: Float64Array): number {
    const { addedStarts: starts, order, sorted, table } = this;
    const { groupStarts } = this.grid;
    locateArms(set, 0, starts);
    for (let arm = 0; arm < order.length; arm++) {
      let index = arm;
      for (; index > groupStarts[arm] && compareArms(set, starts[order[index - 1]], starts[arm]) < 0; index--)
        order[index] = order[index - 1];
      order[index] = arm;
    }
    let size = 0;
    for (let index = 0; index < order.length; index++)
      for (let offset = starts[order[index]]; offset < starts[order[index] + 1]; offset++)
        sorted[size++] = set[offset];
    const id = table.intern(this.sortedWords, 2 * size);
    if (table.words !== this.viewedWords) {
      this.viewedWords = table.words;
      this.sets = new Float64Array(table.words.buffer, 0, table.words.length >> 1);
    }
    return id;
  }

  private ensureCapacity(size: number): void {
    if (size <= this.scratch.length) return;
    this.scratch = new Float64Array(2 * size);
    this.sorted = new Float64Array(2 * size);
    this.sortedWords = new Int32Array(this.sorted.buffer);
  }
}
