import type { Argv } from 'yargs';
import { formatCount } from '../../../common/counts.js';
import { InputError, quoteText } from '../../../common/input-error.js';
import { COLOURS, MAX_LENGTH, MAX_SEED, OPERATIONS } from '../../../event/design/constraints.js';
import { design } from '../../../event/design/design.js';
import { declareOutput } from '../../../node/files/command-state.js';
import { writeAtomically } from '../../../node/files/files.js';
import { MAX_SLOTS } from '../../../robot/model/card.js';
import { formatMaze } from '../../../robot/model/format-maze.js';
import type { Maze } from '../../../robot/model/maze.js';
import { READINGS } from '../../../robot/model/reading.js';
import { parseSquareSelector, type Square } from '../../../robot/model/square-selectors.js';
import {
  defineChoiceFlag,
  defineFlag,
  defineIntFlag,
  defineLimitFlags,
  defineRepeatableFlag,
  defineTextFlag,
  type Flag,
  isJsonOutput,
  toExitCode,
} from '../../command.js';
import { mazeFlags, openMaze } from '../../maze-flags.js';
import { runWithProgress } from '../../progress-bar.js';
import { printJson, printLines } from '../../terminal.js';
import { describeDesign } from './design-text.js';
import { defineOutputFlag } from './flags.js';

const GOALS = [...READINGS, 'all'] as const;

export function registerCommand(parser: Argv): void {
  parser.command(
    'design',
    'Make or change a maze so that its shortest card has a given length',
    (command) =>
      command.options({
        length: {
          ...defineIntFlag('length', 'The length of the shortest card', 1, MAX_LENGTH),
          demandOption: true,
        },
        from: defineTextFlag('A maze to change in few places, in place of making a new one'),
        lock: defineRepeatableFlag(
          'Squares of that maze to keep: r3c5, X,Y, or a rectangle such as r1c1:r4c6',
        ),
        start: mazeFlags.start,
        'goal-at': mazeFlags['goal-at'],
        size: defineFlag('Squares across and down, with the outer wall, such as 12x10', parseSize),
        seed: { ...defineIntFlag('seed', 'Another seed gives another maze', 0, MAX_SEED), default: '1' },
        goal: {
          ...defineChoiceFlag('goal', 'How the goal is won, or all for the same optimum under each', GOALS),
          defaultDescription: mazeFlags.goal.defaultDescription,
        },
        instructions: defineListFlag('instructions', 'A shortest card takes only these', OPERATIONS),
        colours: defineListFlag('colours', 'Squares get only these colours, or none', COLOURS),
        'needs-turns': { type: 'boolean', describe: 'The goal cannot be reached without a rotation' },
        'needs-blue': { type: 'boolean', describe: 'The goal cannot be reached without blue mode' },
        'needs-repeats': { type: 'boolean', describe: 'No card without repeats fits the slots' },
        slots: defineIntFlag('slots', 'Slots on the card: 24, or the length if that is more', 1, MAX_SLOTS),
        output: defineOutputFlag('The maze file to write'),
        ...defineLimitFlags(300),
      }),
    (args) => {
      const { length, size, seed, goal, instructions, colours, slots, output } = args;
      const { needsTurns, needsBlue, needsRepeats, timeLimit, memoryLimit } = args;
      const strayFlag = ['lock', 'start', 'goal-at'].find((flag) => args[flag] !== undefined);
      if (strayFlag && args.from === undefined) throw new InputError(`--${strayFlag} goes with --from`);
      declareOutput(output);
      const from =
        args.from === undefined ? undefined : openMaze(args.from, { start: args.start, goalAt: args.goalAt });
      const locked = from && args.lock?.flatMap((text) => parseLock(text, from));
      const result = runWithProgress(timeLimit, (bar) =>
        design({
          ...{ length, from, locked, ...size, seed, goal, instructions, colours, slots },
          needsTurns,
          needsBlue,
          needsRepeats,
          timeLimit,
          memoryLimit,
          onProgress: ({ mazes, nearest }) =>
            bar.update(`${formatCount(mazes, 'maze')}, nearest ${nearest ?? '-'}`),
        }),
      );
      const { maze, ...summary } = result;
      if (maze) writeAtomically(output, formatMaze(maze));

      process.exitCode = toExitCode(result.status);
      if (isJsonOutput(args)) printJson({ ...summary, file: maze && output });
      else printLines(...describeDesign(result, output));
    },
  );
}

function defineListFlag<T extends string>(name: string, describe: string, choices: readonly T[]): Flag<T[]> {
  return defineFlag(`${describe}: some of ${choices}`, (text) =>
    (/^none$/i.test(text) ? [] : text.trim().split(/[\s,]+/)).map((word) => {
      const choice = choices.find((candidate) => candidate.toLowerCase() === word.toLowerCase());
      if (!choice) throw new InputError(`--${name} must list some of ${choices}, not ${quoteText(word)}`);
      return choice;
    }),
  );
}

function parseSize(text: string): { width: number; height: number } {
  const match = /^(\d+)(?:\s*[x×]\s*(\d+))?$/i.exec(text.trim());
  if (!match)
    throw new InputError(`--size must be a width and a height, such as 12x10, not ${quoteText(text)}`);
  return { width: Number(match[1]), height: Number(match[2] ?? match[1]) };
}

/** Parses space-separated ranges: a selector as for `--goal-at`, or two joined by a colon for a rectangle. */
function parseLock(text: string, { width, height }: Maze): Square[] {
  const listRange = (values: number[], size: number): number[] =>
    [...Array(size).keys()].filter((i) => i >= Math.min(...values) && i <= Math.max(...values));
  const ranges = text.trim().split(/(?<![,:\s])\s+(?![,:\s])/);
  return ranges.flatMap((range) => {
    const corners = range.split(':').flatMap((selector) => parseSquareSelector(selector)(width, height));
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    const squares = listRange(ys, height).flatMap((y) => listRange(xs, width).map((x) => ({ x, y })));
    // The corners are included unclipped, so that one outside the maze is refused.
    return [...corners, ...squares];
  });
}
