// Runs a nested search in a worker thread, so that the main thread can handle SIGINT and terminate a user heuristic
// that never returns.
import { InputError } from '../../common/input-error.js';
import type { Maze } from '../../robot/model/maze.js';
import type { CompiledMaze } from '../../robot/nested/compile-maze.js';
import type { CustomHeuristic } from '../../robot/nested/custom-heuristic.js';
import type { NestedOptions, NestedSolution } from '../../robot/nested/solve-nested.js';
import { createStoppedSolution, solveNested } from '../../robot/nested/solve-nested.js';
import { MEGABYTE } from '../../search/limits.js';
import type { Progress } from '../../search/progress.js';
import { runInThread, serveTask } from '../cancellable-thread.js';
import { isHeuristicFile, loadHeuristicFile } from './heuristic-files.js';
import { GRACE_MS } from './modules.js';

/** `heuristic` is a built-in name or a module path. */
export type ThreadOptions = NestedOptions & { readonly heuristic?: string; readonly timeLimit: number };

interface Task {
  readonly source: Maze | CompiledMaze;
  readonly options: ThreadOptions;
}

type Message =
  | { readonly loaded: string | Omit<CustomHeuristic, 'prepare'> | undefined }
  | { readonly progress: Progress };

/** Runs `solveNested` in a worker thread. The buffer of a large compiled graph is transferred, not copied. */
export async function solveNestedInThread(
  source: Maze | CompiledMaze,
  { signal, onProgress, ...options }: ThreadOptions,
): Promise<NestedSolution> {
  const arrays = 'graph' in source ? [source.graph.targets.buffer as ArrayBuffer] : [];
  let lastProgress: Progress = { expanded: 0, lowerBound: 0, ms: 0, bytes: 0 };
  let heuristic: NestedOptions['heuristic'] = options.heuristic;
  let deadline = Infinity;
  const entry = new URL('./nested-thread.cjs', import.meta.url);
  const solution = await runInThread<Message, NestedSolution>(entry, { source, options } satisfies Task, {
    signal,
    transferList: arrays.filter(({ byteLength }) => byteLength > MEGABYTE),
    shouldTerminate() {
      if (signal?.aborted) deadline = Math.min(deadline, performance.now() + GRACE_MS);
      return performance.now() > deadline;
    },
    onUpdate(message) {
      if ('loaded' in message) {
        heuristic = message.loaded as NestedOptions['heuristic'];
        deadline = Math.min(deadline, performance.now() + 1000 * options.timeLimit + GRACE_MS);
      } else {
        lastProgress = message.progress;
        onProgress?.(lastProgress);
      }
    },
  });
  if (solution) return solution;
  if (performance.now() <= deadline)
    throw new InputError('the heuristic ended the search with no result', undefined, options.heuristic);
  const stoppedBy = signal?.aborted ? 'cancelled' : 'time';
  return createStoppedSolution(source, { ...options, heuristic }, lastProgress, stoppedBy);
}

/** The worker thread's entry point. */
export function serveNested(): Promise<void> {
  return serveTask<Task, Message>(async ({ source, options }, signal, postUpdate) => {
    const value = options.heuristic;
    const custom = value && isHeuristicFile(value) ? await loadHeuristicFile(value) : undefined;
    const heuristic = custom ?? value?.toLowerCase();
    postUpdate({ loaded: custom ? { name: custom.name, admissible: custom.admissible } : heuristic });
    const onProgress = (progress: Progress): void => postUpdate({ progress });
    return solveNested(source, { ...options, heuristic, signal, onProgress });
  });
}
