import { copyFileSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { InputError, loadMaze, solve } from 'zoe';
import { check } from 'zoe/checker';
import { decodeCheckpoint } from '../../../src/robot/exact/checkpoint-file.js';
import { createTempDirectory, runZoe } from '../../support/cli.js';
import { buildSolver } from '../../support/solver.js';

import { getInitialProgress } from './initial-progress.js';

const { prepareFile, directory } = createTempDirectory();

test('a proof resumed over many runs, with varying memoryLimit and threads, has a valid certificate', async () => {
  const solveInCurrentThread = await buildSolver(directory);
  const maze = loadMaze('cellar');
  const checkpoint = prepareFile('resumed');
  const bounds = [];
  let solution = null;
  for (let run = 0; solution?.status !== 'optimal'; run++) {
    const options = {
      checkpoint,
      certificate: true,
      memoryLimit: [0.001, 64][run % 2],
      threads: 1 + (run % 3),
    };
    // With no beams, only the rounds can find the card.
    solution = await solveInCurrentThread(maze, options, {
      maxExpanded: 2500,
      tuning: { beamShare: 0, sliceWork: 20_000 },
    });
    bounds.push(solution.lowerBound);
  }
  // The last round needs more than one run, so it was resumed part-way.
  expect(bounds.slice(-3)).toEqual([bounds.at(-2), bounds.at(-2), 15]);
  expect(check(solution.certificate)).toMatchObject({ verdict: 'valid', lowerBound: 15, length: 15 });
  const resumed = await solveInCurrentThread(maze, { checkpoint, certificate: true });
  expect([resumed.certificate, resumed.stats.expanded]).toEqual([solution.certificate, 0]);
});

test('a checkpoint can be resumed with another value of slots', async () => {
  const options = { checkpoint: prepareFile('slots') };
  const maze = loadMaze('switchback');
  expect((await solve(maze, { ...options, slots: 12 })).status).toBe('unsolvable');
  expect(await solve(maze, options)).toMatchObject({ status: 'optimal', length: 14 });
  expect(await solve(maze, { ...options, slots: 13 })).toMatchObject({ status: 'unsolvable', card: null });
});

test('a checkpoint of format 1 loads', async () => {
  copyFileSync(new URL('./fixtures/vault-1.checkpoint', import.meta.url), prepareFile('old'));
  expect(await getInitialProgress('vault', prepareFile('old'))).toMatchObject({ length: 19, lowerBound: 15 });
});

test('a checkpoint of format 2 loads, and the lemmas that it lacks for a certificate are recomputed', async () => {
  copyFileSync(new URL('./fixtures/crypt-2.checkpoint', import.meta.url), prepareFile('crypt'));
  expect(await getInitialProgress('crypt', prepareFile('crypt'))).toMatchObject({
    length: 21,
    lowerBound: 19,
  });
  const options = { checkpoint: prepareFile('crypt'), slots: 18, certificate: true };
  expect(await solve(loadMaze('crypt'), options)).toMatchObject({
    status: 'unsolvable',
    longer: { length: expect.toBeOneOf([20, 21]) },
    certificate: { lowerBound: 19 },
  });
});

test('a checkpoint of format 3 resumes within a round, and proves the optimum', async () => {
  const bytes = readFileSync(new URL('./fixtures/mailroom-3.checkpoint', import.meta.url));
  const maze = loadMaze('mailroom');
  expect(decodeCheckpoint(maze, bytes)).toMatchObject({ best: null, round: { kind: 'main', costBound: 12 } });
  expect(await solve(maze, { checkpoint: prepareFile('mailroom', bytes) })).toMatchObject({
    status: 'optimal',
    length: 12,
  });
});

test('a checkpoint of another reading is rejected', async () => {
  const checkpoint = prepareFile('reading');
  await solve(loadMaze('late-repeat'), { checkpoint, goal: 'touch' });
  await expect(solve(loadMaze('late-repeat'), { checkpoint })).rejects.toThrow(
    'made under the reading touch, not stop',
  );
});

test('a checkpoint of another maze, or a damaged one, is rejected and not modified', async () => {
  await solve(loadMaze('late-repeat'), { checkpoint: prepareFile('valid') });
  const valid = readFileSync(prepareFile('valid'));
  const other = runZoe(['solve', 'lefty-lucy', '--checkpoint', prepareFile('valid')]);
  expect([other.code, other.stderr]).toEqual([
    2,
    `zoe: ${prepareFile('valid')}: this checkpoint is of another maze\n`,
  ]);
  expect(readFileSync(prepareFile('valid'))).toEqual(valid);

  const maze = loadMaze('late-repeat');
  await expect(solve(maze, { checkpoint: prepareFile('bad', valid.subarray(0, -1)) })).rejects.toThrow(
    InputError,
  );
  for (let i = 0; i < valid.length; i++) {
    for (const bytes of [
      valid.subarray(0, i),
      valid.map((byte, offset) => (offset === i ? byte ^ (1 << (i % 8)) : byte)),
    ])
      expect(() => decodeCheckpoint(maze, bytes)).toThrow(/damaged/);
  }
});
