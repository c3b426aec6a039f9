import { Fraction, maxBigInt, minBigInt, sortUnique } from '../../common/fraction.js';
import type { Network } from '../graph/network.js';
import { computeCommonDenominator } from './plan.js';
import { findShortestPaths, type GraphPath } from './shortest-paths.js';
import type { ExactCave } from './team-plan.js';

/** A stretch of a corridor, from one depth to another. A cop who runs none stands still. */
export interface Leg {
  readonly corridor: number;
  readonly from: bigint;
  readonly to: bigint;
}

/**
 * A cave in whole units, which also count time. They are so small that every cop is at an even depth
 * whenever any of them turns, or gains or loses sight of a junction, and that happens at an even time.
 */
export class Geometry {
  readonly network: Network;
  /** The network less its dead ends. Neither a thief nor a line of sight gets anywhere by way of one. */
  readonly interior: Pick<Network, 'ends' | 'getEnds'>;
  /** The index of each corridor. */
  readonly corridors: readonly number[];
  /** Units in a foot. */
  readonly scale: bigint;
  readonly lengths: readonly bigint[];
  readonly sight: bigint;
  private readonly speed: Fraction;
  private readonly visibleCache: GraphPath[][] = [];

  /** `quantities` are the other depths and times that must be integers. Units are divided by `grain`. */
  constructor(
    { network, lengths, sight, speed }: ExactCave,
    quantities: readonly Fraction[] = [],
    readonly grain = 1n,
  ) {
    this.network = network;
    const exits: Int32Array[] = [];
    const findExits = (vertex: number): Int32Array =>
      network.getEnds(vertex).filter((end) => !this.isDeadEnd(end ^ 1));
    this.interior = { ends: network.ends, getEnds: (vertex) => (exits[vertex] ??= findExits(vertex)) };
    this.corridors = [...lengths.keys()];
    this.speed = speed;
    const denominator = computeCommonDenominator([sight, ...lengths, ...quantities]);
    this.scale = 2n * grain * denominator * speed.numerator * speed.denominator;
    this.lengths = lengths.map((length) => length.toScaledInteger(this.scale));
    this.sight = sight.toScaledInteger(this.scale);
  }

  toFeet(units: bigint): Fraction {
    return new Fraction(units, this.scale);
  }

  computeRunTime(distance: bigint): bigint {
    return (maxBigInt(distance, -distance) / this.speed.numerator) * this.speed.denominator;
  }

  /** The depth of one of the network's `ends`. */
  getEndDepth(end: number): bigint {
    return end & 1 ? this.lengths[end >> 1] : 0n;
  }

  isDeadEnd(end: number): boolean {
    return this.network.getDegree(this.network.ends[end]) === 1;
  }

  /** The junctions that cops at `positions` see, each with how far past it the nearest one sees. */
  computeVisibility(positions: readonly (readonly [corridor: number, depth: bigint])[]): Map<number, bigint> {
    const visibility = new Map<number, bigint>();
    for (const [corridor, depth] of positions) {
      const endDistances = [depth, this.lengths[corridor] - depth];
      for (let side = 0; side < 2; side++) {
        for (const { vertex, distance } of this.getVisibleJunctions(2 * corridor + side)) {
          const range = this.sight - endDistances[side] - distance;
          if (range < 0n) break;
          visibility.set(vertex, maxBigInt(range, visibility.get(vertex) ?? 0n));
        }
      }
    }
    return visibility;
  }

  /** A run, cut wherever the cop gains or loses sight of a junction. */
  splitLeg({ corridor, from, to }: Leg): Leg[] {
    const cuts = [from, to];
    for (const { distance } of this.getVisibleJunctions(2 * corridor)) cuts.push(this.sight - distance);
    for (const { distance } of this.getVisibleJunctions(2 * corridor + 1))
      cuts.push(this.lengths[corridor] - this.sight + distance);
    const [minDepth, maxDepth] = [minBigInt(from, to), maxBigInt(from, to)];
    const depths = sortUnique(cuts.filter((depth) => minDepth <= depth && depth <= maxDepth));
    if (from > to) depths.reverse();
    return depths.slice(1).map((depth, i) => ({ corridor, from: depths[i], to: depth }));
  }

  /** For each of the network's `ends`, as deep as a cop need go: a dead end is searched once it is seen. */
  computeTurnDepths(start: number): bigint[] {
    const { network, lengths, sight } = this;
    return network.ends.map((vertex, end) => {
      const margin = vertex !== start && this.isDeadEnd(end) ? minBigInt(sight, lengths[end >> 1]) : 0n;
      return end & 1 ? lengths[end >> 1] - margin : margin;
    });
  }

  private getVisibleJunctions(end: number): GraphPath[] {
    if (this.isDeadEnd(end)) return [];
    const { interior, lengths, sight } = this;
    const vertex = interior.ends[end];
    const isInSight = ({ distance }: GraphPath): boolean => distance <= sight;
    this.visibleCache[vertex] ??= [...findShortestPaths(interior, lengths, vertex, isInSight).values()];
    return this.visibleCache[vertex];
  }
}
