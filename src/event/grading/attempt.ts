import type { Card } from '../../robot/model/card.js';
import type { CardCode } from '../punchcard/code.js';
import type { HoleRows } from '../punchcard/hole-rows.js';
import type { DoubtfulHole } from '../punchcard/scan.js';

/** A team and a maze, as someone wrote them. */
export interface AttemptNames {
  readonly team?: string;
  readonly maze?: string;
}

/** One submitted card: a text file, a row of a sheet, or a paper card in an image. */
export interface Attempt extends AttemptNames {
  readonly file: string;
  /** Its location in a file of several cards, such as `row 3` or `page 2, card 1`. */
  readonly place?: string;
  readonly row?: number;
  readonly page?: number;
  /** What names the team: the card's own `team:` line, the row's cell, or the printed code. */
  readonly teamFrom?: 'card' | 'sheet' | 'code';
  /** The row's own cells, which the card's lines may contradict. */
  readonly cells?: AttemptNames;
  /** The heading of its column, which may name the maze. */
  readonly question?: string;
  readonly time?: string;
  /** Why the time is unknown, although the row seems to have one. */
  readonly timeProblem?: string;
  readonly code?: CardCode;
  /** Null if it could not be read, and then there is a `problem`. */
  readonly card: Card | null;
  readonly problem?: string;
  readonly line?: number;
  readonly holes?: HoleRows;
  readonly doubtful?: readonly DoubtfulHole[];
  /**
   * Detects changes: the card's text, or a digest of a file that has none. Rulings and arrivals store this,
   * so its format is fixed. Undefined if the file could not be opened.
   */
  readonly content?: string;
}

/** A file in an event's cards directory. */
export interface CardFile {
  /** Relative to that directory, with `/` as the separator. */
  readonly name: string;
  /** Unchanged by a rename, but changed by a write. */
  readonly identity?: string;
  readonly attempts: readonly Attempt[];
}

/** The `content` of a card that is text. */
export function formatContent(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(' | ').replace(/\s+/g, ' ');
}

/** Such as `cards/form.csv, row 3`. */
export function describeSource({ file, place }: Pick<Attempt, 'file' | 'place'>): string {
  return place ? `${file}, ${place}` : file;
}
