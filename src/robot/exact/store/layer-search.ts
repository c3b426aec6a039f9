import * as Header from '../constants/header.js';
import * as Field from '../constants/records.js';
import { JOIN, LIVE_LAYERS, RANK_COUNT } from '../constants/records.js';
import { StoreFull } from './kernel.js';
import type { Round, WorkCounters } from './round.js';
import type { Store } from './store.js';
import { countNodes, UnitBuilder, type WorkUnit } from './unit.js';

const BUCKETS_PER_SLICE = 2048;
/** The work between updates of a beam's rank cutoffs. */
const BEAM_SLICE_WORK = 20_000;
const MAX_GROUPS = 2 ** 27;
const RING_INDEXES = [...Array(LIVE_LAYERS).keys()];

/**
 * Breadth-first heuristic search of one unit. The main thread loads the unit's nodes when their layer is reached,
 * expands groups alongside the workers, and advances when every group of the layer is expanded.
 */
export class LayerSearch {
  /** After `full`, the remainder must be searched as smaller units. */
  phase: 'new' | 'loading' | 'expanding' | 'done' | 'full' = 'new';
  private layer = Infinity;
  private lastUnitLayer = 0;
  /** The address of `unit.pathNodes` in the store. */
  private pathBase = 0;
  // Where loading of this layer continues, in `unit.buckets` and `unit.searchNodes`.
  private bucketIndex = 0;
  private nodeIndex = 0;

  /** The workers must be paused. The store also counts as full when the open list exceeds `maxOpenListBytes`. */
  constructor(
    private readonly store: Store,
    private readonly round: Round,
    private readonly unit: WorkUnit,
    private readonly maxOpenListBytes = Infinity,
  ) {
    for (let i = 0; i < unit.buckets.length; i += 2) {
      this.layer = Math.min(this.layer, unit.buckets[i]);
      this.lastUnitLayer = Math.max(this.lastUnitLayer, unit.buckets[i]);
    }
  }

  get isOver(): boolean {
    return this.phase === 'done' || this.phase === 'full';
  }

  /** Whether a group has been expanded, so that the remainder is less work than the unit. */
  get hasProgress(): boolean {
    return this.phase !== 'new' && this.store.get(Header.EXPANDED_GROUPS) > 0;
  }

  /** Whether the store is too small for even one bucket. */
  get isOutOfMemory(): boolean {
    return this.phase === 'full' && !this.hasProgress && this.unit.buckets.length === 2;
  }

  get load(): number {
    return this.store.usedBytes / this.store.arenaBytes;
  }

  /** Runs for about `maxExpanded`. */
  step(maxExpanded: number): void {
    try {
      if (this.phase === 'new') this.initStore();
      do {
        if (this.phase === 'loading') this.loadLayer();
        if (this.phase !== 'expanding') return;
      } while (this.expandLayer(maxExpanded) && this.store.get(Header.WORK) < maxExpanded);
    } catch (error) {
      if (!(error instanceof StoreFull)) throw error;
      this.phase = 'full';
    } finally {
      this.store.kernel.flushCounts();
    }
  }

  /** Returns and resets the counters of all threads. */
  takeCounters(): WorkCounters {
    const addresses = [Header.EXPANDED, Header.GENERATED, Header.WORK, Header.FIRED_RULES];
    const [expanded, generated, work, fired] = addresses.map((address) => this.store.set(address, 0));
    return { expanded, generated, work, fired };
  }

  /** Removes and returns the goal nodes found so far. */
  takeGoalNodes(): WorkUnit {
    const { words } = this.store;
    const goals: number[] = [];
    for (let goal = this.store.set(Header.GOAL_NODES, 0); goal !== 0; goal = words[goal >> 2])
      goals.push(goal);
    const builder = new UnitBuilder(words);
    // In order of discovery, so that ties go to the block with the earlier ops.
    for (const goal of goals.reverse())
      builder.addBucket(words[(goal + Field.GOAL_G) >> 2], words, (goal + Field.GOAL_PATH) >> 2, 1);
    return builder.toUnit();
  }

