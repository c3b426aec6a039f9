import type { Network } from './network.js';
import type { Game, Move } from './strategy.js';

export const NONE = -1;

/**
 * A partly cleared graph. A visited vertex keeps a guard until its last edge is clear.
 * After each step the team makes the moves that need no more guards afterwards than before. The count of
 * guards is submodular in the clear edges, so such a move never spoils a win.
 *
 * A team with a searcher to spare has cleared every edge between visited vertices, and one with none is
 * dead. So the visited set fully determines a live position.
 */
export class ClearingState {
  guardCount = 0;
  unvisitedCount = 0;
  /** If not null, the moves are appended to it. */
  moves: Move[] | null = null;
  /** A bitset of vertices. */
  readonly visited: Int32Array;
  /** For each vertex, how many of its arcs belong to a contaminated edge. */
  readonly contaminatedDegrees: Int32Array;
  /** For each unvisited vertex, how many of its edges lead to another one. */
  private readonly unvisitedDegrees: Int32Array;
  private readonly clearedEdges: Int32Array;
  /** The backing store of the four arrays above. */
  private readonly buffer: Int32Array;
  private readonly snapshot: Int32Array;
  private savedGuardCount = 0;
  private savedUnvisitedCount = 0;
  // Moves that may be free: guards with one edge left, edges between guards, and surrounded vertices.
  private readonly lastEdgeGuards: number[] = [];
  private readonly innerEdges: number[] = [];
  private readonly surrounded: number[] = [];
  private readonly isEdgeGame: boolean;

  /** The node game needs a simple graph. */
  constructor(
    private readonly network: Network,
    game: Game,
    private readonly searchers: number,
  ) {
    const { vertexCount, edgeCount } = network;
    const wordCount = (vertexCount + 31) >> 5;
    this.isEdgeGame = game === 'edge';
    this.buffer = new Int32Array(wordCount + 2 * vertexCount + edgeCount);
    this.snapshot = new Int32Array(this.buffer.length);
    this.visited = this.buffer.subarray(0, wordCount);
    this.contaminatedDegrees = this.buffer.subarray(wordCount, wordCount + vertexCount);
    this.unvisitedDegrees = this.buffer.subarray(wordCount + vertexCount, wordCount + 2 * vertexCount);
    this.clearedEdges = this.buffer.subarray(wordCount + 2 * vertexCount);
    this.loadState(this.visited);
  }

  isVisited(vertex: number): boolean {
    return (this.visited[vertex >> 5] & (1 << vertex)) !== 0;
  }

  /** Loads the live position with the vertices in `visited`, and saves it for `restoreState`. */
  loadState(visited: Int32Array): void {
    const { vertexCount, offsets, arcTargets, arcEdges } = this.network;
    for (let word = 0; word < this.visited.length; word++) this.visited[word] = visited[word];
    this.guardCount = 0;
    this.unvisitedCount = 0;
    for (let vertex = 0; vertex < vertexCount; vertex++) {
      const isVisited = this.isVisited(vertex);
      let contaminatedDegree = 0;
      let unvisitedDegree = 0;
      for (let arc = offsets[vertex]; arc < offsets[vertex + 1]; arc++) {
        const isOtherVisited = this.isVisited(arcTargets[arc]);
        this.clearedEdges[arcEdges[arc]] = isVisited && isOtherVisited ? 1 : 0;
        if (!(isVisited && isOtherVisited)) contaminatedDegree++;
        if (!isOtherVisited && arcTargets[arc] !== vertex) unvisitedDegree++;
      }
      this.contaminatedDegrees[vertex] = contaminatedDegree;
      this.unvisitedDegrees[vertex] = unvisitedDegree;
      if (!isVisited) this.unvisitedCount++;
      else if (contaminatedDegree > 0) this.guardCount++;
    }
    this.snapshot.set(this.buffer);
    this.savedGuardCount = this.guardCount;
    this.savedUnvisitedCount = this.unvisitedCount;
  }

  restoreState(): void {
    this.buffer.set(this.snapshot);
    this.guardCount = this.savedGuardCount;
    this.unvisitedCount = this.savedUnvisitedCount;
  }

