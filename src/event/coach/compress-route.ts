import { OPS, PLAIN_OP_COUNT } from '../../robot/model/card.js';
import { CRASH_POSE, GOAL_POSE, START_POSE } from '../../robot/model/pose-table.js';
import { countAllowedOps, getOpRepeatLength } from '../../robot/model/repeats.js';
import type { Budget } from '../../search/budget.js';
import { StateTable } from '../../search/state-table.js';
import type { RouteTable } from './route-table.js';

// Offsets in a record. Records form a tree of cards, and each also represents its card's last slot.
const PARENT = 0;
const OP = 1;
const POSE = 2;
/** The slot to play instead: this one, or the slot that a run of P1s repeats. */
const SOURCE = 3;
/** The count of plain steps that the slot expands to, their polynomial hash, and HASH_BASE ** count. */
const STEPS = 4;
const HASH = 5;
const POWER = 6;
const RECORD_SIZE = 7;

const HASH_BASE = 0x01000193;
/** The resulting pose is cached for slots of at least this many steps. */
const MIN_CACHED_STEPS = 48;
const MAX_STEPS = 1 << 28;

/**
 * A beam search for a short card on a route: each layer keeps the `width` cards that are nearest the end.
 * It proves nothing, so it may compare slots by hash.
 */
export class RouteBeamSearch {
  private records: Int32Array;
  private readonly candidates: Int32Array;
  private readonly ranks: Float64Array;
  private readonly key = new Int32Array(4);
  private readonly cacheKeys: StateTable;
  private cachedPoses: Int32Array;

  constructor(
    private readonly table: RouteTable,
    private readonly width: number,
    private readonly budget: Budget,
  ) {
    this.records = budget.allocator.allocate(Int32Array, 64 * RECORD_SIZE);
    this.candidates = budget.allocator.allocate(Int32Array, width * OPS.length * RECORD_SIZE);
    this.ranks = budget.allocator.allocate(Float64Array, width * OPS.length);
    this.cacheKeys = new StateTable(2, budget);
    this.cachedPoses = budget.allocator.allocate(Int32Array, 16);
  }

  /** Returns the ops of a card of up to `maxLength` slots, or null if it finds none. */
  search(maxLength: number): number[] | null {
    const { table, candidates, ranks, budget } = this;
    // Record 0 is the empty card, and its own parent.
    this.records[POSE] = START_POSE;
    for (let length = 0, from = 0, to = RECORD_SIZE; length < maxLength && from < to; length++) {
      const closedSet = new StateTable(4, budget);
      let count = 0;
      for (let card = from; card < to; card += RECORD_SIZE) {
        budget.tick();
        budget.counters.expanded++;
        for (let op = 0; op < countAllowedOps(length); op++) {
          const pose = this.playOp(card, op, this.records[card + POSE]);
          if (table.distances[pose] === 0) return [...this.traceOps(card), op];
          if (pose === CRASH_POSE) continue;
          if (closedSet.intern(this.writeCandidate(count * RECORD_SIZE, card, op, pose)) < count) continue;
          ranks[count] = table.distances[pose] * ranks.length + count;
          count++;
        }
      }
      closedSet.release();

      const selected = ranks.subarray(0, count).sort().subarray(0, this.width);
      const minCapacity = to + selected.length * RECORD_SIZE;
      if (minCapacity > this.records.length) this.records = budget.allocator.grow(this.records, minCapacity);
      from = to;
      for (const rank of selected) {
        const candidate = (rank % ranks.length) * RECORD_SIZE;
        for (let i = 0; i < RECORD_SIZE; i++) this.records[to + i] = candidates[candidate + i];
        this.records[to + SOURCE] ||= to;
        to += RECORD_SIZE;
      }
    }
    return null;
  }

  /** Writes the candidate that appends `op` to `card` at `offset`, and returns its closed-set key. */
  private writeCandidate(offset: number, card: number, op: number, pose: number): Int32Array {
    const { records, candidates, key } = this;
    const isPlain = op < PLAIN_OP_COUNT;
    let steps = isPlain ? 1 : 0;
    let hash = isPlain ? op + 1 : 0;
    let power = isPlain ? HASH_BASE : 1;
    for (let rest = getOpRepeatLength(op), slot = card; rest > 0; rest--, slot = records[slot + PARENT]) {
      steps = Math.min(MAX_STEPS, steps + records[slot + STEPS]);
      hash = (Math.imul(records[slot + HASH], power) + hash) | 0;
      power = Math.imul(power, records[slot + POWER]);
    }
    candidates[offset + PARENT] = card;
    candidates[offset + OP] = op;
    candidates[offset + POSE] = pose;
    candidates[offset + SOURCE] = op === PLAIN_OP_COUNT ? records[card + SOURCE] : 0;
    candidates[offset + STEPS] = steps;
    candidates[offset + HASH] = hash;
    candidates[offset + POWER] = power;
    key[0] = pose;
    key[1] = hash;
    key[2] = records[card + HASH];
    key[3] = records[records[card + PARENT] + HASH];
    return key;
  }

  /** Plays `op` as the slot after `card`. */
  private playOp(card: number, op: number, from: number): number {
    if (op < PLAIN_OP_COUNT) return this.table.next[from * PLAIN_OP_COUNT + op];
    const pose = op === PLAIN_OP_COUNT ? from : this.playOp(this.records[card + PARENT], op - 1, from);
    return pose <= GOAL_POSE ? pose : this.playSlot(this.records[card + SOURCE], pose);
  }

  private playSlot(slot: number, from: number): number {
    const { records, cacheKeys, key, budget } = this;
    const parent = records[slot + PARENT];
    const op = records[slot + OP];
    if (records[slot + STEPS] < MIN_CACHED_STEPS) return this.playOp(parent, op, from);
    const cacheSize = cacheKeys.size;
    key[0] = slot;
    key[1] = from;
    const id = cacheKeys.intern(key);
    if (id < cacheSize) return this.cachedPoses[id];
    budget.tick();
    const pose = this.playOp(parent, op, from);
    if (id >= this.cachedPoses.length) this.cachedPoses = budget.allocator.grow(this.cachedPoses, id + 1);
    this.cachedPoses[id] = pose;
    return pose;
  }

  private traceOps(card: number): number[] {
    const ops: number[] = [];
    for (let slot = card; slot !== 0; slot = this.records[slot + PARENT]) ops.push(this.records[slot + OP]);
    return ops.reverse();
  }
}
