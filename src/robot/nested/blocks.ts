// A card splits into blocks at each cut that no later repeat covers:
//
//     R1 | M1 R2 P2 M3 P3 | M2 | R3 M1 P2 P1
//          └───┴──┘     │        └───┴──┘  │
//              └──┴──┴──┘               └──┘
//
// Each repeat of a block covers the one before, so it is deeper, and a block holds at most `nesting` of them.
// (P1 after a plain slot is the exception, but the plain instruction itself dominates it.) At a cut the buffer
// is irrelevant, so one distance per pose suffices.
// Under `finish` a repeat continues over green, and a slot that ends there wins: those poses have distance 0.

import type { Allocator } from '../../search/allocator.js';
import type { Budget } from '../../search/budget.js';
import { MAX_SLOTS, PLAIN_OP_COUNT } from '../model/card.js';
import { CRASH_POSE, START_POSE } from '../model/pose-ids.js';
import { computePlainDistances, type PoseTable, UNREACHABLE } from '../model/pose-table.js';
import { MAX_REPEAT_LENGTH } from '../model/repeats.js';
import { Tape } from './tape.js';

/** The maximum number of consecutive plain slots inside a block: no repeat covers a slot before a longer run. */
export const MAX_GAP = MAX_REPEAT_LENGTH - 1;
const DISTANCE_CAP = MAX_SLOTS + 1;

/** Exact goal distances at a nesting limit, computed without the graph, in memory proportional to the poses. */
export class BlockDistances {
  readonly tape: Tape;
  readonly plainDistances: Int32Array;
  /** The transition table, with each pose that cannot reach the goal mapped to CRASH_POSE. */
  readonly next: Int32Array;
  /** Distances are exact below this. No shortest card from the start visits a state with a greater distance. */
  private cap: number;
  /** The goal distance in slots of each pose with an empty buffer. */
  private readonly distances: Int32Array;
  /** `lowerBounds[d]` bounds `distances` for plain distances >= d. Consecutive entries differ by at most 1. */
  private readonly lowerBounds: Int32Array;
  private nesting = 0;

  constructor(
    poses: PoseTable,
    nesting: number,
    slots: number,
    private readonly budget: Budget,
  ) {
    const plainDistances = computePlainDistances(poses, budget);
    const maxDistance = plainDistances.reduce((max, d) => (d === UNREACHABLE ? max : Math.max(max, d)), 0);
    this.plainDistances = plainDistances;
    this.tape = new Tape(budget.allocator);
    this.next = budget.allocator.allocate(Int32Array, poses.next.length);
    this.distances = budget.allocator.allocate(Int32Array, poses.count);
    this.lowerBounds = budget.allocator.allocate(Int32Array, maxDistance + 1);
    for (let i = 0; i < this.next.length; i++)
      this.next[i] = plainDistances[poses.next[i]] === UNREACHABLE ? CRASH_POSE : poses.next[i];
    for (let pose = 0; pose < poses.count; pose++)
      this.distances[pose] = Math.min(plainDistances[pose], DISTANCE_CAP);
    for (let distance = 0; distance <= maxDistance; distance++)
      this.lowerBounds[distance] = Math.min(distance, DISTANCE_CAP);
    this.cap = Math.min(slots + 1, this.distances[START_POSE]);

    // Each nesting starts from the previous one's distances, which prune nearly all of its blocks.
    const order = sortByDistance(plainDistances, maxDistance, budget.allocator);
    for (this.nesting = 1; this.nesting <= Math.min(nesting, this.cap); this.nesting++) this.relaxAll(order);
    this.nesting = nesting;
    budget.allocator.release(order);
  }

  /** The goal distance of `pose` with an empty buffer, capped at `cap`. */
  getDistance(pose: number): number {
    return Math.min(this.distances[pose], this.cap);
  }

  /**
   * The goal distance of `pose` if the block continues at tape index `slot`, capped at `limit`. The block's
   * next repeat must cover more than the last `gap` slots, which are plain.
   */
  extendBlock(pose: number, slot: number, gap: number, limit: number): number {
    if (!this.canImprove(pose, slot, gap, limit)) return limit;
    this.budget.tick();
    const { tape, next, distances } = this;
    let best = limit;
    for (let length = 1, depth = 1; length <= MAX_REPEAT_LENGTH && length <= slot; length++) {
      depth = Math.max(depth, tape.depths[slot - length] + 1);
      if (length <= gap || (length === 1 && depth === 1)) continue;
      const to = tape.executeRepeat(slot, length, pose, next);
      if (this.plainDistances[to] === 0) return 1;
      if (to === CRASH_POSE) continue;
      best = Math.min(best, 1 + distances[to]);
      if (depth === this.nesting) continue;
      tape.writeRepeat(slot, length, depth);
      best = 1 + this.extendBlock(to, slot + 1, 0, best - 1);
    }
    for (let op = 0; gap < MAX_GAP && op < PLAIN_OP_COUNT; op++) {
      const to = next[pose * PLAIN_OP_COUNT + op];
      if (to < START_POSE) continue;
      tape.writePlain(slot, op);
      best = 1 + this.extendBlock(to, slot + 1, gap + 1, best - 1);
    }
    return best;
  }

