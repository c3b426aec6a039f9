import type { Budget } from '../../search/budget.js';
import { compileWithBudget } from '../../search/compile.js';
import type { Graph } from '../../search/graph.js';
import { OPS, PLAIN_OP_COUNT } from '../model/card.js';
import { CRASH_POSE, GOAL_POSE, START_POSE } from '../model/pose-table.js';
import { EMPTY_BUFFER, NO_SLOT } from './buffers.js';
import { BUFFER, type NestedSpace, POSE } from './space.js';

const P3 = OPS.indexOf('P3');
/** Above this pose count, the dense (buffer, pose) index would be mostly empty. */
const MAX_DENSE_POSES = 1024;
const BATCH_SIZE = 64;

/** Returns the same graph as the core's `compile`, faster for up to MAX_DENSE_POSES poses. */
export function buildGraph(space: NestedSpace, budget: Budget): Graph {
  return space.poses.count <= MAX_DENSE_POSES
    ? new DenseGraphBuilder(space, budget).build()
    : compileWithBudget(space, budget);
}

/**
 * Looks up nodes in a dense (buffer, pose) array, without hashing. Only P3 reads a buffer's oldest slot, so
 * nodes that differ only in that slot copy all their other edges from one representative.
 */
class DenseGraphBuilder {
  private nodeCount = 1;
  /** The first unexpanded node. */
  private nextNode = 0;
  /** For each buffer and pose, the node plus 1, or 0. */
  private nodeIndex: Int32Array;
  private states: Int32Array;
  private offsets: Int32Array;
  private targets: Int32Array;
  private labels: Uint8Array;
  /** For a pose and two plain slots, the first node whose buffer starts with them, or 0. */
  private readonly representatives: Int32Array;

  constructor(
    private readonly space: NestedSpace,
    private readonly budget: Budget,
  ) {
    const { count } = space.poses;
    // Untouched pages are free and growing copies the array, so the initial capacity is near the expected size.
    const capacity =
      Math.ceil(Math.min(count * 36 * 20 ** space.nesting, 2 ** 21, budget.allocator.maxBytes / 256)) + count;
    this.nodeIndex = budget.allocator.allocate(Int32Array, capacity);
    this.targets = budget.allocator.allocate(Int32Array, capacity);
    this.labels = budget.allocator.allocate(Uint8Array, capacity);
    this.offsets = budget.allocator.allocate(Int32Array, capacity >> 3);
    this.states = budget.allocator.allocate(Int32Array, 2 + (capacity >> 2));
    this.representatives = budget.allocator.allocate(Int32Array, count * PLAIN_OP_COUNT ** 2);
    this.states.set(space.start);
    this.nodeIndex[START_POSE] = 1;
  }

  build(): Graph {
    const { space, budget } = this;
    while (this.nextNode < this.nodeCount) {
      const batchStart = this.nextNode;
      budget.tick();
      this.ensureCapacity();
      this.expandBatch();
      budget.counters.expanded += this.nextNode - batchStart;
    }

    const { nodeCount: nodes } = this;
    const { allocator } = budget;
    const edges = this.offsets[nodes];
    const goal = this.nodeIndex[GOAL_POSE] - 1;
    allocator.release(this.nodeIndex);
    allocator.release(this.representatives);
    const goals = allocator.allocate(Uint8Array, (nodes + 7) >> 3);
    if (goal >= 0) goals[goal >> 3] = 1 << (goal & 7);
    const states = allocator.trim(this.states, 2 * nodes);
    const offsets = allocator.trim(this.offsets, nodes + 1);
    const labels = allocator.trim(this.labels, edges);
    const targets = allocator.trim(this.targets, edges);
    return { nodes, edges, width: space.width, states, offsets, targets, labels, costs: null, goals };
  }

  /** Expands up to BATCH_SIZE nodes. */
  private expandBatch(): void {
    const { space, nodeIndex, states, offsets, targets, labels } = this;
    const { count } = space.poses;
    const end = Math.min(this.nodeCount, this.nextNode + BATCH_SIZE);
    let { nodeCount } = this;
    let edges = offsets[this.nextNode];
    for (let node = this.nextNode; node < end; node++) {
      const from = states[2 * node + POSE];
      const buffer = states[2 * node + BUFFER];
      const representative = this.findRepresentative(node, from, buffer);
      if (representative !== node) {
        const lastEdge = offsets[representative + 1] - 1;
        const sharedEnd = labels[lastEdge] === P3 ? lastEdge : lastEdge + 1;
        for (let edge = offsets[representative]; edge < sharedEnd; edge++, edges++) {
          targets[edges] = targets[edge];
          labels[edges] = labels[edge];
        }
      }
      for (let op = representative === node ? 0 : P3; op <= P3 && from !== GOAL_POSE; op++) {
        const pose = space.getNextPose(from, buffer, op);
        if (pose === CRASH_POSE) continue;
        const successor = pose === GOAL_POSE ? EMPTY_BUFFER : space.buffers.getSuccessor(buffer, op);
        let entry = nodeIndex[successor * count + pose];
        if (entry === 0) {
          states[2 * nodeCount + POSE] = pose;
          states[2 * nodeCount + BUFFER] = successor;
          entry = ++nodeCount;
          nodeIndex[successor * count + pose] = entry;
        }
        targets[edges] = entry - 1;
        labels[edges++] = op;
      }
      offsets[node + 1] = edges;
    }
    this.nodeCount = nodeCount;
    this.nextNode = end;
  }

  private findRepresentative(node: number, pose: number, buffer: number): number {
    const newest = this.space.buffers.getSlot(buffer, 0);
    const middle = this.space.buffers.getSlot(buffer, 1);
    if (middle === NO_SLOT || middle >= PLAIN_OP_COUNT || newest >= PLAIN_OP_COUNT) return node;
    const key = (pose * PLAIN_OP_COUNT + newest) * PLAIN_OP_COUNT + middle;
    this.representatives[key] ||= node;
    return this.representatives[key];
  }

  /** Grows the arrays to hold the nodes and edges of one more batch. */
  private ensureCapacity(): void {
    const { space, budget, nextNode } = this;
    const maxAdded = BATCH_SIZE * OPS.length;
    const capacity = (space.buffers.table.size + maxAdded) * space.poses.count;
    const wordCount = 2 * (this.nodeCount + maxAdded);
    if (capacity > this.nodeIndex.length) this.nodeIndex = budget.allocator.grow(this.nodeIndex, capacity);
    if (wordCount > this.states.length) this.states = budget.allocator.grow(this.states, wordCount);
    if (nextNode + BATCH_SIZE >= this.offsets.length)
      this.offsets = budget.allocator.grow(this.offsets, nextNode + BATCH_SIZE + 1);
    const edges = this.offsets[nextNode] + maxAdded;
    if (edges > this.targets.length) this.targets = budget.allocator.grow(this.targets, edges);
    if (edges > this.labels.length) this.labels = budget.allocator.grow(this.labels, edges);
  }
}
