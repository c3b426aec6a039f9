// Functions from pose to pose. A composition has up to three stages, and most are pruned before the next:
//
//   lazy          two operands, and a level-bound map composed from theirs
//   tightened     the exact map, computed from the image of the first operand
//   materialized  a table and an image, hash-consed so that equal functions have one address
//
// An image has an entry for each result pose: its farthest preimage, then the pose. Entries are sorted by
// preimage, farthest first. There are about a tenth as many as poses.
import { CRASH_POSE, GOAL_POSE } from '../constants/poses';
import { FUNCTION_BUCKETS } from '../constants/records';
import { GAIN_BOUND } from '../constants/rules';
import { PLAIN_OP_COUNT } from '../constants/steps';
import { commitRecord, reserveRecord } from './arena';
import { cacheComposition, getCachedComposition } from './cache';
import { addWork, isEnabled } from './counters';
import { beginLookup, findNextCandidate, tryInsert } from './hash-table';
// biome-ignore format: most of the layout
import {
  alwaysCrash, anyPlain, boundScratch, FIRST, fixedBytes, GAIN, getBoundMap, getDistance, getPlain,
  getRecordBytes, headBytes, IMAGE_SIZE, LAZY_TAG, levelCount, levels, maxDistance, poseCount, SECOND, tableBytes,
  tableScratch,
} from './layout';
import { composeMaps, writePrefixMaxima } from './level-bounds';
import { applyTable, areTablesEqual, composeTables, computeTableHash, loadPose, storePose } from './tables';

/** The offset of the result pose in an image entry. The preimage is first. */
const RESULT = POSE_BYTES;
const ENTRY_BYTES = 2 * POSE_BYTES;
const FUNCTION_KIND = 0;
/** Up to this image size, tightening is cheaper than a cache lookup. */
const LOOKUP_IMAGE_SIZE = 40;
/** Above this image size, a tightened map is cached even if its function is never materialized. */
const CACHED_IMAGE_SIZE = 100;

export function isLazy(f: i32): bool {
  return (f & LAZY_TAG) !== 0;
}

export function applyFunction(f: i32, pose: i32): i32 {
  return isLazy(f) ? applyLazyFunction(f, pose) : applyTable(f, pose);
}

function applyLazyFunction(f: i32, pose: i32): i32 {
  const middle = inline.always(applyFunction(load<i32>(f + FIRST), pose));
  return middle <= GOAL_POSE ? middle : inline.always(applyFunction(load<i32>(f + SECOND), middle));
}

/** Writes the lazy function `first` then `second` at `f`, and returns it. */
export function composeLazily(first: i32, second: i32, f: i32): i32 {
  if (first === alwaysCrash) return alwaysCrash;
  inline.always(composeMaps(getBoundMap(first), getBoundMap(second), getBoundMap(f)));
  store<i32>(f + GAIN, min(maxDistance, load<i32>(first + GAIN) + load<i32>(second + GAIN)));
  store<i32>(f + FIRST, first);
  store<i32>(f + SECOND, second);
  return f;
}

function getImage(f: i32): i32 {
  return f + tableBytes;
}

export function getImageSize(f: i32): i32 {
  return load<i32>(f + IMAGE_SIZE);
}

export function getImagePose(f: i32, index: i32): i32 {
  return loadPose(getImage(f) + ENTRY_BYTES * index + RESULT);
}

/** The closed set of the nodes whose X is `f`. It starts where the image ends. */
export function getClosedBits(f: i32): i32 {
  return getImage(f) + ENTRY_BYTES * getImageSize(f);
}

/** Applies `second` and then `third` to `pose`. An operand of 0 is the identity, here and below. */
function applyTables(second: i32, third: i32, pose: i32): i32 {
  const middle = second === 0 ? pose : applyTable(second, pose);
  return third === 0 ? middle : applyTable(third, middle);
}

/** Sets `output[d]` to the highest level that leads to level d. Entries are read nearest first, so it is written last. */
function writeSourceLevels(first: i32, second: i32, third: i32, output: i32): void {
  const levelTable = levels;
  const image = getImage(first);
  for (let entry = getClosedBits(first) - ENTRY_BYTES; entry >= image; entry -= ENTRY_BYTES) {
    const to = inline.always(applyTables(second, third, loadPose(entry + RESULT)));
    store<u8>(output + load<u8>(levelTable + to), load<u8>(levelTable + loadPose(entry)));
  }
}

