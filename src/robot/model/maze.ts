import type { Reading } from './reading.js';

export const WALL = 0;
export const FLOOR = 1;
export const BLUE = 2;
export const YELLOW = 3;
export const GOAL = 4;
/** The character for each kind of square. */
export const SQUARE_SYMBOLS = '#.BYG';

/** Clockwise, so a right turn adds 1. */
export const HEADINGS = ['north', 'east', 'south', 'west'] as const;
export const [NORTH, EAST, SOUTH, WEST]: readonly number[] = [0, 1, 2, 3];
export const HEADING_SYMBOLS = '^>v<';
export const DX: readonly number[] = [0, 1, 0, -1];
export const DY: readonly number[] = [-1, 0, 1, 0];

export const MAX_SIDE = 2048;

export type Heading = (typeof HEADINGS)[number];
export type Mode = 'yellow' | 'blue';

/** Squares count from 0 at the top left: x runs east and y south. */
export interface Pose {
  readonly x: number;
  readonly y: number;
  readonly heading: Heading;
  readonly mode: Mode;
}

export interface Maze {
  readonly width: number;
  readonly height: number;
  readonly start: Pose;
  /** How the goal is won. Absent, it is `stop`. */
  readonly goal?: Reading;
  /** The file's title and comment lines, without the `;`. */
  readonly comments: readonly string[];
  /** @internal The kind of each square, row by row. */
  readonly squares: Uint8Array;
  /** @internal For each square, bit h is set where a thin wall lies toward heading h. Both sides have it. */
  readonly thinWalls: Uint8Array;
}

/** @internal Whether a wall of either kind, or the edge, stops a step from (x, y). */
export function isBlocked(maze: Maze, x: number, y: number, heading: number): boolean {
  const toX = x + DX[heading];
  const toY = y + DY[heading];
  if (toX < 0 || toY < 0 || toX >= maze.width || toY >= maze.height) return true;
  const hasThinWall = ((maze.thinWalls[y * maze.width + x] >> heading) & 1) === 1;
  return hasThinWall || maze.squares[toY * maze.width + toX] === WALL;
}
