// The results of scanning. This file loads none of the vision code.
import type { Card } from '../../robot/model/card.js';
import type { CardCode } from './code.js';
import { describeHoles, type HoleRows } from './hole-rows.js';
import type { Doubt } from './holes.js';
import type { Hole } from './layout.js';

const MAX_LISTED_DOUBTS = 8;

/** A hole that is neither clearly marked nor clearly empty. `slot` counts from 1. */
export interface DoubtfulHole extends Pick<Hole, 'slot' | 'column'> {
  readonly reason: Doubt;
}

export interface Scan {
  /** Without the empty slots at its end. Null unless every hole is certain. */
  readonly card: Card | null;
  /** Why there is no card. */
  readonly problem: string | null;
  readonly doubtful: readonly DoubtfulHole[];
  /** Every hole, certain or not. Null if the holes could not be read at all. */
  readonly holes: HoleRows | null;
  /** The version of the printed layout. Null if no card was found. */
  readonly layout: number | null;
  readonly mirrored: boolean;
}

export interface LabelledScan extends Scan {
  /** From the code. A name too long for it is truncated, and ends in "…". */
  readonly team: string | null;
  /** Null on layout 1, and if it is damaged. */
  readonly code: CardCode | null;
}

/** One card of a file, or a page that gave none. */
export interface ScannedCard extends LabelledScan {
  /** From 1. */
  readonly page: number;
  /** From 1, in reading order on its page. */
  readonly position: number;
}

/** @internal */
export const EMPTY_SCAN: ScannedCard = {
  card: null,
  problem: null,
  doubtful: [],
  holes: null,
  layout: null,
  mirrored: false,
  team: null,
  code: null,
  page: 1,
  position: 1,
};

/** @internal Such as `a doubtful hole: slot 6, column O2 is faint`. */
export function describeDoubts(doubtful: readonly DoubtfulHole[]): string {
  const listed = doubtful
    .slice(0, MAX_LISTED_DOUBTS)
    .map(({ slot, column, reason }) => `slot ${slot}, column ${column} is ${reason}`);
  if (doubtful.length > listed.length) listed.push(`and ${doubtful.length - listed.length} more`);
  return `${doubtful.length === 1 ? 'a doubtful hole' : `${doubtful.length} doubtful holes`}: ${listed.join('; ')}`;
}

/** @internal The card with its doubts marked, or why there is none. */
export function describeScan({ card, holes, problem }: Scan): string {
  if (card) return card.join(' ') || 'a blank card';
  return holes ? `${describeHoles(holes)}, with ${problem}` : `unreadable: ${problem}`;
}

/** @internal As much of "page 3, card 2" as distinguishes the card from the others in its file. */
export function describeLocation(
  { page, position }: ScannedCard,
  cardCount: number,
  pageCount: number,
): string {
  return [pageCount > 1 && `page ${page}`, cardCount > 1 && `card ${position}`].filter(Boolean).join(', ');
}
