import { JOIN, MAX_BATCH_SIZE } from '../constants/records.js';
import * as Step from '../constants/steps.js';

/**
 * Open nodes of a round, outside the kernel: the form in which a full store spills them, a checkpoint saves them
 * and the queue carries them. It has no functions, because replaying a path recomputes them.
 */
export interface WorkUnit {
  /** Word pairs as in the kernel's PathNode, with byte offsets for addresses. The first pair is unused. */
  readonly pathNodes: Int32Array;
  /** The last path node of each search node. */
  readonly searchNodes: Int32Array;
  /** A pair for each run of search nodes that share their functions: g, and the number of nodes. */
  readonly buckets: Int32Array;
}

/** The root that continues the last block of a prefix. */
export const ORIGIN = -1;

const PAGE_BITS = 12;

export function countNodes({ searchNodes }: WorkUnit): number {
  return searchNodes.length / 2;
}

/** Includes the nodes split off the front of `unit`, whose buffer it still retains. */
export function getUnitBytes({ pathNodes, searchNodes, buckets }: WorkUnit): number {
  const arrays = [pathNodes, searchNodes, buckets];
  return arrays.reduce((sum, words) => sum + words.byteOffset + words.byteLength, 0);
}

/** Creates a root for each pose in `layers[g]`. */
export function createRootUnit(layers: readonly ArrayLike<number>[], originPose = 0): WorkUnit {
  const nodes = new PairList(layers.reduce((sum, { length }) => sum + length, 0));
  const buckets = new PairList();
  layers.forEach((poses, g) => {
    for (let from = 0, count = 0; from < poses.length; from += count) {
      const isOrigin = poses[from] === ORIGIN;
      count = isOrigin ? 1 : Math.min(MAX_BATCH_SIZE, poses.length - from);
      buckets.add(g, count);
      if (isOrigin) nodes.add(0, (originPose << Step.BITS) | Step.AT_ORIGIN);
      else for (let i = from; i < from + count; i++) nodes.add(0, (poses[i] << Step.BITS) | Step.NONE);
    }
  });
  return { pathNodes: new Int32Array(2), searchNodes: nodes.words, buckets: buckets.words };
}

/** Returns the first buckets, of about `nodeCount` nodes and with their own paths, and the remainder or null. */
export function splitUnit(unit: WorkUnit, nodeCount: number): [WorkUnit, WorkUnit | null] {
  const { pathNodes, searchNodes, buckets } = unit;
  if (nodeCount >= countNodes(unit) && searchNodes.byteOffset === 0) return [unit, null];
  const capacity = Math.ceil(Math.min(nodeCount + MAX_BATCH_SIZE, countNodes(unit)));
  const builder = new UnitBuilder(pathNodes, capacity);
  let [bucket, node] = [0, 0];
  for (; bucket < buckets.length && (node === 0 || node < 2 * nodeCount); bucket += 2) {
    builder.addBucket(buckets[bucket], searchNodes, node, buckets[bucket + 1]);
    node += 2 * buckets[bucket + 1];
  }
  const remainder = { pathNodes, searchNodes: searchNodes.subarray(node), buckets: buckets.subarray(bucket) };
  return [builder.toUnit(), bucket < buckets.length ? remainder : null];
}

/** Concatenates the arrays of `units`, each prefixed by its length. */
export function packUnits(units: readonly WorkUnit[]): Int32Array {
  const arrays = units.flatMap(({ pathNodes, searchNodes, buckets }) => [pathNodes, searchNodes, buckets]);
  const words = new Int32Array(arrays.reduce((sum, { length }) => sum + 1 + length, 0));
  let offset = 0;
  for (const array of arrays) {
    words[offset] = array.length;
    words.set(array, offset + 1);
    offset += 1 + array.length;
  }
  return words;
}

/** Returns null if the length prefixes are inconsistent with `words.length`. */
export function unpackUnits(words: Int32Array): WorkUnit[] | null {
  const units: WorkUnit[] = [];
  let offset = 0;
  const readArray = (): Int32Array => {
    const start = offset + 1;
    offset = start + Math.max(0, words[offset]);
    return words.slice(start, offset);
  };
  while (offset < words.length)
    units.push({ pathNodes: readArray(), searchNodes: readArray(), buckets: readArray() });
  return offset === words.length ? units : null;
}

/** Builds a unit from buckets, copying only the path nodes of `source` that they refer to. */
export class UnitBuilder {
  private readonly pathNodes: PairList;
  private readonly searchNodes: PairList;
  private readonly buckets: PairList;
  /** The new offset of each copied path node. It is paged, because path nodes are sparse in a store. */
  private readonly forwarding: Int32Array[] = [];

  /** Untouched `capacity`, in nodes, commits no memory, whereas growing would leave garbage. */
  constructor(
    private readonly source: Int32Array,
    capacity = 2,
  ) {
    this.pathNodes = new PairList(2 * capacity);
    this.searchNodes = new PairList(capacity);
    this.buckets = new PairList(capacity);
    this.pathNodes.add(0, 0);
  }

  /** Adds the `count` nodes that start at `words[start]`. */
  addBucket(g: number, words: Int32Array, start: number, count: number): void {
    for (let i = start; i < start + 2 * count; i += 2)
      this.searchNodes.add(this.copyPath(words[i]), words[i + 1]);
    this.buckets.add(g, count);
  }

  toUnit(): WorkUnit {
    const { pathNodes, searchNodes, buckets } = this;
    return { pathNodes: pathNodes.words, searchNodes: searchNodes.words, buckets: buckets.words };
  }

  private copyPath(offset: number): number {
    if (offset === 0) return 0;
    const { source, forwarding } = this;
    let page = forwarding[offset >> (PAGE_BITS + 3)];
    if (!page) page = forwarding[offset >> (PAGE_BITS + 3)] = new Int32Array(1 << PAGE_BITS);
    const index = (offset >> 3) & ((1 << PAGE_BITS) - 1);
    if (page[index] === 0) {
      const join = source[offset >> 2] & JOIN;
      const parent = this.copyPath(source[offset >> 2] - join) + join;
      const second = source[(offset >> 2) + 1];
      page[index] = this.pathNodes.add(parent, join ? this.copyPath(second) : second);
    }
    return page[index];
  }
}

class PairList {
  private array: Int32Array;
  private length = 0;

  constructor(capacity = 8) {
    this.array = new Int32Array(2 * capacity);
  }

  get words(): Int32Array {
    return this.array.subarray(0, this.length);
  }

  /** Returns the byte offset of the new pair. */
  add(first: number, second: number): number {
    if (this.length === this.array.length) {
      const larger = new Int32Array(2 * this.length + 2);
      larger.set(this.array);
      this.array = larger;
    }
    this.array[this.length++] = first;
    this.array[this.length++] = second;
    return 4 * (this.length - 2);
  }
}
