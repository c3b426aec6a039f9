// The sliding-tile example on Korf's hundred fifteen puzzles, beside plain C.
// The arguments are a file of them, and perhaps `all`, to solve all 100 by pattern databases too.
// Below a header, each line has 16 tiles, and in the first 40 a tab, the optimum, a tab and the moves generated.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compilePeer, parsePeakMegabytes, ROOT, TEMP_DIRECTORY } from '../support/measure.js';
import { exitWithMessage, formatNumber, printTargets, type Target } from '../support/report.js';

export const REQUIRED_PROGRAMS = ['gcc', 'bash'];

const PUBLISHED_TOTAL = 5305;

/** Runs a whole process on some puzzles. `seconds` is its CPU time. */
function runSolver(command: readonly string[], puzzles: readonly string[][]) {
  const { stdout, stderr, status } = spawnSync(
    'bash',
    ['-c', 'TIMEFORMAT="cpu %U %S"; time "$@"', '-', ...command],
    {
      input: `${puzzles.map(([tiles]) => tiles).join('\n')}\n`,
      // The example caches its pattern databases in TMPDIR, which starts empty.
      env: { ...process.env, TMPDIR: TEMP_DIRECTORY, LC_ALL: 'C' },
      encoding: 'utf8',
    },
  );
  assert.equal(status, 0, stderr);
  const answers = stdout
    .trim()
    .split('\n')
    .map((line) => line.split(' '));
  for (const [i, [, optimum]] of puzzles.entries()) if (optimum) assert.equal(answers[i][0], optimum);
  const [, user, system] = /^cpu (\S+) (\S+)$/m.exec(stderr) as string[];
  return { answers, seconds: Number(user) + Number(system), megabytes: parsePeakMegabytes(stderr) };
}

function buildZoeCommand(method: string): string[] {
  return [process.execPath, join(ROOT, 'bench/peers/tiles.mjs'), method];
}

function compareWithC(puzzles: string[][]): Target {
  const [c, own] = [[compilePeer('gcc', 'peers/fifteen.c')], buildZoeCommand('manhattan')].map((command) =>
    runSolver(command, puzzles),
  );
  for (const { answers } of [c, own])
    assert.deepEqual(
      answers,
      puzzles.map((listed) => listed.slice(1)),
    );
  const ratio = c.seconds / own.seconds;
  const measured = `${formatNumber(ratio)}×: ${formatNumber(own.seconds)} s against ${formatNumber(c.seconds)} s`;
  return ['First 40 in place, times as fast as C', 'at least 0.4×', measured, ratio >= 0.4];
}

function timePatternDatabases(puzzles: string[][]): Target[] {
  const { answers, seconds, megabytes } = runSolver(buildZoeCommand('patterns'), puzzles);
  const total = answers.reduce((sum, [cost]) => sum + Number(cost), 0);
  const cached = runSolver(buildZoeCommand('patterns'), puzzles.slice(0, 1));
  console.log(
    `A later process checks the cached databases and solves one puzzle in ${formatNumber(cached.seconds)} s.\n`,
  );
  return [
    [
      'All by pattern databases, total',
      formatNumber(PUBLISHED_TOTAL),
      formatNumber(total),
      total === PUBLISHED_TOTAL,
    ],
    ['Time, with the set-up', 'at most 120 s', `${formatNumber(seconds)} s`, seconds <= 120],
    ['Memory', 'at most 1,024 MB', `${formatNumber(megabytes)} MB`, megabytes <= 1024],
  ];
}

export function run([file, extent]: string[]): void {
  if (!file) exitWithMessage('usage: npm run bench -- korf PUZZLES.tsv [all]');
  const puzzles = readFileSync(file, 'utf8')
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split('\t'));
  printTargets([
    compareWithC(puzzles.slice(0, 40)),
    ...(extent === 'all' ? timePatternDatabases(puzzles) : []),
  ]);
}
