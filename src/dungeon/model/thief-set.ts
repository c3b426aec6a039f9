// The rules of the chase on a network: how the set of the thief's possible positions changes as cops run.
import { compareBigInts, maxBigInt, minBigInt } from '../../common/fraction.js';
import type { Geometry, Leg } from './geometry.js';
import { findShortestPaths, type GraphPath } from './shortest-paths.js';

/** Two depths that the thief can be strictly between, as he is caught on a tie. */
export type Interval = readonly [from: bigint, to: bigint];
/** The intervals of each corridor that is followed, in order. */
export type ThiefSet = readonly (readonly Interval[])[];

/** A time in which each cop runs straight or stands, and none gains or loses sight of a junction. */
export interface Step {
  readonly duration: bigint;
  readonly cops: readonly Leg[];
}

/** The thief's possible positions at time 0, given the `cops`' positions. */
export function computeInitialSet(geometry: Geometry, cops: readonly Leg[]): ThiefSet {
  const fullSet = geometry.lengths.map((length): Interval[] => [[0n, length]]);
  return new Propagation(geometry, fullSet, { duration: 0n, cops }).computeNextSet();
}

/**
 * How far the thief gets in one step. The edges of each cop's sight move at a steady pace, so a thief who is
 * unseen at both ends of a steady run, and on the same side of every cop, is unseen throughout. He can thus
 * spread from his intervals and through unguarded vertices, and is cut back only at the step's end.
 */
export class Propagation {
  /** His earliest arrival at each junction. A path with no `previous` starts in an interval. */
  readonly arrivals: Map<number, GraphPath>;
  /** How far the cops see past each junction at the step's end. */
  readonly visibility: Map<number, bigint>;
  private readonly copLegs = new Map<number, Leg[]>();

  /** `before` is for these `corridors`, and a thief in any other is left out. */
  constructor(
    readonly geometry: Geometry,
    readonly before: ThiefSet,
    readonly step: Step,
    readonly corridors = geometry.corridors,
  ) {
    const { network, lengths } = geometry;
    const { copLegs } = this;
    for (const cop of step.cops) copLegs.set(cop.corridor, [...(copLegs.get(cop.corridor) ?? []), cop]);
    this.visibility = geometry.computeVisibility(step.cops.map(({ corridor, to }) => [corridor, to]));
    const midpoints = step.cops.map(({ corridor, from, to }) => [corridor, (from + to) / 2n] as const);
    const guarded = geometry.computeVisibility(midpoints);

    const nearest = new Map<number, GraphPath>();
    const relaxEnd = (end: number, distance: bigint): void => {
      const vertex = network.ends[end];
      if (distance < (nearest.get(vertex)?.distance ?? step.duration) && !geometry.isDeadEnd(end))
        nearest.set(vertex, { vertex, distance, end, previous: null });
    };
    before.forEach((intervals, i) => {
      if (intervals.length === 0) return;
      const corridor = corridors[i];
      const [from, to] = [intervals[0][0], intervals[intervals.length - 1][1]];
      const cops = copLegs.get(corridor);
      if (!cops?.some((cop) => cop.from <= from)) relaxEnd(2 * corridor, from);
      if (!cops?.some((cop) => cop.from >= to)) relaxEnd(2 * corridor + 1, lengths[corridor] - to);
    });
    const isOpen = ({ vertex, distance, end, previous }: GraphPath): boolean =>
      distance < step.duration && !guarded.has(vertex) && !(previous && copLegs.has(end >> 1));
    this.arrivals = findShortestPaths(geometry.interior, lengths, [...nearest.values()], isOpen);
  }

  computeNextSet(): ThiefSet {
    return this.before.map((intervals, index) => {
      const corridor = this.corridors[index];
      const reached = intervals.map((interval) => this.expandInterval(corridor, interval));
      for (let end = 2 * corridor; end < 2 * corridor + 2; end++) {
        const entered = this.expandFromEnd(end);
        if (entered) reached.push(entered);
      }
      const merged = mergeIntervals(reached);
      // Most corridors are as they were, and sharing their lists keeps a history small.
      const isSame = ([from, to]: Interval, i: number): boolean =>
        from === merged[i][0] && to === merged[i][1];
      return merged.length === intervals.length && intervals.every(isSame) ? intervals : merged;
    });
  }

  /** Where a thief from an interval can be, if he keeps to its corridor. */
  expandInterval(corridor: number, [from, to]: Interval): Interval {
    return this.clipToUnseen(corridor, from, from - this.step.duration, to + this.step.duration);
  }

  /** Where a thief can be who comes into a corridor by one of the network's `ends`. */
  expandFromEnd(end: number): Interval | null {
    const arrival = this.arrivals.get(this.geometry.network.ends[end]);
    if (!arrival) return null;
    const timeLeft = this.step.duration - arrival.distance;
    const length = this.geometry.lengths[end >> 1];
    return end & 1
      ? this.clipToUnseen(end >> 1, length, length - timeLeft, length)
      : this.clipToUnseen(end >> 1, -1n, 0n, timeLeft);
  }

  /** What is unseen at the step's end of a stretch, for a thief who starts just past the depth `origin`. */
  private clipToUnseen(corridor: number, origin: bigint, start: bigint, end: bigint): Interval {
    const { network, lengths, sight } = this.geometry;
    let from = maxBigInt(start, this.visibility.get(network.ends[2 * corridor]) ?? 0n);
    let to = minBigInt(end, lengths[corridor] - (this.visibility.get(network.ends[2 * corridor + 1]) ?? 0n));
    for (const cop of this.copLegs.get(corridor) ?? []) {
      if (cop.from <= origin) from = maxBigInt(from, cop.to + sight);
      else to = minBigInt(to, cop.to - sight);
    }
    return [from, to];
  }
}

/** Two intervals that only touch stay apart, since a cop with no sight may stand between them. */
export function mergeIntervals(intervals: Interval[]): Interval[] {
  const merged: Interval[] = [];
  for (const [from, to] of intervals.sort((a, b) => compareBigInts(a[0], b[0]))) {
    const last = merged.at(-1);
    if (from >= to) continue;
    if (!last || last[1] <= from) merged.push([from, to]);
    else merged[merged.length - 1] = [last[0], maxBigInt(last[1], to)];
  }
  return merged;
}
