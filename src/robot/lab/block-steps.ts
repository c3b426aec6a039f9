import { CRASH_POSE } from '../model/pose-table.js';
import { MAX_REPEAT_LENGTH } from '../model/repeats.js';
import { MAX_GAP } from '../nested/blocks.js';
import type { FunctionTable } from './function-table.js';

/** Tests a step that applied `w` and reached `pose`, with `slots` remaining. The next functions are (w, x w, y w). */
export type StepPredicate = (pose: number, w: number, x: number, y: number, slots: number) => boolean;

/**
 * Whether any next step of a block satisfies `predicate`. Its repeat length must exceed `gap`, the plain slots so
 * far.
 */
export function hasMatchingStep(
  functions: FunctionTable,
  predicate: StepPredicate,
  pose: number,
  x: number,
  y: number,
  z: number,
  slots: number,
  gap = 0,
): boolean {
  for (let repeatLength = MAX_REPEAT_LENGTH; repeatLength > gap; repeatLength--) {
    const w = repeatLength === 3 ? z : repeatLength === 2 ? y : x;
    const nextPose = functions.apply(w, pose);
    if (nextPose !== CRASH_POSE && predicate(nextPose, w, x, y, slots - 1)) return true;
  }
  if (gap === MAX_GAP || slots < 2) return false;
  for (const a of functions.plain) {
    const nextPose = functions.apply(a, pose);
    if (nextPose === CRASH_POSE) continue;
    const xa = functions.compose(x, a);
    const ya = functions.compose(y, a);
    if (hasMatchingStep(functions, predicate, nextPose, a, xa, ya, slots - 1, gap + 1)) return true;
  }
  return false;
}