  /**
   * Whether a distance below `limit` is possible if each remaining repeat is a P3 whose steps all approach the
   * goal.
   */
  private canImprove(pose: number, slot: number, gap: number, limit: number): boolean {
    const { starts, depths } = this.tape;
    let p1Steps = starts[slot] - starts[slot - 1];
    let p2Steps = slot >= 2 ? starts[slot] - starts[slot - 2] : p1Steps + 1;
    let p3Steps = slot >= 3 ? starts[slot] - starts[slot - 3] : p2Steps + 1;
    let remaining = this.plainDistances[pose];
    const maxRepeats = Math.min(this.nesting - depths[slot - 1 - gap], limit - 1);
    for (let repeats = 1; repeats <= maxRepeats; repeats++) {
      const steps = p3Steps;
      remaining -= steps;
      if (remaining <= 0 || repeats + this.lowerBounds[remaining] < limit) return true;
      p3Steps = steps + p2Steps;
      p2Steps = steps + p1Steps;
      p1Steps = steps;
    }
    return false;
  }

  /** Relaxes every block from every pose in `order` until a fixed point (Bellman-Ford). */
  private relaxAll(order: Int32Array): void {
    const { budget, distances } = this;
    // A pose is relaxed again only if a distance small enough to improve it has decreased since `relaxedAt`.
    const relaxedAt = budget.allocator.allocate(Int32Array, distances.length);
    const decreasedAt = new Int32Array(DISTANCE_CAP + 1).fill(1);
    for (let clock = 1, lastClock = 0; clock !== lastClock;) {
      lastClock = clock;
      for (const pose of order) {
        budget.tick();
        const current = this.getDistance(pose);
        if (current < 2 || relaxedAt[pose] >= decreasedAt[current - 2]) continue;
        const candidate = this.searchBlocks(pose, current);
        if (candidate < current) {
          this.decreaseDistance(pose, candidate);
          decreasedAt.fill(++clock, candidate);
        }
        relaxedAt[pose] = clock;
      }
    }
    budget.allocator.release(relaxedAt);
  }

  private searchBlocks(pose: number, limit: number): number {
    let best = limit;
    for (let op = 0; op < PLAIN_OP_COUNT; op++)
      best = Math.min(best, 1 + this.distances[this.next[pose * PLAIN_OP_COUNT + op]]);
    for (let op = 0; op < PLAIN_OP_COUNT; op++) {
      const to = this.next[pose * PLAIN_OP_COUNT + op];
      if (to < START_POSE) continue;
      this.tape.writePlain(0, op);
      best = 1 + this.extendBlock(to, 1, 0, best - 1);
    }
    return best;
  }

  private decreaseDistance(pose: number, distance: number): void {
    const { lowerBounds } = this;
    const plainDistance = this.plainDistances[pose];
    this.distances[pose] = distance;
    if (pose === START_POSE) this.cap = distance;
    for (let i = plainDistance; lowerBounds[i] > distance; i--) lowerBounds[i] = distance;
    for (let i = plainDistance + 1; i < lowerBounds.length && lowerBounds[i] > lowerBounds[i - 1] + 1; i++)
      lowerBounds[i] = lowerBounds[i - 1] + 1;
  }
}

/** The poses that can reach the goal, counting-sorted by plain distance. */
function sortByDistance(plainDistances: Int32Array, maxDistance: number, allocator: Allocator): Int32Array {
  const offsets = allocator.allocate(Int32Array, maxDistance + 2);
  for (const distance of plainDistances) if (distance !== UNREACHABLE) offsets[distance + 1]++;
  for (let distance = 0; distance <= maxDistance; distance++) offsets[distance + 1] += offsets[distance];
  const order = allocator.allocate(Int32Array, offsets[maxDistance + 1]);
  for (let pose = 0; pose < plainDistances.length; pose++)
    if (plainDistances[pose] !== UNREACHABLE) order[offsets[plainDistances[pose]]++] = pose;
  allocator.release(offsets);
  return order;
}
