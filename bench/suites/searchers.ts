// Graph searching: exact answers at 20 vertices and 30 edges, and near-linear time on trees.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { searchNumbers } from 'zoe';
import { createSeededRandom } from '../../src/common/seeded-random.js';
import * as graphs from '../../test/dungeon/graph/graphs.js';
import { computePathwidth } from '../../test/dungeon/graph/reference.js';
import { computeMedian, TEMP_DIRECTORY, timeOnce, timeZoe } from '../support/measure.js';
import { printTable } from '../support/report.js';

const COMMAND_COLUMNS = ['status', 'edge, node, cop', 's', 'MB'];

function timeSmallGraphs(random: () => number): void {
  console.log('The peer finds pathwidth alone, over all subsets, for the first five of each kind.');
  const generators = {
    'random cubic': () => graphs.createRandomCubic(20, random),
    random: () => graphs.createRandomGraph(20, 30, random),
    'random multigraph': () => graphs.createRandomMultigraph(20, 30, random),
  };
  const rows = Object.entries(generators).map(([name, generateGraph]) => {
    const sample = Array.from({ length: 500 }, generateGraph);
    const runs = sample.map((edges) =>
      timeOnce(() => searchNumbers(graphs.toNamedEdges(edges), { multigraph: true })),
    );
    const peerRuns = sample.slice(0, 5).map((edges) => timeOnce(() => computePathwidth(edges)));
    for (const [i, { value }] of peerRuns.entries()) assert.equal(runs[i].value.pathwidth, value);
    const times = runs.map(({ ms }) => ms);
    const optimalCount = runs.filter(({ value }) => value.status === 'optimal').length;
    const speedup = computeMedian(peerRuns.map(({ ms }) => ms)) / computeMedian(times);
    return [name, `${optimalCount}/${runs.length}`, computeMedian(times), Math.max(...times), speedup];
  });
  printTable(['20 vertices, 30 edges', 'optimal', 'median ms', 'slowest ms', 'times as fast'], rows);
}

function timeCommand(edges: graphs.Edges): { ms: number; cells: (string | number)[] } {
  const file = join(TEMP_DIRECTORY, 'graph.txt');
  writeFileSync(file, graphs.formatEdgeList(edges));
  const { ms, megabytes, stdout } = timeZoe(['dungeon', 'searchers', file, '--json']);
  const { status, edgeSearch, nodeSearch, copNumber } = JSON.parse(stdout);
  return { ms, cells: [status, `${edgeSearch}, ${nodeSearch}, ${copNumber}`, ms / 1000, megabytes] };
}

/** The growth in time from 25,000 to 100,000 vertices is 4 if linear, and 16 if quadratic. */
function timeTrees(random: () => number): void {
  const generators: Record<string, (vertexCount: number) => graphs.Edges> = {
    path: graphs.createPath,
    star: graphs.createStar,
    caterpillar: graphs.createCaterpillar,
    'complete binary': (vertexCount) => graphs.createFullTree(vertexCount, 2),
    'complete ternary': (vertexCount) => graphs.createFullTree(vertexCount, 3),
    random: (vertexCount) => graphs.shuffleItems(graphs.createRandomTree(vertexCount, random), random),
    'forest of single edges': graphs.createMatching,
  };
  const rows = Object.entries(generators).map(([name, generateTree]) => {
    const [small, large] = [timeCommand(generateTree(25_000)), timeCommand(generateTree(100_000))];
    return [name, ...large.cells, large.ms / small.ms];
  });
  printTable(['100,000 vertices', ...COMMAND_COLUMNS, 'growth from 25,000'], rows);
}

function timeLargerGraphs(random: () => number): void {
  printTable(
    ['', ...COMMAND_COLUMNS],
    [
      ['10 × 10 grid', ...timeCommand(graphs.createGrid(10, 10)).cells],
      ['random cubic, 50 vertices', ...timeCommand(graphs.createRandomCubic(50, random)).cells],
    ],
  );
}

export function run(): void {
  for (const timePart of [timeSmallGraphs, timeTrees, timeLargerGraphs]) timePart(createSeededRandom(1));
}