  /**
   * Sends the spare searcher to a vertex, by way of `from` where he can, and makes the free moves that
   * follow. Returns whether the position is still live.
   */
  visitVertex(vertex: number, from = NONE): boolean {
    if (this.isVisited(vertex)) return true;
    const { lastEdgeGuards, innerEdges, surrounded, network } = this;
    this.enterVertex(vertex, from);
    for (;;) {
      const spareCount = this.searchers - this.guardCount;
      if (lastEdgeGuards.length > 0 && (this.isEdgeGame || spareCount > 0))
        this.clearLastEdge(lastEdgeGuards.pop() as number);
      else if (spareCount === 0) {
        lastEdgeGuards.length = innerEdges.length = surrounded.length = 0;
        return false;
      } else if (innerEdges.length > 0) {
        const edge = innerEdges.pop() as number;
        if (this.clearedEdges[edge] === 0)
          this.slideSearcher(network.ends[2 * edge], network.ends[2 * edge + 1], edge);
      } else if (surrounded.length > 0) {
        const next = surrounded.pop() as number;
        const canEnter = !this.isEdgeGame || spareCount > 1 || network.getDegree(next) <= 2;
        if (canEnter && !this.isVisited(next)) this.enterVertex(next, NONE);
      } else return true;
    }
  }

  private enterVertex(vertex: number, from: number): void {
    const { offsets, arcTargets, arcEdges } = this.network;
    let entryArc = NONE;
    for (let arc = offsets[vertex]; this.isEdgeGame && arc < offsets[vertex + 1]; arc++)
      if (arcTargets[arc] === from || (entryArc === NONE && this.isVisited(arcTargets[arc]))) entryArc = arc;
    if (entryArc !== NONE) this.slideSearcher(arcTargets[entryArc], vertex, arcEdges[entryArc]);
    else {
      this.moves?.push(['place', vertex]);
      this.markVisited(vertex);
      this.updateGuard(vertex);
    }
  }

  /** Clears the last edge of a guarded vertex. */
  private clearLastEdge(vertex: number): void {
    if (this.contaminatedDegrees[vertex] !== 1) return;
    const { offsets, arcTargets, arcEdges } = this.network;
    let arc = offsets[vertex];
    while (this.clearedEdges[arcEdges[arc]] === 1) arc++;
    if (this.isEdgeGame) this.slideSearcher(vertex, arcTargets[arc], arcEdges[arc]);
    else this.enterVertex(arcTargets[arc], NONE);
  }

  /** The guard goes himself if this is his last edge. If not, the spare searcher does. */
  private slideSearcher(from: number, to: number, edge: number): void {
    const isLastEdge = this.contaminatedDegrees[from] === 1;
    if (isLastEdge) this.guardCount--;
    else this.moves?.push(['place', from]);
    this.moves?.push(['slide', from, to]);
    this.markClear(from, to, edge);
    if (this.isVisited(to)) this.moves?.push(['remove', to]);
    else this.markVisited(to);
    if (!isLastEdge && from !== to) this.updateGuard(from);
    this.updateGuard(to);
  }

  private markVisited(vertex: number): void {
    const { offsets, arcTargets, arcEdges } = this.network;
    this.visited[vertex >> 5] |= 1 << vertex;
    this.guardCount++;
    this.unvisitedCount--;
    for (let arc = offsets[vertex]; arc < offsets[vertex + 1]; arc++) {
      const other = arcTargets[arc];
      if (!this.isVisited(other)) {
        if (--this.unvisitedDegrees[other] === 0) this.surrounded.push(other);
      } else if (this.isEdgeGame) this.innerEdges.push(arcEdges[arc]);
      else {
        this.markClear(vertex, other, arcEdges[arc]);
        this.updateGuard(other);
      }
    }
  }

  private markClear(a: number, b: number, edge: number): void {
    this.clearedEdges[edge] = 1;
    this.contaminatedDegrees[a]--;
    this.contaminatedDegrees[b]--;
  }

  private updateGuard(guard: number): void {
    if (this.contaminatedDegrees[guard] === 1) this.lastEdgeGuards.push(guard);
    if (this.contaminatedDegrees[guard] > 0) return;
    this.guardCount--;
    this.moves?.push(['remove', guard]);
  }
}

/** The moves of a team of any size that visits the vertices in this order. */
export function buildSweepStrategy(network: Network, game: Game, order: readonly number[]): Move[] {
  const clearing = new ClearingState(network, game, network.vertexCount + 2);
  clearing.moves = [];
  for (const vertex of order) clearing.visitVertex(vertex);
  return clearing.moves;
}
