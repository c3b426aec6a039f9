// Designing mazes, changing them and giving hints, as whole processes with default flags.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadMaze, solveNested } from 'zoe';
import { computeMedian, TEMP_DIRECTORY, timeZoe } from '../support/measure.js';
import { formatSeconds, printTable } from '../support/report.js';

function runJson(args: string[]) {
  const { ms, stdout } = timeZoe([...args, '--json']);
  return { ms, ...JSON.parse(stdout) };
}

/** Runs `zoe design`. `zoe solve` then checks the file, outside the time. */
function runDesign(length: number, flags: string[]) {
  const maze = join(TEMP_DIRECTORY, 'designed.maze');
  const result = runJson(['design', `--length=${length}`, ...flags, '-o', maze]);
  assert.equal(result.status, 'optimal');
  const solved = runJson(['solve', maze]);
  assert.deepEqual([solved.status, solved.length], ['optimal', length]);
  return result;
}

function timeNewMazes(length: number, flags: string[], seedCount: number): string[] {
  const times = Array.from(
    { length: seedCount },
    (_, i) => runDesign(length, [...flags, `--seed=${i + 1}`]).ms,
  );
  return [
    ['--length', length, ...flags].join(' '),
    `${seedCount}`,
    formatSeconds(computeMedian(times)),
    formatSeconds(Math.max(...times)),
  ];
}

const REVISIONS = [
  ['solve-me-in-four', 4, 7],
  ['mailroom', 12, 6],
  ['mailroom', 12, 14],
  ['switchback', 14, 13],
  ['storage-room', 20, 18],
  ['storage-room', 20, 21],
] as const;

function timeRevisions(): string[][] {
  return REVISIONS.map(([maze, optimum, length]) => {
    const { changes, ms } = runDesign(length, ['--from', maze]);
    return [maze, `${optimum} to ${length}`, `${changes.length}`, formatSeconds(ms)];
  });
}

function timeHints(): string[][] {
  const findPlainCard = (maze: string) => solveNested(loadMaze(maze), { nesting: 0, slots: 255 }).card ?? [];
  const cases = [
    ['storage-room', []],
    ['storage-room', findPlainCard('storage-room')],
    ['switchback', findPlainCard('switchback')],
  ] as const;
  const file = join(TEMP_DIRECTORY, 'given.card');
  return cases.map(([maze, card]) => {
    writeFileSync(file, card.join(' '));
    const { ms, status, keep } = runJson(['hint', maze, file]);
    return [`${maze}, ${card.length} plain instructions`, `${keep}`, status, formatSeconds(ms)];
  });
}

/** `npm run bench -- design 9` tries nine seeds for the slower requests, in place of one. */
export function run([seedCount = '1']: string[]): void {
  printTable(
    ['request', 'seeds', 'median', 'slowest'],
    [
      timeNewMazes(12, [], 5),
      timeNewMazes(12, ['--needs-blue', '--needs-repeats'], Number(seedCount)),
      timeNewMazes(20, [], Number(seedCount)),
    ],
  );
  printTable(['--from', 'optimum', 'changes', 'time'], timeRevisions());
  printTable(['hint', 'keeps', 'status', 'time'], timeHints());
}
