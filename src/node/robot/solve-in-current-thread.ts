import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../../common/input-error.js';
import { type ExactOptions, type InternalOptions, Job } from '../../robot/exact/job.js';
import { SHARED_BINARIES } from '../../robot/exact/kernel-binaries.js';
import type { ExactSearch } from '../../robot/exact/search.js';
import type { Maze } from '../../robot/model/maze.js';
import { applyReading } from '../../robot/model/reading.js';
import type { Solution } from '../../robot/model/solution.js';
import { getDefaultMemoryLimit } from '../machine.js';
import type { WorkerPool } from '../workers/pool.js';

export interface SolveOptions extends ExactOptions {
  /** The thread count. Default: all cores. None is started for a search that ends within about 0.2 s. */
  readonly threads?: number;
  /** The path of a file to save the search to periodically, and to resume from if it exists. Default: none. */
  readonly checkpoint?: string;
  /** A `redis://` URL, through which `zoe worker` processes share the proof. With it, `threads` may be 0. */
  readonly queue?: string;
  /** Called when the checkpoint, the queue or a thread fails and the search continues. Default: `emitWarning`. */
  readonly onWarning?: (message: string) => void;
}

/** @internal */
export const MAX_THREADS = 256;
/** More threads would starve the main thread, which enforces the time limit. */
const MAX_THREADS_PER_CORE = 4;
/** The work that takes about as long as starting a thread. */
const WORK_BEFORE_THREADS = 8_000_000;
const SLICE_MS = 2;
const IDLE_TIMEOUT_MS = 50;

/** @internal As `solve`, but on the calling thread, which a large search can block for a second or two. */
export async function solveInCurrentThread(
  inputMaze: Maze,
  options: SolveOptions,
  internal: InternalOptions = {},
): Promise<Solution> {
  const maze = applyReading(inputMaze, options.goal);
  const { queue, memoryLimit = getDefaultMemoryLimit() } = options;
  const warn = options.onWarning ?? ((message: string) => process.emitWarning(message));
  const threads = resolveThreadCount(options);
  const checkpoint =
    options.checkpoint === undefined
      ? null
      : new (await import('./checkpoint.js')).Checkpoint(options.checkpoint, maze, warn);
  const threading = threads > 1 ? { threadCount: threads, binaries: SHARED_BINARIES } : undefined;
  const resume = checkpoint?.saved;
  const job = new Job(maze, { ...options, memoryLimit }, { resume, ...internal, threading });
  const connection =
    queue === undefined
      ? null
      : await (await import('../workers/queue-connection.js')).connectQueue(queue, () => job.isStopped());
  const { workBeforeThreads = WORK_BEFORE_THREADS } = internal.tuning ?? {};
  const timer = new InterruptibleTimer();
  let pools: WorkerPool[] | null = null;

  const startPools = async (search: ExactSearch): Promise<WorkerPool[]> => {
    const started: WorkerPool[] = [];
    if (search.store.threadCount > 1)
      started.push(new (await import('../workers/thread-pool.js')).ThreadPool(search.store, warn));
    if (connection) {
      const { QueuePool } = await import('../workers/queue-pool.js');
      started.push(new QueuePool(connection, search, maze, threads > 0, { wake: timer.interrupt, warn }));
    }
    return started;
  };

  try {
    const { search } = job;
    if (!search) return job.finish();
    for (let lastYieldMs = performance.now(); job.shouldContinue();) {
      if (!search.isFinished && (threads === 0 || search.counters.work > workBeforeThreads))
        pools ??= await startPools(search);
      checkpoint?.saveIfDue(search);
      const isBusy = job.step(threads > 0);
      if (isBusy && performance.now() < lastYieldMs + SLICE_MS) continue;
      const pause = isBusy ? setImmediate() : timer.sleep(IDLE_TIMEOUT_MS);
      for (const pool of pools ?? []) pool.dispatchUnits?.(!isBusy);
      await pause;
      lastYieldMs = performance.now();
    }
    checkpoint?.save(search);
    return job.finish(pools ? Math.min(threads, search.store.threadCount) : 1);
  } finally {
    await Promise.all((pools ?? []).map((pool) => pool.close()));
    connection?.redis.disconnect();
  }
}

function resolveThreadCount({ threads, queue }: SolveOptions): number {
  if (threads === undefined) return Math.min(availableParallelism(), MAX_THREADS);
  if (!Number.isInteger(threads) || threads < (queue === undefined ? 1 : 0) || threads > MAX_THREADS) {
    throw new InputError(
      `threads must be an integer from 1 to ${MAX_THREADS}, or 0 with a queue, not ${threads}`,
    );
  }
  return Math.min(threads, MAX_THREADS_PER_CORE * availableParallelism());
}

/** A sleep that ends early when a unit's result arrives. */
class InterruptibleTimer {
  private wake?: () => void;
  readonly interrupt = (): void => this.wake?.();

  sleep(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const timeout = setTimeout(resolve, ms);
      this.wake = () => {
        clearTimeout(timeout);
        resolve();
      };
    });
  }
}
