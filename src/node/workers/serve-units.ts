import { once } from 'node:events';
import { Worker as Thread } from 'node:worker_threads';
import { THREAD_OPTIONS } from './pool.js';
import { type Connection, connectQueue } from './queue-connection.js';
import { getResultKey, type JobResult, QUEUE_NAME, type QueuedUnit, RESULT_TTL_S } from './queue-protocol.js';

/** If a worker does not renew its lock within this time, its unit is run again. */
const LOCK_MS = 4000;

export interface WorkerOptions {
  readonly threads: number;
  /** In megabytes, for all threads together. */
  readonly memoryLimit: number;
  readonly onUnit: (costBound: number) => void;
  readonly onError: (error: Error) => void;
}

/** Searches queued units for any solver until the process ends. Resolves once the worker is listening. */
export async function serveUnits(url: string, options: WorkerOptions): Promise<void> {
  const { threads, memoryLimit, onUnit, onError } = options;
  const { bullmq, redis } = (await connectQueue(url)) as Connection;
  // The main thread must stay free to renew locks. Each thread caches the tables of one maze.
  const idleThreads: { maze: string; thread: Thread }[] = [];
  const acquireThread = async (maze: string): Promise<Thread> => {
    const index = idleThreads.findIndex((entry) => entry.maze === maze);
    if (index >= 0) return idleThreads.splice(index, 1)[0].thread;
    await idleThreads.shift()?.thread.terminate();
    const workerData = { maze, memoryLimit, threads };
    return new Thread(new URL('./queue-thread.js', import.meta.url), { ...THREAD_OPTIONS, workerData });
  };
  const searchUnit = async (job: QueuedUnit): Promise<JobResult> => {
    try {
      const thread = await acquireThread(job.maze);
      thread.postMessage(job);
      const [report] = await once(thread, 'message');
      idleThreads.push({ maze: job.maze, thread });
      onUnit(job.round.aim);
      return { report };
    } catch (error) {
      onError(error as Error);
      return { failure: (error as Error).message };
    }
  };

  const worker = new bullmq.Worker<QueuedUnit>(
    QUEUE_NAME,
    async ({ id, data }) => {
      await redis.set(getResultKey(id as string), JSON.stringify(await searchUnit(data)), 'EX', RESULT_TTL_S);
    },
    {
      connection: redis,
      skipVersionCheck: true,
      concurrency: threads,
      lockDuration: LOCK_MS,
      stalledInterval: LOCK_MS / 2,
      maxStalledCount: 100,
      runRetryDelay: 500,
    },
  );
  worker.on('error', onError).on('failed', (_, error) => onError(error));
  await worker.waitUntilReady();
}
