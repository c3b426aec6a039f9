// The exact search's hot loops. This directory is AssemblyScript: scripts/build-kernel.ts compiles it for each
// POSE_BYTES, with and without SHARED memory. It has no static data, so threads can run it in one memory.
import * as Header from '../constants/header';
import { resetArena, resetLayerCursor } from './arena';
import { atomicAdd, atomicStore, pop } from './atomics';
import { resetCache, resizeCache } from './cache';
import { flushCounters, work } from './counters';
import { flushEntryCount, isOverloaded } from './hash-table';
import { alwaysCrash, anyPlain, distanceEnds, getDistance, maxDistance } from './layout';
import { addPendingGroups, flushPendingGroups, getBucketList, toRingIndex } from './open-list';
import { computePoseLimit, getGoalPoseLimit } from './pose-limits';
import { toGroup } from './records';
import { expandGroup, hasTasks, resetTaskQueue, runBatch } from './task-queue';

export { allocate, freeLayer } from './arena';
export { initFixedFunctions, insertFixedFunctions, internTable, reserveTable } from './functions';
export { isOverloaded, resizeHashTable } from './hash-table';
// biome-ignore format: the addresses that the host needs
export {
  alwaysCrash, blockStarts, costs, distanceEnds, distances, fixedBytes, getPlain, getRecordBytes,
  initLayout, levelByCost, levels, nodeLists, rankCounts, threadAreaBytes,
} from './layout';
export { computePoseLimit } from './pose-limits';
export { loadBucket } from './replay';

let epoch = -1;
let layer = 0;
/** The X of the group being expanded, or 0. */
let x = 0;
let expandedGroups = 0;

/** Discards this thread's pointers into a store that has since been cleared, or into finished layers. */
export function syncThread(): void {
  if (epoch !== load<i32>(Header.EPOCH)) {
    epoch = load<i32>(Header.EPOCH);
    layer = load<i32>(Header.LAYER);
    x = 0;
    resetArena();
    resetCache();
    resetTaskQueue();
  }
  for (; layer < load<i32>(Header.LAYER); layer++) resetLayerCursor(toRingIndex(layer));
  resizeCache();
}

/** Expands groups of the current layer for about `maxExpanded`. Returns false if it cannot take another group. */
export function expandLayer(maxExpanded: i32): bool {
  syncThread();
  const ringIndex = toRingIndex(layer);
  while (work < maxExpanded) {
    if (x === 0) {
      const group = isOverloaded() ? 0 : pop(Header.NEXT_GROUP);
      if (group === 0) return false;
      x = toGroup(group).x;
      inline.always(expandGroup(x, load<i32>(getBucketList(x, ringIndex)), layer));
    }
    if (hasTasks()) runBatch(layer);
    if (hasTasks()) continue;
    // The group leaves the open list only now, so a unit exported in mid-expansion still includes it.
    atomicStore(getBucketList(x, ringIndex), 0);
    addPendingGroups(ringIndex, -1);
    expandedGroups++;
    x = 0;
  }
  return true;
}

/** Adds this thread's counts to the totals in the header. */
export function flushCounts(): void {
  flushCounters();
  flushEntryCount();
  atomicAdd(Header.EXPANDED_GROUPS, expandedGroups);
  expandedGroups = 0;
  flushPendingGroups();
}

/** No pose at or above the result has a card of `slots`: its first instruction lowers the distance by at most 1. */
export function computeRootLimit(slots: i32): i32 {
  const blockLimit = computePoseLimit(anyPlain, alwaysCrash, alwaysCrash, slots - 1);
  const limit = max(getGoalPoseLimit(slots - 1), blockLimit);
  return load<i32>(distanceEnds + 4 * min(maxDistance, getDistance(limit - 1) + 1));
}