  /**
   * Returns the unsearched nodes. Call `takeGoalNodes` afterwards. It is safe while workers run: a group leaves
   * its layer only after its successors are in later layers, and layers are read in order.
   */
  exportRemainder(): WorkUnit[] {
    if (this.phase === 'done') return [];
    if (!this.hasProgress) return [this.unit];
    return [this.exportUnloaded(), this.exportOpenList()].filter((unit) => countNodes(unit) > 0);
  }

  private initStore(): void {
    const { store, round } = this;
    const { pathNodes } = this.unit;
    store.workers.takeFailure();
    store.clear(round, this.layer);
    for (const ringIndex of RING_INDEXES) this.resetRanks(ringIndex);
    if (round.width)
      new Uint8Array(store.words.buffer, store.kernel.blockStarts.value, round.costs.length).fill(0);
    const base = store.kernel.allocate(pathNodes.byteLength);
    const { words } = store;
    for (let i = 0, to = base >> 2; i < pathNodes.length; i += 2, to += 2) {
      words[to] = pathNodes[i] === 0 ? 0 : pathNodes[i] + base;
      words[to + 1] = pathNodes[i] & JOIN ? pathNodes[i + 1] + base : pathNodes[i + 1];
    }
    this.pathBase = base;
    this.phase = 'loading';
  }

  private loadLayer(): void {
    const { store, layer, pathBase } = this;
    const { searchNodes, buckets } = this.unit;
    const list = store.kernel.nodeLists.value >> 2;
    store.kernel.syncThread();
    let loadedCount = 0;
    for (; layer <= this.lastUnitLayer && this.bucketIndex < buckets.length; this.bucketIndex += 2) {
      const count = buckets[this.bucketIndex + 1];
      if (buckets[this.bucketIndex] === layer) {
        if (loadedCount++ === BUCKETS_PER_SLICE) return;
        const { words } = store;
        for (let i = 0; i < 2 * count; i += 2) {
          const parent = searchNodes[this.nodeIndex + i];
          words[list + i] = parent === 0 ? 0 : parent + pathBase;
          words[list + i + 1] = searchNodes[this.nodeIndex + i + 1];
        }
        store.kernel.loadBucket(count, layer);
        if (store.isHashTableOverloaded) store.growHashTable();
      }
      this.nodeIndex += 2 * count;
    }
    store.kernel.flushCounts();
    this.tightenCutoffs();
    store.set(Header.NEXT_GROUP, store.get(Header.GROUPS + 4 * (layer % LIVE_LAYERS)));
    this.phase = 'expanding';
  }

  private isLayerEmpty(layer: number): boolean {
    return this.store.get(Header.PENDING_GROUPS + 4 * (layer % LIVE_LAYERS)) === 0;
  }

  /** Returns false if it could only wait for the workers. */
  private expandLayer(maxExpanded: number): boolean {
    const { store, layer } = this;
    const { kernel, workers } = store;
    if (workers.takeFailure() || store.get(Header.OPEN_LIST_BYTES) > this.maxOpenListBytes)
      throw new StoreFull();
    const isLayerDone = this.isLayerEmpty(layer);
    if (!isLayerDone && !store.isHashTableOverloaded) {
      workers.resume();
      const hasMore = kernel.expandLayer(
        this.round.width ? Math.min(maxExpanded, BEAM_SLICE_WORK) : maxExpanded,
      );
      kernel.flushCounts();
      this.tightenCutoffs();
      if (hasMore || store.isHashTableOverloaded || this.isLayerEmpty(layer)) return true;
    } else if (workers.tryPause(false)) {
      if (isLayerDone) this.advanceLayer();
      else store.growHashTable();
      return true;
    }
    workers.waitForSlice();
    return false;
  }

