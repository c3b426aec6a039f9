// A card's arrival time, with its uncertainty. Timestamps are ordered only if every interpretation agrees.

/** The first and the last millisecond that a time may mean. */
export type Interval = readonly [from: number, to: number];

export interface Timestamp {
  /** An interval for each interpretation of the event's times. Timestamps are compared index by index. */
  readonly intervals: readonly Interval[];
  /** As a person would read it. */
  readonly text: string;
  /** Set if the time is unambiguous. */
  readonly instant?: number;
  /** Why it is not one instant, and how to make it so. */
  readonly ambiguity?: string;
  /** Set if its zone or its day is unknown. Timestamps in the same frame can still be ordered. */
  readonly frame?: ReferenceFrame;
  /** The card predates a watch. Cards that the same watch found at its start tie exactly. */
  readonly isPreexisting?: boolean;
}

export interface ReferenceFrame {
  /** It also identifies the frame. */
  readonly ambiguity: string;
  /** The maximum error of the intervals. */
  readonly marginMs: number;
}

export const MINUTE_MS = 60_000;

/** Sorts after every other timestamp. */
export const NO_TIME: Timestamp = { intervals: [[Infinity, Infinity]], text: 'no time' };

/** Pairs the intervals of `a` and `b` by interpretation. A single interval applies to all of them. */
function pairIntervals(a: Timestamp, b: Timestamp): [Interval, Interval][] {
  const getInterval = ({ intervals, frame }: Timestamp, index: number): Interval => {
    const [from, to] = intervals[index % intervals.length];
    const marginMs = frame && a.frame?.ambiguity !== b.frame?.ambiguity ? frame.marginMs : 0;
    return [from - marginMs, to + marginMs];
  };
  const longer = a.intervals.length > b.intervals.length ? a : b;
  return longer.intervals.map((_, index) => [getInterval(a, index), getInterval(b, index)]);
}

export function isBefore(a: Timestamp, b: Timestamp): boolean {
  return pairIntervals(a, b).every(([[, to], [from]]) => to < from);
}

/** Why `a` and `b` cannot be ordered. Undefined if they can, or if they tie exactly. */
export function findOrderAmbiguity(a: Timestamp, b: Timestamp): string | undefined {
  if (a === NO_TIME && b === NO_TIME) return undefined;
  const maxWidth = a.isPreexisting && b.isPreexisting ? Infinity : MINUTE_MS;
  const isTie = ([x, y]: [Interval, Interval]): boolean =>
    x[0] === y[0] && x[1] === y[1] && x[1] - x[0] <= maxWidth;
  if (pairIntervals(a, b).every(isTie) || isBefore(a, b) || isBefore(b, a)) return undefined;
  const frames = a.frame?.ambiguity === b.frame?.ambiguity ? [] : [a.frame, b.frame];
  const [frame] = frames.flatMap((each) => each ?? []).sort((x, y) => y.marginMs - x.marginMs);
  const ambiguity = a.ambiguity ?? b.ambiguity ?? frame?.ambiguity;
  return ambiguity ?? `${a.text} and ${b.text} are in one minute: give both their seconds`;
}

export function pickEarlier(a: Timestamp, b: Timestamp): Timestamp {
  return isBefore(a, b) ? a : isBefore(b, a) ? b : mergeTimestamps(a, b, Math.min);
}

export function pickLater(a: Timestamp, b: Timestamp): Timestamp {
  if (a === NO_TIME || b === NO_TIME) return NO_TIME;
  return isBefore(a, b) ? b : isBefore(b, a) ? a : mergeTimestamps(a, b, Math.max);
}

function mergeTimestamps(a: Timestamp, b: Timestamp, pick: (x: number, y: number) => number): Timestamp {
  const ambiguity = findOrderAmbiguity(a, b);
  if (ambiguity === undefined) return a;
  return {
    intervals: pairIntervals(a, b).map(([x, y]) => [pick(x[0], y[0]), pick(x[1], y[1])]),
    text: `${a.text.split(' or ')[0]} or ${b.text}`,
    // Only the first cause is kept, so that the message does not grow with each ambiguous card.
    ambiguity: a.ambiguity ?? ambiguity,
    frame: a.frame?.ambiguity === b.frame?.ambiguity ? a.frame : undefined,
  };
}
