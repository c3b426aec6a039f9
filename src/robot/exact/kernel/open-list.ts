// The open list has a layer for each g (slots used). A layer is a list of groups, one for each X, and a group is
// a list of NodeBuckets.
import { GROUPS, PENDING_GROUPS, RANK_CUTOFFS } from '../constants/header';
import { BUCKET_NODES, FUNCTION_BUCKETS, LIVE_LAYERS, RANK_COUNT } from '../constants/records';
import * as Step from '../constants/steps';
import { allocateInLayer } from './arena';
import { atomicAdd, push } from './atomics';
import { addWork } from './counters';
import { rankCounts } from './layout';
import { GROUP_BYTES, NODE_BYTES, toBucket, toGroup, toNode, toPath } from './records';
import { persistPath } from './search-nodes';

/** A lane per live layer: the groups that this thread has added, minus those that it has expanded. */
let pendingGroups = i32x4.splat(0);

export function toRingIndex(g: i32): i32 {
  return g & (LIVE_LAYERS - 1);
}

export function getBucketList(x: i32, ringIndex: i32): i32 {
  return x + FUNCTION_BUCKETS + 4 * ringIndex;
}

export function addPendingGroups(ringIndex: i32, delta: i32): void {
  const lane = i32x4.eq(i32x4(0, 1, 2, 3), i32x4.splat(ringIndex));
  pendingGroups = i32x4.add(pendingGroups, v128.and(lane, i32x4.splat(delta)));
}

export function flushPendingGroups(): void {
  for (let i = 0; i < LIVE_LAYERS; i++) {
    atomicAdd(PENDING_GROUPS + 4 * i, i32x4.extract_lane(pendingGroups, 0));
    pendingGroups = i32x4.shuffle(pendingGroups, i32x4.splat(0), 1, 2, 3, 4);
  }
}

export function isWithinCutoff(rank: i32, g: i32): bool {
  return rank <= load<i32>(RANK_CUTOFFS + 4 * toRingIndex(g));
}

export function countRank(rank: i32, g: i32): void {
  atomicAdd(rankCounts + 4 * (RANK_COUNT * toRingIndex(g) + rank), 1);
}

/** Allocates a bucket in layer `g`, with its `count` nodes uninitialized. */
export function createBucket(prev1: i32, prev2: i32, count: i32, fullCount: i32, g: i32): i32 {
  const bucket = allocateInLayer(toRingIndex(g), BUCKET_NODES + NODE_BYTES * count);
  toBucket(bucket).prev1 = prev1;
  toBucket(bucket).prev2 = prev2;
  toBucket(bucket).count = u16(count);
  toBucket(bucket).fullCount = u16(fullCount);
  toBucket(bucket).rank = 0;
  addWork(16 + 2 * count);
  return bucket;
}

/** Stores the nodes of `[list, end)` in `bucket`. Each is a child of its `path` by `step`. */
export function fillBucket(bucket: i32, list: i32, end: i32, step: i32): void {
  for (let node = list, path = bucket + BUCKET_NODES; node < end; node += NODE_BYTES, path += NODE_BYTES) {
    const parent = toNode(node).path;
    toPath(path).parent = inline.always(persistPath(parent));
    toPath(path).poseAndStep = (toNode(node).pose << Step.BITS) | step;
  }
}

/** Publishes `bucket` in the group of `x` in layer `g`. It is immutable from then on. */
export function insertBucket(bucket: i32, x: i32, g: i32): void {
  const ringIndex = toRingIndex(g);
  if (push(getBucketList(x, ringIndex), bucket) !== 0) return;
  const group = allocateInLayer(ringIndex, GROUP_BYTES);
  toGroup(group).x = x;
  push(GROUPS + 4 * ringIndex, group);
  addPendingGroups(ringIndex, 1);
}
