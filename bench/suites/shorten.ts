// What the beams of `shorten` add: it runs beside the exact search alone, on the same routes.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { build } from 'esbuild';
import {
  type Card,
  formatMaze,
  loadMaze,
  type Maze,
  parseCard,
  parseMaze,
  shorten,
  solveNested,
  trace,
} from 'zoe';
import { ALIASES } from '../../scripts/aliases.js';
import { createStaircase, generateValidCard } from '../../test/event/coach/routes.js';
import { createRandomInt, OPS, ReferenceRobot } from '../../test/support/reference.js';
import type { Bounds } from '../peers/route.js';
import { ROOT, TEMP_DIRECTORY, timeOnce } from '../support/measure.js';
import { formatNumber, printTable } from '../support/report.js';

function createRoutes(): [string, Maze, Card][] {
  const createPlainRoute = (name: string): [string, Maze, Card] => {
    const maze = loadMaze(name);
    return [`${name}, no repeats`, maze, solveNested(maze, { nesting: 0, slots: 255 }).card ?? []];
  };
  const createUnfoldedRoute = (name: string, card: string): [string, Maze, Card] => {
    const steps = trace(loadMaze(name), parseCard(card), { maxSteps: 1e5 });
    return [`${name}, its optimum unfolded`, loadMaze(name), steps.map(({ instruction }) => instruction)];
  };
  const createStaircaseRoute = (flights: number): [string, Maze, Card] => {
    const { text, route } = createStaircase(flights);
    return [`a staircase, ${flights + 1} rows`, parseMaze(text), route];
  };
  const createRandomWalkRoute = (steps: number): [string, Maze, Card] => {
    const robot = new ReferenceRobot(formatMaze(loadMaze('vault')).replace(/[BG]/g, '.'));
    const card = generateValidCard(robot, createRandomInt(1), steps, OPS.slice(0, 6)) as Card;
    return ['vault, a random walk', parseMaze(`${robot.rows.join('\n')}\nG`), card];
  };
  return [
    createPlainRoute('storage-room'),
    createPlainRoute('vault'),
    createPlainRoute('bunker'),
    createUnfoldedRoute('annex', 'M1 R3 P2 P2 P2 R2 P3 P3 P3 P2 P2 P3 R2 P3 P2'),
    createUnfoldedRoute('crypt', 'M1 R2 M1 P3 P3 R3 P3 P2 M2 P3 P2 R3 P2 M1 R2 P2 P3 M2 P2 P3'),
    createStaircaseRoute(1000),
    createRandomWalkRoute(600),
    createRandomWalkRoute(3000),
  ];
}

/** `npm run bench -- shorten 10` gives each search ten seconds a route, in place of two. */
export async function run([seconds = '2']: string[]): Promise<void> {
  const outfile = join(TEMP_DIRECTORY, 'route.mjs');
  await build({
    entryPoints: [join(ROOT, 'bench/peers/route.ts')],
    outfile,
    bundle: true,
    format: 'esm',
    alias: ALIASES,
  });
  const { runExactSearchOnRoute }: typeof import('../peers/route.js') = await import(outfile);
  const timeSearch = (search: () => Bounds) => {
    const {
      ms,
      value: { length, lowerBound },
    } = timeOnce(search);
    const result = length === lowerBound ? `${length}` : `${lowerBound} to ${length ?? '?'}`;
    return { length, lowerBound, cells: [result, `${formatNumber(ms / 1000)} s`] };
  };
  const rows = createRoutes().map(([name, maze, card]) => {
    const own = timeSearch(() => shorten(maze, card, { timeLimit: Number(seconds) }));
    const exact = timeSearch(() => runExactSearchOnRoute(maze, card, Number(seconds)));
    assert(own.lowerBound <= (exact.length ?? Infinity) && exact.lowerBound <= Number(own.length));
    return [name, formatNumber(card.length), ...own.cells, ...exact.cells];
  });
  printTable(['route', 'given', 'shorten', 'time', 'exact search', 'time'], rows);
}
