// Duplicate detection. Layers are expanded in order of g, so no node is reopened. A node's pose is always in the
// image of its X, so a closed set has one bit per image entry. Only the thread expanding X accesses its sets.
import { ROUND_MODE } from '../constants/header';
import { ALL_PATHS } from '../constants/round-modes';
import { commitRecord, reserveRecord } from './arena';
import { addWork, isEnabled, recordPruning } from './counters';
import { getImagePose, getImageSize } from './functions';
import { beginLookup, findNextCandidate, tryInsert } from './hash-table';
import { appendNode, findNode, getPoseIndex, joinPaths } from './search-nodes';
import { HASH_MULTIPLIER } from './tables';

/** The header of the closed set of one X and Y. */
@unmanaged
export class FunctionPair {
  x: i32;
  y: i32;
  /** While the group of `x` is being expanded, the list of buckets that have this Y. */
  siblings: i32;
}

export const PAIR_CLOSED_BITS = i32(offsetof<FunctionPair>());
const PAIR_KIND = 1;

export function toPair(address: i32): FunctionPair {
  return changetype<FunctionPair>(address);
}

/** Maps each pose in the image of `x` to its bit. Call it before `appendIfNew`. */
export function indexImage(x: i32): void {
  for (let i = 0, size = getImageSize(x); i < size; i++) getPoseIndex(getImagePose(x, i)).imageIndex = i;
  addWork(getImageSize(x) >> 4);
}

/** Returns the FunctionPair of `x` and `y`, with an empty closed set if it is new. */
export function internPair(x: i32, y: i32): i32 {
  beginLookup(i32((((((i64(x) << 32) | y) * HASH_MULTIPLIER) >> 24) * HASH_MULTIPLIER) >> 32), PAIR_KIND);
  addWork(10);
  const bytes = (PAIR_CLOSED_BITS + ((getImageSize(x) + 7) >> 3) + 15) & -16;
  for (;;) {
    for (let pair = findNextCandidate(); pair !== 0; pair = findNextCandidate())
      if (toPair(pair).x === x && toPair(pair).y === y) return pair;
    const pair = reserveRecord(bytes);
    for (let offset = 0; offset < bytes; offset += 16) v128.store(pair + offset, i8x16.splat(0));
    toPair(pair).x = x;
    toPair(pair).y = y;
    if (!tryInsert(pair)) continue;
    commitRecord(bytes);
    return pair;
  }
}

/** Closes `pose` and appends its node, unless it is closed. Under ALL_PATHS a duplicate in the list gains `path`. */
export function appendIfNew(closedBits: i32, rule: i32, list: i32, end: i32, pose: i32, path: i32): i32 {
  const index = getPoseIndex(pose).imageIndex;
  const byte: i32 = load<u8>(closedBits + (index >> 3));
  const bit = 1 << (index & 7);
  if ((byte & bit) === 0 || !isEnabled(rule)) {
    store<u8>(closedBits + (index >> 3), byte | bit);
    return appendNode(list, end, pose, path);
  }
  recordPruning(rule, true);
  if (load<i32>(ROUND_MODE) === ALL_PATHS) {
    const duplicate = findNode(list, end, pose);
    if (duplicate !== 0) joinPaths(duplicate, path);
  }
  return end;
}