function computeGain(first: i32, second: i32, third: i32): i32 {
  let gain = 0;
  for (let entry = getImage(first), end = getClosedBits(first); entry < end; entry += ENTRY_BYTES) {
    const to = inline.always(applyTables(second, third, loadPose(entry + RESULT)));
    if (to !== CRASH_POSE) gain = max(gain, getDistance(loadPose(entry)) - getDistance(to));
  }
  return gain;
}

/** Gives `f` the exact map and gain of the composition of `first`, `second` and `third`. */
function writeExactBounds(first: i32, second: i32, third: i32, f: i32): void {
  const sourceLevels = boundScratch;
  for (let i = 0; i < 64; i += 16) v128.store(sourceLevels + i, i8x16.splat(0));
  if (second === 0) inline.always(writeSourceLevels(first, 0, 0, sourceLevels));
  else if (third === 0) inline.always(writeSourceLevels(first, second, 0, sourceLevels));
  else inline.always(writeSourceLevels(first, second, third, sourceLevels));
  writePrefixMaxima(sourceLevels, getBoundMap(f));
  store<i32>(f + GAIN, isEnabled(GAIN_BOUND) ? computeGain(first, second, third) : maxDistance);
  addWork(2 + (getImageSize(first) >> 3));
}

// The materialized operands of a lazy function `f`, which must have two or three.
function getFirstOperand(f: i32): i32 {
  const first = load<i32>(f + FIRST);
  return isLazy(first) ? load<i32>(first + FIRST) : first;
}

function getSecondOperand(f: i32): i32 {
  const first = load<i32>(f + FIRST);
  const second = load<i32>(f + SECOND);
  return isLazy(first) ? load<i32>(first + SECOND) : isLazy(second) ? load<i32>(second + FIRST) : second;
}

function getThirdOperand(f: i32): i32 {
  const second = load<i32>(f + SECOND);
  return isLazy(load<i32>(f + FIRST)) ? second : isLazy(second) ? load<i32>(second + SECOND) : 0;
}

/** The number of image entries that `tightenLevelBound(f)` would read. */
export function getTighteningCost(f: i32): i32 {
  const first = inline.always(getFirstOperand(f));
  return first > fixedBytes ? getImageSize(first) : 0;
}

/** Returns `f` with its exact map where that is cheap, or its materialized form if the cache has one. */
export function tightenLevelBound(f: i32): i32 {
  if (!isLazy(f)) return f;
  const first = inline.always(getFirstOperand(f));
  const second = inline.always(getSecondOperand(f));
  const third = inline.always(getThirdOperand(f));
  const cached = getImageSize(first) > LOOKUP_IMAGE_SIZE ? getCachedComposition(first, second, third) : 0;
  if (cached !== 0 && !isLazy(cached)) return cached;
  if (cached !== 0) copyBounds(cached, f);
  // A plain first operand has a large image, and its composed map is nearly exact.
  else if (first > fixedBytes) {
    writeExactBounds(first, second, third, f);
    if (getImageSize(first) > CACHED_IMAGE_SIZE) {
      const copy = reserveRecord(headBytes) + headBytes + LAZY_TAG;
      commitRecord(headBytes);
      copyBounds(f, copy);
      cacheComposition(first, second, third, copy);
    }
  }
  return f;
}

function copyBounds(from: i32, to: i32): void {
  for (let i = 0; i < levelCount; i += 16) v128.store(getBoundMap(to) + i, v128.load(getBoundMap(from) + i));
  store<i32>(to + GAIN, load<i32>(from + GAIN));
}

export function materializeFunction(f: i32): i32 {
  if (!isLazy(f)) return f;
  const first = inline.always(getFirstOperand(f));
  return composeFunctions(first, inline.always(getSecondOperand(f)), inline.always(getThirdOperand(f)));
}

