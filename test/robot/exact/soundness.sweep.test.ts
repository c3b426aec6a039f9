// Real mazes against exhaustive search, under each reading and with several tunings.
import { describe, expect, test } from 'vitest';
import { parseMaze } from 'zoe';
import * as Rule from '../../../src/robot/exact/constants/rules.js';
import { solveExact } from '../../../src/robot/exact/solve-exact.js';
import { generateMazes, generateVariants } from '../../support/mazes.js';
import { createRandomInt, generateMaze, READINGS, ReferenceRobot } from '../../support/reference.js';

const TUNINGS = [
  { name: 'the default tuning', tuning: {} },
  {
    name: 'all nodes stored, backward rounds and beams',
    tuning: { minSlotsToStore: 1, forwardDepth: 0, beamShare: 2, rules: Rule.ALL },
  },
  {
    name: 'no node stored, and forward rounds',
    tuning: { minSlotsToStore: 255, forwardDepth: 4, sliceWork: 50 },
  },
];

const createCardAdder = (slots: number) => (entry) => ({
  ...entry,
  slots,
  cards: entry.robot.findShortestCards(slots),
});

describe.each(READINGS)('under %s', (goal) => {
  const cases = [
    ...generateMazes(100, 1, 7, 7, goal).map(createCardAdder(6)),
    ...generateMazes(12, 8, 99, 10, goal).map(createCardAdder(7)),
    ...generateVariants('storage-room', 8, 9, 12, goal).map(createCardAdder(8)),
  ];

  test('the cases have every length', () => {
    const lengths = cases.map(({ cards }) => cards[0]?.split(' ').length);
    expect(lengths).toEqual(expect.arrayContaining([1, 2, 3, 4, 5, 6, 7, undefined]));
  });

  test.each(TUNINGS)('with $name, lengths and lists equal those of exhaustive search', ({ tuning }) => {
    for (const { text, maze, slots, cards } of cases) {
      const length = cards[0]?.split(' ').length;
      const expected = length
        ? { status: 'optimal', length, lowerBound: length, goal }
        : { status: 'unsolvable', card: null };
      expect(solveExact(maze, { slots }, { tuning }), text).toMatchObject(expected);
      const listing = solveExact(maze, { slots, all: 100_000 }, { tuning });
      expect([listing.cards.map((card) => card.join(' ')), listing.complete], text).toEqual([cards, true]);
    }
  });

  test('a beam that runs before any goal distance is known finds only cards that reach the goal in their last slot', () => {
    let feasibleCount = 0;
    for (const { maze, robot, text } of cases) {
      const tuning = { beamShare: 1000, forwardDepth: 3, minSlotsToStore: 9 };
      const { card, status } = solveExact(maze, {}, { tuning, stopAtFirst: true });
      if (card) expect(robot.run(card), text).toMatchObject({ outcome: 'goal', slot: card.length });
      if (status === 'feasible') feasibleCount++;
    }
    expect(feasibleCount).toBeGreaterThan(50);
  });

  test('the shortest completion of a prefix has the length found by exhaustive search', () => {
    let solvedCount = 0;
    for (const [i, { text, maze, robot, cards }] of cases.entries()) {
      const prefix = [...(cards[0]?.split(' ').slice(0, 2) ?? []), ['R1', 'M1', 'R2'][i % 3]];
      if (robot.run(prefix).outcome !== 'stopped') continue;
      const length = robot.findShortestLength(8, { prefix });
      expect(solveExact(maze, { slots: 8 }, { prefix, tuning: TUNINGS[i % 3].tuning }).length, text).toBe(
        length,
      );
      if (length) solvedCount++;
    }
    expect(solvedCount).toBeGreaterThan(30);
  });
});

/** An all-blue room, in which a card of a few slots runs dozens of plain instructions. */
function createBlueRoom(seed: number, side: number, squaresPerWall: number) {
  const random = createRandomInt(seed);
  const rows = Array.from({ length: side }, () =>
    Array.from({ length: side }, () => (random(squaresPerWall) === 0 ? '#' : 'B')),
  );
  rows[side - 3].splice(1, 4, '#', '>', 'B', '#');
  return rows.map((row) => row.join('')).join('\n');
}

// One exhaustive search with no goal bounds the optimum for every square as the goal. An unsound rule prunes one
// of those cards and gives a longer result. A shorter result is confirmed by the simulator.
test.each([
  {
    rooms: 'random mazes',
    slots: 7,
    drawings: [1, 3, 4, 6, 8, 9, 11, 12, 14, 15].map((seed) => generateMaze(seed, 16).replace('G', '.')),
  },
  { rooms: 'blue rooms', slots: 8, drawings: [1, 2].map((seed) => createBlueRoom(seed, 30, 60)) },
  // A prefix leaves few cards to each distant square, which tests the bound at its highest levels.
  {
    rooms: 'a blue hall',
    slots: 10,
    drawings: [createBlueRoom(3, 56, 2000)],
    prefix: ['M1', 'R2', 'M1', 'R3', 'P2'],
  },
])('in $rooms, no square needs more slots than exhaustive search finds', ({ slots, drawings, prefix }) => {
  let goalCount = 0;
  for (const text of drawings) {
    const robot = new ReferenceRobot(text);
    for (const [square, length] of robot.computeSquareDistances(slots, prefix)) {
      const [x, y] = square.split(',').map(Number);
      if (length < slots - 2 || '^>v<'.includes(robot.rows[y][x])) continue;
      const maze = parseMaze(
        robot.rows.with(y, `${robot.rows[y].slice(0, x)}G${robot.rows[y].slice(x + 1)}`).join('\n'),
      );
      const { status } = solveExact(
        maze,
        { slots: length },
        { prefix, tuning: { beamShare: 0, rules: Rule.ALL } },
      );
      expect(status, `${text}\nwith the goal at ${square}`).toBe('optimal');
      goalCount++;
    }
  }
  expect(goalCount).toBeGreaterThan(100);
});
