import type { SolveProgress } from '../../robot/exact/job.js';
import type { Snapshot } from '../../robot/exact/search.js';
import type { Maze } from '../../robot/model/maze.js';
import type { Solution } from '../../robot/model/solution.js';
import { type SolveOptions, solveInCurrentThread } from './solve-in-current-thread.js';
import type { SolveMessage } from './solve-thread.js';

export type { SolveOptions };

/** Building the tables of a larger maze would block the event loop noticeably. */
const MAX_INLINE_SQUARES = 4096;
/** A search with fewer expansions finishes before a thread could start. */
const MAX_INLINE_EXPANSIONS = 30_000;

/**
 * Returns the shortest card for `maze` at any nesting, with proof. There is no `timeLimit` by default. A limit
 * or `signal` ends the search with the best card and lower bound so far. A long search runs in a worker thread.
 */
export async function solve(maze: Maze, options: SolveOptions = {}): Promise<Solution> {
  const { checkpoint, queue, timeLimit = Infinity, onProgress } = options;
  if (maze.squares.length > MAX_INLINE_SQUARES || checkpoint !== undefined || queue !== undefined)
    return solveInThread(maze, options);

  let resume: Snapshot | undefined;
  let isSuspended = false;
  const onSnapshot = (snapshot: Snapshot): void => {
    resume = snapshot;
  };
  const shouldSuspend = (expanded: number): boolean => {
    isSuspended = expanded >= MAX_INLINE_EXPANSIONS;
    return isSuspended;
  };
  const inlineResult = await solveInCurrentThread(maze, options, { onSnapshot, shouldSuspend });
  if (!isSuspended) return inlineResult;

  const { ms, expanded, generated } = inlineResult.stats;
  const addInlineStats = <T extends { ms: number; expanded: number }>(threadStats: T): T => ({
    ...threadStats,
    ms: ms + threadStats.ms,
    expanded: expanded + threadStats.expanded,
  });
  const threadOptions = {
    ...options,
    timeLimit: Math.max(0, timeLimit - ms / 1000),
    onProgress: (progress: SolveProgress) => onProgress?.(addInlineStats(progress)),
  };
  const { stats, ...solution } = await solveInThread(maze, threadOptions, resume);
  return { ...solution, stats: { ...addInlineStats(stats), generated: generated + stats.generated } };
}

async function solveInThread(maze: Maze, allOptions: SolveOptions, resume?: Snapshot): Promise<Solution> {
  const { signal, onProgress, onWarning = (message) => process.emitWarning(message) } = allOptions;
  const { slots, goal, all, certificate, threads, checkpoint, queue, timeLimit, memoryLimit } = allOptions;
  const options = { slots, goal, all, certificate, threads, checkpoint, queue, timeLimit, memoryLimit };
  const { runInThread } = await import('../cancellable-thread.js');
  const entry = new URL('./solve-thread.js', import.meta.url);
  const task: Parameters<typeof solveInCurrentThread> = [maze, options, resume && { resume }];
  const onUpdate = (message: SolveMessage): void =>
    'warning' in message ? onWarning(message.warning) : onProgress?.(message.progress);
  const solution = await runInThread<SolveMessage, Solution>(entry, task, { signal, onUpdate, execArgv: [] });
  if (!solution) throw new Error('the search thread exited with no result');
  return solution;
}
