// The event data that the teams' site needs. The program embeds it in the page as JSON.
import { InputError } from '../common/input-error.js';
import type { LessonStage } from '../robot/model/card.js';
import type { Maze } from '../robot/model/maze.js';

/** `M` is the maze itself, or in the page the text of its file. */
export interface Site<M = Maze> {
  /** The namespace of the event's saved cards. */
  readonly id: string;
  readonly title: string;
  readonly teams: readonly string[];
  readonly mazes: readonly {
    readonly name: string;
    readonly maze: M;
    readonly slots: number;
    readonly scored: boolean;
    /** What its hints may use: everything by default. */
    readonly taught?: LessonStage;
  }[];
  /** Shown when the last maze is won. */
  readonly finish: string;
  /** How to hand a card in, shown beside each win. It may be empty. */
  readonly handin: string;
  readonly hints: boolean;
  /** False where the teams are to discover the rules. */
  readonly rules: boolean;
  /** False where they are to discover what the holes mean. */
  readonly legend: boolean;
}

/** Beyond this a square is under two pixels wide. The command line takes far larger mazes. */
export const MAX_PAGE_SIDE = 256;

/** Throws InputError for a maze that a page cannot draw. */
export function checkFitsPage({ width, height }: Maze): void {
  if (Math.max(width, height) > MAX_PAGE_SIDE)
    throw new InputError(
      `the maze is ${width} by ${height} squares, and the page draws up to ${MAX_PAGE_SIDE} a side`,
    );
}
