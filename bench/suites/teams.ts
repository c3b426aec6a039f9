// Plans for several cops on networks of 30 corridors, and the check of a plan for very many arms.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { searchNumbers, solveTeam } from 'zoe';
import { createSeededRandom } from '../../src/common/seeded-random.js';
import * as graphs from '../../test/dungeon/graph/graphs.js';
import { computeMedian, TEMP_DIRECTORY, timeZoe } from '../support/measure.js';
import { formatNumber, printTable, printTargets, type Target } from '../support/report.js';

const DEFAULT_PARAMETERS = { sight: 10, speed: 2 };
const NETWORK_COUNT = 5;
const TARGET_SECONDS = 10;
const SEARCH_SECONDS = 1;
/** Ten times the arms would take 10 times the memory if linear, and 100 times if quadratic. */
const MAX_GROWTH = 15;

/** Corridors of 20 to 80 feet, and the CPU seconds to a checked plan with the edge search number of cops, less `copDeficit`. */
function timePlan(
  edges: graphs.Edges,
  copDeficit: number,
  random: () => number,
): { cops: number; seconds: number } {
  const named = graphs.toNamedEdges(edges);
  const corridors = named.map(([from, to]) => ({ from, to, length: 20 + Math.floor(random() * 61) }));
  const cops = Math.max(1, Number(searchNumbers(named, { multigraph: true }).edgeSearch) - copDeficit);
  const startUsage = process.cpuUsage();
  const getCpuSeconds = (): number =>
    Object.values(process.cpuUsage(startUsage)).reduce((a, b) => a + b) / 1e6;
  const signal = {
    get aborted() {
      return getCpuSeconds() > (copDeficit > 0 ? SEARCH_SECONDS : TARGET_SECONDS);
    },
  };
  const { plan } = solveTeam({ corridors, ...DEFAULT_PARAMETERS }, { cops, signal });
  return { cops, seconds: plan ? getCpuSeconds() : Infinity };
}

function createGraphWithCycles(corridors: number, random: () => number): graphs.Edges {
  const vertices = corridors + 1 - Math.round(corridors / 6);
  return [
    ...graphs.createRandomTree(vertices, random),
    ...graphs.createRandomMultigraph(vertices, corridors + 1 - vertices, random),
  ];
}

function timeWithEnoughCops(random: () => number): Target {
  const generators = {
    tree: () => graphs.createRandomTree(31, random),
    'tree and 5 more': () => createGraphWithCycles(30, random),
    '4 × 5 grid, less one': () => graphs.createGrid(4, 5).slice(1),
    'random cubic': () => graphs.createRandomCubic(20, random),
  };
  let slowest = 0;
  const rows = Object.entries(generators).map(([name, generateGraph]) => {
    const runs = Array.from({ length: NETWORK_COUNT }, () => timePlan(generateGraph(), 0, random));
    const worst = Math.max(...runs.map(({ seconds }) => seconds));
    slowest = Math.max(slowest, worst);
    return [name, `${computeMedian(runs.map(({ cops }) => cops))}`, formatNumber(worst)];
  });
  printTable(['30 corridors', 'cops', 'slowest s'], rows);
  return [
    '30 corridors, a checked plan',
    `${TARGET_SECONDS} s`,
    `${formatNumber(slowest)} s`,
    slowest < TARGET_SECONDS,
  ];
}

function countPlansWithOneCopFewer(random: () => number): void {
  const rows = [6, 12, 30].map((corridors) => {
    const runs = Array.from({ length: NETWORK_COUNT }, () =>
      timePlan(createGraphWithCycles(corridors, random), 1, random),
    );
    return [`${corridors}`, `${runs.filter(({ seconds }) => seconds < Infinity).length}/${NETWORK_COUNT}`];
  });
  printTable(['corridors', `plans with one cop fewer, in ${SEARCH_SECONDS} s`], rows);
}

function solveThreeArms(cops: number, target: number): Target {
  const { time } = solveTeam({ arms: [100, 100, 100], ...DEFAULT_PARAMETERS }, { cops });
  return [`${cops} cops, three arms of 100`, `time ${target}`, `time ${time}`, Number(time) <= target];
}

function timeManyArms(): Target[] {
  const [base, medium, large] = [1, 10_000, 100_000].map((count) => {
    const file = join(TEMP_DIRECTORY, 'arms.json');
    const arms = Array(count).fill(20);
    writeFileSync(
      file,
      JSON.stringify({ arms, ...DEFAULT_PARAMETERS, waypoints: arms.map((_, arm) => ({ arm, depth: 10 })) }),
    );
    return timeZoe(['dungeon', 'verify', file]);
  });
  const growth = (large.megabytes - base.megabytes) / (medium.megabytes - base.megabytes);
  return [
    [
      'verify, 100,000 arms',
      'cleared',
      `${formatNumber(large.cpuMs / 1000)} s, ${formatNumber(large.megabytes)} MB`,
      large.code === 0,
    ],
    [
      'its memory, beside 10,000 arms',
      `${MAX_GROWTH} times`,
      `${formatNumber(growth)} times`,
      growth < MAX_GROWTH,
    ],
  ];
}

export function run(): void {
  countPlansWithOneCopFewer(createSeededRandom(1));
  printTargets([
    solveThreeArms(2, 135),
    solveThreeArms(3, 45),
    timeWithEnoughCops(createSeededRandom(1)),
    ...timeManyArms(),
  ]);
}
