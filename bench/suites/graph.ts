// The compiled graph of storage-room, beside two graph libraries and the C++ baseline.
import { join } from 'node:path';
import { compileMaze, encodeGraph, loadMaze } from 'zoe';
import { computeGraphBytes } from '../../src/search/graph.js';
import {
  compilePeer,
  computeMedian,
  PROGRAM,
  parsePeakMegabytes,
  ROOT,
  timeProcess,
} from '../support/measure.js';
import {
  compareWithMaximum,
  compareWithMinimum,
  formatNumber,
  printTable,
  printTargets,
} from '../support/report.js';

export const REQUIRED_PROGRAMS = ['g++'];

interface Measurement {
  /** The build and the first search, in a new process. */
  readonly totalMs: number;
  /** The same once V8 has compiled the code. */
  readonly warmMs: number;
  readonly searchMs: number;
  readonly megabytes: number;
  readonly lengths: number[];
}

const MAZE = join(ROOT, 'mazes/storage-room.maze');
/** The largest ratio of cost per edge, nesting 3 to nesting 2, that counts as linear. */
const MAX_GROWTH_PER_EDGE = 2;

function measureMedian(runCount: number, measure: () => Measurement): Measurement {
  const all = Array.from({ length: runCount }, measure);
  const computeFieldMedian = (key: Exclude<keyof Measurement, 'lengths'>): number =>
    computeMedian(all.map((run) => run[key]));
  return {
    ...all[0],
    totalMs: computeFieldMedian('totalMs'),
    warmMs: computeFieldMedian('warmMs'),
    searchMs: computeFieldMedian('searchMs'),
    megabytes: computeFieldMedian('megabytes'),
  };
}

function measureContender(name: string, nesting: number): Measurement {
  const args = ['--max-old-space-size=4096', 'bench/peers/graph.mjs', name, `${nesting}`];
  const { stdout, stderr, code } = timeProcess(process.execPath, args);
  if (code !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

function measureBaseline(program: string): Measurement {
  const { ms, stdout, stderr } = timeProcess(program, [MAZE, 'graph', '2']);
  return {
    totalMs: ms,
    warmMs: ms,
    searchMs: Number.NaN,
    megabytes: parsePeakMegabytes(stderr),
    lengths: [Number.parseInt(stdout, 10)],
  };
}

function measureGraphSize(nesting: number): { nodes: number; edges: number; memory: number; disk: number } {
  const compiled = compileMaze(loadMaze(MAZE), { nesting });
  const { graph } = compiled;
  return {
    nodes: graph.nodes,
    edges: graph.edges,
    memory: computeGraphBytes(graph),
    disk: encodeGraph(compiled).length,
  };
}

/** How many times as fast a whole `zoe solve` is as an empty Node process: a median of interleaved runs. */
function compareWithEmptyProcess(flags: string[]): number {
  const measureRatio = (): number => {
    const solve = timeProcess(process.execPath, [PROGRAM, 'solve', MAZE, ...flags]);
    if (solve.code !== 0) throw new Error(solve.stderr);
    return timeProcess(process.execPath, ['-e', '']).ms / solve.ms;
  };
  return computeMedian(Array.from({ length: 7 }, measureRatio));
}

export function run(): void {
  const program = compilePeer('g++', 'baseline/reference.cpp');
  const zoe = measureMedian(5, () => measureContender('zoe', 2));
  const cpp = measureMedian(7, () => measureBaseline(program));
  const peers = {
    'ngraph.path': measureContender('ngraph.path', 2),
    graphology: measureContender('graphology', 2),
  };
  const all = Object.entries({ Zoe: zoe, 'C++ baseline': cpp, ...peers });
  if (new Set(all.flatMap(([, { lengths }]) => lengths)).size > 1) throw new Error('the lengths differ');
  console.log(`storage-room at nesting 2, a stand-in maze. All find ${zoe.lengths[0]} instructions.`);
  printTable(
    ['', 'build and search ms', 'search ms', 'process MB'],
    all.map(([name, { totalMs, searchMs, megabytes }]) => [
      name,
      formatNumber(totalMs),
      searchMs ? formatNumber(searchMs) : '-',
      formatNumber(megabytes),
    ]),
  );

  const levels = [
    { nesting: 2, ...measureGraphSize(2), ...zoe },
    { nesting: 3, ...measureGraphSize(3), ...measureContender('zoe', 3) },
  ];
  const computeCostsPerEdge = (level: (typeof levels)[0]): number[] =>
    [level.totalMs * 1e6, level.memory, level.megabytes * 2 ** 20].map((amount) => amount / level.edges);
  printTable(
    ['nesting', 'nodes', 'edges', 'ns an edge', 'graph bytes an edge', 'process bytes an edge'],
    levels.map((level) =>
      [level.nesting, level.nodes, level.edges, ...computeCostsPerEdge(level)].map(formatNumber),
    ),
  );

  const computeSpeedup = (key: 'totalMs' | 'searchMs'): number =>
    Math.min(...Object.values(peers).map((peer) => peer[key])) / zoe[key];
  const [shallow, deep] = levels.map(computeCostsPerEdge);
  printTargets([
    compareWithMinimum('Build and search, times as fast as the faster peer', 30, computeSpeedup('totalMs')),
    compareWithMinimum('Search alone, times as fast as the faster peer', 15, computeSpeedup('searchMs')),
    compareWithMinimum('Build and search, times as fast as the C++', 0.5, cpp.totalMs / zoe.totalMs),
    compareWithMinimum('The same, later runs in one process', 0.5, cpp.totalMs / zoe.warmMs),
    compareWithMaximum('The graph in memory', 12, levels[0].memory / 1e6, ' MB'),
    compareWithMaximum('The graph on disk', 12, levels[0].disk / 1e6, ' MB'),
    compareWithMinimum(
      'zoe solve --nesting 2, times as fast as node -e ""',
      0.125,
      compareWithEmptyProcess(['--nesting', '2']),
    ),
    compareWithMinimum(
      'The same by BFS',
      0.125,
      compareWithEmptyProcess(['--nesting', '2', '--algorithm', 'bfs']),
    ),
    compareWithMinimum('The same with no nesting limit', 0.125, compareWithEmptyProcess([])),
    compareWithMaximum('Time an edge, nesting 3 against 2', MAX_GROWTH_PER_EDGE, deep[0] / shallow[0]),
    compareWithMaximum('Graph bytes an edge, nesting 3 against 2', MAX_GROWTH_PER_EDGE, deep[1] / shallow[1]),
  ]);
}
