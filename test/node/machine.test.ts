import { spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { expect, test } from 'vitest';
import { getDefaultMemoryLimit } from '../../src/node/machine.js';
import { createTempDirectory, PROGRAM, runZoe } from '../support/cli.js';

const { prepareFile } = createTempDirectory();

test("the default memory limit reserves Node's own memory in a control group", () => {
  expect([0, 2 ** 64, 2 ** 29, 2 ** 26].map(getDefaultMemoryLimit)).toEqual([2048, 2048, 291, 1]);
});

test('the thread count is at most four per core', () => {
  const { status, stats } = runZoe(['solve', 'hangar', '--threads', '256', '--json']).json;
  expect(status).toBe('optimal');
  expect(stats.threads).toBeLessThanOrEqual(4 * availableParallelism());
});

function runWithAddressLimit(kilobytes: number, args: string[]) {
  const command = [
    '-c',
    `ulimit -v ${kilobytes}; exec "$@"`,
    'sh',
    process.execPath,
    PROGRAM,
    ...args,
    '--json',
  ];
  return spawnSync('sh', command, { encoding: 'utf8' });
}

test.runIf(process.platform === 'linux')('with 16 GB of address space, searches work, on threads too', () => {
  const { stdout, stderr } = runWithAddressLimit(16_000_000, ['solve', 'hangar', '--threads', '4']);
  expect([JSON.parse(stdout), stderr]).toMatchObject([{ status: 'optimal', stats: { threads: 4 } }, '']);
  const readings = runWithAddressLimit(16_000_000, ['solve', 'archive', '--goal', 'all', '--threads', '2']);
  expect(JSON.parse(readings.stdout).map(({ status }) => status)).toEqual(['optimal', 'optimal', 'optimal']);
  expect(
    runWithAddressLimit(16_000_000, ['hint', 'storage-room', prepareFile('start.card', 'R1 M1 R2')]).status,
  ).toBe(0);
});

// Node disables WebAssembly's trap handler when the address space is too small for its guard regions.
test.runIf(process.platform === 'linux')('with 4 GB of address space, a search works', () => {
  const { status, stdout } = runWithAddressLimit(4_000_000, ['solve', 'hangar', '--threads', '2']);
  expect([status, JSON.parse(stdout).status]).toEqual([0, 'optimal']);
});
