// The semantics of P1, P2 and P3: a repeat executes the slots just before its own, oldest first.
import { OPS, PLAIN_OP_COUNT } from './card.js';

/** The maximum number of slots that a repeat covers. */
export const MAX_REPEAT_LENGTH = OPS.length - PLAIN_OP_COUNT;

/** The number of slots that `op` covers; 0 if it is plain. */
export function getOpRepeatLength(op: number): number {
  return op < PLAIN_OP_COUNT ? 0 : op - PLAIN_OP_COUNT + 1;
}

/** The op that covers `repeatLength` slots. */
export function toRepeatOp(repeatLength: number): number {
  return PLAIN_OP_COUNT + repeatLength - 1;
}

/** Ops below the result are valid in `slot` (0-based). The others would cover slots before the first. */
export function countAllowedOps(slot: number): number {
  return PLAIN_OP_COUNT + Math.min(slot, MAX_REPEAT_LENGTH);
}

/** Maps each slot of a valid card to a value: `mapPlain(slot)`, or for a repeat `combine` of the covered values. */
export function foldRepeats<T>(
  repeatLengths: readonly number[],
  mapPlain: (slot: number) => T,
  combine: (covered: T[]) => T,
): T[] {
  const slots: T[] = [];
  for (const [slot, repeatLength] of repeatLengths.entries())
    slots.push(repeatLength === 0 ? mapPlain(slot) : combine(slots.slice(slot - repeatLength)));
  return slots;
}

/** Executes `ops[slot]` from pose `from`, expanding repeats. A negative result of `applyOp` ends the run. */
export function executeSlot(
  ops: ArrayLike<number>,
  slot: number,
  from: number,
  applyOp: (pose: number, op: number) => number,
): number {
  if (ops[slot] < PLAIN_OP_COUNT) return applyOp(from, ops[slot]);
  let pose = from;
  for (let covered = slot - getOpRepeatLength(ops[slot]); covered < slot && pose >= 0; covered++)
    pose = executeSlot(ops, covered, pose, applyOp);
  return pose;
}

/** The functions that P1, P2 and P3 would apply next, called X, Y and Z. */
export type Repeats<T> = readonly [x: T, y: T, z: T];

/** Executing `w` maps (X, Y, Z) to (w, X then w, Y then w). */
export function advanceRepeats<T>([x, y]: Repeats<T>, w: T, compose: (first: T, second: T) => T): Repeats<T> {
  return [w, compose(x, w), compose(y, w)];
}
