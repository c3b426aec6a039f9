// The entry point of a queue worker's thread. It searches units of one maze in a private store.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { computeNumberingChecksum } from '../../robot/exact/checkpoint-file.js';
import { buildMazeTables } from '../../robot/exact/maze-tables.js';
import { SLICE_WORK } from '../../robot/exact/store/kernel.js';
import { LayerSearch } from '../../robot/exact/store/layer-search.js';
import { addCounters, createCounters } from '../../robot/exact/store/round.js';
import { STORE_SHARE, Store } from '../../robot/exact/store/store.js';
import { MAX_SLOTS } from '../../robot/model/card.js';
import { parseMaze } from '../../robot/model/parse-maze.js';
import { Budget } from '../../search/budget.js';
import { MEGABYTE } from '../../search/limits.js';
import { packResult, type QueuedUnit, unpackAssignment } from './queue-protocol.js';

/** A few seconds. A longer job detects more duplicates, and a shorter one balances the load better. */
const JOB_WORK = 200_000_000;

const { maze, memoryLimit, threads } = workerData;
const budget = new Budget({ memoryLimit });
const tables = buildMazeTables(parseMaze(maze), budget);
const numbering = computeNumberingChecksum(tables);
const bytes = STORE_SHARE * ((memoryLimit * MEGABYTE) / threads - budget.allocator.bytes);
const store = new Store(tables, { bytes, slots: MAX_SLOTS }, budget);

const port = parentPort as MessagePort;
port.on('message', (job: QueuedUnit) => {
  if (job.numbering !== numbering)
    throw new Error(
      `its poses (checksum ${numbering}) are not numbered as the solver's (${job.numbering}): use the same release of Zoe`,
    );
  const { round, unit } = unpackAssignment(job);
  const layers = new LayerSearch(store, round, unit);
  const counters = createCounters();
  while (!layers.isOver && (counters.work < JOB_WORK || !layers.hasProgress)) {
    layers.step(SLICE_WORK);
    addCounters(counters, layers.takeCounters());
  }
  if (layers.isOutOfMemory) throw new Error(`its --memory-limit (${memoryLimit}) is too low for this maze`);
  const load = Math.max(layers.load, counters.work / JOB_WORK);
  const remainder = layers.exportRemainder();
  port.postMessage(packResult({ remainder, goalNodes: layers.takeGoalNodes(), load, counters }));
});
