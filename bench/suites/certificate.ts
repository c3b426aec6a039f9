// `certificate [MAZE...]`: the shipped checker against the solver on one thread, each as a whole process.
// By default it takes storage-room and mazes/hard, except vault, which takes minutes.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, TEMP_DIRECTORY, timeZoe } from '../support/measure.js';
import { formatNumber, printTable } from '../support/report.js';

const FLAGS = ['--time-limit', '3600', '--memory-limit', '4096', '--json'];

export function run(names: string[]): void {
  const hardMazes = readdirSync(join(ROOT, 'mazes/hard')).map((file) => file.replace('.maze', ''));
  const mazes = names.length > 0 ? names : ['storage-room', ...hardMazes.filter((name) => name !== 'vault')];
  const file = join(TEMP_DIRECTORY, 'certificate.json');
  const rows = mazes.map((maze) => {
    const solver = timeZoe(['solve', maze, '--threads', '1', '--certificate', file, ...FLAGS]);
    const checker = timeZoe(['check', maze, file, ...FLAGS]);
    if (checker.code !== 0) throw new Error(`${maze} was not confirmed: ${checker.stdout}${checker.stderr}`);
    const figures = [statSync(file).size, solver.ms, checker.ms, checker.megabytes, checker.ms / solver.ms];
    return [maze, ...figures.map(formatNumber)];
  });
  printTable(['Maze', 'Bytes', 'Solve, ms', 'Check, ms', 'Check, MB', 'Solver, times as fast'], rows);
}
