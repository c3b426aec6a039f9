import type { StopReason } from '../../search/limits.js';
import type { Statistics, Status } from '../../search/result.js';
import { type Card, type Instruction, OPS } from './card.js';
import type { Certificate } from './certificate.js';
import type { Maze } from './maze.js';
import type { Reading } from './reading.js';
import type { Route } from './routes.js';
import { verify } from './simulator.js';

/** The result of a search for the shortest card within `slots`, and within `nesting` unless that is null. */
export interface Solution {
  readonly status: Status;
  /** The best card found, confirmed by the simulator, or null. `length` is its number of slots. */
  readonly card: Instruction[] | null;
  readonly length: number | null;
  /** No card is shorter. It is `slots + 1` if `status` is `unsolvable`. */
  readonly lowerBound: number;
  readonly slots: number;
  readonly nesting: number | null;
  readonly goal: Reading;
  /** The limit or cancellation that ended the search early, or null. */
  readonly stoppedBy: StopReason | null;
  readonly stats: Statistics & { readonly threads?: number };
  /** With the option `all`: shortest cards in lexicographic order. `complete` says whether there are no others. */
  readonly cards?: Instruction[][];
  readonly complete?: boolean;
  /** With the option `all`: `cards`, grouped by the squares that they stop on. */
  readonly routes?: Route[];
  /** If `card` is null: the shortest known card that exceeds `slots`. It is not proved optimal. */
  readonly longer?: Instruction[];
  /** With the option `certificate`: evidence for `lowerBound`. */
  readonly certificate?: Certificate;
}

/** @internal Returns `prefix` and `ops` as a card. Throws unless it reaches the goal in its last slot. */
export function toVerifiedCard(
  maze: Maze,
  ops: ArrayLike<number>,
  slots: number,
  prefix: Card = [],
): Instruction[] {
  const card = [...prefix, ...Array.from(ops, (op) => OPS[op])];
  const { outcome, slot } = verify(maze, card, { slots });
  if (outcome !== 'goal' || slot !== card.length)
    throw new Error(
      `card (${card.join(' ')}) must reach the goal in its last slot, got ${outcome} in slot ${slot}`,
    );
  return card;
}
