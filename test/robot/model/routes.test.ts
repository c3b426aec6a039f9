import { expect, test } from 'vitest';
import { parseCard, parseMaze } from 'zoe';
import { findSharedSquares, groupByRoute } from '../../../src/robot/model/routes.js';
import { runZoe } from '../../support/cli.js';
import { generateMazes } from '../../support/mazes.js';
import { READINGS, type ReferenceRobot } from '../../support/reference.js';

/** The squares on which the reference robot stands between steps, with the goal as G. */
function computeStops(robot: ReferenceRobot, card: string[]) {
  const poses = [robot.start];
  for (const step of robot.run(card).steps) poses.push(robot.applyInstruction(poses.at(-1), step));
  const squares = poses.map((pose) => (robot.isWinning(pose) ? 'G' : pose.split(',', 2).join()));
  return [...new Set(squares)].sort();
}

test.each(READINGS)('under %s, cards share a route just when they stop on the same squares', (goal) => {
  const caseCounts = { split: 0, joined: 0 };
  for (const { maze, robot } of generateMazes(12, 3, 4, 6, goal)) {
    const formatSquares = (squares) =>
      squares.map(({ x, y }) => (robot.rows[y][x] === 'G' ? 'G' : `${x},${y}`)).sort();
    const cards = robot.findShortestCards(4).map((card) => card.split(' '));
    const stops = cards.map((card) => computeStops(robot, card));
    const routes = groupByRoute(maze, cards);
    expect(routes.flatMap((route) => route.cards).sort()).toEqual(cards.toSorted());
    expect(routes.length).toBe(new Set(stops.map(String)).size);
    for (const route of routes)
      for (const card of route.cards) expect(formatSquares(route.squares)).toEqual(computeStops(robot, card));
    expect(formatSquares(findSharedSquares(routes))).toEqual(
      stops[0].filter((square) => stops.every((s) => s.includes(square))),
    );
    if (routes.length > 1) caseCounts.split++;
    if (routes.length < cards.length) caseCounts.joined++;
  }
  expect(Math.min(caseCounts.split, caseCounts.joined)).toBeGreaterThan(1);
});

test('a card of more steps than could be played has a route', () => {
  const card = parseCard(`R2 R2 R2 ${'P3 '.repeat(200)} M1`);
  const [{ squares }] = groupByRoute(parseMaze('<.G'), [card]);
  expect(squares.map(({ x }) => x)).toEqual([0, 2]);
});

test('zoe solve --all draws each route once, and claims less for a list that was cut', () => {
  const fullOutput = runZoe(['solve', 'move-move-move', '--all']).stdout;
  expect(fullOutput).toMatch(
    /23 shortest cards on 8 routes, and no others\.\nEvery shortest card stops on r\d/,
  );
  expect(fullOutput.match(/^Route \d: .*\n#/gm)).toHaveLength(8);
  expect(fullOutput).toMatch(/^#.*○/m);
  const truncatedOutput = runZoe(['solve', 'move-move-move', '--all', '--max-cards', '5']).stdout;
  expect(truncatedOutput).toMatch(/Every listed card stops on .*not listed may miss/);
});
