import type { Budget } from '../../../search/budget.js';
import { LimitReached, MEGABYTE } from '../../../search/limits.js';
import * as Header from '../constants/header.js';
import { CRASH_POSE, NO_COST } from '../constants/poses.js';
import { MAX_BATCH_SIZE } from '../constants/records.js';
import { BEAM } from '../constants/round-modes.js';
import * as Rule from '../constants/rules.js';
import { BINARIES } from '../kernel-binaries.js';
import type { MazeTables, Origin, Poses } from '../maze-tables.js';
import type { Tuning } from '../tuning.js';
import { compileModule, createKernel, type Kernel, StoreFull, type StoreHandle } from './kernel.js';
import { acquireMemory, createSharedMemory, growMemory, MAX_MEMORY_BYTES, releaseMemory } from './memory.js';
import type { Round } from './round.js';

export interface StoreOptions {
  /** The memory limit. The minimum that a search needs is charged to the budget even if it exceeds this. */
  readonly bytes: number;
  /** The maximum cost bound of a proof round. */
  readonly slots: number;
  readonly origin?: Origin;
  readonly threading?: ThreadOptions;
  readonly tuning?: Tuning;
}

/** For a store in shared memory. The caller passes `binaries`, so that browser bundles do not include them. */
export interface ThreadOptions {
  readonly threadCount: number;
  readonly binaries: Record<number, string>;
}

/** The other threads of a store. While resumed, they expand groups of the current layer. */
export interface WorkerGroup {
  resume(): void;
  /** Requests a pause after the current slice, or during it if `isImmediate`. Returns whether all have paused. */
  tryPause(isImmediate: boolean): boolean;
  /** Blocks until a worker ends a slice, or for a short timeout. */
  waitForSlice(): void;
  /** Whether a worker has abandoned a group since the last call, because the store was full or it failed. */
  takeFailure(): boolean;
}

const NO_WORKERS: WorkerGroup = {
  resume() {},
  tryPause: () => true,
  waitForSlice() {},
  takeFailure: () => false,
};

/** The store's fraction of a memory limit. The rest holds the units that a full store is exported to. */
export const STORE_SHARE = 0.7;
const MIN_HASH_TABLE_BYTES = 1 << 14;
/** The arena that each thread needs to expand one bucket, excluding functions. */
const THREAD_BYTES = 1 << 18;
/** Expanding a bucket materializes up to this many functions. Replaying its path adds up to two per slot. */
const FUNCTIONS_PER_BUCKET = 56;
const MAX_RESERVED_BYTES = 16 * MEGABYTE;
/** With fewer poses, the gain bound seldom improves on the level bound. */
const MIN_POSES_FOR_GAINS = 4096;
/** Maps of 64 levels are slower, and pay only from this plain distance of the start. */
const MIN_DISTANCE_FOR_64_LEVELS = 46;
/** A beam stores and ranks every node with at least this many slots left, whatever its tables cost. */
const BEAM_MIN_SLOTS = 6;
/** Storing a node pays if its subtree costs more than its table. That takes a slot more above each pose count. */
const POSE_COUNT_THRESHOLDS = [1700, 10_000, 50_000, 100_000, 1_000_000];

/** The kernel's memory: functions, closed sets, paths and the open list. It is cleared for each unit. */
export class Store {
  readonly handle: StoreHandle;
  /** The number of threads that can search in it, including this one. */
  readonly threadCount: number;
  /** This thread's instance. */
  readonly kernel: Kernel;
  readonly arenaBytes: number;
  workers = NO_WORKERS;
  /** A view of the whole memory. It is replaced when the memory grows. */
  words: Int32Array;
  private readonly arenaStart: number;
  private readonly minArenaBytes: number;
  private readonly rules: number;
  private peakUsedBytes = 0;

