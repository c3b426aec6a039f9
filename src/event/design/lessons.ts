// An event's mazes: four lessons that each need one new idea, and a final that needs them all.

import { createSeededRandom } from '../../common/seeded-random.js';
import { solveSync } from '../../robot/exact/solve-exact.js';
import type { Instruction, LessonStage } from '../../robot/model/card.js';
import type { Maze } from '../../robot/model/maze.js';
import type { Reading } from '../../robot/model/reading.js';
import { LimitReached, type Limits } from '../../search/limits.js';
import { type ConstraintOptions, MAX_SEED, resolveConstraints } from './constraints.js';
import { design } from './design.js';

/** The slots of the last lesson, which a card without repeats would not fit. */
export const MIN_EVENT_SLOTS = 6;
/** More shortest cards than this make a poor lesson. */
const MAX_SHORTEST_CARDS = 100;

const LESSONS = {
  // A longer card of moves always has an equivalent with a repeat: M3 M3 is M3 P1.
  Moving: { length: 2, instructions: ['M'], colours: [] },
  Turning: { length: 3, instructions: ['M', 'R'], colours: [], needsTurns: true },
  'Blue mode': { length: 4, instructions: ['M', 'R'], needsBlue: true },
  Repeats: { length: 5, slots: MIN_EVENT_SLOTS, colours: [], needsRepeats: true },
} satisfies Record<string, ConstraintOptions>;

export const COURSE_NAMES: readonly string[] = [...Object.keys(LESSONS), 'Final'];

export interface CourseOptions {
  readonly seed: number;
  readonly goal: Reading;
  readonly slots: number;
  /** Of the final's shortest card. */
  readonly length: number;
}

interface DesignedMaze {
  readonly name: string;
  readonly maze: Maze;
  /** Proved shortest. */
  readonly card: Instruction[];
  readonly slots: number;
  readonly taught: LessonStage;
}

/** The lessons in order, then the final. The same course gives the same mazes. Throws LimitReached. */
export function designCourse(
  { seed, goal, slots, length }: CourseOptions,
  { timeLimit = Infinity, ...limits }: Limits,
  onMazeProgress: (name: string) => void,
): DesignedMaze[] {
  const lessons = Object.entries({ ...LESSONS, Final: { length, needsTurns: true, needsBlue: true } });
  // Invalid constraints for the final throw before any lesson is designed.
  for (const [, options] of lessons) resolveConstraints({ slots, ...options });
  const deadline = performance.now() + 1000 * timeLimit;
  const random = createSeededRandom(seed);
  return lessons.map(([name, options]) => {
    for (;;) {
      const mazeSeed = Math.floor(random() * MAX_SEED);
      const constraints = resolveConstraints({ slots, ...options, goal, seed: mazeSeed });
      const timeLimit = Math.max(0, deadline - performance.now()) / 1000;
      const onProgress = (): void => onMazeProgress(name);
      const { maze, card, stoppedBy } = design({ ...constraints, ...limits, timeLimit, onProgress });
      if (!maze || !card) throw new LimitReached(stoppedBy ?? 'time');
      const taught = getLessonStage(constraints.instructions);
      if (isValidLesson(maze, goal, taught)) return { name, maze, card, slots: constraints.slots, taught };
    }
  });
}

function getLessonStage(instructions: readonly string[]): LessonStage {
  if (instructions.includes('P')) return 'repeats';
  return instructions.includes('R') ? 'rotations' : 'moves';
}

/**
 * `design` guarantees that one shortest card uses only `taught` instructions. In a lesson all must, except
 * under `touch`: there a last repeat that would overshoot nearly always ties.
 */
function isValidLesson(maze: Maze, goal: Reading, taught: LessonStage): boolean {
  if (taught === 'repeats' || goal === 'touch') return true;
  const { cards = [], complete = false } = solveSync(maze, { all: MAX_SHORTEST_CARDS });
  const operations = taught === 'moves' ? 'M' : 'MR';
  return complete && cards.flat().every(([operation]) => operations.includes(operation));
}
