import { expect, test } from 'vitest';
import { loadMaze, parseMaze, solve, verify } from 'zoe';
import { KNOWN_OPTIMA } from '../../support/known-optima.js';
import { ReferenceRobot } from '../../support/reference.js';

test.each(KNOWN_OPTIMA.filter(({ exact }) => exact !== null))(
  '$name is proved at $exact',
  async ({ name, exact }) => {
    const maze = loadMaze(name);
    const solution = await solve(maze);
    expect(solution).toMatchObject({ status: 'optimal', length: exact, lowerBound: exact, nesting: null });
    expect(verify(maze, solution.card)).toMatchObject({ outcome: 'goal', slot: exact });
  },
);

test.each([
  ['storage-room', 19, 20],
  ['late-repeat', 1, 6],
])('%s needs %i under touch and %i under finish, as by the C++ baseline', async (name, touch, finish) => {
  for (const [goal, length] of Object.entries({ touch, finish }))
    expect(await solve(loadMaze(name), { goal })).toMatchObject({ status: 'optimal', length, goal });
});

test('a large maze is set up off the calling thread, whose event loop is not blocked', async () => {
  const maze = parseMaze(
    ['>'.padEnd(600, 'B'), ...Array(598).fill('B'.repeat(600)), 'G'.padStart(600, 'B')].join('\n'),
  );
  const controller = new AbortController();
  let tickCount = 0;
  const timer = setInterval(() => ++tickCount === 20 && controller.abort(), 1);
  const onProgress = () => expect.fail('the set-up ended before the event loop ran 20 timer callbacks');
  expect(await solve(maze, { signal: controller.signal, onProgress })).toMatchObject({
    stoppedBy: 'cancelled',
  });
  clearInterval(timer);
});

test('if no card fits the slots, `longer` is the shortest known card', async () => {
  const maze = loadMaze('switchback');
  const { status, card, longer } = await solve(maze, { slots: 8 });
  expect([status, card, verify(maze, longer).slot]).toEqual(['unsolvable', null, longer.length]);
  // At nesting 2 it takes 23.
  expect(longer.length).toBeLessThan(23);
  expect(await solve(maze)).not.toHaveProperty('longer');
});

test('an easy maze starts no thread', async () => {
  expect((await solve(loadMaze('storage-room'), { threads: 8 })).stats.threads).toBe(1);
});

test('too few slots, or an unreachable goal, is proved unsolvable', async () => {
  expect(await solve(loadMaze('storage-room'), { slots: 19 })).toMatchObject({
    status: 'unsolvable',
    lowerBound: 20,
  });
  expect(await solve(parseMaze('>.#G'), { slots: 255 })).toMatchObject({ status: 'unsolvable', card: null });
});

test('length and lowerBound are monotonic, and a cancelled search returns both', async () => {
  const controller = new AbortController();
  const reports = [];
  const onProgress = (progress) => {
    reports.push(progress);
    if (progress.length <= 19 && progress.card && progress.lowerBound >= 13) controller.abort();
  };
  const maze = loadMaze('vault');
  const solution = await solve(maze, { signal: controller.signal, onProgress });
  expect(solution).toMatchObject({ status: 'feasible', stoppedBy: 'cancelled', length: 19 });
  expect(solution.lowerBound).toBeLessThan(19);
  const bounds = reports.map(({ lowerBound }) => lowerBound);
  const lengths = reports.filter(({ card }) => card).map(({ card }) => verify(maze, card).slot);
  expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
  expect(lengths).toEqual(lengths.toSorted((a, b) => b - a));
});

test('a truncated list has complete: false, and is a prefix of the full list', async () => {
  const maze = loadMaze('storage-room');
  const { cards, complete } = await solve(maze, { all: 5 });
  expect([cards.length, complete]).toEqual([5, false]);
  expect(cards.map((card) => verify(maze, card).slot)).toEqual([20, 20, 20, 20, 20]);
  expect((await solve(maze, { all: 50 })).cards.slice(0, 5)).toEqual(cards);
});

test('a short card in a very large maze is found with too little memory for the pose table', async () => {
  const corner = ['>.B#BBBB', '##BBBBBB', 'BBBBBBBB', 'BBBGBBBB'];
  const text = Array.from({ length: 2048 }, (_, y) => (corner[y] ?? '').padEnd(2048, 'B')).join('\n');
  const small = text.split('\n', 40).map((row) => row.slice(0, 40));
  const length = new ReferenceRobot(small.join('\n')).findShortestLength(6);
  expect(length).toBeGreaterThan(2);
  expect(await solve(parseMaze(text), { memoryLimit: 1 })).toMatchObject({ status: 'optimal', length });
});
