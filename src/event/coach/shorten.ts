import { InputError } from '../../common/input-error.js';
import { type Card, findInvalidSlot, getCardLength, type Instruction, OPS } from '../../robot/model/card.js';
import type { Maze } from '../../robot/model/maze.js';
import { START_POSE } from '../../robot/model/pose-table.js';
import { applyReading, type GoalOption } from '../../robot/model/reading.js';
import type { Outcome } from '../../robot/model/simulator.js';
import { Budget } from '../../search/budget.js';
import { getStopReason, type Limits, type StopReason } from '../../search/limits.js';
import type { ProgressOptions } from '../../search/progress.js';
import { RouteBeamSearch } from './compress-route.js';
import { proveRoute } from './prove-route.js';
import { isSameRoute, MAX_ROUTE_SLOTS, type Route, removeIdleSlots, traceRoute } from './route.js';
import { buildRouteTable } from './route-table.js';

export interface Shortened {
  /** Among cards with this route. Null if the card crashes or is invalid, and so has no route to keep. */
  readonly status: 'optimal' | 'feasible' | null;
  readonly card: Instruction[] | null;
  readonly length: number | null;
  /** No shorter card drives this route. */
  readonly lowerBound: number;
  readonly originalLength: number;
  readonly saved: number;
  /** How the given card's run ends, and in which of its slots. */
  readonly outcome: Outcome;
  readonly slot: number | null;
  readonly cause: string | null;
  readonly stoppedBy: StopReason | null;
}

export interface ShortenOptions extends Limits, ProgressOptions, GoalOption {}

type RouteResult = Pick<Shortened, 'lowerBound' | 'stoppedBy'> & { best: Instruction[] };

/** Wider beams save under 1% more. */
const BEAM_WIDTHS = [1, 8, 64, 512];
/** A beam may keep this many cards over all its layers. */
const MAX_BEAM_CARDS = 4_000_000;

/**
 * Returns the shortest card that enters the same squares of `inputMaze` in the same order as `card`, which may
 * have up to 100,000 slots. If `card` stops short of the goal, the result also ends with the same heading and
 * mode. By default `options` sets no time limit, and the maze's reading applies.
 *
 * @example
 * shorten(maze, parseCard('R1 R1 M1 R2 M1 R2 M1'), { timeLimit: 10 }).card;
 */
export function shorten(inputMaze: Maze, card: Card, options: ShortenOptions = {}): Shortened {
  const maze = applyReading(inputMaze, options.goal);
  if (card.length > MAX_ROUTE_SLOTS)
    throw new InputError(`the card is too long: the limit is ${MAX_ROUTE_SLOTS} slots, not ${card.length}`);
  const originalLength = getCardLength(card);
  const noCard = { status: null, card: null, length: null, lowerBound: 0, originalLength, saved: 0 };
  const fault = findInvalidSlot(card, Infinity);
  if (fault) return { ...noCard, outcome: 'invalid', ...fault, stoppedBy: null };
  const route = traceRoute(maze, card.slice(0, originalLength));
  const { outcome, slot } = route;
  if (outcome === 'crash')
    return { ...noCard, outcome, slot, cause: 'the robot hit a wall in blue mode', stoppedBy: null };

  const initial = removeIdleSlots(card.slice(0, slot));
  const { best, lowerBound, stoppedBy } = searchRoute(maze, route, initial, options);
  if (!isSameRoute(route, traceRoute(maze, best, Infinity)))
    throw new Error(`the search gave ${best.join(' ')}, which drives another route`);
  const isProved = lowerBound === best.length;
  return {
    status: isProved ? 'optimal' : 'feasible',
    card: best,
    length: best.length,
    lowerBound,
    originalLength,
    saved: originalLength - best.length,
    outcome,
    slot: slot || null,
    cause: null,
    stoppedBy: isProved ? null : stoppedBy,
  };
}

/** Beam search compresses a route of any length. The exact search, up to 255 slots, improves or proves that. */
function searchRoute(maze: Maze, route: Route, initial: Instruction[], options: ShortenOptions): RouteResult {
  const budget = new Budget(options);
  let best = initial;
  const updateBest = (ops: readonly number[] | null): void => {
    if (ops) best = ops.map((op) => OPS[op]);
  };
  try {
    const table = buildRouteTable(maze, route, budget);
    if (table.distances[START_POSE] === 0) return { best: [], lowerBound: 0, stoppedBy: null };
    for (const width of BEAM_WIDTHS) {
      if (width * best.length > MAX_BEAM_CARDS) continue;
      updateBest(budget.runInScope(() => new RouteBeamSearch(table, width, budget).search(best.length - 1)));
    }
    const { ops, lowerBound, stoppedBy } = proveRoute(table, best.length - 1, budget);
    updateBest(ops);
    return { best, lowerBound, stoppedBy };
  } catch (error) {
    return { best, lowerBound: 0, stoppedBy: getStopReason(error) };
  }
}
