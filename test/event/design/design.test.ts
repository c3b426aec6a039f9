import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { design, formatMaze } from 'zoe';
import { createTempDirectory, runZoe } from '../../support/cli.js';
import { OPS, READINGS, ReferenceRobot } from '../../support/reference.js';
import { computePlainDistances, designMazeText } from './design-checks.js';

const { prepareFile } = createTempDirectory();

describe('design', () => {
  test.each([1, 2, 3, 4, 5, 6, 7])('exhaustive search confirms an optimum of %i', (length) => {
    for (const seed of [1, 2]) {
      const { status, maze, card, plainLength } = design({ length, seed });
      const text = formatMaze(maze);
      expect([status, card.length]).toEqual(['optimal', length]);
      expect(new ReferenceRobot(text).findShortestCards(length)).toContain(card.join(' '));
      expect(plainLength).toBe(computePlainDistances(text).get('goal'));
    }
  });

  test('a maze that needs blue mode cannot be won without it', () => {
    const text = designMazeText({ length: 4, needsBlue: true });
    expect(computePlainDistances(text.replaceAll('B', '.')).has('goal')).toBe(false);
  });

  test('a maze that needs turns cannot be won by moves alone', () => {
    for (const seed of [1, 2, 3, 4]) {
      const text = designMazeText({ length: 3, needsTurns: true, seed });
      expect(computePlainDistances(text, OPS.slice(0, 3)).has('goal')).toBe(false);
    }
  });

  test.each([...READINGS, 'all'])('the optimum is as requested under the reading %s', (goal) => {
    for (const seed of [1, 2, 3]) {
      const { maze, card } = design({ length: 6, goal, seed });
      const text = formatMaze(maze);
      for (const reading of goal === 'all' ? READINGS : [undefined])
        expect(new ReferenceRobot(text, reading).findShortestCards(6)).toContain(card.join(' '));
      expect([card.length, new ReferenceRobot(text).reading]).toEqual([6, goal === 'all' ? 'stop' : goal]);
    }
  });

  test('stops, and gives no other maze, where a proof needs more memory than is allowed', () => {
    expect(design({ length: 10, seed: 5, memoryLimit: 0.001 })).toMatchObject({
      stoppedBy: 'memory',
      maze: null,
    });
  });

  test('can be cancelled', () => {
    expect(design({ length: 30, signal: { aborted: true } })).toMatchObject({
      status: 'unknown',
      stoppedBy: 'cancelled',
      maze: null,
    });
  });
});

describe('zoe design', () => {
  test('the header comment keeps every constraint', () => {
    const flags = '--length 5 --goal all --instructions m,r --colours none --needs-turns'.split(' ');
    expect(runZoe(['design', ...flags, '-o', prepareFile('c.maze'), '--json']).json).toMatchObject({
      goal: 'all',
    });
    const text = readFileSync(prepareFile('c.maze'), 'utf8');
    runZoe([...text.match(/zoe (.*)/)[1].split(' '), '-o', prepareFile('d.maze')]);
    expect(readFileSync(prepareFile('d.maze'), 'utf8')).toBe(text);
  });
});
