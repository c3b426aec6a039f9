import { InputError, quoteText } from '../../common/input-error.js';

/** @internal */
export const READINGS = ['stop', 'touch', 'finish'] as const;

/**
 * How the goal is won.
 * - `stop`: an instruction ends on a green square. The run ends there.
 * - `touch`: the robot enters a green square, even in the middle of a move. The run ends there.
 * - `finish`: the whole card has run with no crash, and the robot stands on a green square.
 */
export type Reading = 'stop' | 'touch' | 'finish';

export interface GoalOption {
  /** How the goal is won. By default it is as the maze states, and `stop` if it states nothing. */
  readonly goal?: Reading;
}

/** @internal */
export function getReading({ goal = 'stop' }: GoalOption): Reading {
  return parseReading(goal);
}

/** @internal */
export function parseReading(name: unknown, line?: number): Reading {
  const reading = READINGS.find((candidate) => candidate === name);
  if (reading) return reading;
  const reason = `the goal must be one of ${READINGS.join(', ')}, not ${quoteText(String(name))}`;
  throw new InputError(reason, line);
}

/** @internal Returns `maze` under the reading `goal`, or unchanged if `goal` is undefined. */
export function applyReading<T extends GoalOption>(maze: T, goal: Reading | undefined): T {
  return goal === undefined || goal === getReading(maze) ? maze : { ...maze, goal: parseReading(goal) };
}

/** @internal What wins, as the end of a sentence that starts "The card wins when". */
export const WIN_CONDITIONS: Record<Reading, string> = {
  stop: 'an instruction ends on green',
  touch: 'the robot enters green, even in the middle of a move',
  finish: 'the whole card has run and the robot stands on green',
};
