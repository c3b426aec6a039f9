import { Budget } from '../search/budget.js';
import type { Limits } from '../search/limits.js';
import type { ProgressOptions } from '../search/progress.js';
import { Ant } from './ant.js';
import { HEADINGS } from './compass.js';
import { advanceAnt, skipSegments } from './fast-forward.js';
import { type AntStart, toExactMoves } from './start.js';

export interface AntState {
  readonly x: bigint;
  readonly y: bigint;
  readonly heading: (typeof HEADINGS)[number];
  /** How many squares are not white. */
  readonly painted: bigint;
}

/**
 * Returns the ant's exact state after `moves` moves from the start in `options` (see AntStart for defaults).
 * Proved periodic motion is skipped, and all other moves are simulated. Throws LimitReached at a limit.
 *
 * @example
 * antAt(10n ** 18n).painted; // 115384615384614952n
 */
export function antAt(moves: number | bigint, options: AntStart & Limits & ProgressOptions = {}): AntState {
  const total = toExactMoves(moves);
  const ant = new Ant(options, new Budget(options));
  const prediction = advanceAnt(ant, total);
  if (prediction && 'trajectory' in prediction)
    skipSegments(ant, prediction.trajectory, total - ant.moveCount);
  let remaining = total - ant.moveCount;
  if (prediction && 'period' in prediction) remaining %= BigInt(prediction.period * ant.turns.length);
  ant.run(Number(remaining));
  const [x, y] = ant.position;
  return { x, y, heading: HEADINGS[ant.heading], painted: ant.grid.paintedCount };
}
