// Beam search ranks each node when it is generated, and expands only the best of each layer. Lower is better.
import { LARGE_POSE_COUNT } from '../constants/poses';
import { RANK_COUNT } from '../constants/records';
import { addWork } from './counters';
import { applyFunction, materializeFunction } from './functions';
import { alwaysCrash, frames, getBoundMap, getCost, getDistance, levelCount, poseCount } from './layout';
import { countRank, createBucket, fillBucket, insertBucket, isWithinCutoff } from './open-list';
import { NODE_BYTES, toBucket, toNode } from './records';

/** Sums the pointwise maximum of three level-bound maps: a measure of how far the best repeat can move a node. */
function sumLevelBounds(x: i32, y: i32, z: i32): i32 {
  let sums = i16x8.splat(0);
  for (let i = 0; i < levelCount; i += 16) {
    const xOrY = i8x16.max_u(v128.load(getBoundMap(x) + i), v128.load(getBoundMap(y) + i));
    const any = i8x16.max_u(xOrY, v128.load(getBoundMap(z) + i));
    sums = i16x8.add(sums, i16x8.extadd_pairwise_i8x16_u(any));
  }
  const words = i32x4.extadd_pairwise_i16x8_u(sums);
  const halves = i64x2.extract_lane(words, 0) + i64x2.extract_lane(words, 1);
  return i32(halves) + i32(halves >> 32);
}

/** Inserts each node of `[list, end)` that is within the cutoff of layer `g`, in a bucket of its own. */
// biome-ignore format: one line
export function insertRankedNodes(x: i32, y: i32, z: i32, prev1: i32, prev2: i32, list: i32, end: i32, g: i32): void {
  // A new block has no useful repeats yet, so it gets no penalty. Unless the maze is large, it is always kept.
  const isNewBlock = prev1 === alwaysCrash;
  const isAlwaysKept = isNewBlock && poseCount < LARGE_POSE_COUNT;
  const penalty = isNewBlock ? 0 : (32 * (levelCount * levelCount - sumLevelBounds(x, y, z))) / levelCount;
  for (let node = list; node < end; node += NODE_BYTES) {
    const pose = toNode(node).pose;
    // The lowest pose within one repeat. Subtracting 1 wraps CRASH round to the largest u32.
    const lowest = min<u32>(pose - 1, applyFunction(x, pose) - 1);
    const lookahead = min<u32>(lowest, min<u32>(applyFunction(y, pose) - 1, applyFunction(z, pose) - 1)) + 1;
    const estimate = 6 * getDistance(pose) + 8 * getDistance(lookahead) + 6 * getCost(pose);
    const rank = isAlwaysKept ? 0 : min(RANK_COUNT - 1, 1 + ((estimate + penalty) >> 1));
    addWork(3);
    if (!isWithinCutoff(rank, g)) continue;
    countRank(rank, g);
    const bucket = createBucket(prev1, prev2, 1, 1, g);
    toBucket(bucket).rank = rank;
    fillBucket(bucket, node, node + NODE_BYTES, load<i32>(frames));
    x = materializeFunction(x);
    insertBucket(bucket, x, g);
  }
}
