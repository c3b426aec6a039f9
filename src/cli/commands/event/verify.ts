import { basename, resolve } from 'node:path';
import type { Argv } from 'yargs';
import { InputError } from '../../../common/input-error.js';
import { describeSource } from '../../../event/grading/attempt.js';
import { type Entry, runAttempt } from '../../../event/grading/entry.js';
import { findMinGoalSlot, gradeEntries } from '../../../event/grading/grades.js';
import { toNameKey } from '../../../event/grading/names.js';
import { computeOptimum, type Optimum } from '../../../event/grading/optimum.js';
import { buildGradeResults } from '../../../event/grading/results.js';
import { readAttempts } from '../../../node/event/attempt-files.js';
import { isDirectory, isResultsFile, listSubmissions } from '../../../node/event/card-files.js';
import { declareInput, declareOutput } from '../../../node/files/command-state.js';
import { STDIN } from '../../../node/files/file-errors.js';
import { describeReading } from '../../../robot/model/describe-reading.js';
import type { Maze } from '../../../robot/model/maze.js';
import {
  defineIntFlag,
  defineLimitFlags,
  definePositiveFlag,
  defineTextFlag,
  EXIT,
  isJsonOutput,
  mazeArgument,
} from '../../command.js';
import { openMaze } from '../../maze-flags.js';
import { ProgressBar } from '../../progress-bar.js';
import { printJson, printLines, printWarning } from '../../terminal.js';
import { runFlags } from './flags.js';
import { describeOptimality, describeRanking, describeRun } from './verify-output.js';
import { getResultsFormat, outputFlag, writeResults } from './write-results.js';

/**
 * The outcomes need no search, so its default budget is small. `maxExpanded` counts states, so that the result
 * does not depend on the machine's load. `timeLimit` is for a maze so large that each state is slow.
 */
const DEFAULT_SEARCH = { maxExpanded: 120_000, timeLimit: 3 };

export function registerCommand(parser: Argv): void {
  parser.command(
    'verify <maze> <cards..>',
    'Run cards on a maze, and rank the teams',
    (command) =>
      command
        .positional('maze', mazeArgument)
        .positional('cards', {
          type: 'string',
          array: true,
          demandOption: true,
          describe: 'Card files, CSV or XLSX sheets, photos, PDFs, or directories of them',
        })
        .options({
          ...runFlags,
          output: outputFlag,
          title: defineTextFlag("The HTML board's heading"),
          trace: { type: 'boolean', describe: 'List the steps, with repeats unfolded' },
          'max-steps': {
            ...defineIntFlag('max-steps', 'The most steps that --trace lists', 1, 100_000),
            default: '1000',
          },
          'time-limit': {
            ...definePositiveFlag('time-limit', 'Seconds to look for the optimum'),
            defaultDescription: 'a brief search',
          },
          'memory-limit': defineLimitFlags()['memory-limit'],
        }),
    async (args) => {
      const { slots, cards, output = [] } = args;
      for (const file of output) getResultsFormat(file);
      if ([args.maze, ...cards].filter((file) => file === STDIN).length > 1)
        throw new InputError('standard input can be read only once');
      const maze = openMaze(args.maze, args);
      const isCardFile = (file: string): boolean =>
        resolve(file) !== resolve(args.maze) && !isResultsFile(file);
      const submissions = listSubmissions(cards, isCardFile);
      for (const { file } of submissions) declareInput(file);
      for (const file of output) declareOutput(file);

      const entries: Entry[] = [];
      const maxSteps = args.trace ? args.maxSteps : 0;
      for (const submission of submissions)
        for await (const attempts of readAttempts(submission))
          for (const attempt of attempts) {
            const team = attempt.team ?? describeSource({ file: submission.team, place: attempt.place });
            entries.push(runAttempt({ ...attempt, team }, maze, slots, maxSteps));
          }
      if (entries.length === 0) throw new InputError('there are no cards to run');
      const mazeKeys = new Set(entries.flatMap((entry) => (entry.maze ? toNameKey(entry.maze) : [])));
      if (mazeKeys.size > 1)
        printWarning(
          `the cards name ${mazeKeys.size} mazes, and all were run on this one: zoe event standings runs each on its own`,
        );

      const isBatch = entries.length > 1 || cards.length > 1 || isDirectory(cards[0]) || output.length > 0;
      const shortest = findMinGoalSlot(entries);
      const optimum =
        shortest === 1 || (shortest === null && !isBatch)
          ? computeOptimum(shortest, null, slots)
          : await findOptimum(maze, shortest, args);
      const grades = gradeEntries(entries, optimum);
      const title = args.title ?? `Results: ${args.maze === STDIN ? 'Zoe' : basename(args.maze, '.maze')}`;
      for (const file of output) writeResults(file, buildGradeResults(grades, optimum, title));

      if (isJsonOutput(args)) printJson(grades);
      else if (isBatch) {
        const traces = args.trace ? [...grades.flatMap(describeRun), ''] : [];
        printLines([...describeReading(maze), ...traces, ...describeRanking(grades, optimum)].join('\n'));
      } else {
        const [grade] = grades;
        printLines(...describeReading(maze), ...describeRun(grade), ...describeOptimality(grade, optimum));
      }
      for (const row of grades) if (row.outcome === 'unreadable') printWarning(row.cause);
      if (grades.some((row) => row.outcome === 'unreadable')) process.exitCode = EXIT.badInput;
      else if (grades.some((row) => row.outcome !== 'goal')) process.exitCode = EXIT.negative;
    },
  );
}

/** A team's card of `shortest` slots is known to work, so only shorter ones are searched for. */
async function findOptimum(
  maze: Maze,
  shortest: number | null,
  { slots, timeLimit, memoryLimit }: { slots: number; timeLimit?: number; memoryLimit: number },
): Promise<Optimum> {
  const seconds = timeLimit ?? DEFAULT_SEARCH.timeLimit;
  const bar = new ProgressBar(seconds);
  const onProgress = ({ lowerBound }: { lowerBound: number }): void =>
    bar.update(`the optimum is ${lowerBound} or more`);
  const options = {
    slots: shortest === null ? slots : shortest - 1,
    timeLimit: seconds,
    memoryLimit,
    onProgress,
  };
  try {
    const search =
      timeLimit === undefined
        ? (await import('../../../robot/exact/solve-exact.js')).solveExact(maze, options, {
            maxExpanded: DEFAULT_SEARCH.maxExpanded,
          })
        : await (await import('../../../node/robot/solve-in-current-thread.js')).solveInCurrentThread(
            maze,
            options,
          );
    return computeOptimum(shortest, search, slots);
  } finally {
    bar.clear();
  }
}
