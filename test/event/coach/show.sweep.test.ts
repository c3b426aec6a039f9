import { existsSync, readFileSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../../support/cli.js';
import { ReferenceRobot } from '../../support/reference.js';

const { prepareFile } = createTempDirectory();

test('zoe show writes each format, and a GIF has a frame for the start and for each step', async () => {
  const card = prepareFile('four.card', 'R2 M1 P2 P3');
  for (const format of ['svg', 'png', 'gif']) {
    const { code, json } = runZoe([
      'show',
      'solve-me-in-four',
      card,
      '-o',
      prepareFile(`a.${format}`),
      '--json',
    ]);
    expect([code, json.outcome]).toEqual([0, 'goal']);
    expect((await sharp(prepareFile(`a.${format}`)).metadata()).format).toBe(format);
  }
  const { steps } = new ReferenceRobot(readFileSync('mazes/solve-me-in-four.maze', 'utf8')).run([
    'R2',
    'M1',
    'P2',
    'P3',
  ]);
  expect((await sharp(prepareFile('a.gif')).metadata()).pages).toBe(steps.length + 1);
});

test('an invalid card is a failing card', () => {
  const { code, stdout } = runZoe(['show', 'lefty-lucy', '-', '-o', prepareFile('invalid.svg')], {
    input: 'P1',
  });
  expect(code).toBe(1);
  expect(stdout).toMatch(/invalid at slot 1/);
});

test.each([
  ['lefty-lucy', 'bad.jpg', /must end in \.svg or \.png or \.gif/],
  [prepareFile('wide.maze', `>${'.'.repeat(300)}G`), 'bad.png', /wide\.maze: .*limit is 256 squares/],
  [prepareFile('long.maze', `>${'.'.repeat(70)}G`), 'bad.gif', /long\.maze: .*limit is 64 squares/],
])('bad input writes nothing %#', (maze, name, message) => {
  const { code, stderr } = runZoe(['show', maze, '-o', prepareFile(name)]);
  expect([code, existsSync(prepareFile(name))]).toEqual([2, false]);
  expect(stderr).toMatch(message);
});
