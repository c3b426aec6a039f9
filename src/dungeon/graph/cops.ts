// The game in turns: the cops choose their vertices, the robber chooses his, and then each side moves
// along an edge or stays, the cops first and all at once. Everyone sees everything.
import type { Budget } from '../../search/budget.js';
import { Network } from './network.js';

/**
 * The core of a connected simple graph: what remains after repeatedly removing each dominated vertex.
 * The cop number stays the same, and it is 1 exactly when one vertex is left.
 */
export function dismantleGraph(network: Network, budget: Budget): Network {
  const vertices = [...Array(network.vertexCount).keys()];
  const adjacency = vertices.map((vertex) => new Set(network.getNeighbours(vertex)));
  const isDominating = (other: number, vertex: number): boolean => {
    budget.tick();
    if (adjacency[other].size < adjacency[vertex].size) return false;
    for (const next of adjacency[vertex]) if (next !== other && !adjacency[other].has(next)) return false;
    return true;
  };

  // A set's iterator also visits what is added on the way.
  const worklist = new Set(vertices);
  for (const vertex of worklist) {
    worklist.delete(vertex);
    if (!adjacency[vertex].values().some((other) => isDominating(other, vertex))) continue;
    for (const other of adjacency[vertex]) {
      adjacency[other].delete(vertex);
      worklist.add(other);
    }
    adjacency[vertex].clear();
  }

  let coreSize = 0;
  const renumbered = adjacency.map((neighbours) => (neighbours.size > 0 ? coreSize++ : -1));
  const ends: number[] = [];
  adjacency.forEach((neighbours, vertex) => {
    for (const other of neighbours) if (other > vertex) ends.push(renumbered[vertex], renumbered[other]);
  });
  return new Network(Math.max(coreSize, 1), ends);
}

/**
 * Whether `copCount` cops win on a connected simple graph, or null if deciding takes over `maxSteps` steps.
 * Each placement of the cops has a bitset of the vertices from which the robber survives t more turns.
 * The sets shrink as t grows, until one is empty or none changes.
 */
export function canCopsWin(
  network: Network,
  copCount: number,
  maxSteps: number,
  budget: Budget,
): boolean | null {
  const { vertexCount } = network;
  const { allocator } = budget;
  const wordCount = (vertexCount + 31) >> 5;
  const length = vertexCount ** copCount * wordCount;
  // Fail at once if the three tables cannot fit in memory.
  allocator.assertAvailable(3 * length * Int32Array.BYTES_PER_ELEMENT);
  const stepsPerTurn = length * copCount * (1 + network.ends.length / vertexCount);
  if (stepsPerTurn > maxSteps) return null;

  const robberToMove = allocator.allocate(Int32Array, length).fill(-1);
  const buffers = [allocator.allocate(Int32Array, length), allocator.allocate(Int32Array, length)];
  for (let offset = 0; offset < length; offset += wordCount) {
    budget.tick();
    robberToMove[offset + wordCount - 1] = -1 >>> (32 * wordCount - vertexCount);
    for (let cop = 0, rest = offset / wordCount; cop < copCount; cop++, rest = Math.floor(rest / vertexCount))
      robberToMove[offset + ((rest % vertexCount) >> 5)] &= ~(1 << (rest % vertexCount));
  }

  for (let steps = stepsPerTurn; steps <= maxSteps; steps += stepsPerTurn) {
    // The cops' moves are independent, so taking them one by one costs a sum of degrees, not a product.
    let copsToMove = robberToMove;
    for (let cop = 0; cop < copCount; cop++) {
      moveCop(network, vertexCount ** cop * wordCount, copsToMove, buffers[cop & 1], budget);
      copsToMove = buffers[cop & 1];
    }
    const outcome = moveRobber(network, copsToMove, robberToMove, budget);
    if (outcome !== 'shrunk') return outcome === 'caught';
  }
  return null;
}

/** Writes the vertices that are safe wherever one cop moves. His consecutive vertices are `stride` apart. */
function moveCop(network: Network, stride: number, from: Int32Array, to: Int32Array, budget: Budget): void {
  const { vertexCount, offsets, arcTargets } = network;
  to.set(from);
  for (let blockStart = 0; blockStart < from.length; blockStart += stride * vertexCount) {
    for (let vertex = 0; vertex < vertexCount; vertex++) {
      budget.tick();
      const toOffset = blockStart + vertex * stride;
      for (let arc = offsets[vertex]; arc < offsets[vertex + 1]; arc++) {
        const fromOffset = blockStart + arcTargets[arc] * stride;
        for (let i = 0; i < stride; i++) to[toOffset + i] &= from[fromOffset + i];
      }
    }
  }
}

/** Drops from `robberToMove` each vertex that has no safe one within a step. */
function moveRobber(
  { vertexCount, offsets, arcTargets }: Network,
  safe: Int32Array,
  robberToMove: Int32Array,
  budget: Budget,
): 'caught' | 'shrunk' | 'steady' {
  const wordCount = (vertexCount + 31) >> 5;
  let hasShrunk = false;
  for (let offset = 0; offset < safe.length; offset += wordCount) {
    budget.tick();
    let anySafe = 0;
    for (let word = 0; word < wordCount; word++) {
      anySafe |= safe[offset + word];
      let threatened = robberToMove[offset + word] & ~safe[offset + word];
      for (; threatened !== 0; threatened &= threatened - 1) {
        const vertex = 32 * word + 31 - Math.clz32(threatened & -threatened);
        const end = offsets[vertex + 1];
        let arc = offsets[vertex];
        while (arc < end && !(safe[offset + (arcTargets[arc] >> 5)] & (1 << arcTargets[arc]))) arc++;
        if (arc < end) continue;
        robberToMove[offset + word] &= ~(1 << vertex);
        hasShrunk = true;
      }
    }
    if (anySafe === 0) return 'caught';
  }
  return hasShrunk ? 'shrunk' : 'steady';
}
