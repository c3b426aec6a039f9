import { Worker } from 'node:worker_threads';
import type { Store, WorkerGroup } from '../../robot/exact/store/store.js';
import { ABORT, BUSY, FAILED, RUN_ID, SLICE_COUNT } from './control-words.js';
import { THREAD_OPTIONS, type WorkerPool } from './pool.js';

const WAIT_TIMEOUT_MS = 1;

/** The search threads of this process. They share the solver's store, and so its duplicate detection. */
export class ThreadPool implements WorkerPool, WorkerGroup {
  private readonly words: Int32Array;
  private readonly threads: Worker[] = [];
  private lastRunId = 0;
  private sliceCount = 0;

  constructor(store: Store, warn: (message: string) => void) {
    const words = new Int32Array(new SharedArrayBuffer(4 * (BUSY + store.threadCount)));
    this.words = words;
    for (let thread = 1; thread < store.threadCount; thread++) {
      const workerData = { handle: store.handle, words, thread };
      const worker = new Worker(new URL('./search-thread.js', import.meta.url), {
        ...THREAD_OPTIONS,
        workerData,
      });
      worker.on('error', (error: Error) => {
        // Its group is still in the open list, and is searched again with the remainder.
        Atomics.store(words, FAILED, 1);
        Atomics.store(words, BUSY + thread, 0);
        warn(`search thread ${thread} failed (${error.message}); the search goes on without it`);
      });
      this.threads.push(worker);
    }
    store.workers = this;
  }

  resume(): void {
    const { words } = this;
    if (Atomics.load(words, RUN_ID) !== 0) return;
    Atomics.store(words, ABORT, 0);
    Atomics.store(words, RUN_ID, ++this.lastRunId);
    Atomics.notify(words, RUN_ID);
  }

  tryPause(isImmediate: boolean): boolean {
    const { words } = this;
    Atomics.store(words, RUN_ID, 0);
    if (isImmediate) Atomics.store(words, ABORT, 1);
    for (let i = BUSY; i < words.length; i++) if (Atomics.load(words, i) !== 0) return false;
    return true;
  }

  waitForSlice(): void {
    Atomics.wait(this.words, SLICE_COUNT, this.sliceCount, WAIT_TIMEOUT_MS);
    this.sliceCount = Atomics.load(this.words, SLICE_COUNT);
  }

  takeFailure(): boolean {
    return Atomics.exchange(this.words, FAILED, 0) !== 0;
  }

  async close(): Promise<void> {
    await Promise.all(this.threads.map((thread) => thread.terminate()));
  }
}
