// Several threads against one. Beams are disabled, so they cannot mask a card that the rounds miss.
import { expect, test } from 'vitest';
import { loadMaze, parseMaze } from 'zoe';
import { createTempDirectory } from '../../support/cli.js';
import { generateMaze } from '../../support/reference.js';
import { buildSolver } from '../../support/solver.js';

const { directory } = createTempDirectory();
const solveInCurrentThread = await buildSolver(directory);

async function listCards(maze, options, tuning = {}) {
  const { status, length, cards, complete, stats } = await solveInCurrentThread(
    maze,
    { all: 100_000, ...options },
    { tuning: { beamShare: 0, workBeforeThreads: 0, ...tuning } },
  );
  expect(stats.threads).toBe(options.threads);
  return { status, length, cards, complete };
}

// POSE_BYTES is 1 in the first maze and 2 in the second.
test.each([
  { name: 'boiler-room', maze: loadMaze('boiler-room'), length: 13 },
  { name: 'a random maze', maze: parseMaze(generateMaze(4, 30)), length: 11 },
])(
  'in $name, threads list the same cards as one thread, also when the store overflows repeatedly',
  async ({ maze, length }) => {
    const expected = await listCards(maze, { threads: 1 });
    expect(expected).toMatchObject({ status: 'optimal', length, complete: true });
    expect(await listCards(maze, { threads: 3 }, { batchSize: 2, sliceWork: 3000 })).toEqual(expected);
    expect(await listCards(maze, { threads: 2 }, { arenaBytes: 1 << 20 })).toEqual(expected);
  },
);