/** Returns the materialized composition of materialized operands. `third` may be 0. */
export function composeFunctions(first: i32, second: i32, third: i32): i32 {
  if (first === alwaysCrash) return alwaysCrash;
  let f = getCachedComposition(first, second, third);
  if (f !== 0 && !isLazy(f)) return f;
  if (third !== 0) {
    // Composes `second` and `third` on the image of `first` only.
    const tail = tableScratch;
    storePose(tail + CRASH_POSE * POSE_BYTES, CRASH_POSE);
    for (let field = getImage(first) + RESULT, end = getClosedBits(first); field < end; field += ENTRY_BYTES)
      storePose(tail + loadPose(field) * POSE_BYTES, applyTable(third, applyTable(second, loadPose(field))));
  }
  const table = reserveRecord(getRecordBytes(getImageSize(first))) + headBytes;
  composeTables(first, third === 0 ? second : tableScratch, table);
  addWork(12 + (poseCount >> 4));
  f = findFunction(table);
  if (f === 0) {
    buildImage(table, getImage(first), getImageSize(first));
    writeExactBounds(table, 0, 0, table);
    f = insertFunction(table);
  }
  cacheComposition(first, second, third, f);
  return f;
}

/** Returns the function whose table equals `table`, or 0. */
function findFunction(table: i32): i32 {
  beginLookup(computeTableHash(table), FUNCTION_KIND);
  return findNextEqual(table);
}

function findNextEqual(table: i32): i32 {
  let candidate = findNextCandidate();
  while (candidate !== 0 && !areTablesEqual(candidate, table)) candidate = findNextCandidate();
  return candidate;
}

/** Commits a reserved `table` after `findFunction` missed, or returns an equal one from a concurrent insertion. */
function insertFunction(table: i32): i32 {
  clearSearchState(table);
  while (!tryInsert(table)) {
    const duplicate = findNextEqual(table);
    if (duplicate !== 0) return duplicate;
  }
  commitRecord(getRecordBytes(getImageSize(table)));
  addWork(10 + (poseCount >> 4));
  return table;
}

/** Empties the bucket lists and the closed set of `f`. */
function clearSearchState(f: i32): void {
  v128.store(f + FUNCTION_BUCKETS, i8x16.splat(0));
  for (let byte = getClosedBits(f), end = byte + ((getImageSize(f) + 7) >> 3); byte < end; byte++)
    store<u8>(byte, 0);
}

/** Builds the image of `f` from the `count` entries of its first operand's, or from all poses if that is 0. */
function buildImage(f: i32, operandImage: i32, count: i32): void {
  const image = getImage(f);
  const indexByPose = tableScratch + tableBytes;
  let size = 0;
  for (let i = 0; i < count; i++) {
    const from = operandImage === 0 ? count - 1 - i : loadPose(operandImage + ENTRY_BYTES * i);
    const to = applyTable(f, from);
    const index = u32(applyTable(indexByPose, to));
    if (to === CRASH_POSE || (index < u32(size) && loadPose(image + ENTRY_BYTES * index + RESULT) === to))
      continue;
    storePose(indexByPose + to * POSE_BYTES, size);
    storePose(image + ENTRY_BYTES * size, from);
    storePose(image + ENTRY_BYTES * size++ + RESULT, to);
  }
  store<i32>(f + IMAGE_SIZE, size);
}

/** Derives the image and the bounds of `f` from its table. */
function initFunction(f: i32): void {
  buildImage(f, 0, poseCount);
  writeExactBounds(f, 0, 0, f);
}

/** Returns the address at which the host may write a table for `internTable`. */
export function reserveTable(): i32 {
  return reserveRecord(getRecordBytes(poseCount)) + headBytes;
}

export function internTable(table: i32): i32 {
  initFunction(table);
  const f = findFunction(table);
  return f !== 0 ? f : insertFunction(table);
}

/** Call it after the host has written the plain tables. */
export function initFixedFunctions(): void {
  memory.fill(alwaysCrash, 0, tableBytes);
  storePose(alwaysCrash + GOAL_POSE * POSE_BYTES, GOAL_POSE);
  initFunction(alwaysCrash);
  for (let op = 0; op < PLAIN_OP_COUNT; op++) initFunction(getPlain(op));
  for (let level = 0; level < levelCount; level++)
    store<u8>(getBoundMap(anyPlain) + level, min(level + 1, levelCount - 1));
  store<i32>(anyPlain + GAIN, 1);
}

/** Inserts the fixed functions into an empty hash table. */
export function insertFixedFunctions(): void {
  for (let op = -1; op < PLAIN_OP_COUNT; op++) {
    const f = op < 0 ? alwaysCrash : getPlain(op);
    clearSearchState(f);
    if (findFunction(f) === 0) tryInsert(f);
  }
}
