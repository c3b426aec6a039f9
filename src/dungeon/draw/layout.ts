// Computes the coordinates of corridors and labels in an image.
import { forceLink, forceSimulation } from 'd3-force';
import { createSeededRandom } from '../../common/seeded-random.js';
import type { NamedNetwork } from '../graph/network.js';
import { roundForDisplay, truncateLabel } from './style.js';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** At any scale, with y downward. */
export interface Layout {
  /** Each corridor from depth 0 on, as equal parts that are straight. */
  readonly paths: readonly (readonly Point[])[];
  readonly lengths: readonly number[];
  /** A network's vertices, which are marked so that a mere crossing is not taken for one. */
  readonly junctions: readonly Point[];
  /** A label goes beside its point, toward an angle that is free of corridors. */
  readonly labels: readonly { readonly text: string; readonly anchor: Point; readonly angle: number }[];
}

const SIMULATION_TICKS = 300;
/** The layout restarts, keeping the least stress, until this many springs have been simulated in all. */
const MAX_TOTAL_SPRINGS = 6000;
const MAX_RESTARTS = 12;
/** A corridor is drawn no shorter than this fraction of the longest, so that its junctions stay apart. */
const MIN_LENGTH_RATIO = 0.25;

/** The arms spread evenly round the junction, arm 0 downward, and to scale. */
export function computeArmLayout(lengths: readonly number[]): Layout {
  const labels = lengths.map((length, arm) => {
    const angle = Math.PI / 2 + (2 * Math.PI * arm) / lengths.length;
    const text = lengths.length > 8 ? `${arm}` : `arm ${arm}: ${roundForDisplay(length)} ft`;
    return { text, anchor: { x: length * Math.cos(angle), y: length * Math.sin(angle) }, angle };
  });
  return { paths: labels.map(({ anchor }) => [{ x: 0, y: 0 }, anchor]), lengths, junctions: [], labels };
}

/** A spring between every two points pulls toward their walking distance, so lengths are only near scale. */
export function computeNetworkLayout({ names, network }: NamedNetwork, lengths: readonly number[]): Layout {
  // Bends keep a loop open, and parallel corridors apart.
  let pointCount = network.vertexCount;
  const pairs = lengths.map((_, i) => network.getPairKey(network.ends[2 * i], network.ends[2 * i + 1]));
  const chains = pairs.map((pair, i) => {
    const [from, to] = network.ends.slice(2 * i, 2 * i + 2);
    const bendCount = from === to ? 3 : Number(pairs.indexOf(pair) !== pairs.lastIndexOf(pair));
    return [from, ...Array.from({ length: bendCount }, () => pointCount++), to];
  });
  const maxLength = Math.max(...lengths);
  const relativeLengths = lengths.map((length) => Math.max(MIN_LENGTH_RATIO, length / maxLength));
  const points = minimizeStress(computeDistances(pointCount, chains, relativeLengths));
  const paths = chains.map((chain) => chain.map((point) => points[point]));
  const labels = names.map((text, vertex) => {
    const anchor = points[vertex];
    const next = Array.from(network.getEnds(vertex), (end) => paths[end >> 1].at(end & 1 ? -2 : 1) as Point);
    const angle = findFreeAngle(next.map(({ x, y }) => Math.atan2(y - anchor.y, x - anchor.x)));
    return { text: truncateLabel(text), anchor, angle };
  });
  return { paths, lengths, junctions: points.slice(0, network.vertexCount), labels };
}

/** All-pairs distances, by Floyd-Warshall. Disconnected points are set 1.2 diameters apart. */
function computeDistances(pointCount: number, chains: number[][], lengths: number[]): number[][] {
  const table = Array.from({ length: pointCount }, (_, a) =>
    Array.from({ length: pointCount }, (_, b): number => (a === b ? 0 : Infinity)),
  );
  chains.forEach((chain, i) => {
    const length = lengths[i] / Math.sqrt(chain.length - 1);
    for (let k = 1; k < chain.length; k++)
      table[chain[k - 1]][chain[k]] = table[chain[k]][chain[k - 1]] = length;
  });
  for (let via = 0; via < pointCount; via++)
    for (const row of table)
      for (let b = 0; b < pointCount; b++) row[b] = Math.min(row[b], row[via] + table[via][b]);
  const finiteDistances = table.flat().filter(Number.isFinite);
  const diameter = finiteDistances.reduce((max, distance) => Math.max(max, distance), 1);
  return table.map((row) => row.map((distance) => Math.min(distance, 1.2 * diameter)));
}

function minimizeStress(table: readonly number[][]): Point[] {
  const random = createSeededRandom(1);
  const springs = table.flatMap((row, source) =>
    row.slice(0, source).map((length, target) => ({ source, target, length })),
  );
  let best = { points: [] as Point[], stress: Infinity };
  for (let restart = 0; restart < Math.min(MAX_RESTARTS, MAX_TOTAL_SPRINGS / springs.length); restart++) {
    const points = table.map(() => ({ x: random(), y: random() }));
    const linkForce = forceLink(springs.map((spring) => ({ ...spring })))
      .distance(({ length }) => length)
      .strength(({ length }) => Math.min(0.5, 0.3 / length ** 2));
    forceSimulation(points).force('springs', linkForce).stop().tick(SIMULATION_TICKS);
    const stress = springs.reduce((sum, { source, target, length }) => {
      const distance = Math.hypot(points[source].x - points[target].x, points[source].y - points[target].y);
      return sum + (distance / length - 1) ** 2;
    }, 0);
    if (stress < best.stress) best = { points, stress };
  }
  return best.points;
}

/** The middle of the widest gap between these angles. */
function findFreeAngle(angles: number[]): number {
  angles.sort((a, b) => a - b);
  const gaps = angles.map((angle, i) => (angles[i + 1] ?? angles[0] + 2 * Math.PI) - angle);
  const widestIndex = gaps.indexOf(Math.max(...gaps));
  return widestIndex < 0 ? Math.PI / 2 : angles[widestIndex] + gaps[widestIndex] / 2;
}
