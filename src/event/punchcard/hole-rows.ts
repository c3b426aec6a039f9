// A printed card hole by hole, which can be shown and corrected while some of its holes are doubtful.
import { InputError } from '../../common/input-error.js';
import { BIT_COLUMNS, type Card, getCardLength, INSTRUCTIONS } from '../../robot/model/card.js';
import type { Hole } from './layout.js';

/** A row for each slot that is printed, such as `01?1`: 1 is marked, 0 is empty and ? is doubtful. */
export type HoleRows = readonly string[];

/** Without the empty slots at its end. Null while any hole is doubtful. */
export function decodeHoles(rows: HoleRows): Card | null {
  if (rows.some((row) => row.includes('?'))) return null;
  const card = rows.map((row) => INSTRUCTIONS[Number.parseInt(row, 2)]);
  return card.slice(0, getCardLength(card));
}

/** Such as `R2 M1 1?10 P3`: a slot with a doubtful hole is shown as its row. */
export function describeHoles(rows: HoleRows): string {
  return rows
    .slice(0, rows.findLastIndex((row) => row !== '0000') + 1)
    .map((row) => (row.includes('?') ? row : INSTRUCTIONS[Number.parseInt(row, 2)]))
    .join(' ');
}

/** Returns `rows` with `hole` set, whether or not it was doubtful. Throws InputError if its slot is missing. */
export function setHole(rows: HoleRows, hole: Pick<Hole, 'slot' | 'column'>, isMarked: boolean): HoleRows {
  const row = rows[hole.slot - 1];
  if (row === undefined) throw new InputError(`the card has no slot ${hole.slot}`);
  return rows.with(
    hole.slot - 1,
    [...row].with(BIT_COLUMNS.indexOf(hole.column), isMarked ? '1' : '0').join(''),
  );
}
