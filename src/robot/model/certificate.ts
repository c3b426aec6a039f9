import type { Instruction } from './card.js';
import type { Heading, Mode } from './maze.js';
import type { Reading } from './reading.js';

/** Evidence that no card for a maze is shorter than `lowerBound`, which `zoe/checker` confirms independently. */
export interface Certificate {
  readonly format: 'zoe-certificate';
  readonly version: 1;
  /** The maze: a string per row, with a symbol per square. */
  readonly squares: string[];
  readonly thinWalls: [x: number, y: number, side: 'east' | 'south'][];
  readonly goal: Reading;
  /** The best card found, or null. */
  readonly card: Instruction[] | null;
  readonly lowerBound: number;
  /** The lower bound of every pose that is not in `bounds`. */
  readonly otherwise: number;
  /** Per pose, a lower bound on the length of a card that starts there. */
  readonly bounds: [x: number, y: number, heading: Heading, mode: Mode, slots: number][];
}
