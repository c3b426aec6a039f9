// The entry point of a search thread. Unless paused, it expands groups of the current layer.
import { workerData } from 'node:worker_threads';
import { createKernel, SLICE_WORK, StoreFull } from '../../robot/exact/store/kernel.js';
import { ABORT, BUSY, FAILED, RUN_ID, SLICE_COUNT } from './control-words.js';

const { handle, thread } = workerData;
const words: Int32Array = workerData.words;
const abortSlice = (): never => {
  throw new StoreFull();
};
const kernel = createKernel(handle, thread, {
  growArena: abortSlice,
  pollLimits: () => Atomics.load(words, ABORT) !== 0 && abortSlice(),
});

/** Returns whether groups may remain in this run. */
function searchSlice(): boolean {
  try {
    return kernel.expandLayer(SLICE_WORK) !== 0;
  } catch (error) {
    if (!(error instanceof StoreFull)) throw error;
    Atomics.store(words, FAILED, 1);
    return false;
  } finally {
    kernel.flushCounts();
  }
}

for (let exhaustedRunId = 0; ;) {
  const runId = Atomics.load(words, RUN_ID);
  if (runId === 0 || runId === exhaustedRunId) Atomics.wait(words, RUN_ID, runId);
  else {
    Atomics.store(words, BUSY + thread, 1);
    if (Atomics.load(words, RUN_ID) === runId && !searchSlice()) exhaustedRunId = runId;
    Atomics.store(words, BUSY + thread, 0);
    Atomics.add(words, SLICE_COUNT, 1);
    Atomics.notify(words, SLICE_COUNT);
  }
}
