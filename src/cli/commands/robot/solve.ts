import type { Argv } from 'yargs';
import { InputError } from '../../../common/input-error.js';
import { loadMazeOrGraph } from '../../../node/robot/graph-files.js';
import { abortOnSignals } from '../../../node/signals.js';
import { READINGS, type Reading } from '../../../robot/model/reading.js';
import type { Solution } from '../../../robot/model/solution.js';
import { resolveMaze } from '../../../robot/nested/compile-maze.js';
import {
  defineChoiceFlag,
  defineLimitFlags,
  isJsonOutput,
  mazeArgument,
  slotsFlag,
  toExitCode,
} from '../../command.js';
import { mazeFlags } from '../../maze-flags.js';
import { printJson, printLines } from '../../terminal.js';
import { describeSolution, formatComparison } from './solution-text.js';
import { exactFlags, runExactSearch } from './solve-exact.js';
import { nestedFlags, runNestedSearch } from './solve-nested.js';

const flags = {
  slots: slotsFlag,
  ...mazeFlags,
  goal: { ...mazeFlags.goal, ...defineChoiceFlag('goal', 'How the goal is won', [...READINGS, 'all']) },
  ...defineLimitFlags(),
  ...exactFlags,
  ...nestedFlags,
};

/** The flags whose file holds a single search. */
const FILE_FLAGS = ['checkpoint', 'certificate'] as const;

export function registerCommand(parser: Argv): void {
  parser.command(
    'solve <maze>',
    'Find the shortest card for a maze, and prove it',
    (command) => command.positional('maze', mazeArgument).options(flags),
    async (args) => {
      const { goal, start, goalAt } = args;
      const source = loadMazeOrGraph(args.maze, { goal: goal === 'all' ? undefined : goal, start, goalAt });
      const isNested = 'graph' in source || args.nesting !== undefined;
      validateSearchFlags(args, isNested);
      const singleSearchFile =
        'graph' in source ? 'compiled graph' : FILE_FLAGS.find((flag) => args[flag] !== undefined);
      if (goal === 'all' && singleSearchFile)
        throw new InputError(`--goal all needs three searches, and a ${singleSearchFile} holds one`);

      const signal = abortOnSignals();
      const solveReading = (reading: Reading | undefined, timeLimit: number): Promise<Solution> =>
        isNested
          ? runNestedSearch(source, { ...args, goal: reading, timeLimit, signal })
          : runExactSearch(resolveMaze(source, reading), { ...args, timeLimit, signal });
      if (goal !== 'all') {
        const solution = await solveReading(goal, args.timeLimit);
        process.exitCode ??= toExitCode(solution.status);
        if (isJsonOutput(args)) printJson(solution);
        else printLines(describeSolution(resolveMaze(source, goal), solution).join('\n'));
        return;
      }

      const solutions = await solveEachReading(solveReading, args.timeLimit);
      process.exitCode = Math.max(...solutions.map(({ status }) => toExitCode(status)));
      if (isJsonOutput(args)) printJson(solutions);
      else printLines(formatComparison(solutions, resolveMaze(source, undefined)).join('\n'));
    },
  );
}

function validateSearchFlags(args: Record<string, unknown>, isNested: boolean): void {
  // --threads is an upper bound, so a single-threaded search satisfies it.
  const invalidFlag = Object.keys(isNested ? exactFlags : nestedFlags).find(
    (flag) => flag !== 'threads' && args[flag] !== undefined,
  );
  const reason = isNested
    ? 'is for the exact search, not for a nesting limit or a compiled graph'
    : 'needs --nesting or a compiled graph; the exact search has its own method';
  if (invalidFlag) throw new InputError(`--${invalidFlag} ${reason}`);
}

/** Solves under each reading, with an equal share of the remaining `timeLimit` seconds. */
async function solveEachReading(
  solveReading: (reading: Reading, timeLimit: number) => Promise<Solution>,
  timeLimit: number,
): Promise<Solution[]> {
  const deadline = performance.now() + 1000 * timeLimit;
  const solutions: Solution[] = [];
  for (const [i, reading] of READINGS.entries()) {
    const remainingSeconds = Math.max(0, deadline - performance.now()) / 1000;
    solutions.push(await solveReading(reading, remainingSeconds / (READINGS.length - i)));
  }
  return solutions;
}
