import { getStepX, getStepY } from './compass.js';

interface Visit {
  /** The index of the segment's move that leaves the square. */
  readonly move: number;
  /** How many drifts the square lies behind the head of its residue class. */
  readonly lag: number;
}

/**
 * The squares of a segment that are congruent modulo the drift. Repeating the segment maps each in turn onto
 * the same grid square, the head first, so `visits` lists all visits to that grid square, in order.
 *
 *     segment 0   c . b . a            a is the head; b has lag 1 and c has lag 2
 *     segment 1       c . b . a
 *     segment 2           c . b . a
 *                         ^ this square is visited as a, then as b, then as c
 */
interface ResidueClass {
  readonly x: number;
  readonly y: number;
  readonly visits: readonly Visit[];
}

/** Turns that restore the ant's heading and move it. Squares are relative to the segment's start. */
export interface PeriodicSegment {
  readonly turns: Uint8Array;
  readonly driftX: number;
  readonly driftY: number;
  /** The square that each move leaves. */
  readonly xs: Int32Array;
  readonly ys: Int32Array;
  readonly residueClasses: readonly ResidueClass[];
  readonly maxLag: number;
}

/** The segment that `turns` trace from `heading`, or null if they change the heading or have no drift. */
export function traceSegment(turns: Uint8Array, heading: number): PeriodicSegment | null {
  const xs = new Int32Array(turns.length);
  const ys = new Int32Array(turns.length);
  let [driftX, driftY, currentHeading] = [0, 0, heading];
  for (let move = 0; move < turns.length; move++) {
    xs[move] = driftX;
    ys[move] = driftY;
    currentHeading = (currentHeading + turns[move]) & 3;
    driftX += getStepX(currentHeading);
    driftY += getStepY(currentHeading);
  }
  if (currentHeading !== heading || (driftX === 0 && driftY === 0)) return null;

  const countDrifts = (move: number): number =>
    Math.floor(driftX === 0 ? ys[move] / driftY : xs[move] / driftX);
  const getResidueKey = (move: number): string =>
    `${xs[move] - countDrifts(move) * driftX},${ys[move] - countDrifts(move) * driftY}`;
  const movesByResidue = Map.groupBy(turns.keys(), getResidueKey);
  const residueClasses = [...movesByResidue.values()].map((moves): ResidueClass => {
    const [head] = moves.sort((a, b) => countDrifts(b) - countDrifts(a) || a - b);
    const visits = moves.map((move) => ({ move, lag: countDrifts(head) - countDrifts(move) }));
    return { x: xs[head], y: ys[head], visits };
  });
  const maxLag = residueClasses.reduce((max, { visits }) => Math.max(max, visits[visits.length - 1].lag), 0);
  return { turns, driftX, driftY, xs, ys, residueClasses, maxLag };
}

/**
 * The lengths of the primitive words whose square is a prefix of `turns`. There are only logarithmically
 * many. `borders` is scratch space for the Knuth-Morris-Pratt failure function.
 */
export function findPrefixPeriods(turns: Uint8Array, borders: Int32Array): number[] {
  const lengths: number[] = [];
  for (let i = 1, border = 0; i < turns.length; i++) {
    while (border > 0 && turns[i] !== turns[border]) border = borders[border - 1];
    if (turns[i] === turns[border]) border++;
    borders[i] = border;
    if (2 * border === i + 1) lengths.push(border);
  }
  return lengths;
}
