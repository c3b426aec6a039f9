import { maxBigInt, minBigInt } from '../common/fraction.js';
import type { PeriodicSegment } from './periodic-segment.js';

export type Vector = readonly [x: bigint, y: bigint];
/** A closed interval. */
export type Span = readonly [min: bigint, max: bigint];
export type Box = readonly [xs: Span, ys: Span];

export const hasOverlap = (a: Span, b: Span): boolean => a[0] <= b[1] && b[0] <= a[1];

/** The box from the square (x, y) to the square `extent` further east and north. */
export function createSquareBox([x, y]: Vector, extent = 0n): Box {
  return [
    [x, x + extent],
    [y, y + extent],
  ];
}

function floorDivide(value: bigint, divisor: bigint): bigint {
  return (value < 0n ? value - divisor + 1n : value) / divisor;
}

function computeSpan(values: Int32Array, offset: bigint): Span {
  const [low, high] = [Math.min, Math.max].map((select) => values.reduce((a, b) => select(a, b)));
  return [offset + BigInt(low), offset + BigInt(high)];
}

/** The geometry of `segment` repeated from (x, y): where segment 0, 1, 2, … lies. An axis is any vector. */
export class Trajectory {
  readonly drift: Vector;
  private readonly box: Box;

  constructor(
    readonly segment: PeriodicSegment,
    readonly x: bigint,
    readonly y: bigint,
  ) {
    this.drift = [BigInt(segment.driftX), BigInt(segment.driftY)];
    this.box = [computeSpan(segment.xs, x), computeSpan(segment.ys, y)];
  }

  get period(): bigint {
    return BigInt(this.segment.turns.length);
  }

  getSegmentStart(index: bigint): Vector {
    return [this.x + index * this.drift[0], this.y + index * this.drift[1]];
  }

  /** How far along `axis` each segment lies from the one before. */
  projectDrift(axis: Vector): bigint {
    return axis[0] * this.drift[0] + axis[1] * this.drift[1];
  }

  /** The projection onto `axis` of the bounding box of segment `index`. */
  projectBox(axis: Vector, index = 0n): Span {
    const [[a, b], [c, d]] = this.box.map((span, i) => span.map((end) => end * axis[i]));
    const shift = index * this.projectDrift(axis);
    return [minBigInt(a, b) + minBigInt(c, d) + shift, maxBigInt(a, b) + maxBigInt(c, d) + shift];
  }

  /** The indices of the segments whose box meets `span` along `axis`, on which the drift must not be 0. */
  intersectSpan(axis: Vector, span: Span): Span {
    return findOverlapRange(this.projectBox(axis), this.projectDrift(axis), span);
  }

  /** The indices of the segments whose box meets `box`, negative ones included. */
  intersectBox(box: Box): Span | null {
    let segments: Span | null = null;
    for (let i = 0; i < box.length; i++) {
      if (this.drift[i] === 0n) {
        if (!hasOverlap(this.box[i], box[i])) return null;
        continue;
      }
      const [first, last] = findOverlapRange(this.box[i], this.drift[i], box[i]);
      segments = segments ? [maxBigInt(segments[0], first), minBigInt(segments[1], last)] : [first, last];
      if (segments[0] > segments[1]) return null;
    }
    return segments;
  }
}

function findOverlapRange(moving: Span, drift: bigint, fixed: Span): Span {
  const [low, high] = [fixed[0] - moving[1], fixed[1] - moving[0]];
  return drift > 0n
    ? [-floorDivide(-low, drift), floorDivide(high, drift)]
    : [-floorDivide(high, -drift), floorDivide(-low, -drift)];
}

/** Segments that the ant has skipped, stored implicitly rather than as cells. */
export interface SegmentRun {
  readonly trajectory: Trajectory;
  readonly segmentCount: bigint;
}
