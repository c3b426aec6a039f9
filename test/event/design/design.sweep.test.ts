import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { design, formatMaze } from 'zoe';
import { createTempDirectory, runZoe } from '../../support/cli.js';
import { ReferenceRobot } from '../../support/reference.js';
import { computePlainDistances, designMazeText, formatTransitions, replaceSquare } from './design-checks.js';

const { prepareFile } = createTempDirectory();

describe('design', () => {
  test('every floor square and every colour matters', () => {
    let colouredCount = 0;
    for (let seed = 1; seed <= 6; seed++) {
      const text = designMazeText({ length: 6, seed });
      const transitions = formatTransitions(text);
      for (const { 0: square, index } of text.matchAll(/[.BY]/g)) {
        expect(formatTransitions(replaceSquare(text, index, '#')), `seed ${seed} at ${index}`).not.toBe(
          transitions,
        );
        if (square === '.') continue;
        expect(new ReferenceRobot(replaceSquare(text, index, '.')).findShortestLength(6)).not.toBe(6);
        colouredCount++;
      }
    }
    expect(colouredCount).toBeGreaterThan(5);
  });

  test.each([1, 2, 3, 4])('meets both constraints, in the requested size, with seed %i', (seed) => {
    const text = designMazeText({
      length: 6,
      slots: 9,
      width: 12,
      height: 9,
      needsBlue: true,
      needsRepeats: true,
      seed,
    });
    expect(text).toMatch(/^#{12}\n(#.{10}#\n){7}#{12}\n$/);
    expect(new ReferenceRobot(text).findShortestLength(6)).toBe(6);
    expect(computePlainDistances(text).get('goal')).toBeGreaterThan(9);
    expect(computePlainDistances(text.replaceAll('B', '.')).has('goal')).toBe(false);
  });

  test.each([
    [4, ['M'], []],
    [5, ['M'], ['blue']],
    [6, ['M', 'R'], []],
    [5, ['M', 'P'], ['blue', 'yellow']],
  ])('a shortest card of %i takes only %j, among the colours %j', (length, instructions, colours) => {
    for (const seed of [1, 2]) {
      const { maze, card } = design({ length, instructions, colours, seed });
      const text = formatMaze({ ...maze, comments: [] });
      expect(new ReferenceRobot(text).findShortestCards(length)).toContain(card.join(' '));
      expect(card).toEqual(Array(length).fill(expect.stringMatching(`[${instructions}]`)));
      for (const [square] of text.matchAll(/[BY]/g))
        expect(colours).toContain({ B: 'blue', Y: 'yellow' }[square]);
    }
  });

  test('filling unreachable floor opens no route without blue', () => {
    for (let seed = 1; seed <= 60; seed++) {
      const text = designMazeText({ length: 4, needsBlue: true, seed });
      expect(computePlainDistances(text.replaceAll('B', '.')).has('goal'), `seed ${seed}`).toBe(false);
    }
  });

  test('the seed determines the maze, whatever the limits', () => {
    const first = designMazeText({ length: 10, seed: 5 });
    expect(designMazeText({ length: 10, seed: 5, timeLimit: 1000, memoryLimit: 100 })).toBe(first);
    expect(designMazeText({ length: 10, seed: 6 })).not.toBe(first);
  });
});

describe('zoe design', () => {
  test('writes a maze that zoe solve proves, and that its header comment reproduces', () => {
    const { code, json } = runZoe([
      'design',
      '--length',
      '12',
      '--needs-blue',
      '-o',
      prepareFile('a.maze'),
      '--json',
    ]);
    expect([code, json.status, json.length]).toEqual([0, 'optimal', 12]);
    expect(runZoe(['solve', prepareFile('a.maze'), '--json']).json).toMatchObject({
      status: 'optimal',
      length: 12,
    });
    const text = readFileSync(prepareFile('a.maze'), 'utf8');
    expect(text).not.toMatch(/[MRP][123]/);
    runZoe([...text.match(/zoe (.*)/)[1].split(' '), '-o', prepareFile('b.maze')]);
    expect(readFileSync(prepareFile('b.maze'), 'utf8')).toBe(text);
  });

  test('at the time limit it exits 3 and leaves the old file', () => {
    const output = prepareFile('old.maze', 'old');
    const { code, json } = runZoe([
      'design',
      '--length=20',
      '--size=5x5',
      '--time-limit=0.3',
      '-o',
      output,
      '--json',
    ]);
    expect([code, json.status, json.length]).toEqual([3, 'unknown', null]);
    expect(readFileSync(output, 'utf8')).toBe('old');
  });

  test.each([
    ['--length 0', /--length must be a whole number from 1 to 40/],
    ['--length 8 --size big', /--size must be a width and a height/],
    ['--length 8 --size 9x900', /height must be a whole number from 4 to 40/],
    ['--length 8 --slots 7', /does not fit in 7 slots/],
    ['--length 4 --instructions R,P', /must include M/],
    ['--length 4 --colours red', /--colours must list some of blue,yellow, not "red"/],
    ['--length 4 --colours yellow --needs-blue', /must have blue/],
    ['--length 5 --colours none --instructions M', /repeats shorten any card of more than 4/],
    ['--length 4 --needs-repeats', /unfold to 8 steps at most/],
  ])('refuses %s', (flags, message) => {
    const { code, stderr } = runZoe(['design', ...flags.split(' '), '-o', prepareFile('bad.maze')]);
    expect([code, existsSync(prepareFile('bad.maze'))]).toEqual([2, false]);
    expect(stderr).toMatch(message);
  });
});
