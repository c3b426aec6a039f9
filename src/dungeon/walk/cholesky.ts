import { bisectLastIndex } from '../../common/bisect.js';
import { createSeededRandom } from '../../common/seeded-random.js';
import type { Budget } from '../../search/budget.js';
import type { Network } from '../graph/network.js';

const NONE = -1;

/**
 * Kyng and Sachdeva's approximate Cholesky factor of a connected graph's Laplacian, with one vertex held
 * at 0. Eliminating a vertex would join all its neighbours. A random tree on them, right on average, stands
 * in for that clique, so the edges never grow in number.
 */
export class ApproximateCholesky {
  /** The vertices in their order of elimination. The one held at 0 is last. */
  private readonly order: number[];
  private readonly pivots: Float64Array;
  /** The column of `order[i]` is from `starts[i]` up to `starts[i + 1]` in `neighbours` and `multipliers`. */
  private readonly starts: Int32Array;
  private neighbours: Int32Array;
  private multipliers: Float64Array;

  constructor(network: Network, groundVertex: number, budget: Budget) {
    const { vertexCount, edgeCount, ends } = network;
    const { allocator } = budget;
    const random = createSeededRandom(1);
    const keys = new Float64Array(vertexCount).map((_, vertex) => network.getDegree(vertex) + random());
    keys[groundVertex] = Infinity;
    this.order = [...keys.keys()].sort((a, b) => keys[a] - keys[b]);
    this.pivots = allocator.allocate(Float64Array, vertexCount);
    this.starts = allocator.allocate(Int32Array, vertexCount);
    this.neighbours = allocator.allocate(Int32Array, edgeCount);
    this.multipliers = allocator.allocate(Float64Array, edgeCount);

    // An edge is listed only at the end that is eliminated first.
    const heads = allocator.allocate(Int32Array, vertexCount).fill(NONE);
    const nextEdges = allocator.allocate(Int32Array, edgeCount);
    const targets = allocator.allocate(Int32Array, edgeCount);
    const weights = allocator.allocate(Float64Array, edgeCount);
    const addEdge = (edge: number, a: number, b: number, weight: number): void => {
      const first = keys[a] < keys[b] || (keys[a] === keys[b] && a < b) ? a : b;
      nextEdges[edge] = heads[first];
      heads[first] = edge;
      targets[edge] = a + b - first;
      weights[edge] = weight;
    };
    for (let edge = 0; edge < edgeCount; edge++)
      if (ends[2 * edge] !== ends[2 * edge + 1]) addEdge(edge, ends[2 * edge], ends[2 * edge + 1], 1);

    const edgeTo = allocator.allocate(Int32Array, vertexCount).fill(NONE);
    const prefixSums = allocator.allocate(Float64Array, vertexCount + 1);
    for (let i = 0; i < vertexCount - 1; i++) {
      budget.tick();
      const incident: number[] = [];
      for (let edge = heads[this.order[i]]; edge !== NONE; edge = nextEdges[edge]) {
        if (edgeTo[targets[edge]] !== NONE) weights[edgeTo[targets[edge]]] += weights[edge];
        else {
          edgeTo[targets[edge]] = edge;
          incident.push(edge);
        }
      }
      incident.sort((a, b) => weights[a] - weights[b]);
      for (let k = 0; k < incident.length; k++) prefixSums[k + 1] = prefixSums[k] + weights[incident[k]];
      const total = prefixSums[incident.length];
      this.pivots[i] = total;
      this.starts[i + 1] = this.starts[i] + incident.length;
      if (this.starts[i + 1] > this.multipliers.length) {
        this.neighbours = allocator.grow(this.neighbours, this.starts[i + 1]);
        this.multipliers = allocator.grow(this.multipliers, this.neighbours.length);
      }
      incident.forEach((edge, k) => {
        edgeTo[targets[edge]] = NONE;
        this.neighbours[this.starts[i] + k] = targets[edge];
        this.multipliers[this.starts[i] + k] = weights[edge] / total;
        if (k === incident.length - 1) return;
        const remainingWeight = total - prefixSums[k + 1];
        const sample = prefixSums[k + 1] + random() * remainingWeight;
        const partner = bisectLastIndex(incident.length, (j) => prefixSums[j] <= sample);
        addEdge(edge, targets[edge], targets[incident[partner]], (weights[edge] * remainingWeight) / total);
      });
    }
  }

  /** Replaces a right-hand side by the solution for the approximate Laplacian. */
  solveInPlace(vector: Float64Array): void {
    const { order, pivots, starts, neighbours, multipliers } = this;
    const last = order.length - 1;
    for (let i = 0; i < last; i++) {
      const value = vector[order[i]];
      for (let k = starts[i]; k < starts[i + 1]; k++) vector[neighbours[k]] += multipliers[k] * value;
    }
    vector[order[last]] = 0;
    for (let i = last - 1; i >= 0; i--) {
      let value = vector[order[i]] / pivots[i];
      for (let k = starts[i]; k < starts[i + 1]; k++) value += multipliers[k] * vector[neighbours[k]];
      vector[order[i]] = value;
    }
  }
}
