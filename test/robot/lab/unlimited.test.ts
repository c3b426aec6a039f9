import { expect, test } from 'vitest';
import { astar, bfs, loadMaze, parseMaze, unlimitedSpace } from 'zoe';
import { runZoe } from '../../support/cli.js';
import { generateMazes } from '../../support/mazes.js';
import { OPS, READINGS } from '../../support/reference.js';

test.each(READINGS)('under %s every search finds the length that brute force does', (goal) => {
  for (const { text, robot, maze } of generateMazes(3, 6, 12, 7, goal)) {
    const space = unlimitedSpace(maze);
    const length = robot.findShortestLength(5);
    for (const { path } of [
      bfs(space, { maxCost: 5 }),
      ...['gain', 'reach', 'fresh'].map((name) => astar(space, space.heuristic(name), { maxCost: 5 })),
    ]) {
      expect(path?.cost ?? null, text).toBe(length);
      if (path) expect(robot.run(path.labels.map((op) => OPS[op])).outcome).toBe('goal');
    }
  }
});

test("a heuristic's x, y and z lead where P1, P2 and P3 do", () => {
  const [{ robot, maze }] = generateMazes(1, 12, 30, 8);
  const space = unlimitedSpace(maze);
  const { path } = astar(space, space.heuristic('plain'));
  const card = path.labels.map((op) => OPS[op]);
  const headings = ['north', 'east', 'south', 'west'];
  const formatPose = (to) =>
    to.heading ? `${to.x},${to.y},${headings.indexOf(to.heading)},${+(to.mode === 'blue')}` : to;
  let slot = 0;
  const prepare =
    ({ poses }) =>
    ({ x, y, z }) => {
      const deadEnds = new Set(
        poses.filter(({ plainDistance }) => plainDistance === Infinity).map(formatPose),
      );
      for (const [i, repeat] of [x, y, z].entries()) {
        const playRepeat = (pose) =>
          i < slot
            ? robot.executeSlot([...card.slice(0, slot), `P${i + 1}`], slot, formatPose(pose))
            : 'crash';
        expect(poses.map(repeat).map(formatPose)).toEqual(
          poses.map(playRepeat).map((to) => (deadEnds.has(to) ? 'crash' : to)),
        );
      }
      return 0;
    };
  const { estimate } = space.heuristic({ prepare });
  for (; slot < card.length; slot++) estimate(Int32Array.from(path.states[slot]));
  expect(slot).toBeGreaterThan(3);
});

test('a maze with no route is unsolvable, and too many functions are a memory limit', () => {
  const walled = unlimitedSpace(parseMaze('>.#G'));
  expect([bfs(walled).status, astar(walled, walled.heuristic()).status]).toEqual([
    'unsolvable',
    'unsolvable',
  ]);
  expect(bfs(unlimitedSpace(loadMaze('vault'), { memoryLimit: 1 })).stoppedBy).toBe('memory');
});

test('zoe bench --nesting any runs each built-in heuristic, and the exact search', () => {
  const { json } = runZoe('bench solve-me-in-four --nesting any --samples 1 --check none --json'.split(' '));
  const optimal = { nesting: null, status: 'optimal', length: 4 };
  expect(json).toMatchObject([
    { ...optimal, algorithm: 'bfs' },
    ...['blind', 'gain', 'reach', 'fresh'].map((heuristic) => ({ ...optimal, heuristic })),
    { heuristic: 'plain', status: 'feasible' },
    { ...optimal, algorithm: 'exact', heuristic: null },
  ]);
});