  constructor(
    private readonly tables: MazeTables,
    private readonly options: StoreOptions,
    budget: Budget,
  ) {
    const { poseCount, plain, distances, start } = tables;
    const { bytes, slots, origin, threading, tuning = {} } = options;
    const distance = start === CRASH_POSE ? 0 : distances[start];
    const levelCount = tuning.levelCount ?? (distance < MIN_DISTANCE_FOR_64_LEVELS ? 32 : 64);
    const usesGains = poseCount > MIN_POSES_FOR_GAINS && distance >= levelCount;
    this.rules = tuning.rules ?? (usesGains ? Rule.ALL : Rule.ALL & ~Rule.GAIN_BOUND);

    const threadBytes = (threading?.threadCount ?? 1) * (16 * poseCount + 2 * MEGABYTE);
    const overhead = threadBytes + 128 * poseCount + MAX_RESERVED_BYTES;
    const shared = threading && createSharedMemory(Math.min(MAX_MEMORY_BYTES, bytes + overhead));
    const memory = shared || acquireMemory();
    const module = compileModule((shared ? threading.binaries : BINARIES)[plain[0].BYTES_PER_ELEMENT]);
    const maxDepth = Math.max(slots, BEAM_MIN_SLOTS) + 1;
    this.handle = { module, memory, dimensions: [poseCount, levelCount, distances[poseCount - 1], maxDepth] };
    this.threadCount = shared ? threading.threadCount : 1;
    this.kernel = createKernel(this.handle, 0, {
      growArena: (end) => this.growArena(end >>> 0),
      pollLimits: () => budget.poll(),
    });

    const recordBytes = this.kernel.getRecordBytes(poseCount);
    const functionBytes = Math.min(MAX_RESERVED_BYTES, (FUNCTIONS_PER_BUCKET + 2 * slots) * recordBytes);
    const originBytes = origin ? (origin.functions.length + 1) * recordBytes : 0;
    this.arenaStart = this.kernel.fixedBytes.value + this.threadCount * this.kernel.threadAreaBytes.value;
    this.minArenaBytes = this.threadCount * THREAD_BYTES + functionBytes + originBytes;
    budget.allocator.charge(this.arenaStart + this.minArenaBytes);
    const maxArenaBytes = (shared ? memory.buffer.byteLength : MAX_MEMORY_BYTES) - this.arenaStart;
    const requestedBytes = tuning.arenaBytes ?? bytes - this.arenaStart;
    this.arenaBytes = Math.floor(Math.min(maxArenaBytes, Math.max(this.minArenaBytes, requestedBytes)));
    if (this.arenaStart <= 0 || this.arenaBytes < this.minArenaBytes) throw new LimitReached('memory');
    try {
      growMemory(memory, this.arenaStart + this.minArenaBytes);
    } catch {
      throw new LimitReached('memory');
    }
    this.words = new Int32Array(memory.buffer);
    this.writeTables(levelCount);
  }

  get usedBytes(): number {
    return Math.min(this.arenaBytes, (this.get(Header.ARENA_TOP) >>> 0) - this.arenaStart);
  }

  /** The peak memory use beyond what the budget was charged. */
  get peakBytes(): number {
    return Math.max(0, Math.max(this.peakUsedBytes, this.usedBytes) - this.minArenaBytes);
  }

  get isHashTableOverloaded(): boolean {
    return this.kernel.isOverloaded() !== 0;
  }

  get(address: number): number {
    return Atomics.load(this.words, address >> 2);
  }

  /** Returns the previous value. */
  set(address: number, value: number): number {
    return Atomics.exchange(this.words, address >> 2, value);
  }

  /** Empties the store for `round`, from `layer`. The workers must be paused, as for the next two methods. */
  clear(round: Round, layer: number): void {
    const { kernel } = this;
    this.peakUsedBytes = Math.max(this.peakUsedBytes, this.usedBytes);
    // The next unit is usually at least as large as the last.
    const entryCount = Math.min(this.get(Header.HASH_ENTRY_COUNT), this.arenaBytes / 512);
    this.words.fill(0, Header.COST_BOUND >> 2, Header.BYTES >> 2);
    this.set(Header.EPOCH, this.get(Header.EPOCH) + 1);
    this.set(Header.ARENA_TOP, this.arenaStart);
    this.set(Header.LAYER, layer);
    this.set(Header.HASH_TABLE_BYTES, 0);
    this.writeRound(round);
    kernel.resizeHashTable(Math.max(MIN_HASH_TABLE_BYTES, 2 ** Math.ceil(Math.log2(16 * entryCount))));
    kernel.syncThread();
    kernel.insertFixedFunctions();
    for (const [i, address] of [Header.ORIGIN_X, Header.ORIGIN_PREV1, Header.ORIGIN_PREV2].entries()) {
      const table = this.options.origin?.functions[i];
      this.set(address, table ? this.internFunction(table) : kernel.alwaysCrash.value);
    }
  }

