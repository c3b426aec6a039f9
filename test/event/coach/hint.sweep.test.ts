import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { describeHint, hint, loadMaze } from 'zoe';
import { createTempDirectory, runZoe } from '../../support/cli.js';
import { READINGS, ReferenceRobot } from '../../support/reference.js';
import { checkHints, followHints } from './hint-checks.js';

const { prepareFile } = createTempDirectory();

describe('hint', () => {
  test.each(READINGS)('under %s, agrees with exhaustive search on every kind of card', (goal) => {
    for (const [kind, count] of Object.entries(checkHints(goal, 250))) expect(count, kind).toBeGreaterThan(1);
  });

  test('leads from an empty card to the optimum of the storage room', () => {
    const card = followHints(loadMaze('storage-room'), []);
    expect(new ReferenceRobot(readFileSync('mazes/storage-room.maze', 'utf8')).run(card).outcome).toBe(
      'goal',
    );
    expect(card.length).toBe(20);
  });

  test('reports that a longer prefix is undecided, and leads to the goal all the same', () => {
    const maze = loadMaze('hangar');
    const card = Array(7).fill('R1');
    // A signal that aborts after so many polls is a limit that a busy machine does not change.
    let maxPolls = 1;
    const createLimits = () => {
      let pollCount = 0;
      const signal = {
        get aborted() {
          return ++pollCount > maxPolls;
        },
      };
      return { signal };
    };
    let result = hint(maze, card, createLimits());
    expect(result).toMatchObject({ status: 'unknown', keep: null, stoppedBy: 'cancelled' });
    for (; result.status === 'unknown'; maxPolls *= 2) result = hint(maze, card, createLimits());
    expect(result).toMatchObject({ status: 'feasible', stoppedBy: 'cancelled' });
    expect(result.keepAtMost).toBeGreaterThan(result.keep);
    expect(describeHint(result).join(' ')).toMatch(/Keeping more.*may work too/);

    const robot = new ReferenceRobot(readFileSync('mazes/hard/hangar.maze', 'utf8'));
    expect(robot.run(followHints(maze, card, createLimits)).outcome).toBe('goal');
  });
});

describe('zoe hint', () => {
  const runHint = (maze: string, input: string, ...flags: string[]) =>
    runZoe(['hint', maze, '-', ...flags], { input });

  test.each([
    [0, 'solve-me-in-four', 'R2 M1 P2 P3', [], /reaches the goal already/],
    [1, 'solve-me-in-four', 'R2', ['--slots', '3'], /Proved: no card/],
    [2, 'solve-me-in-four', 'R2 M9', [], /line 1: "M9"/],
    [2, 'solve-me-in-four', 'R2', ['--level', '4'], /--level must be/],
    [3, 'bunker', '', ['--slots', '23', '--time-limit', '0.2'], /time limit/],
  ])('exits %i', (exitCode, maze, input, flags, message) => {
    const { code, stdout, stderr } = runHint(maze, input, ...flags);
    expect(code).toBe(exitCode);
    expect(stdout + stderr).toMatch(message);
  });

  test('reads a photo of a card, and refuses one that it cannot read', () => {
    runZoe(['print', '-', '-o', prepareFile('team.png')], { input: 'M1 M1 M1' });
    expect(runZoe(['hint', 'blues-moves', prepareFile('team.png'), '--json']).json).toMatchObject({
      length: 3,
      keep: 2,
    });
    const truncated = prepareFile('cut.png', readFileSync(prepareFile('team.png')).subarray(0, 900));
    const { code, stderr } = runZoe(['hint', 'blues-moves', truncated]);
    expect(code).toBe(2);
    expect(stderr).toMatch(/^zoe: .*cut\.png: /);
  });

  test('starts an empty file', () => {
    const { json } = runZoe(['hint', 'lefty-lucy', prepareFile('empty.card', ''), '--json']);
    expect(json).toMatchObject({ status: 'optimal', keep: 0, finishLength: 4 });
  });
});
