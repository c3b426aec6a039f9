// Expands a group: its nodes are split by the functions that each step reads, duplicates are removed, and the
// rest become tasks. Tasks run in batches, and a thread can pause between any two batches.
import { BATCH_SIZE, ROUND_MODE } from '../constants/header';
import { BUCKET_NODES } from '../constants/records';
import { BEAM } from '../constants/round-modes';
import { SAME_X, SAME_X_AND_Y } from '../constants/rules';
import * as Step from '../constants/steps';
import { allocate } from './arena';
import { appendIfNew, indexImage, internPair, PAIR_CLOSED_BITS, toPair } from './closed-set';
import { addWork } from './counters';
import { composeFunctions, composeLazily, getClosedBits } from './functions';
import { alwaysCrash, blockStarts, frames } from './layout';
import { isWithinCutoff } from './open-list';
import { NODE_BYTES, toBucket, toNode, toPath } from './records';
import { applyFirstOps, applyXSteps, applyYSteps, applyZStep, TASK_Y, TASK_Z } from './successors';

/** One kind of step to apply to the SearchNodes in `[task + TASK_NODES, end)`. The next task starts at `end`. */
@unmanaged
class ExpansionTask {
  kind: i32;
  prev1: i32;
  prev2: i32;
  /** Materialized, or 0. */
  y: i32;
  end: i32;
}
const TASK_NODES = (i32(offsetof<ExpansionTask>()) + NODE_BYTES - 1) & -NODE_BYTES;

const FIRST_OPS = 0;
const X_STEPS = 1;
const Y_STEPS = 2;
const Z_STEP = 3;

/** Holds this thread's copies of the group's buckets, and then the tasks. */
let buffer = 0;
let bufferBytes = 0;
/** The X of the group being expanded. */
let x = 0;
let queueHead = 0;
let queueTail = 0;
let nextNode = 0;

function toTask(address: i32): ExpansionTask {
  return changetype<ExpansionTask>(address);
}

export function resetTaskQueue(): void {
  bufferBytes = queueHead = queueTail = 0;
}

export function hasTasks(): bool {
  return queueHead < queueTail;
}

/** Enqueues the nodes written at `[queueTail + TASK_NODES, end)`, if there are any. */
function enqueueTask(kind: i32, prev1: i32, prev2: i32, y: i32, end: i32): void {
  if (end === queueTail + TASK_NODES) return;
  const task = toTask(queueTail);
  task.kind = kind;
  task.prev1 = prev1;
  task.prev2 = prev2;
  task.y = y;
  task.end = queueTail = end;
}

function getPose(path: i32): i32 {
  return toPath(path).poseAndStep >>> Step.BITS;
}

function appendStoredNode(end: i32, path: i32): i32 {
  toNode(end).pose = getPose(path);
  toNode(end).path = path;
  return end + NODE_BYTES;
}

function getBucketBytes(bucket: i32): i32 {
  return BUCKET_NODES + NODE_BYTES * i32(toBucket(bucket).count);
}

/** Copies the buckets from `head` on that are within the beam's cutoff to `buffer`. Returns their end. */
function copyBuckets(head: i32, g: i32): i32 {
  let bytes = 0;
  for (let bucket = head; bucket !== 0; bucket = toBucket(bucket).next) bytes += getBucketBytes(bucket);
  // A node can be in its bucket and in one task of each of the four kinds.
  if (5 * bytes + TASK_NODES > bufferBytes) {
    buffer = allocate(max(8 * bytes, 4096));
    bufferBytes = max(8 * bytes, 4096);
  }
  let end = buffer;
  for (let bucket = head; bucket !== 0; bucket = toBucket(bucket).next) {
    if (!isWithinCutoff(toBucket(bucket).rank, g)) continue;
    const size = getBucketBytes(bucket);
    for (let offset = 0; offset < size; offset += 8) store<i64>(end + offset, load<i64>(bucket + offset));
    end += size;
  }
  addWork(8 + (bytes >> 4));
  return end;
}

/** Roots start blocks. In a beam, so does the first node on each pose. */
function enqueueFirstOps(bucketsEnd: i32): void {
  const isBeam = load<i32>(ROUND_MODE) === BEAM;
  if (x !== alwaysCrash && !isBeam) return;
  let end = queueTail + TASK_NODES;
  for (let bucket = buffer; bucket < bucketsEnd; bucket += getBucketBytes(bucket)) {
    for (let path = bucket + BUCKET_NODES; path < bucket + getBucketBytes(bucket); path += NODE_BYTES) {
      if (isBeam && load<u8>(blockStarts + getPose(path)) !== 0) continue;
      store<u8>(blockStarts + getPose(path), 1);
      end = appendStoredNode(end, path);
    }
  }
  enqueueTask(FIRST_OPS, alwaysCrash, alwaysCrash, alwaysCrash, end);
}

