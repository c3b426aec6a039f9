// Both walks and the hitting time on graphs of about 100,000 vertices, each as a whole process.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSeededRandom } from '../../src/common/seeded-random.js';
import * as graphs from '../../test/dungeon/graph/graphs.js';
import { TEMP_DIRECTORY, timeZoe } from '../support/measure.js';
import { formatNumber, printTable, printTargets } from '../support/report.js';

const VERTEX_COUNT = 100_000;
const TIME = 14;
const CUBE_DIMENSIONS = 17;
const TARGET_SECONDS = 10;
const TARGET_ERROR = 1e-9;

const createHypercube = (dimensions: number): graphs.Edges =>
  [...Array(dimensions * 2 ** dimensions).keys()]
    .map((i): [number, number] => [
      Math.floor(i / dimensions),
      Math.floor(i / dimensions) | (1 << (i % dimensions)),
    ])
    .filter(([a, b]) => a !== b);

/** A graph, the vertex to reach from 0, and what closed forms say of that. */
const CASES: Record<string, [() => graphs.Edges, number, Record<string, number>]> = {
  path: [() => graphs.createPath(VERTEX_COUNT), VERTEX_COUNT - 1, { hittingTime: (VERTEX_COUNT - 1) ** 2 }],
  star: [
    () => graphs.createStar(VERTEX_COUNT),
    1,
    {
      quantum: Math.sin(Math.sqrt(VERTEX_COUNT - 1) * TIME) ** 2 / (VERTEX_COUNT - 1),
      classical: 1 / VERTEX_COUNT,
      hittingTime: 2 * VERTEX_COUNT - 3,
    },
  ],
  '316 × 316 grid': [() => graphs.createGrid(316, 316), 316 ** 2 - 1, {}],
  '10 × 10,000 grid': [() => graphs.createGrid(10, VERTEX_COUNT / 10), VERTEX_COUNT - 1, {}],
  'random cubic': [() => graphs.createRandomCubic(VERTEX_COUNT, createSeededRandom(1)), 1, {}],
  [`cube of ${CUBE_DIMENSIONS} dimensions`]: [
    () => createHypercube(CUBE_DIMENSIONS),
    2 ** CUBE_DIMENSIONS - 1,
    {
      quantum: Math.sin(TIME) ** (2 * CUBE_DIMENSIONS),
      classical: ((1 - Math.exp(-2 * TIME)) / 2) ** CUBE_DIMENSIONS,
    },
  ],
};

export function run(): void {
  let [slowest, maxError] = [0, 0];
  const rows = Object.entries(CASES).map(([name, [generateGraph, to, closedForms]]) => {
    const file = join(TEMP_DIRECTORY, 'graph.txt');
    writeFileSync(file, graphs.formatEdgeList(generateGraph()));
    const { stdout, cpuMs, megabytes } = timeZoe([
      'dungeon',
      'walk',
      file,
      '--from=0',
      `--to=${to}`,
      `--time=${TIME}`,
      '--time-limit=600',
      '--json',
    ]);
    const result = JSON.parse(stdout);
    const errors = Object.entries(closedForms).map(
      ([field, value]) => Math.abs(result[field] - value) / Math.max(1, value),
    );
    slowest = Math.max(slowest, cpuMs / 1000);
    maxError = Math.max(maxError, ...errors);
    return [
      name,
      formatNumber(cpuMs / 1000),
      formatNumber(megabytes),
      errors.length > 0 ? Math.max(...errors).toExponential(0) : '',
    ];
  });
  printTable([`at time ${TIME}`, 'CPU s', 'MB', 'error'], rows);
  printTargets([
    ['slowest', `${TARGET_SECONDS} s`, `${formatNumber(slowest)} s`, slowest < TARGET_SECONDS],
    ['off the closed forms', `${TARGET_ERROR}`, maxError.toExponential(0), maxError < TARGET_ERROR],
  ]);
}
