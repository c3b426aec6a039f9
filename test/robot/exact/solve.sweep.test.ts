import { expect, test } from 'vitest';
import { formatMaze, loadMaze, parseMaze, solve } from 'zoe';
import { ReferenceRobot } from '../../support/reference.js';

test.each([
  ['warehouse', 16],
  ['hangar', 17],
  ['annex', 15],
  ['crypt', 20],
  ['terminal', 21],
])('%s is proved at %i, as by the C++ searches', async (name, length) => {
  const maze = loadMaze(name);
  const { status, card } = await solve(maze);
  expect(status).toBe('optimal');
  expect(new ReferenceRobot(formatMaze(maze)).run(card)).toMatchObject({ outcome: 'goal', slot: length });
});

test('the length and status depend on neither threads nor memory', async () => {
  const maze = loadMaze('archive');
  for (const options of [{ threads: 1 }, { threads: 3 }, { threads: 2, memoryLimit: 4 }]) {
    const solution = await solve(maze, options);
    expect(solution).toMatchObject({ status: 'optimal', length: 18, stats: { threads: options.threads } });
    expect(solution.stats.bytes).toBeLessThan((options.memoryLimit ?? 2048) * 2 ** 20);
  }
});

// An open blue room has four poses per square, so POSE_BYTES is 2 at side 40 and 4 at side 140.
test.each([40, 140])('an open blue room of %i squares a side is solved', async (side) => {
  const rows = Array.from({ length: side }, () => [...'B'.repeat(side)]);
  rows[20][20] = '^';
  rows[19][20] = '#';
  rows[21][21] = '#';
  rows[9][33] = 'G';
  const text = rows.map((row) => row.join('')).join('\n');
  const { status, card } = await solve(parseMaze(text));
  const robot = new ReferenceRobot(text);
  expect([status, robot.run(card).outcome]).toEqual(['optimal', 'goal']);
  expect(robot.findShortestLength(card.length - 1)).toBe(null);
});
