import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { design, loadMaze, parseMaze } from 'zoe';
import { createTempDirectory, runZoe } from '../../support/cli.js';
import { generateMazes } from '../../support/mazes.js';
import { READINGS, ReferenceRobot } from '../../support/reference.js';
import { checkRedesign, formatWithoutComments, THIN_WALL_MAZE } from './from-checks.js';

const { prepareFile } = createTempDirectory();

describe('design from a maze', () => {
  test.each(READINGS)(
    'under %s, goes up and down, and exhaustive search shows each change needed',
    (goal) => {
      for (const { maze, robot } of generateMazes(2, 4, 4, 6, goal)) {
        const optimum = robot.findShortestLength(4);
        for (const length of [3, 5].filter((length) => length !== optimum))
          expect(checkRedesign(maze, { length }).changes).not.toEqual([]);
        expect(checkRedesign(maze, { length: optimum }).changes).toEqual([]);
      }
    },
  );

  test('carves a passage to a goal that was walled in', () => {
    const { changes } = checkRedesign(parseMaze('#######\n#>.####\n#..####\n#####G#\n#######'), {
      length: 1,
    });
    expect(changes.length).toBeGreaterThan(2);
  });

  test.each([
    ['squares', loadMaze('blues-moves'), 3],
    ['thin walls', parseMaze(THIN_WALL_MAZE), 5],
  ])('finds another way when the %s that it changed are locked', (_, from, length) => {
    const getTargetSquare = ({ x, y, side }) =>
      side ? { x: x + Number(side === 'east'), y: y + Number(side === 'south') } : { x, y };
    const locked = design({ from, timeLimit: 60, length }).changes.slice(0, 1).map(getTargetSquare);
    const { status, changes } = design({ from, timeLimit: 60, length, locked });
    expect([status, locked.length, changes.length > 0]).toEqual(['optimal', 1, true]);
    for (const change of changes)
      expect([{ x: change.x, y: change.y }, getTargetSquare(change)]).not.toContainEqual(locked[0]);
  });

  test('meets a constraint that the maze did not', () => {
    const { maze } = design({ from: loadMaze('move-move-move'), timeLimit: 60, length: 3, needsTurns: true });
    for (const card of new ReferenceRobot(formatWithoutComments(maze)).findShortestCards(3))
      expect(card).toContain('R');
  });

  test('keeps a maze that was found before a limit was reached', () => {
    let pollCount = 0;
    const designUntilCancelled = (maxPolls: number) => {
      pollCount = 0;
      const signal = {
        get aborted() {
          return ++pollCount > maxPolls;
        },
      };
      return design({ from: loadMaze('lefty-lucy'), length: 6, signal });
    };
    let result = designUntilCancelled(0);
    expect(result).toMatchObject({ status: 'unknown', maze: null, changes: null });
    while (!result.maze) result = designUntilCancelled(2 * pollCount);
    expect(result).toMatchObject({ status: 'optimal', stoppedBy: 'cancelled' });
    expect(new ReferenceRobot(formatWithoutComments(result.maze)).findShortestLength(6)).toBe(6);
  });
});

describe('zoe design --from', () => {
  const runDesign = (flags: string, output: string, ...extraArgs: string[]) =>
    runZoe(['design', ...flags.split(' '), '-o', output, ...extraArgs]);

  test.each([
    ['--length 6 --lock top-left:r5c3 --lock 3,0:bottom-right', null],
    ['--length 30 --time-limit 1', 'time'],
  ])('with %s it writes nothing, and gives the nearest length', (flags, stoppedBy) => {
    const { code, json } = runDesign(`--from lefty-lucy ${flags}`, prepareFile('b.maze'), '--json');
    expect([code, existsSync(prepareFile('b.maze'))]).toEqual([3, false]);
    expect(json).toMatchObject({ status: 'unknown', changes: null, stoppedBy });
    expect(json.stats.nearest).toBeGreaterThanOrEqual(4);
  });

  test.each([
    ['--lock r2c2', /--lock goes with --from/],
    ['--from lefty-lucy --lock r2c2:r9c2', /row 9, column 2\) is not in the 7x6 maze/],
    ['--from lefty-lucy --size 9', /keeps its size/],
    [`--from ${prepareFile('own.maze', THIN_WALL_MAZE)}`, /own\.maze/],
  ])('refuses bad input %#', (flags, message) => {
    const { code, stderr } = runDesign(`--length 1 ${flags}`, prepareFile('own.maze'));
    expect([code, readFileSync(prepareFile('own.maze'), 'utf8')]).toEqual([2, THIN_WALL_MAZE]);
    expect(stderr).toMatch(message);
  });
});