  private advanceLayer(): void {
    const { store } = this;
    const ringIndex = this.layer % LIVE_LAYERS;
    if (store.get(Header.NEXT_GROUP) !== 0)
      throw new Error(`layer ${this.layer} ended with an unexpanded group`);
    store.kernel.freeLayer(ringIndex);
    store.set(Header.GROUPS + 4 * ringIndex, 0);
    this.resetRanks(ringIndex);
    store.set(Header.LAYER, ++this.layer);
    this.bucketIndex = this.nodeIndex = 0;
    const isExhausted = this.layer > this.lastUnitLayer && RING_INDEXES.every((i) => this.isLayerEmpty(i));
    this.phase = isExhausted || this.layer >= store.get(Header.COST_BOUND) ? 'done' : 'loading';
  }

  private getHistogramIndex(ringIndex: number): number {
    return (this.store.kernel.rankCounts.value >> 2) + ringIndex * RANK_COUNT;
  }

  private resetRanks(ringIndex: number): void {
    const start = this.getHistogramIndex(ringIndex);
    this.store.set(Header.RANK_CUTOFFS + 4 * ringIndex, RANK_COUNT);
    if (this.round.width) this.store.words.fill(0, start, start + RANK_COUNT);
  }

  /** A beam keeps `width` nodes per layer, plus all those of rank 0. */
  private tightenCutoffs(): void {
    const { words } = this.store;
    const { width } = this.round;
    if (!width) return;
    for (const ringIndex of RING_INDEXES) {
      const histogram = this.getHistogramIndex(ringIndex);
      let rank = 0;
      for (let count = 0; count < width && rank < RANK_COUNT - 1;) count += words[histogram + ++rank];
      this.store.set(Header.RANK_CUTOFFS + 4 * ringIndex, rank);
    }
  }

  private exportUnloaded(): WorkUnit {
    const { pathNodes, searchNodes, buckets } = this.unit;
    const builder = new UnitBuilder(pathNodes);
    for (let bucket = 0, node = 0; bucket < buckets.length; node += 2 * buckets[bucket + 1], bucket += 2) {
      const g = buckets[bucket];
      if (g > this.layer || (g === this.layer && bucket >= this.bucketIndex))
        builder.addBucket(g, searchNodes, node, buckets[bucket + 1]);
    }
    return builder.toUnit();
  }

  /** Sorted by X, so that splitting it keeps likely duplicates in the same part. */
  private exportOpenList(): WorkUnit {
    const { store, layer } = this;
    const { words } = store;
    const capacity = store.get(Header.OPEN_LIST_BYTES) / 8;
    // A key packs X and an index into `heads`. A head is a group's first bucket plus its offset from `layer`.
    const keys: number[] = [];
    const heads: number[] = [];
    for (let offset = 0; offset < LIVE_LAYERS; offset++) {
      const ringIndex = (layer + offset) % LIVE_LAYERS;
      for (let group = store.get(Header.GROUPS + 4 * ringIndex); group !== 0; group = words[group >> 2]) {
        const x = words[(group + Field.GROUP_X) >> 2];
        const head = store.get(x + Field.FUNCTION_BUCKETS + 4 * ringIndex);
        if (head !== 0) keys.push((x >> 6) * MAX_GROUPS + heads.push(head + offset) - 1);
      }
    }
    const builder = new UnitBuilder(words, capacity);
    for (const key of Float64Array.from(keys).sort()) {
      const head = heads[key % MAX_GROUPS];
      const offset = head % LIVE_LAYERS;
      for (let bucket = head - offset; bucket !== 0; bucket = words[bucket >> 2]) {
        const count = words[(bucket + Field.BUCKET_COUNT) >> 2] & 0xffff;
        builder.addBucket(layer + offset, words, (bucket + Field.BUCKET_NODES) >> 2, count);
      }
    }
    return builder.toUnit();
  }
}
