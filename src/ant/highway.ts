import { InputError } from '../common/input-error.js';
import { Budget } from '../search/budget.js';
import { getStopReason, type Limits, type StopReason } from '../search/limits.js';
import type { ProgressOptions } from '../search/progress.js';
import { Ant } from './ant.js';
import { type Direction, toDirection } from './compass.js';
import { advanceAnt, predictWithMaxWindow } from './fast-forward.js';
import { type AntStart, getUniformOrbitPeriod, toExactMoves } from './start.js';
import type { Trajectory } from './trajectory.js';

export const DEFAULT_MAX_MOVES = 100_000_000;
/** A segment that stays valid for fewer periods than this is a coincidence, not a false highway. */
const MIN_REPORTED_PERIODS = 8n;
const MAX_REWIND_MOVES = 1 << 16;

export interface HighwayOptions extends AntStart, Limits, ProgressOptions {
  /** A highway must complete two periods within this many moves to be found. 10^8 by default. */
  readonly maxMoves?: number;
}

export interface Highway {
  readonly status: 'proved';
  /** The fewest moves after which the turns are periodic for ever. */
  readonly onset: number;
  readonly period: number;
  readonly drift: [x: number, y: number];
  /** Null for an ant on a closed orbit. `period` is then the orbit's, and `drift` is [0, 0]. */
  readonly direction: Direction | null;
  /** Where the ant stands at the onset. */
  readonly x: bigint;
  readonly y: bigint;
}

export interface NoHighwayYet {
  readonly status: 'unknown';
  readonly onset: null;
  readonly period: null;
  readonly drift: null;
  readonly direction: null;
  readonly stoppedBy: StopReason | 'moves';
  /** If the ant is on a false highway at `maxMoves`, the moves that it will have made when it leaves. */
  readonly breaksAt: bigint | null;
}

/**
 * Finds the highway of the ant that starts as `options` says (see AntStart for defaults), and proves that it
 * lasts for ever. Returns status `unknown` at `maxMoves` or at any other limit.
 *
 * @example
 * antHighway({ rule: 'RL' }); // { status: 'proved', onset: 9977, period: 104, direction: 'southwest', … }
 */
export function antHighway(options: HighwayOptions = {}): Highway | NoHighwayYet {
  const maxMoves = toSafeMoveCount(options.maxMoves ?? DEFAULT_MAX_MOVES);
  try {
    return findHighway(options, maxMoves, new Budget(options)).result;
  } catch (error) {
    return createUnknownResult(getStopReason(error));
  }
}

/** @internal A count of moves that a JSON number can hold. */
export function toSafeMoveCount(moves: number | bigint): number {
  if (moves > Number.MAX_SAFE_INTEGER)
    throw new InputError(`the limit on moves can be at most ${Number.MAX_SAFE_INTEGER}, not ${moves}`);
  return Number(toExactMoves(moves));
}

/** @internal A highway comes with its `trajectory`, whose segment 0 starts after `startMove` moves. */
interface HighwayOutcome {
  readonly result: Highway | NoHighwayYet;
  readonly proof?: { readonly trajectory: Trajectory; readonly startMove: bigint };
}

/** @internal Returns its memory to `budget` afterwards. */
export function findHighway(start: AntStart, maxMoves: number, budget: Budget): HighwayOutcome {
  return budget.runInScope(() => proveHighway(new Ant(start, budget), maxMoves));
}

function proveHighway(ant: Ant, maxMoves: number): HighwayOutcome {
  const period = getUniformOrbitPeriod(ant.turns);
  const prediction = period ? { period } : (advanceAnt(ant, BigInt(maxMoves)) ?? predictWithMaxWindow(ant));
  if (!prediction) return { result: createUnknownResult('moves') };
  if ('period' in prediction) return { result: createOrbitResult(prediction.period) };
  const { trajectory, validMoves } = prediction;
  if (validMoves !== null) {
    const isFalseHighway = validMoves >= MIN_REPORTED_PERIODS * trajectory.period;
    return { result: createUnknownResult('moves', isFalseHighway ? ant.moveCount + validMoves : null) };
  }

  const startMove = ant.moveCount;
  const { turns, driftX, driftY } = trajectory.segment;
  const drift: Highway['drift'] = [driftX, driftY];
  rewindToOnset(ant, turns);
  const [x, y] = ant.position;
  const [onset, direction] = [Number(ant.moveCount), toDirection(...drift)];
  const result: Highway = { status: 'proved', onset, period: turns.length, drift, direction, x, y };
  return { result, proof: { trajectory, startMove } };
}

/** The ant is reversible, so no history is stored: moves are undone while they match `segmentTurns`. */
function rewindToOnset(ant: Ant, segmentTurns: Uint8Array): void {
  let move = 0;
  for (let batchSize = 1024; ant.moveCount > 0n; batchSize = Math.min(2 * batchSize, MAX_REWIND_MOVES)) {
    ant.budget.tick();
    const turns = new Uint8Array(Math.min(batchSize, Number(ant.moveCount)));
    ant.rewindMoves(turns);
    for (let i = 0; i < turns.length; i++) {
      move = (move || segmentTurns.length) - 1;
      if (turns[i] === segmentTurns[move]) continue;
      ant.run(turns.length - i);
      return;
    }
  }
}

function createOrbitResult(period: number): Highway {
  return { status: 'proved', onset: 0, period, drift: [0, 0], direction: null, x: 0n, y: 0n };
}

function createUnknownResult(stoppedBy: StopReason | 'moves', breaksAt: bigint | null = null): NoHighwayYet {
  return { status: 'unknown', onset: null, period: null, drift: null, direction: null, stoppedBy, breaksAt };
}
