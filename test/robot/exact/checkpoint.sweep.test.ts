import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../../support/cli.js';
import { spawnZoe, waitUntil } from '../../support/processes.js';

import { getInitialProgress } from './initial-progress.js';

const { prepareFile } = createTempDirectory();

test('after kill -9, the search resumes with its card and its bound', async () => {
  const checkpoint = prepareFile('killed');
  const solver = spawnZoe(['solve', 'bunker', '--checkpoint', checkpoint, '--time-limit', '100']);
  await waitUntil(async () => {
    if (!existsSync(checkpoint)) return false;
    copyFileSync(checkpoint, prepareFile('copy'));
    return (await getInitialProgress('bunker', prepareFile('copy'))).length !== null;
  });
  await solver.kill('SIGKILL');
  const { json } = runZoe(['solve', 'bunker', '--checkpoint', checkpoint, '--time-limit', '0.001', '--json']);
  expect(json.status).toBe('feasible');
  expect(json.lowerBound).toBeGreaterThanOrEqual(13);
});

test('while the checkpoint directory is missing, the search warns and continues, then saves again', async () => {
  mkdirSync(prepareFile('directory'));
  const checkpoint = prepareFile('directory/saved');
  const solver = spawnZoe([
    'solve',
    'bunker',
    '--checkpoint',
    checkpoint,
    '--threads',
    '1',
    '--time-limit',
    '100',
    '--json',
  ]);
  await waitUntil(() => existsSync(checkpoint));
  renameSync(prepareFile('directory'), prepareFile('moved'));
  await waitUntil(() => solver.output.stderr.includes('the search goes on'));
  mkdirSync(prepareFile('directory'));
  await waitUntil(() => solver.output.stderr.includes('being saved again'));
  await waitUntil(
    async () => (await getInitialProgress('bunker', prepareFile('copy', readFileSync(checkpoint)))).card,
  );

  rmSync(prepareFile('directory'), { recursive: true });
  const { code, stdout } = await solver.kill('SIGINT');
  expect([code, JSON.parse(stdout).status]).toEqual([0, 'feasible']);
});

test('SIGINT ends the search with valid bounds', async () => {
  const checkpoint = prepareFile('interrupted');
  const solver = spawnZoe(['solve', 'bunker', '--checkpoint', checkpoint, '--time-limit', '100', '--json']);
  await waitUntil(() => existsSync(checkpoint));
  const first = readFileSync(checkpoint);
  await waitUntil(() => !readFileSync(checkpoint).equals(first));
  const { code, stdout } = await solver.kill('SIGINT');
  const { status, stoppedBy, length, lowerBound } = JSON.parse(stdout);
  expect([code, status, stoppedBy]).toEqual(
    length ? [0, 'feasible', 'cancelled'] : [3, 'unknown', 'cancelled'],
  );
  expect(lowerBound).toBeGreaterThan(1);
  expect(lowerBound).toBeLessThan(24);
});
