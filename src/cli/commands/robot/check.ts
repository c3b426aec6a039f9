import type { Argv } from 'yargs';
import type { CheckProgress, CheckResult } from '../../../checker/checker.mjs';
import { InputError } from '../../../common/input-error.js';
import { readText } from '../../../node/files/files.js';
import { getDefaultMemoryLimit } from '../../../node/machine.js';
import { buildCertificate } from '../../../robot/exact/certificate.js';
import type { Certificate } from '../../../robot/model/certificate.js';
import type { Maze } from '../../../robot/model/maze.js';
import { getReading } from '../../../robot/model/reading.js';
import { defineLimitFlags, EXIT, isJsonOutput, mazeArgument } from '../../command.js';
import { mazeFlags, openMaze } from '../../maze-flags.js';
import { runWithLimits } from '../../progress-bar.js';
import { printJson, printLines } from '../../terminal.js';

type Checker = typeof import('../../../checker/checker.mjs');

const MAX_MEGABYTES = 256;
/** Checking takes many times as long as solving. */
const DEFAULT_SECONDS = 600;

function defineFlags() {
  const limits = defineLimitFlags(DEFAULT_SECONDS);
  // Twice the search's default where memory allows, because the checker cannot evict states.
  const megabytes = 2 * getDefaultMemoryLimit(process.constrainedMemory() / 2);
  return { ...mazeFlags, ...limits, 'memory-limit': { ...limits['memory-limit'], default: `${megabytes}` } };
}

export function registerCommand(parser: Argv): void {
  parser.command(
    'check <maze> <certificate>',
    "Confirm a certificate's lower bound and card",
    (command) =>
      command
        .positional('maze', mazeArgument)
        .positional('certificate', { ...mazeArgument, describe: 'A file from zoe solve --certificate' })
        .options(defineFlags()),
    async (args) => {
      // Imports the standalone file, not a bundled copy, so that the code that runs is the code that a user
      // audits.
      const checker: Checker = await import(new URL('checker.mjs', import.meta.url).href);
      const maze = openMaze(args.maze, args);
      const certificate = readText(args.certificate, MAX_MEGABYTES, (text) =>
        parseCertificate(text, checker),
      );
      const mismatch = findMazeMismatch(maze, certificate);
      const result: CheckResult = mismatch
        ? { verdict: 'invalid', lowerBound: null, length: null, problem: mismatch }
        : runWithLimits(args, formatProgress, (limits) => checker.check(certificate, limits));

      const { verdict, ...details } = result;
      const valid = verdict === 'unknown' ? null : verdict === 'valid';
      process.exitCode = valid === null ? EXIT.limit : valid ? EXIT.positive : EXIT.negative;
      if (isJsonOutput(args)) printJson({ valid, ...details, goal: getReading(maze) });
      else printLines(checker.describe(result));
    },
  );
}

function formatProgress({ blockLength, maxBlockLength }: CheckProgress): string {
  return `blocks of ${blockLength} slots, of at most ${maxBlockLength}`;
}

function parseCertificate(text: string, { faultOf }: Checker): Certificate {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new InputError(`a certificate is JSON, and this is not: ${(error as Error).message}`);
  }
  const formatError = faultOf(json);
  if (formatError) throw new InputError(formatError);
  return json as Certificate;
}

/** How the certificate's maze differs from this one, if it does. */
function findMazeMismatch(maze: Maze, { squares, thinWalls, goal }: Certificate): string | null {
  const { width, height } = maze;
  const expected = buildCertificate(maze, null, 1, null);
  const prefix = 'the certificate is for another maze';
  if (squares[0].length !== width || squares.length !== height)
    return `${prefix}, of ${squares[0].length}x${squares.length} squares and not ${width}x${height}`;
  const y = squares.findIndex((row, i) => row !== expected.squares[i]);
  if (y >= 0) {
    const x = [...squares[y]].findIndex((square, i) => square !== expected.squares[y][i]);
    return `${prefix}, with "${squares[y][x]}" at ${x},${y} in place of "${expected.squares[y][x]}"`;
  }

  // The edge of the maze is a wall, listed or not.
  const innerWalls = thinWalls.filter(([x, y, side]) => (side === 'east' ? x < width - 1 : y < height - 1));
  const [actualWalls, mazeWalls] = [innerWalls, expected.thinWalls].map(
    (walls) => new Set(walls.map(([x, y, side]) => `${side} of ${x},${y}`)),
  );
  const [wall] = actualWalls.symmetricDifference(mazeWalls);
  if (wall) return `${prefix}, with ${actualWalls.has(wall) ? 'a' : 'no'} thin wall ${wall}`;
  return goal === expected.goal ? null : `the certificate is for --goal ${goal}, and not ${expected.goal}`;
}