/** Enqueues P3 for every node, and links the buckets that have the same Y as siblings. */
function enqueueZSteps(bucketsEnd: i32): void {
  for (let address = buffer; address < bucketsEnd; address += getBucketBytes(address)) {
    const bucket = toBucket(address);
    let y = 0;
    // A copy does not need `next`, so the first bucket with each Y keeps its FunctionPair there.
    bucket.next = 0;
    if (bucket.fullCount !== 0) {
      y = composeFunctions(bucket.prev1, x, 0);
      const pair = internPair(x, y);
      bucket.sibling = toPair(pair).siblings;
      if (bucket.sibling === 0) bucket.next = pair;
      toPair(pair).siblings = address;
    }
    if (bucket.prev2 === alwaysCrash) continue;
    let end = queueTail + TASK_NODES;
    for (let path = address + BUCKET_NODES; path < address + getBucketBytes(address); path += NODE_BYTES)
      end = appendStoredNode(end, path);
    enqueueTask(Z_STEP, bucket.prev1, bucket.prev2, y, end);
  }
}

/** Enqueues, for each Y, the nodes whose pose is not closed for this X and Y. */
function enqueueYSteps(bucketsEnd: i32): void {
  for (let first = buffer; first < bucketsEnd; first += getBucketBytes(first)) {
    const pair = toBucket(first).next;
    if (pair === 0) continue;
    const list = queueTail + TASK_NODES;
    let end = list;
    for (let bucket = toPair(pair).siblings; bucket !== 0; bucket = toBucket(bucket).sibling) {
      const pathsEnd = bucket + BUCKET_NODES + NODE_BYTES * i32(toBucket(bucket).fullCount);
      for (let path = bucket + BUCKET_NODES; path < pathsEnd; path += NODE_BYTES)
        end = inline.always(
          appendIfNew(pair + PAIR_CLOSED_BITS, SAME_X_AND_Y, list, end, getPose(path), path),
        );
    }
    toPair(pair).siblings = 0;
    enqueueTask(Y_STEPS, toBucket(first).prev1, alwaysCrash, toPair(pair).y, end);
  }
}

/** Enqueues the nodes of the tasks from `firstYTask` on whose pose is not closed for this X. */
function enqueueXSteps(firstYTask: i32): void {
  const list = queueTail + TASK_NODES;
  const closedBits = getClosedBits(x);
  let end = list;
  for (let task = firstYTask; task < queueTail; task = toTask(task).end) {
    for (let node = task + TASK_NODES; node < toTask(task).end; node += NODE_BYTES) {
      // The compiler fails on a field access inside `inline.always`.
      const pose = toNode(node).pose;
      const path = toNode(node).path;
      end = inline.always(appendIfNew(closedBits, SAME_X, list, end, pose, path));
    }
  }
  enqueueTask(X_STEPS, alwaysCrash, alwaysCrash, alwaysCrash, end);
}

/** Fills the queue with the tasks of one group. The roots are the group whose X is `alwaysCrash`. */
export function expandGroup(groupX: i32, buckets: i32, g: i32): void {
  x = groupX;
  const bucketsEnd = copyBuckets(buckets, g);
  queueHead = queueTail = bucketsEnd;
  nextNode = queueHead + TASK_NODES;
  enqueueFirstOps(bucketsEnd);
  if (x === alwaysCrash || bucketsEnd === buffer) return;
  indexImage(x);
  enqueueZSteps(bucketsEnd);
  const firstYTask = queueTail;
  enqueueYSteps(bucketsEnd);
  enqueueXSteps(firstYTask);
}

/** Generates the successors of the next BATCH_SIZE nodes of the first task. */
export function runBatch(g: i32): void {
  const task = toTask(queueHead);
  const list = nextNode;
  const end = min(task.end, list + NODE_BYTES * load<i32>(BATCH_SIZE));
  if (task.kind === FIRST_OPS) applyFirstOps(list, end, g);
  else if (task.kind === X_STEPS) applyXSteps(x, list, end, g, 0);
  else if (task.kind === Y_STEPS) applyYSteps(x, task.prev1, task.y, list, end, g, 0);
  else {
    const y = task.y !== 0 ? task.y : composeLazily(task.prev1, x, frames + TASK_Y);
    applyZStep(x, task.prev1, composeLazily(task.prev2, y, frames + TASK_Z), list, end, g, 0);
  }
  nextNode = end;
  if (end < task.end) return;
  queueHead = end;
  nextNode = queueHead + TASK_NODES;
}
