// The memory layout. All threads read the fixed region, each has a thread area, and the arena follows those:
//
//   fixed        header | tables by pose, distance and cost | rank histograms | fixed functions
//   thread area  frames | nodeLists | boundScratch | poseIndexes | tableScratch
//
// A function is identified by the address of its table, which is in the middle of its record:
//
//   level-bound map | GAIN, FIRST, SECOND, IMAGE_SIZE, FUNCTION_BUCKETS | table | image | closed-set bits
//
// A lazy function has only the part before the table, and its address has the LAZY_TAG bit set.
import * as Header from '../constants/header';
import { LIVE_LAYERS, MAX_BATCH_SIZE, RANK_COUNT } from '../constants/records';
import { PLAIN_OP_COUNT } from '../constants/steps';
import { NODE_BYTES } from './records';

export const GAIN = -32;
export const FIRST = -28;
export const SECOND = -24;
export const IMAGE_SIZE = -20;
export const LAZY_TAG = 8;
export const CACHE_LINE_BYTES = 64;
/** The maximum number of remaining slots for which the level bound is computed. */
export const MAX_LOOKAHEAD = 32;
export const LAZY_BYTES = 128;
/** A frame is a step code, padded to LAZY_BYTES, and six lazy functions. */
export const FRAME_BYTES = 7 * LAZY_BYTES;
const LIST_BYTES = NODE_BYTES * MAX_BATCH_SIZE;

export let poseCount = 0;
/** 32 or 64. It is also the size in bytes of a level-bound map. */
export let levelCount = 0;
export let maxDistance = 0;
/** The size of the part of a function's record that precedes its table. */
export let headBytes = 0;
/** A multiple of 16. Tables are padded with CRASH. */
export let tableBytes = 0;
export let fixedBytes = 0;
export let threadAreaBytes = 0;

/** u8 per pose: its level, or `levelCount` for CRASH. */
export let levels = 0;
/** i32 per pose: its plain distance to the goal. Poses are numbered in this order. */
export let distances = 0;
/** i32 per distance: the first pose with a greater distance. */
export let distanceEnds = 0;
/** u16 per pose: the slots that the rest of a card needs after a block ends there. */
export let costs = 0;
/** u8 per cost: the highest level of a pose with at most that cost. */
export let levelByCost = 0;
/** u8 per pose: whether a beam has started a block there. */
export let blockStarts = 0;
/** i32 per live layer and rank: the number of beam nodes. */
export let rankCounts = 0;
/** The function that crashes from every pose. */
export let alwaysCrash = 0;
/** A relaxation of all six plain functions, for bounds only. It has no table. */
export let anyPlain = 0;

/** A frame and a list of search nodes for each depth below a stored node. */
export let frames = 0;
export let nodeLists = 0;
export let boundScratch = 0;
/** A PoseIndex per pose. It is never cleared. */
export let poseIndexes = 0;
/** Two tables, used while composing. */
export let tableScratch = 0;

let firstPlain = 0;
let plainBytes = 0;
let layoutEnd = 0;

function addRegion(bytes: i32): i32 {
  const start = layoutEnd;
  layoutEnd += (bytes + CACHE_LINE_BYTES - 1) & -CACHE_LINE_BYTES;
  return start;
}

/** The size of the record of a materialized function. */
export function getRecordBytes(imageSize: i32): i32 {
  return (headBytes + tableBytes + 2 * POSE_BYTES * imageSize + ((imageSize + 7) >> 3) + 15) & -16;
}

export function initLayout(poses: i32, mapSize: i32, distance: i32, maxDepth: i32, threadIndex: i32): void {
  poseCount = poses;
  levelCount = mapSize;
  maxDistance = distance;
  headBytes = levelCount - GAIN;
  tableBytes = ((poses + 15) & -16) * POSE_BYTES;
  plainBytes = getRecordBytes(poses);

  layoutEnd = Header.BYTES;
  levels = addRegion(poses);
  distances = addRegion(4 * poses);
  distanceEnds = addRegion(4 * (maxDistance + 1));
  costs = addRegion(2 * poses);
  levelByCost = addRegion(256);
  blockStarts = addRegion(poses);
  rankCounts = addRegion(4 * RANK_COUNT * LIVE_LAYERS);
  anyPlain = addRegion(headBytes) + headBytes;
  alwaysCrash = addRegion(getRecordBytes(1)) + headBytes;
  firstPlain = addRegion(PLAIN_OP_COUNT * plainBytes) + headBytes;
  fixedBytes = layoutEnd;

  for (let i = 0; i <= threadIndex; i++) {
    frames = addRegion(maxDepth * FRAME_BYTES);
    nodeLists = addRegion(maxDepth * LIST_BYTES);
    boundScratch = addRegion((MAX_LOOKAHEAD + 1) * 4 * 64);
    poseIndexes = addRegion(8 * poses);
    tableScratch = addRegion(2 * tableBytes);
  }
  threadAreaBytes = (layoutEnd - fixedBytes) / (threadIndex + 1);
}

/** The function of the plain instruction `op`. */
export function getPlain(op: i32): i32 {
  return firstPlain + op * plainBytes;
}

/** The address of the level-bound map of `f`. */
export function getBoundMap(f: i32): i32 {
  return f - headBytes;
}

export function getNodeList(depth: i32): i32 {
  return nodeLists + depth * LIST_BYTES;
}

export function getDistance(pose: i32): i32 {
  return load<i32>(distances + 4 * pose);
}

export function getCost(pose: i32): i32 {
  return load<u16>(costs + 2 * pose);
}
