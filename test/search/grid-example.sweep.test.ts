import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { findPath, parseMap } from '../../docs/examples/grid.mjs';
import { createTempDirectory, ROOT } from '../support/cli.js';

const ROWS = [
  '.....T......',
  '.TT..T..@@..',
  '..T.....@.T.',
  '..T.TT..@@..',
  '...T..T.....',
  '.T.....TTT.T',
  '.T..T....T..',
  '....T..T...T',
];
const MAP = `type octile\nheight ${ROWS.length}\nwidth ${ROWS[0].length}\nmap\n${ROWS.join('\n')}\n`;
const isOpen = (x: number, y: number) => ROWS[y]?.[x] === '.';
const CELLS = ROWS.flatMap((row, y) => [...row].map((_, x) => ({ x, y }))).filter(({ x, y }) => isOpen(x, y));

/** All-pairs distances, by Floyd-Warshall. */
const LENGTHS = CELLS.map((a) =>
  CELLS.map((b) => {
    const length = Math.hypot(a.x - b.x, a.y - b.y);
    return length < 2 && isOpen(a.x, b.y) && isOpen(b.x, a.y) ? length : Infinity;
  }),
);
for (const via of CELLS.keys())
  for (const row of LENGTHS)
    for (const to of CELLS.keys()) row[to] = Math.min(row[to], row[via] + LENGTHS[via][to]);

test('the grid example finds the minimum length between every two cells, or proves that there is none', () => {
  const map = parseMap(MAP);
  const formatLength = (length: number) => length.toFixed(4);
  const actual = CELLS.map((from) => CELLS.map((to) => formatLength(findPath(map, from, to).lowerBound)));
  expect(actual).toEqual(LENGTHS.map((row) => row.map(formatLength)));
  expect(actual.flat()).toContain('Infinity');
});

test('its runner counts the scenarios that match, and names one that does not', () => {
  const { prepareFile } = createTempDirectory();
  const formatScenario = (to: number, length: number) =>
    ['0', 'own.map', 12, 8, 0, 0, CELLS[to].x, CELLS[to].y, length].join('\t');
  const scenarios = [
    'version 1',
    formatScenario(30, LENGTHS[0][30]),
    formatScenario(60, LENGTHS[0][60]),
    formatScenario(1, 7),
  ].join('\r\n');
  const args = [
    'docs/examples/run-scenarios.mjs',
    prepareFile('own.map', MAP),
    prepareFile('own.scen', scenarios),
  ];
  const { stdout, status } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });
  expect([stdout, status]).toEqual(['0,0 to 1,0: 1, not 7\n2 of 3 lengths match\n', 1]);
});
