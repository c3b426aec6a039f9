import { solveExact } from '../../robot/exact/solve-exact.js';
import {
  type Card,
  DEFAULT_SLOTS,
  getCardLength,
  type Instruction,
  type LessonStage,
} from '../../robot/model/card.js';
import type { Maze } from '../../robot/model/maze.js';
import { applyReading, type GoalOption, getReading, type Reading } from '../../robot/model/reading.js';
import { type Outcome, verify } from '../../robot/model/simulator.js';
import type { Limits, StopReason } from '../../search/limits.js';
import type { Status } from '../../search/result.js';
import { extendPlainCard } from './hint-plain.js';

export interface HintOptions extends Limits, GoalOption {
  /** The maximum length of the completed card. Default: 24. */
  readonly slots?: number;
  /** Called during the search, with the length of the prefix that it is trying to complete. */
  readonly onProgress?: (progress: { readonly keep: number }) => void;
}

export interface Hint {
  /** `optimal`: no longer prefix can be completed. `feasible`: that is unproved. The others have no hint. */
  readonly status: Status;
  /** How many slots to keep. A card that starts with them and `next` was found, and reaches the goal. */
  readonly keep: number | null;
  /** Null if there is no hint, or if the kept slots reach the goal already. */
  readonly next: Instruction | null;
  /** The upper bound on `keep`, which it equals when `status` is `optimal`. */
  readonly keepAtMost: number | null;
  /** The length of the card that was found. */
  readonly finishLength: number | null;
  /** The given card's length, how its run ends, and in which slot. */
  readonly length: number;
  readonly outcome: Outcome;
  readonly slot: number | null;
  readonly slots: number;
  readonly goal: Reading;
  readonly stoppedBy: StopReason | null;
}

/** The work limit of each prefix in the first round, in states, and its factor per round. */
const INITIAL_WORK = 8000;
const WORK_GROWTH = 4;

/**
 * Returns the length of the longest prefix of `card` that can still be completed to win `maze` within
 * `options.slots`, and the next instruction. By default there is no time limit, and the maze's reading applies.
 *
 * @example
 * const { keep, next } = hint(maze, card, { timeLimit: 10 });
 * const better = [...card.slice(0, keep), next];
 */
export function hint(maze: Maze, card: Card, options: HintOptions = {}): Hint {
  return computeLessonHint(applyReading(maze, options.goal), card, options, 'repeats');
}

/** @internal A hint that adds only `taught` instructions, unless no prefix can be completed with those. */
export function computeLessonHint(
  maze: Maze,
  card: Card,
  options: Omit<HintOptions, 'goal'>,
  taught: LessonStage,
): Hint {
  const { slots = DEFAULT_SLOTS } = options;
  const { outcome, slot } = verify(maze, card, { slots });
  const cardSummary = { length: getCardLength(card), outcome, slot, slots, goal: getReading(maze) };

  const validPrefix = card.slice(0, outcome === 'invalid' ? Number(slot) - 1 : cardSummary.length);
  const run = verify(maze, validPrefix, { slots });
  const maxKeep = Math.min(slots - 1, run.outcome === 'crash' ? Number(run.slot) - 1 : validPrefix.length);
  const prefix = validPrefix.slice(0, maxKeep);
  const { completion, keep, keepAtMost, stoppedBy } =
    (run.outcome === 'goal' && createExactBounds(validPrefix.slice(0, run.length), run.length)) ||
    (taught !== 'repeats' && findPlainCompletion(maze, prefix, slots, taught)) ||
    findCompletion(maze, prefix, slots, options);
  const isProved = keep === keepAtMost;
  return {
    status: completion ? (isProved ? 'optimal' : 'feasible') : isProved ? 'unsolvable' : 'unknown',
    keep: completion && keep,
    next: completion?.[keep] ?? null,
    keepAtMost: keepAtMost < 0 ? null : keepAtMost,
    finishLength: completion?.length ?? null,
    ...cardSummary,
    stoppedBy: isProved ? null : stoppedBy,
  };
}

interface KeepBounds {
  /** A winning card that agrees with the given one for `keep` slots. With none, `keep` is -1. */
  completion: Card | null;
  keep: number;
  keepAtMost: number;
  stoppedBy: StopReason | null;
}

function createExactBounds(completion: Card, keep: number): KeepBounds {
  return { completion, keep, keepAtMost: keep, stoppedBy: null };
}

function findPlainCompletion(maze: Maze, card: Card, slots: number, taught: LessonStage): KeepBounds | null {
  for (let keep = card.length; keep >= 0; keep--) {
    const completion = extendPlainCard(maze, card.slice(0, keep), taught, slots);
    if (completion) return createExactBounds(completion, keep);
  }
  return null;
}

/**
 * Searches from each prefix, longest first, in rounds of growing `maxExpanded`. Prefixes shorter than `bounds.keep`
 * are searched too while a longer one is undecided, since their completion may match more of `card`. That
 * prevents cycles of hints: a search depends only on the prefix and the round, so the next call finds this
 * hint's completion again, which then matches one more slot.
 */
function findCompletion(maze: Maze, card: Card, slots: number, options: HintOptions): KeepBounds {
  const { timeLimit = Infinity, memoryLimit, signal } = options;
  const deadline = performance.now() + timeLimit * 1000;
  const bounds: KeepBounds = { completion: null, keep: -1, keepAtMost: card.length, stoppedBy: null };
  const pending = new Set(Array.from({ length: card.length + 1 }, (_, i) => card.length - i));

  for (let maxExpanded = INITIAL_WORK; pending.size > 0; maxExpanded *= WORK_GROWTH) {
    for (const keep of pending) {
      const onProgress = (): void => options.onProgress?.({ keep });
      const remainingSeconds = Math.max(0, deadline - performance.now()) / 1000;
      const limits = { slots, timeLimit: remainingSeconds, memoryLimit, signal, onProgress };
      // The first round is cheap enough to continue to the shortest completion.
      const stopAtFirst = maxExpanded > INITIAL_WORK;
      // Any completion gives a hint, so beam search gets as much work as the proof.
      const strategy = {
        prefix: card.slice(0, keep),
        maxExpanded: maxExpanded,
        stopAtFirst,
        tuning: { beamShare: 1 },
      };
      const { status, card: completion, stoppedBy } = solveExact(maze, limits, strategy);
      if (completion) {
        let matchLength = keep;
        while (matchLength < card.length && completion[matchLength] === card[matchLength]) matchLength++;
        if (matchLength > bounds.keep) Object.assign(bounds, { completion, keep: matchLength });
      }
      if (status === 'unsolvable') {
        bounds.keepAtMost = keep - 1;
        for (let longer = keep; longer <= card.length; longer++) pending.delete(longer);
      }
      if (bounds.keep === bounds.keepAtMost) return bounds;
      if (stoppedBy === 'cancelled') return { ...bounds, stoppedBy };
      if (performance.now() >= deadline) return { ...bounds, stoppedBy: 'time' };
      if (completion || stoppedBy === 'memory') pending.delete(keep);
    }
  }
  return { ...bounds, stoppedBy: 'memory' };
}
