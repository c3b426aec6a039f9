import { Budget } from './budget.js';
import { SpaceExplorer } from './explorer.js';
import type { Graph } from './graph.js';
import type { Limits } from './limits.js';
import type { ProgressOptions } from './progress.js';
import type { StateSpace } from './space.js';

/**
 * Returns the graph of all states reachable in `space`, numbered breadth-first. A partial graph is unusable, so
 * reaching one of `limits` throws LimitReached.
 *
 * @example
 * const graph = compile(space, { memoryLimit: 500 });
 * bfs(graph);
 */
export function compile(space: StateSpace, limits: Limits & ProgressOptions = {}): Graph {
  return compileWithBudget(space, new Budget(limits));
}

/** @internal */
export function compileWithBudget(space: StateSpace, budget: Budget): Graph {
  const explorer = new SpaceExplorer(space, budget);
  const builder = new GraphBuilder(explorer, budget);
  for (let node = 0; node < explorer.nodeCount; node++) builder.addNode(node);
  return builder.buildGraph();
}

/** Edges are collected in chunks, since growing a single array would copy them repeatedly. */
interface EdgeChunk {
  size: number;
  readonly targets: Int32Array;
  readonly labels: Uint8Array | Int32Array;
  readonly costs: Float64Array | null;
}

const MAX_CHUNK_EDGES = 1 << 18;

class GraphBuilder {
  private edges = 0;
  private offsets: Int32Array;
  private goals: Uint8Array;
  private readonly chunks: EdgeChunk[] = [];
  private chunk: EdgeChunk;
  /** False once a label exceeds one byte. */
  private hasByteLabels = true;

  constructor(
    private readonly explorer: SpaceExplorer,
    private readonly budget: Budget,
  ) {
    this.offsets = budget.allocator.allocate(Int32Array, 256);
    this.goals = budget.allocator.allocate(Uint8Array, 33);
    this.chunk = this.startChunk(256);
  }

  addNode(node: number): void {
    const { explorer, budget } = this;
    budget.tick();
    budget.counters.expanded++;
    if (node + 2 > this.offsets.length) {
      this.offsets = budget.allocator.grow(this.offsets, node + 2);
      this.goals = budget.allocator.grow(this.goals, (this.offsets.length >> 3) + 1);
    }
    if (explorer.isGoal(node)) this.goals[node >> 3] |= 1 << (node & 7);
    else {
      explorer.expandNode(node);
      this.copyEdges();
    }
    this.offsets[node + 1] = this.edges;
  }

  buildGraph(): Graph {
    const { budget, edges, chunks } = this;
    const { nodeCount, table } = this.explorer;
    const states = budget.allocator.allocate(Int32Array, nodeCount * table.width);
    states.set(table.words.subarray(0, states.length));
    table.release();
    const offsets = budget.allocator.trim(this.offsets, nodeCount + 1);
    const goals = budget.allocator.trim(this.goals, (nodeCount + 7) >> 3);

    const merged = this.allocateChunk(edges);
    for (const chunk of chunks) {
      merged.targets.set(chunk.targets.subarray(0, chunk.size), merged.size);
      merged.labels.set(chunk.labels.subarray(0, chunk.size), merged.size);
      if (chunk.costs) merged.costs?.set(chunk.costs.subarray(0, chunk.size), merged.size);
      merged.size += chunk.size;
      for (const array of [chunk.targets, chunk.labels, chunk.costs])
        if (array) budget.allocator.release(array);
    }
    const { targets, labels, costs } = merged;
    return { nodes: nodeCount, edges, width: table.width, states, offsets, goals, targets, labels, costs };
  }

  private copyEdges(): void {
    const { edgeEnd: count, targets, labels, costs } = this.explorer;
    if (this.chunk.size + count > this.chunk.targets.length)
      this.chunk = this.startChunk(Math.max(count, Math.min(this.edges, MAX_CHUNK_EDGES)));
    const { chunk } = this;
    const { size, targets: chunkTargets, labels: chunkLabels } = chunk;
    let labelBits = 0;
    for (let i = 0; i < count; i++) {
      chunkTargets[size + i] = targets[i];
      chunkLabels[size + i] = labels[i];
      labelBits |= labels[i];
    }
    if (costs !== null) for (let i = 0; i < count; i++) (chunk.costs as Float64Array)[size + i] = costs[i];
    if (this.hasByteLabels && labelBits >>> 8 !== 0) {
      this.hasByteLabels = false;
      this.chunk = this.startChunk(chunk.targets.length);
      this.copyEdges();
      return;
    }
    chunk.size += count;
    this.edges += count;
  }

  private startChunk(capacity: number): EdgeChunk {
    const chunk = this.allocateChunk(capacity);
    this.chunks.push(chunk);
    return chunk;
  }

  private allocateChunk(capacity: number): EdgeChunk {
    const { allocator } = this.budget;
    return {
      size: 0,
      targets: allocator.allocate(Int32Array, capacity),
      labels: allocator.allocate<EdgeChunk['labels']>(this.hasByteLabels ? Uint8Array : Int32Array, capacity),
      costs: this.explorer.costs && allocator.allocate(Float64Array, capacity),
    };
  }
}
