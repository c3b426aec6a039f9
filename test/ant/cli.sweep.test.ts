import { existsSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../support/cli.js';
import { ReferenceAnt } from './reference.js';

const { prepareFile } = createTempDirectory();
const runAnt = (...args) => runZoe(['ant', ...args]);

test.each(['1000000000000000000', '1e18', '10^18', '1,000,000,000,000,000,000'])(
  'at reads %s exactly',
  (moves) => {
    expect(runAnt('at', moves, '--json').json).toEqual({
      x: '-19230769230769056',
      y: '-19230769230769032',
      heading: 'north',
      painted: '115384615384614952',
    });
  },
);

test('at ends at the time limit where there is no highway', () => {
  const { code, json } = runAnt('at', '1e18', '--rule', 'RLR', '--time-limit', '0.1', '--json');
  expect([code, json.status]).toEqual([3, 'unknown']);
});

test.each([
  [['--paint', '-1,0 1,-2']],
  [['--paint=(-1, 0), (1, −2)']],
  [['--paint', '-1,0;', '--paint', '1,-2']],
])('%j paints two squares', (flags) => {
  const paint = [
    [-1, 0],
    [1, -2],
  ];
  const { x, y, painted } = new ReferenceAnt('RL', paint).runTo(500).state;
  expect(runAnt('at', '500', '--json', ...flags).json).toMatchObject({
    x: `${x}`,
    y: `${y}`,
    painted: `${painted}`,
  });
});

test('steer takes a negative target either way, and exits 1 where there is no answer', () => {
  for (const to of [['--to', '-7,3'], ['--to=-7,3']]) {
    const { code, json } = runAnt('steer', ...to, '--within', '50', '--json');
    expect([code, json.status, json.paint.length]).toEqual([0, 'optimal', 3]);
  }
  const { code, json } = runAnt('steer', '--to', '5,0', '--within', '8', '--json');
  expect([code, json.status, json.paint]).toEqual([1, 'unsolvable', null]);
});

test('what steer prints can be handed to highway', () => {
  const [, paint] = /--paint "(.*)"/.exec(
    runAnt('steer', '--highway', 'southeast', '--within', '1000').stdout,
  );
  expect(runAnt('highway', '--paint', paint, '--json').json.direction).toBe('southeast');
});

test.each([
  [[], /name one of/],
  [['highway', '--rule', 'RLX'], /only the letters L, R, N and U.*"X"/],
  [['highway', '--rule', ''], /1 to 65536 letters/],
  [['highway', '--rule', 'L', '--paint', '1,1'], /no colour but white/],
  [['highway', '--paint', '1,2 3'], /--paint: a square is two whole numbers.*"3"/],
  [['highway', '--paint', '1,000,2,000'], /--paint: a square/],
  [['highway', '--max-moves', '1e16'], /--max-moves can be at most/],
  [['at', '-5'], /0 or more/],
  [['at', '1.5'], /whole number/],
  [['at', '1e99999999999'], /at most 10\^1000/],
  [['at', '5', '--rle', 'missing.rle'], /missing.rle: no such file/],
  [['steer', '--within', '5'], /either --to/],
  [['steer', '--to', '1,1', '--highway', 'north', '--within', '5'], /either --to/],
  [['steer', '--to', '1,1 2,2', '--within', '5'], /one square/],
  [['steer', '--to', '1,1', '--within', '-5'], /--within: .*0 or more/],
  [['steer', '--highway', 'up', '--within', '5'], /--highway must be one of/],
  [['draw', '-o', prepareFile('ant.jpg')], /must end in .png/],
  [['draw', '-o', prepareFile('ant.rle'), '--rule', 'LLRR'], /for the rule RL only/],
  [['draw', '-o', prepareFile('ant.png'), '--moves', '1e18'], /--moves can be at most/],
])('%j is bad input', (args, cause) => {
  const { code, stdout, stderr } = runAnt(...args);
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(cause);
});

async function readPixels(path, page = 0) {
  const { data, info } = await sharp(path, { page })
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const getPixel = (column, row) => [...data.subarray(3 * (row * info.width + column)).subarray(0, 3)];
  const red = [];
  for (let i = 0; i < data.length; i += 3)
    if (data[i] > 200 && data[i + 1] < 80) red.push([(i / 3) % info.width, Math.floor(i / 3 / info.width)]);
  return { ...info, getPixel, red };
}

test("a PNG shows the reference ant's squares, north up, and rings the highway's start", async () => {
  const path = prepareFile('ant.png');
  expect(runAnt('draw', '-o', path, '--moves', '11000', '--paint', '1000000000,5', '--json').json.onset).toBe(
    9977,
  );
  const reference = new ReferenceAnt().runTo(11_000);
  const range = Array.from({ length: 101 }, (_, i) => i - 50);
  const squares = range
    .flatMap((x) => range.map((y) => [x, y]))
    .filter(([x, y]) => reference.getColour(x, y));
  const [xs, ys] = [0, 1].map((axis) =>
    [...squares, [reference.x, reference.y]].map((square) => square[axis]),
  );
  const [west, north] = [Math.min(...xs) - 3, Math.max(...ys) + 3];
  const { width, getPixel, red } = await readPixels(path);
  const scale = width / (Math.max(...xs) + 4 - west);
  const getCentrePixel = (x, y) => [
    Math.floor((x - west + 0.5) * scale),
    Math.floor((north - y + 0.5) * scale),
  ];

  const start = new ReferenceAnt().runTo(9977);
  const isNearMarker = (x, y) => [start, reference].some((mark) => Math.hypot(mark.x - x, mark.y - y) < 3);
  for (let x = west; x <= Math.max(...xs); x++)
    for (let y = Math.min(...ys); y <= north; y++)
      if (!isNearMarker(x, y))
        expect(getPixel(...getCentrePixel(x, y))[0] < 128).toBe(reference.getColour(x, y) === 1);
  getCentrePixel(start.x, start.y).forEach((centre, axis) => {
    expect(Math.abs(red.reduce((sum, pixel) => sum + pixel[axis], 0) / red.length - centre)).toBeLessThan(1);
  });
});

test('a GIF gets its ring only once the highway has started', async () => {
  const path = prepareFile('ant.gif');
  expect(runAnt('draw', '-o', path, '--frames', '5', '--size', '200').code).toBe(0);
  expect((await sharp(path).metadata()).pages).toBe(5);
  expect((await readPixels(path, 2)).red).toEqual([]);
  expect((await readPixels(path, 4)).red.length).toBeGreaterThan(10);
});

test('a drawing that meets its limit leaves no file', () => {
  const path = prepareFile('large.png');
  expect(runAnt('draw', '-o', path, '--moves', '1e10', '--memory-limit', '5').code).toBe(3);
  expect(existsSync(path)).toBe(false);
});
