// The benchmark suite for a maze, with or without a nesting limit.
import type { Budget } from '../../search/budget.js';
import type { Instance, InstanceMetadata, RunLimits, Suite } from '../../search/lab/suite.js';
import type { SearchResult } from '../../search/result.js';
import type { StateSpace } from '../../search/space.js';
import { solveExact } from '../exact/solve-exact.js';
import { MAX_SLOTS, OPS } from '../model/card.js';
import type { Maze } from '../model/maze.js';
import { getReading } from '../model/reading.js';
import { toVerifiedCard } from '../model/solution.js';
import { type CustomHeuristic, describeState, type RobotSpace } from '../nested/custom-heuristic.js';
import { buildGraph } from '../nested/graph-builder.js';
import { getHeuristicFactory, getHeuristicName, HEURISTICS, resolveFactory } from '../nested/heuristics.js';
import { NestedSpace } from '../nested/space.js';
import { convertCounterexamples, decodeRobotState } from './check.js';
import { UNLIMITED_HEURISTICS } from './unlimited-heuristics.js';
import { UnlimitedSpace } from './unlimited-space.js';

/** Seconds for the exact search whose optimum is reported beside the runs at a nesting limit. */
const REFERENCE_TIME_LIMIT = 2;

const TERMS = { instance: 'maze', cost: 'length' };

// Scripts may read these columns by index, so append new ones at the end.
// biome-ignore format: a line a group
const COLUMNS = [
  'maze', 'nesting', 'algorithm', 'heuristic', 'weight', 'status', 'stoppedBy', 'length', 'card',
  'expanded', 'generated', 'reopened', 'startEstimate',
  'ms', 'setupMs', 'setupSpread', 'searchMs', 'searchSpread', 'samples', 'bytes',
  'declaredAdmissible', 'admissible', 'consistent', 'accuracy', 'overestimate', 'inconsistency', 'problem',
  'goal', 'optimum',
];

export function createMazeMetadata(name: string): InstanceMetadata {
  const shortName = name.replace(/^.*[\\/]|\.maze$/g, '');
  return { name, shortName, words: TERMS, columns: COLUMNS, fields: { maze: name } };
}

/** A `nesting` of null means unlimited. */
export function listBuiltInHeuristics(nesting: number | null): string[] {
  return Object.keys(nesting === null ? UNLIMITED_HEURISTICS : HEURISTICS);
}

type Heuristics = readonly (string | CustomHeuristic)[];

export function createMazeSuite(
  name: string,
  maze: Maze,
  nesting: number | null,
  heuristics: Heuristics,
): Suite {
  const goal = getReading(maze);
  const nestingText = nesting === null ? 'with no nesting limit' : `at nesting ${nesting}`;
  const instance: BaseInstance = {
    ...createMazeMetadata(name),
    title: `${name} ${nestingText}${goal === 'stop' ? '' : `, goal: ${goal}`}`,
    fields: { maze: name, nesting, goal },
    maxCost: MAX_SLOTS,
    replayPath: (_, { labels }) => ({ card: toVerifiedCard(maze, labels, MAX_SLOTS) }),
    formatMove: (op) => OPS[op],
    formatState: (space, state) => describeState(decodeRobotState(space, state)),
    convertCounterexamples,
  };
  return nesting === null
    ? createUnlimitedSuite(instance, maze, heuristics)
    : createNestedSuite(instance, maze, nesting, heuristics);
}

type BaseInstance = Omit<Instance<StateSpace & RobotSpace>, 'createSpace'>;

function createUnlimitedSuite(base: BaseInstance, maze: Maze, heuristics: Heuristics): Suite<UnlimitedSpace> {
  const instance: Instance<UnlimitedSpace> = {
    ...base,
    createSpace: (budget) => new UnlimitedSpace(maze, budget),
    runExactSolver: (limits) => runExactSolver(maze, limits),
  };
  return {
    instances: [instance],
    heuristics: heuristics.map((heuristic) => ({
      name: getHeuristicName(heuristic),
      create: resolveFactory(UNLIMITED_HEURISTICS, heuristic),
    })),
    algorithms: ['bfs', 'astar', 'exact'],
    // Even a small maze has too many functions to compile its graph.
    check: 'sample',
  };
}

function createNestedSuite(
  base: BaseInstance,
  maze: Maze,
  nesting: number,
  heuristics: Heuristics,
): Suite<NestedSpace> {
  const findReferenceOptimum: Instance['findReferenceOptimum'] = (limits) => {
    const timeLimit = Math.min(limits.timeLimit, REFERENCE_TIME_LIMIT);
    const { status, path } = runExactSolver(maze, { timeLimit, memoryLimit: limits.memoryLimit });
    const optimum = status === 'optimal' ? path?.cost : undefined;
    const optimumText = path
      ? `the shortest card has length ${path.cost}${optimum ? '' : ' or less'}`
      : status === 'unsolvable'
        ? 'there is no card either'
        : 'a brief search found no card';
    const remark = `Nesting ${nesting} is another question than the puzzle's. With no limit (--nesting any), ${optimumText}.`;
    return { optimum, remark };
  };
  const createSpace = (budget: Budget): NestedSpace => new NestedSpace(maze, nesting, budget);
  return {
    instances: [{ ...base, createSpace, compileGraph: buildGraph, findReferenceOptimum }],
    heuristics: heuristics.map((heuristic) => {
      const create = getHeuristicFactory(heuristic);
      const name = getHeuristicName(heuristic);
      return { name, create: (space, budget) => create(space, budget, MAX_SLOTS) };
    }),
  };
}

function runExactSolver(maze: Maze, { timeLimit, memoryLimit, maxExpanded }: RunLimits): SearchResult {
  const options = { slots: MAX_SLOTS, timeLimit, memoryLimit };
  const { status, card, lowerBound, stoppedBy, stats } = solveExact(maze, options, { maxExpanded });
  const path = card && { cost: card.length, labels: card.map((op) => OPS.indexOf(op)), states: [] };
  return { status, path, lowerBound, stoppedBy, stats };
}
