/** The names of an edge's two ends. */
export type NamedEdge = readonly [string, string];

/** An undirected graph on the vertices 0 to `vertexCount` − 1. It may have loops and parallel edges. */
export class Network {
  /** Vertex v's arcs are `offsets[v]` up to `offsets[v + 1]`. An edge has an arc at each end. */
  readonly offsets: Int32Array;
  readonly arcTargets: Int32Array;
  readonly arcEdges: Int32Array;
  /** Each arc's index in `ends`. */
  readonly arcEnds: Int32Array;

  /** Edge e joins `ends[2e]` and `ends[2e + 1]`. */
  constructor(
    readonly vertexCount: number,
    readonly ends: readonly number[],
  ) {
    const offsets = new Int32Array(vertexCount + 1);
    for (const vertex of ends) offsets[vertex]++;
    for (let vertex = 0; vertex < vertexCount; vertex++) offsets[vertex + 1] += offsets[vertex];
    this.offsets = offsets;
    this.arcTargets = new Int32Array(ends.length);
    this.arcEdges = new Int32Array(ends.length);
    this.arcEnds = new Int32Array(ends.length);
    for (let end = ends.length - 1; end >= 0; end--) {
      const arc = --offsets[ends[end]];
      this.arcTargets[arc] = ends[end ^ 1];
      this.arcEdges[arc] = end >> 1;
      this.arcEnds[arc] = end;
    }
  }

  get edgeCount(): number {
    return this.ends.length >> 1;
  }

  getDegree(vertex: number): number {
    return this.offsets[vertex + 1] - this.offsets[vertex];
  }

  getNeighbours(vertex: number): Int32Array {
    return this.arcTargets.subarray(this.offsets[vertex], this.offsets[vertex + 1]);
  }

  /** The indices in `ends` that hold `vertex`. */
  getEnds(vertex: number): Int32Array {
    return this.arcEnds.subarray(this.offsets[vertex], this.offsets[vertex + 1]);
  }

  /** A key shared by all the edges between `a` and `b`. */
  getPairKey(a: number, b: number): number {
    return Math.min(a, b) * this.vertexCount + Math.max(a, b);
  }

  /** Without loops, and with one edge of each parallel set. It is `this` if nothing is dropped. */
  toSimpleGraph(): Network {
    const { vertexCount, offsets, arcTargets } = this;
    const lastNeighbour = new Int32Array(vertexCount).fill(-1);
    const ends: number[] = [];
    for (let vertex = 0; vertex < vertexCount; vertex++) {
      for (let arc = offsets[vertex]; arc < offsets[vertex + 1]; arc++) {
        const other = arcTargets[arc];
        if (other > vertex && lastNeighbour[other] !== vertex) ends.push(vertex, other);
        lastNeighbour[other] = vertex;
      }
    }
    return ends.length === this.ends.length ? this : new Network(vertexCount, ends);
  }

  /** The vertices joined to `root`, nearest first. Each gets its parent in `parents`, which holds −1 before. */
  traverseBreadthFirst(root: number, parents = new Int32Array(this.vertexCount).fill(-1)): number[] {
    const { offsets, arcTargets } = this;
    const order = [root];
    parents[root] = root;
    for (const vertex of order) {
      for (let arc = offsets[vertex]; arc < offsets[vertex + 1]; arc++) {
        if (parents[arcTargets[arc]] >= 0) continue;
        parents[arcTargets[arc]] = vertex;
        order.push(arcTargets[arc]);
      }
    }
    return order;
  }

  /** The graph must be connected. It is `this` if it is a tree. */
  buildSpanningTree(): Network {
    if (this.edgeCount < this.vertexCount) return this;
    const parents = new Int32Array(this.vertexCount).fill(-1);
    const order = this.traverseBreadthFirst(0, parents);
    const ends = order.slice(1).flatMap((vertex) => [parents[vertex], vertex]);
    return new Network(this.vertexCount, ends);
  }

  /** The connected component of `root`, renumbered in breadth-first order. */
  extractComponent(root: number): { network: Network; vertices: number[] } {
    const vertices = this.traverseBreadthFirst(root);
    const renumbered = new Int32Array(this.vertexCount).fill(-1);
    for (const [index, vertex] of vertices.entries()) renumbered[vertex] = index;
    const ends = this.ends.map((vertex) => renumbered[vertex]).filter((vertex) => vertex >= 0);
    return { vertices, network: new Network(vertices.length, ends) };
  }

  /** Each connected component, renumbered, with the indices that its `vertices` have in this graph. */
  findComponents(): { network: Network; vertices: number[] }[] {
    const parents = new Int32Array(this.vertexCount).fill(-1);
    const componentIds = new Int32Array(this.vertexCount);
    const renumbered = new Int32Array(this.vertexCount);
    const components: { vertices: number[]; ends: number[] }[] = [];
    for (let root = 0; root < this.vertexCount; root++) {
      if (parents[root] >= 0) continue;
      const vertices = this.traverseBreadthFirst(root, parents);
      vertices.forEach((vertex, index) => {
        componentIds[vertex] = components.length;
        renumbered[vertex] = index;
      });
      components.push({ vertices, ends: [] });
    }
    for (const vertex of this.ends) components[componentIds[vertex]].ends.push(renumbered[vertex]);
    return components.map(({ vertices, ends }) => ({
      vertices,
      network: new Network(vertices.length, ends),
    }));
  }
}

export interface NamedNetwork {
  readonly names: readonly string[];
  readonly network: Network;
}

/** Numbers the vertices in their order of appearance in `edges`, and then those in `isolated`. */
export function buildNamedNetwork(edges: readonly NamedEdge[], isolated: string[] = []): NamedNetwork {
  const ids = new Map<string, number>();
  const internName = (name: string): number => ids.get(name) ?? ids.set(name, ids.size).size - 1;
  const ends: number[] = [];
  for (const [a, b] of edges) ends.push(internName(a), internName(b));
  for (const name of isolated) internName(name);
  return { names: [...ids.keys()], network: new Network(ids.size, ends) };
}
