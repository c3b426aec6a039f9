import { describe, expect, test } from 'vitest';
import { loadMaze, parseMaze, solveNested } from 'zoe';
import { createTempDirectory, runZoe } from '../../support/cli.js';
import { checkRedesign, THIN_WALL_MAZE } from './from-checks.js';

const { prepareFile } = createTempDirectory();

describe('design from a maze', () => {
  test.each([4, 5, 6])(
    'brings a maze of 4 to %i, and exhaustive search shows each change needed',
    (length) => {
      expect(checkRedesign(loadMaze('solve-me-in-four'), { length }).changes.length > 0).toBe(length !== 4);
    },
  );

  test('adds and removes thin walls', () => {
    const computeOptimum = (text) => solveNested(parseMaze(text), { nesting: 5, slots: 5 }).length;
    const changes = [1, 5].flatMap(
      (length) => checkRedesign(parseMaze(THIN_WALL_MAZE), { length, colours: [] }, computeOptimum).changes,
    );
    expect(new Set(changes.map(({ side, to }) => side && to))).toEqual(new Set(['wall', 'open']));
  });
});

describe('zoe design --from', () => {
  const runDesign = (flags: string, output: string, ...extraArgs: string[]) =>
    runZoe(['design', ...flags.split(' '), '-o', output, ...extraArgs]);

  test('lists and draws the changes, and writes a maze that zoe solve proves', () => {
    const { code, stdout } = runDesign('--from mailroom --length 8', prepareFile('a.maze'));
    const changes = [...stdout.matchAll(/Row (\d+), column (\d+): \w+ becomes/g)];
    expect([code, changes.length > 0]).toEqual([0, true]);
    for (const [, row, column] of changes)
      expect(stdout.split('\n')[Number(row) - 1][2 * Number(column) - 1]).toBe('*');
    expect(runZoe(['solve', prepareFile('a.maze'), '--json']).json).toMatchObject({
      status: 'optimal',
      length: 8,
    });
  });
});
