// The grid example beside ngraph.path and PathFinding.js: npm run bench -- movingai MAP SCENARIOS
import { readFileSync } from 'node:fs';
import createGraph from 'ngraph.graph';
import { aStar, nba } from 'ngraph.path';
import PF from 'pathfinding';
import { findPath, isSameLength, parseMap, parseScenarios } from '../../docs/examples/grid.mjs';
import { timeCall } from '../support/measure.js';
import { exitWithMessage, formatNumber, printTable, printTargets } from '../support/report.js';

type GridMap = ReturnType<typeof parseMap>;
type Cell = { x: number; y: number };
/** The length of a shortest path. All that depends on the map alone is done beforehand, and is not timed. */
type Solver = (from: Cell, to: Cell) => number;

function computeOctileDistance(a: Cell, b: Cell): number {
  return PF.Heuristic.octile(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
}

function createNgraphSolver(map: GridMap, algorithm: typeof aStar): Solver {
  const graph = createGraph<Cell, number>();
  const isOpen = (x: number, y: number): boolean => map.open[map.cellAt({ x, y })] === 1;
  for (let y = 0; y < map.height; y++) {
    for (let x = 0; x < map.width; x++) {
      if (!isOpen(x, y)) continue;
      graph.addNode(map.cellAt({ x, y }), { x, y });
      for (const [dx, dy] of [
        [1, 0],
        [-1, 1],
        [0, 1],
        [1, 1],
      ]) {
        if (isOpen(x + dx, y) && isOpen(x, y + dy) && isOpen(x + dx, y + dy))
          graph.addLink(map.cellAt({ x, y }), map.cellAt({ x: x + dx, y: y + dy }), Math.hypot(dx, dy));
      }
    }
  }
  const finder = algorithm(graph, {
    distance: (_a, _b, link) => link.data,
    heuristic: (a, b) => computeOctileDistance(a.data, b.data),
  });
  return (from, to) =>
    finder
      .find(map.cellAt(from), map.cellAt(to))
      .reduce(
        (sum, node, i, path) => (i === 0 ? 0 : sum + computeOctileDistance(path[i - 1].data, node.data)),
        0,
      );
}

/** PathFinding.js mutates the grid during a search, so each search takes a clone. */
function createPathFindingSolver(map: GridMap, finder: PF.Finder): Solver {
  const walls = Array.from({ length: map.height }, (_, y) =>
    Array.from({ length: map.width }, (_, x) => 1 - map.open[map.cellAt({ x, y })]),
  );
  const grid = new PF.Grid(walls);
  return (from, to) => PF.Util.pathLength(finder.findPath(from.x, from.y, to.x, to.y, grid.clone()));
}

export function run(files: string[]): void {
  if (files.length !== 2) exitWithMessage('usage: npm run bench -- movingai MAP SCENARIOS');
  const map = parseMap(readFileSync(files[0], 'utf8'));
  const scenarios = parseScenarios(readFileSync(files[1], 'utf8'));
  const rules = { diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles, heuristic: PF.Heuristic.octile };
  const solvers: Record<string, Solver> = {
    'Zoe A*': (from, to) => findPath(map, from, to).path?.cost ?? Infinity,
    'ngraph.path A*': createNgraphSolver(map, aStar),
    'ngraph.path NBA*': createNgraphSolver(map, nba),
    'PathFinding.js A*': createPathFindingSolver(map, new PF.AStarFinder(rules)),
    'PathFinding.js jump points': createPathFindingSolver(map, PF.JumpPointFinder(rules)),
  };

  const results = Object.entries(solvers).map(([name, solve]) => {
    const countMatches = (): number =>
      scenarios.filter(({ from, to, length }) => isSameLength(solve(from, to), length)).length;
    return { name, matched: countMatches(), ms: timeCall(countMatches) };
  });
  const [zoe, ...peers] = results;
  printTable(
    ['', 'lengths that match', 'ms for all'],
    results.map(({ name, matched, ms }) => [name, `${matched} of ${scenarios.length}`, formatNumber(ms)]),
  );
  printTargets([
    ['Lengths that match', `${scenarios.length}`, `${zoe.matched}`, zoe.matched === scenarios.length],
    ...['ngraph.path', 'PathFinding.js'].map((library) => {
      const speedup =
        Math.min(...peers.filter(({ name }) => name.startsWith(library)).map(({ ms }) => ms)) / zoe.ms;
      return [
        `Times as fast as ${library} at its best`,
        'over 1×',
        `${formatNumber(speedup)}×`,
        speedup > 1,
      ] as const;
    }),
  ]);
}
