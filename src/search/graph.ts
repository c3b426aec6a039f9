/** A compiled state space in compressed sparse row form. Node 0 is the start. Searches never modify it. */
export interface Graph {
  /** `nodes` and `edges` are counts. */
  readonly nodes: number;
  readonly edges: number;
  /** The edges out of node n are the range [offsets[n], offsets[n + 1]) of `targets`, `labels` and `costs`. */
  readonly offsets: Int32Array;
  readonly targets: Int32Array;
  /** A Uint8Array if every label fits in a byte. */
  readonly labels: Uint8Array | Int32Array;
  /** Null where every edge costs 1. */
  readonly costs: Float64Array | null;
  /** Bit n is set where node n is a goal. */
  readonly goals: Uint8Array;
  readonly width: number;
  /** Node n's state starts at `n * width`. */
  readonly states: Int32Array;
}

export function isGoalNode(graph: Graph, node: number): boolean {
  return (graph.goals[node >> 3] & (1 << (node & 7))) !== 0;
}

export function computeGraphBytes({ offsets, targets, labels, costs, goals, states }: Graph): number {
  const arrays = [offsets, targets, labels, costs, goals, states];
  return arrays.reduce((sum, array) => sum + (array?.byteLength ?? 0), 0);
}

export function createNumberingError(node: number): RangeError {
  return new RangeError(`the graph is not numbered breadth-first at node ${node}`);
}