  /** Returns the address of the function that has `table`. */
  internFunction(table: Poses): number {
    const address = this.kernel.reserveTable();
    new Uint8Array(this.words.buffer).set(new Uint8Array(table.buffer), address);
    return this.kernel.internTable(address);
  }

  growHashTable(): void {
    const bytes = this.get(Header.HASH_TABLE_BYTES);
    this.kernel.resizeHashTable(bytes * (bytes < Math.min(8 * MEGABYTE, this.arenaBytes / 64) ? 4 : 2));
  }

  /** No root with g = 0 and a pose at or above the result leads to a goal node of `round`. */
  computeRootLimit(round: Round): number {
    this.writeRound(round);
    return this.kernel.computeRootLimit(round.costBound);
  }

  release(): void {
    releaseMemory(this.handle.memory);
  }

  writeRound({ mode, costBound, costs, isBounded }: Round): void {
    const { kernel, tables } = this;
    const { tuning = {} } = this.options;
    // All the functions of one bucket must fit at once, which limits the depth of a stored node.
    const functionBytes = this.arenaBytes - this.threadCount * THREAD_BYTES;
    const spareCount = functionBytes / kernel.getRecordBytes(tables.poseCount) - FUNCTIONS_PER_BUCKET;
    const maxStoredG = mode === BEAM ? costBound : Math.floor(Math.max(0, spareCount) / 2);
    const defaultMinSlots = 3 + POSE_COUNT_THRESHOLDS.filter((count) => tables.poseCount > count).length;
    const minSlots = Math.max(tuning.minSlotsToStore ?? defaultMinSlots, costBound - maxStoredG);
    const defaultBatchSize = Math.max(1, MAX_BATCH_SIZE >> Math.max(0, 2 * (minSlots - 5)));
    this.set(Header.ROUND_MODE, mode);
    this.set(Header.COST_BOUND, costBound);
    this.set(Header.ENABLED_RULES, isBounded ? this.rules : this.rules & Rule.DUPLICATES);
    this.set(Header.MIN_SLOTS_TO_STORE, mode === BEAM ? Math.min(minSlots, BEAM_MIN_SLOTS) : minSlots);
    this.set(Header.BATCH_SIZE, tuning.batchSize ?? defaultBatchSize);

    const { buffer } = this.words;
    new Uint16Array(buffer, kernel.costs.value).set(costs);
    const levels = new Uint8Array(buffer, kernel.levels.value, tables.poseCount);
    const maxLevels = new Uint8Array(buffer, kernel.levelByCost.value, costBound + 1).fill(0);
    for (let pose = CRASH_POSE + 1; pose < costs.length; pose++)
      if (costs[pose] !== NO_COST && costs[pose] <= costBound) maxLevels[costs[pose]] = levels[pose];
    for (let cost = 1; cost <= costBound; cost++)
      maxLevels[cost] = Math.max(maxLevels[cost], maxLevels[cost - 1]);
  }

  private growArena(end: number): void {
    if (end > this.arenaStart + this.arenaBytes) throw new StoreFull();
    growMemory(this.handle.memory, end);
    this.words = new Int32Array(this.handle.memory.buffer);
    this.writeArenaEnd();
  }

  private writeArenaEnd(): void {
    this.set(Header.ARENA_END, Math.min(this.words.byteLength, this.arenaStart + this.arenaBytes));
  }

  private writeTables(levelCount: number): void {
    const { kernel, words } = this;
    const { plain, distances, poseCount } = this.tables;
    const bytes = new Uint8Array(words.buffer).fill(0, 0, Header.BYTES);
    const [levels, distanceEnds] = [kernel.levels.value, kernel.distanceEnds.value >> 2];
    bytes[levels + CRASH_POSE] = levelCount;
    for (let pose = CRASH_POSE + 1; pose < poseCount; pose++) {
      bytes[levels + pose] = Math.min(distances[pose], levelCount - 1);
      words[distanceEnds + distances[pose]] = pose + 1;
    }
    words.set(distances, kernel.distances.value >> 2);
    for (const [op, { buffer }] of plain.entries()) bytes.set(new Uint8Array(buffer), kernel.getPlain(op));
    this.set(Header.ENABLED_RULES, this.rules);
    this.set(Header.ARENA_TOP, this.arenaStart);
    this.writeArenaEnd();
    kernel.initFixedFunctions();
  }
}
