// The flags of every command that runs the robot. Its JSON names the reading as `goal: getReading(maze)`.
import { readMazeFile } from '../node/robot/robot-files.js';
import type { Maze } from '../robot/model/maze.js';
import type { MazeSettings } from '../robot/model/parse-maze.js';
import { READINGS } from '../robot/model/reading.js';
import { parseSquareSelector, parseStart } from '../robot/model/square-selectors.js';
import { defineChoiceFlag, defineFlag, defineRepeatableFlag } from './command.js';

export { describeReading } from '../robot/model/describe-reading.js';

export const goalFlag = {
  ...defineChoiceFlag('goal', 'How the goal is won', READINGS),
  defaultDescription: 'as the maze states, or stop',
};

export const mazeFlags = {
  goal: goalFlag,
  start: defineFlag(
    'The start: X,Y from 0 at the top left, r3c5 from 1, or a corner such as bottom-left. Add ,east for a heading',
    parseStart,
  ),
  'goal-at': {
    ...defineRepeatableFlag('A goal square: X,Y, r3c5, a corner, or centre'),
    coerce: (selectors: string[]) => selectors.map(parseSquareSelector),
  },
} as const;

/** The maze of a command that has `mazeFlags`. */
export function openMaze(nameOrFile: string, { goal, start, goalAt }: MazeSettings): Maze {
  return readMazeFile(nameOrFile, { goal, start, goalAt });
}
