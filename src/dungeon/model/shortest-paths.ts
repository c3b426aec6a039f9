import { Heap } from '../../common/collections.js';
import { compareBigInts } from '../../common/fraction.js';
import type { Network } from '../graph/network.js';

/** A path to `vertex`. It extends `previous`, and arrives by `end`, an index into the network's `ends`. */
export interface GraphPath {
  readonly vertex: number;
  readonly distance: bigint;
  readonly end: number;
  readonly previous: GraphPath | null;
}

export function createEmptyPath(vertex: number): GraphPath {
  return { vertex, distance: 0n, end: -1, previous: null };
}

/** Dijkstra's algorithm from a vertex or from initial paths. The map lists the nearest vertices first. */
export function findShortestPaths(
  network: Pick<Network, 'ends' | 'getEnds'>,
  lengths: readonly bigint[],
  source: number | readonly GraphPath[],
  isAllowed: (path: GraphPath) => boolean = () => true,
): Map<number, GraphPath> {
  const { ends } = network;
  const settled = new Map<number, GraphPath>();
  const openList = new Heap<GraphPath>((a, b) => compareBigInts(a.distance, b.distance));
  const sources = typeof source === 'number' ? [createEmptyPath(source)] : source;
  for (const path of sources) if (isAllowed(path)) openList.push(path);
  for (let path = openList.pop(); path; path = openList.pop()) {
    if (settled.has(path.vertex)) continue;
    settled.set(path.vertex, path);
    for (const exit of network.getEnds(path.vertex)) {
      const end = exit ^ 1;
      if (settled.has(ends[end])) continue;
      const next = { vertex: ends[end], distance: path.distance + lengths[end >> 1], end, previous: path };
      if (isAllowed(next)) openList.push(next);
    }
  }
  return settled;
}

/** The ends by which the path `last` leaves each vertex, from its start on. */
export function listExitEnds(last: GraphPath): number[] {
  const ends: number[] = [];
  for (let path = last; path.previous; path = path.previous) ends.push(path.end ^ 1);
  return ends.reverse();
}
