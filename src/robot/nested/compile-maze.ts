import { InputError } from '../../common/input-error.js';
import { Budget } from '../../search/budget.js';
import type { Graph } from '../../search/graph.js';
import type { Limits } from '../../search/limits.js';
import type { ProgressOptions } from '../../search/progress.js';
import { OPS } from '../model/card.js';
import type { Maze } from '../model/maze.js';
import { applyReading, type GoalOption, getReading, type Reading } from '../model/reading.js';
import { buildGraph } from './graph-builder.js';
import { NestedSpace } from './space.js';

/** A maze's whole graph at a nesting limit. An edge's label is 0 to 8, for M1 M2 M3 R1 R2 R3 P1 P2 P3. */
export interface CompiledMaze {
  readonly maze: Maze;
  readonly nesting: number;
  readonly graph: Graph;
  /** @internal Defines the graph's buffer ids: see `BufferRegistry.getHistory`. */
  readonly bufferHistory: Int32Array;
}

export const DEFAULT_NESTING = 2;

/** Returns the graph of the maze `source` at `options.nesting` (2 by default). Throws LimitReached at a limit. */
export function compileMaze(
  source: Maze,
  options: Limits & ProgressOptions & GoalOption & { readonly nesting?: number } = {},
): CompiledMaze {
  const { nesting = DEFAULT_NESTING } = options;
  const maze = applyReading(source, options.goal);
  const budget = new Budget(options);
  const space = new NestedSpace(maze, nesting, budget);
  const graph = buildGraph(space, budget);
  return { maze, nesting, graph, bufferHistory: space.buffers.getHistory().slice() };
}

/** @internal Returns `requested` or the default. Throws if `source` was compiled at another nesting. */
export function resolveNesting(source: Maze | CompiledMaze, requested: number | undefined): number {
  if (!('graph' in source)) return requested ?? DEFAULT_NESTING;
  if (requested === undefined || requested === source.nesting) return source.nesting;
  throw new InputError(`the graph was compiled at nesting ${source.nesting}, not ${requested}`);
}

/** @internal Returns the maze under the `requested` reading. Throws if `source` was compiled under another. */
export function resolveMaze(source: Maze | CompiledMaze, requested: Reading | undefined): Maze {
  if (!('graph' in source)) return applyReading(source, requested);
  if (applyReading(source.maze, requested) === source.maze) return source.maze;
  const goal = getReading(source.maze);
  throw new InputError(`the graph was compiled with the goal as ${goal}, not ${requested}`);
}

/** @internal The space whose states a compiled graph holds, for heuristics that read them. */
export function restoreSpace({ maze, nesting, bufferHistory }: CompiledMaze, budget: Budget): NestedSpace {
  const space = new NestedSpace(maze, nesting, budget);
  for (const origin of bufferHistory) {
    budget.tick();
    space.buffers.getSuccessor(Math.floor(origin / OPS.length), origin % OPS.length);
  }
  return space;
}
