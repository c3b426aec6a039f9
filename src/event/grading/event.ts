import type { LessonStage } from '../../robot/model/card.js';
import type { Maze } from '../../robot/model/maze.js';
import type { Reading } from '../../robot/model/reading.js';
import type { TimeSettings } from './times.js';

export interface MazeSettings {
  readonly name: string;
  readonly file: string;
  readonly slots: number;
  /** The last kind of instruction that its hints may use. */
  readonly taught: LessonStage;
  /** False for a maze that is played, but adds nothing to a team's score. */
  readonly scored: boolean;
}

export interface Settings extends TimeSettings {
  readonly title: string;
  readonly teams: readonly string[];
  /** Each team's aliases. */
  readonly spellings: ReadonlyMap<string, readonly string[]>;
  readonly mazes: readonly MazeSettings[];
  readonly slots: number;
  readonly goal: Reading;
  readonly rules: boolean;
  readonly legend: boolean;
  readonly hints: boolean;
  readonly finish: string;
  /** How to hand a card in: instructions or a link. It may be empty. */
  readonly handin: string;
  readonly id: string;
}

export interface EventMaze extends MazeSettings {
  /** With the event's `goal` applied. */
  readonly maze: Maze;
}

/** The settings, with the mazes loaded. */
export interface Event extends Settings {
  readonly mazes: readonly EventMaze[];
}
