import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../support/cli.js';

const { prepareFile } = createTempDirectory();
const runAnt = (...args) => runZoe(['ant', ...args]);

test('highway prints its proof, or unknown with exit 3', () => {
  expect(runAnt('highway').stdout).toMatch(/southwest.*9,977 moves.*104 moves/s);
  const proved = runAnt('highway', '--paint', '-1056,-1032', '--json');
  expect(proved.code).toBe(0);
  expect(proved.json).toMatchObject({
    status: 'proved',
    onset: 64_615,
    period: 104,
    drift: [2, -2],
    direction: 'southeast',
  });
  const unknown = runAnt('highway', '--rule', 'rlr', '--max-moves', '1e5', '--json');
  expect([unknown.code, unknown.json.status, unknown.json.onset]).toEqual([3, 'unknown', null]);
});

test('an ant saved as RLE goes on as if it had not stopped', () => {
  const path = prepareFile('saved.rle');
  runAnt('draw', '-o', path, '--moves', '1000');
  const resumed = runZoe(['ant', 'at', '10000', '--rle', '-', '--json'], { input: readFileSync(path) });
  expect(resumed.json).toEqual({ x: `${-34 - 8}`, y: `${-14 - 6}`, heading: 'south', painted: '834' });
});
