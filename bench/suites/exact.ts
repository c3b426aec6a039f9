// The exact search, as whole processes.
//   npm run bench -- exact [MAZE...]            beside the C++ search by layers
//   npm run bench -- exact against ZOE MAZE...  beside another build's dist/zoe.cjs
//   npm run bench -- exact limits [MAZE]        one thread, a quarter of the memory, and a kill -9
// ZOE_TIMEOUT sets the time limit of one proof, in seconds.
import { spawnSync } from 'node:child_process';
import { basename, join } from 'node:path';
import type { Solution } from 'zoe';
import {
  compilePeer,
  computeGeometricMean,
  computeMedian,
  PROGRAM,
  TEMP_DIRECTORY,
  timeProcess,
  timeZoe,
} from '../support/measure.js';
import { formatNumber, printTable } from '../support/report.js';

export const REQUIRED_PROGRAMS = ['g++'];

const DEFAULT_MAZES = ['hard/vault', 'frontier/crypt', 'frontier/bunker', 'large/gallery', 'large/terminal'];
const TIMEOUT_SECONDS = process.env.ZOE_TIMEOUT ?? '120';

type Run = Solution & { seconds: number; megabytes: number };

function timeSolve(maze: string, flags: readonly string[] = [], program = PROGRAM): Run {
  const { stdout, ms, megabytes } = timeZoe(
    ['solve', maze, '--json', '--time-limit', TIMEOUT_SECONDS, ...flags],
    program,
  );
  return { ...JSON.parse(stdout), seconds: ms / 1000, megabytes };
}

function formatAnswer({ status, length, lowerBound }: Solution): string {
  return status === 'optimal' ? `${length}` : status === 'unsolvable' ? 'no card' : `${lowerBound} or more`;
}

function printRatios(
  titles: string[],
  rows: { name: string; cells: (string | number)[]; ratio: number }[],
): void {
  printTable(
    ['Maze', ...titles, 'Times as fast'],
    rows.map(({ name, cells, ratio }) => [basename(name, '.maze'), ...cells, ratio]),
  );
  console.log(
    `Geometric mean: ${formatNumber(computeGeometricMean(rows.map(({ ratio }) => ratio)))} times as fast`,
  );
}

function compareWithPeer(mazes: readonly string[]): void {
  const layers = compilePeer('g++', 'baseline/layers.cpp', ['-O3']);
  const rows = mazes.map((name) => {
    const current = timeSolve(name);
    // The peer has one thread, and only refutes the length `lowerBound - 1`.
    const peer = timeProcess(layers, [name, `${current.lowerBound - 1}`]);
    if (Number.parseInt(peer.stdout, 10) !== 1 - current.lowerBound)
      throw new Error(`${name}: Zoe says ${formatAnswer(current)}, and the C++ ${peer.stdout}`);
    return {
      name,
      cells: [formatAnswer(current), current.seconds, current.megabytes, peer.ms / 1000],
      ratio: peer.ms / 1000 / current.seconds,
    };
  });
  printRatios(['Answer', 'Zoe s', 'MB', 'C++ s'], rows);
}

function compareWithBuild(otherProgram: string, mazes: readonly string[]): void {
  const rows = mazes.map((name) => {
    const pairs: Run[][] = [];
    do pairs.push([timeSolve(name), timeSolve(name, [], otherProgram)]);
    while (pairs.length < 5 && pairs[0][1].seconds < 1);
    const [current, previous] = [0, 1].map((i) => ({
      ...pairs[0][i],
      seconds: computeMedian(pairs.map((pair) => pair[i].seconds)),
    }));
    const cells = [current, previous].flatMap((run) => [formatAnswer(run), run.seconds, run.megabytes]);
    return { name, cells, ratio: previous.seconds / current.seconds };
  });
  printRatios(['This build', 's', 'MB', 'The other', 's', 'MB'], rows);
}

function timeUnderLimits(maze = 'vault'): void {
  const unlimited = timeSolve(maze);
  const singleThreaded = timeSolve(maze, ['--threads', '1']);
  console.log(
    `${formatNumber(unlimited.seconds)} s, and ${formatNumber(singleThreaded.seconds / unlimited.seconds)} times as fast as on one thread`,
  );

  const megabytes = Math.round(unlimited.stats.bytes / 2 ** 22);
  const memoryLimited = timeSolve(maze, ['--memory-limit', `${megabytes}`]);
  console.log(
    `In ${megabytes} MB, a quarter of its tables: ${formatNumber(unlimited.seconds / memoryLimited.seconds)} times as fast, in a process of ${formatNumber(memoryLimited.megabytes)} MB`,
  );

  const flags = ['--threads', '1', '--checkpoint', join(TEMP_DIRECTORY, 'checkpoint')];
  const timeoutMs = Math.round(700 * singleThreaded.seconds);
  spawnSync(process.execPath, [PROGRAM, 'solve', maze, '--time-limit', TIMEOUT_SECONDS, ...flags], {
    timeout: timeoutMs,
    killSignal: 'SIGKILL',
  });
  const extraSeconds = timeoutMs / 1000 + timeSolve(maze, flags).seconds - singleThreaded.seconds;
  console.log(
    `Killed after ${formatNumber(timeoutMs / 1000)} s of ${formatNumber(singleThreaded.seconds)} on one thread, it takes ${formatNumber(extraSeconds)} s more in all`,
  );
}

export function run([command, ...args]: string[]): void {
  if (command === 'limits') timeUnderLimits(args[0]);
  else if (command === 'against') compareWithBuild(args[0], args.slice(1));
  else compareWithPeer(command ? [command, ...args] : DEFAULT_MAZES.map((name) => `mazes/${name}.maze`));
}
