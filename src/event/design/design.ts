import { formatCount } from '../../common/counts.js';
import { InputError } from '../../common/input-error.js';
import type { Instruction } from '../../robot/model/card.js';
import { formatMaze } from '../../robot/model/format-maze.js';
import type { Maze } from '../../robot/model/maze.js';
import { parseMaze } from '../../robot/model/parse-maze.js';
import { applyReading, type Reading } from '../../robot/model/reading.js';
import type { Square } from '../../robot/model/square-selectors.js';
import { getStopReason, type StopReason } from '../../search/limits.js';
import { Annealer } from './annealer.js';
import { createCandidate } from './candidate.js';
import { applyChanges, listChanges, type MazeChange } from './changes.js';
import {
  type ConstraintOptions,
  type DesignConstraints,
  formatFlags,
  getReadings,
  resolveConstraints,
} from './constraints.js';
import { type DesignLimits, type DesignStatistics, Prover } from './prover.js';
import { Reviser } from './reviser.js';
import { simplifyMaze } from './simplify.js';
import type { Variant } from './variant.js';

export interface DesignOptions extends ConstraintOptions, DesignLimits {
  /** A maze to revise with few changes. Its size, start and goals stay. Default: design a new maze. */
  readonly from?: Maze;
  /** Squares of `from` that must not change, with their thin walls. Default: none. */
  readonly locked?: readonly Square[];
}

export interface Design extends Omit<DesignConstraints, 'length'> {
  /** `optimal`: `maze` meets the constraints, and `card` is proved shortest. `unknown`: no maze was found. */
  readonly status: 'optimal' | 'unknown';
  readonly maze: Maze | null;
  readonly card: Instruction[] | null;
  readonly length: number | null;
  /** The length of the shortest card without repeats. */
  readonly plainLength: number | null;
  /** With `from`: the changes, in reading order. If `stoppedBy` is set, some may be redundant. */
  readonly changes?: MazeChange[] | null;
  readonly stoppedBy: StopReason | null;
  readonly stats: DesignStatistics;
}

const NO_DESIGN = { status: 'unknown', maze: null, card: null, length: null, plainLength: null } as const;
const MAX_REVISED_SIDE = 64;

/**
 * Returns a maze whose shortest card has `options.length` instructions, and that card. The same `options` give
 * the same maze. It cannot prove that no such maze exists, so set `timeLimit`, which has no default.
 *
 * @example
 * const { maze } = design({ length: 12, needsBlue: true, seed: 7, timeLimit: 60 });
 * const { changes } = design({ from: maze, length: 14, locked: [{ x: 3, y: 5 }], timeLimit: 60 });
 */
export function design(options: DesignOptions): Design {
  if (options.from) return reviseMaze(options.from, options);
  if (options.locked) throw new InputError('`locked` requires `from`, the maze whose squares it locks');
  const constraints = resolveConstraints(options);
  const prover = new Prover(constraints, options);
  try {
    const simplified = simplifyMaze(new Annealer(constraints, prover).findCandidate(), constraints, prover);
    // The comment says how to reproduce the maze, and does not reveal the card.
    const comments = [`Made by zoe design ${formatFlags(constraints)}`];
    const text = formatMaze({ ...simplified.maze, comments, goal: getFileReading(constraints) });

    // The constraints are proved again on the maze as parsed from its file.
    const maze = parseMaze(text);
    const candidate = createCandidate(applyReading(maze, getReadings(constraints).easiest), constraints);
    const card = candidate && prover.findWitness(candidate, prover.proveOptimum(candidate.maze, Infinity));
    if (!card) throw new Error(`the designed maze does not meet its constraints:\n${text}`);
    const result = { maze, card: [...card], plainLength: candidate.plainLength };
    return { status: 'optimal', ...constraints, ...result, stoppedBy: null, stats: prover.getStatistics() };
  } catch (error) {
    return { ...constraints, ...NO_DESIGN, stoppedBy: getStopReason(error), stats: prover.getStatistics() };
  }
}

function reviseMaze(from: Maze, options: DesignOptions): Design {
  const { width, height } = from;
  const size = `${width}x${height}`;
  if (options.width !== undefined || options.height !== undefined)
    throw new InputError(`a maze to start from keeps its size (${size}), so give no width or height`);
  if (Math.max(width, height) > MAX_REVISED_SIDE)
    throw new InputError(`the ${size} maze is too large to change: the limit is ${MAX_REVISED_SIDE} a side`);
  const goal = options.goal ?? from.goal;
  const constraints = { ...resolveConstraints({ ...options, goal }), width, height };
  const allowedChanges = listChanges(from, options.locked ?? [], constraints.colours);
  const prover = new Prover(constraints, options);
  const original = applyReading(from, getReadings(constraints).easiest);
  const reviser = new Reviser(original, allowedChanges, constraints, prover);

  let best: Variant | null = null;
  let stoppedBy: StopReason | null = null;
  try {
    for (const variant of reviser.generateVariants()) best = variant;
  } catch (error) {
    stoppedBy = getStopReason(error);
  }
  const termination = { stoppedBy, stats: prover.getStatistics() };
  if (!best?.card) return { ...constraints, ...NO_DESIGN, changes: null, ...termination };

  const changes = [...best.changes];
  // The author's comments may state the old optimum.
  const note = `Changed in ${formatCount(changes.length, 'place')} by zoe design, for a shortest card of ${constraints.length}.`;
  const comments = changes.length > 0 ? [...from.comments, note] : from.comments;
  const maze = applyReading({ ...applyChanges(from, changes), comments }, getFileReading(constraints));
  const { card, plainLength } = best;
  return { status: 'optimal', ...constraints, maze, card: [...card], plainLength, changes, ...termination };
}

function getFileReading({ goal }: DesignConstraints): Reading {
  return goal === 'all' ? 'stop' : goal;
}
