// The two strong heuristics against BFS on four mazes, or on those named, or with `all` on all of mazes/hard.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { computeGeometricMean, ROOT, timeZoe } from '../support/measure.js';
import {
  compareWithMaximum,
  compareWithMinimum,
  formatNumber,
  printTable,
  printTargets,
} from '../support/report.js';

interface Run {
  readonly length: number;
  readonly expanded: number;
  /** Set-up and search, in a new process. */
  readonly ms: number;
  readonly megabytes: number;
}

function runSolve(maze: string, nesting: number, method: string): Run {
  const flags = [method === 'bfs' ? '--algorithm' : '--heuristic', method, '--nesting', `${nesting}`];
  const { stdout, megabytes } = timeZoe(['solve', maze, ...flags, '--time-limit', '300', '--json']);
  const { status, length, stats } = JSON.parse(stdout);
  if (status !== 'optimal') throw new Error(`${maze} ${flags.join(' ')} is ${status}`);
  return { length, megabytes, ...stats };
}

/** How many times BFS's figure exceeds each heuristic's, a geometric mean. */
function compareWithBfs(
  mazes: string[],
  nesting: number,
  key: 'expanded' | 'ms',
): { pose: number; chain: number } {
  const runs = mazes.map((maze) => ['bfs', 'pose', 'chain'].map((method) => runSolve(maze, nesting, method)));
  if (runs.some((mazeRuns) => mazeRuns.some(({ length }) => length !== mazeRuns[0].length)))
    throw new Error('the lengths differ');
  printTable(
    [`nesting ${nesting}`, 'length', `BFS ${key}`, `pose ${key}`, `chain ${key}`],
    runs.map((mazeRuns, i) => [
      mazes[i],
      `${mazeRuns[0].length}`,
      ...mazeRuns.map((run) => formatNumber(run[key])),
    ]),
  );
  const computeRatio = (column: number): number =>
    computeGeometricMean(runs.map((mazeRuns) => mazeRuns[0][key] / mazeRuns[column][key]));
  return { pose: computeRatio(1), chain: computeRatio(2) };
}

export function run(mazeNames: string[]): void {
  const hardMazes = readdirSync(join(ROOT, 'mazes/hard')).map((file) => file.replace('.maze', ''));
  const mazes =
    mazeNames[0] === 'all'
      ? hardMazes
      : mazeNames.length > 0
        ? mazeNames
        : ['mailroom', 'atrium', 'boiler-room', 'switchback'];
  const pruning = compareWithBfs(mazes, 2, 'expanded');
  const speed = compareWithBfs(mazes, 3, 'ms');
  const deep = mazes.map((maze) => runSolve(maze, 4, 'chain'));
  printTable(
    ['nesting 4', 'length', 'chain ms', 'process MB'],
    deep.map(({ length, ms, megabytes }, i) => [mazes[i], ...[length, ms, megabytes].map(formatNumber)]),
  );

  const peak = Math.max(...deep.map(({ megabytes }) => megabytes));
  console.log(
    `The pose heuristic expands ${formatNumber(pruning.pose)}× fewer at nesting 2, and is ${formatNumber(speed.pose)}× as fast at nesting 3.`,
  );
  printTargets([
    compareWithMinimum('chain: fewer expansions at nesting 2', 20, pruning.chain),
    compareWithMinimum('chain: times as fast at nesting 3, with set-up', 10, speed.chain),
    compareWithMaximum('chain: memory at nesting 4', 2048, peak, ' MB'),
  ]);
}
