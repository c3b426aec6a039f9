// Successor generation for a list `[list, end)` of nodes that have used `g` slots, `depth` steps below a stored
// node. Each step replaces the functions of the last three slots. With a and b plain, and "X a" for X then a:
//
//   step         new X         new prev1   new prev2
//   P1, P2, P3   X, Y or Z     X           prev1
//   a P2, a P3   X a or Y a    a           X
//   a b P3       X a b         b           a
import { COST_BOUND, MIN_SLOTS_TO_STORE, ROUND_MODE } from '../constants/header';
import { CRASH_POSE } from '../constants/poses';
import { BEAM } from '../constants/round-modes';
import { LEVEL_BOUND, SHARED_BOUND, WITHOUT_Y, WITHOUT_Z } from '../constants/rules';
import { A_B_P3, A_P2, A_P3, FIRST_OP, P1, P2, P3, PLAIN_OP_COUNT } from '../constants/steps';
import { insertRankedNodes } from './beam';
import { addWork, countExpanded, countGenerated, isEnabled, recordPruning } from './counters';
import * as Functions from './functions';
import { applyFunction, composeLazily, isLazy } from './functions';
import { alwaysCrash, anyPlain, getNodeList, getPlain, LAZY_BYTES, LAZY_TAG, poseCount } from './layout';
import { createBucket, fillBucket, insertBucket } from './open-list';
import { computePoseLimit, getGoalPoseLimit } from './pose-limits';
import { NODE_BYTES, toNode } from './records';
import { filterSuccessors, getFrame, partitionNodes, pruneNodes } from './search-nodes';
import { applyTable } from './tables';

// Offsets of the lazy functions in a frame.
const X_A = 2 * LAZY_BYTES - LAZY_TAG;
const X_A_B = X_A + LAZY_BYTES;
const NEW_Y = X_A_B + LAZY_BYTES;
const NEW_Z = NEW_Y + LAZY_BYTES;
export const TASK_Y = NEW_Z + LAZY_BYTES;
export const TASK_Z = TASK_Y + LAZY_BYTES;

/** Tightening a map from a larger image costs more than evaluating the bound. */
const MAX_CHEAP_IMAGE_SIZE = 32;

function countNodes(list: i32, end: i32): i32 {
  return (end - list) >> ctz(NODE_BYTES);
}

function getRemainingSlots(g: i32): i32 {
  return load<i32>(COST_BOUND) - g;
}

/** Applies a, b, `f`, a, b to each pose, skipping an `a` or `b` of 0. Outputs those below `limit` that do not crash. */
function moveNodes(a: i32, b: i32, f: i32, list: i32, end: i32, limit: i32, output: i32): i32 {
  let outputEnd = output;
  for (let node = list; node < end; node += NODE_BYTES) {
    let pose = toNode(node).pose;
    if (a !== 0) pose = applyTable(a, pose);
    if (b !== 0) pose = applyTable(b, pose);
    pose = inline.always(applyFunction(f, pose));
    if (a !== 0) pose = applyTable(a, pose);
    if (b !== 0) pose = applyTable(b, pose);
    toNode(outputEnd).pose = pose;
    toNode(outputEnd).path = toNode(node).path;
    outputEnd += i32((pose !== CRASH_POSE) & (pose < limit)) * NODE_BYTES;
  }
  return outputEnd;
}

function countSteps(stepCount: i32, list: i32, end: i32, f: i32): void {
  const nodeCount = countNodes(list, end);
  countGenerated(stepCount * nodeCount);
  addWork((stepCount * (2 + nodeCount * (isLazy(f) ? 8 : 1))) >> 2);
}

/** One pose limit for all steps that differ only in their plain instructions, which are relaxed to `anyPlain`. */
function computeSharedLimit(x: i32, prev1: i32, prev2: i32, g: i32, depth: i32): i32 {
  const slots = getRemainingSlots(g);
  if (slots <= 0) return CRASH_POSE;
  if (!isEnabled(SHARED_BOUND)) return poseCount;
  const y = composeLazily(prev1, x, getFrame(depth) + NEW_Y);
  const limit = computePoseLimit(x, y, composeLazily(prev2, y, getFrame(depth) + NEW_Z), slots);
  recordPruning(SHARED_BOUND, limit < poseCount);
  return limit;
}

/** Records `step` in the frame and filters its successors in the list of `depth`. Returns their new end. */
function finishStep(step: i32, end: i32, limit: i32, g: i32, depth: i32): i32 {
  if (end === getNodeList(depth)) return end;
  store<i32>(getFrame(depth), step);
  return inline.always(filterSuccessors(getNodeList(depth), end, limit, g, depth));
}

/** The six steps that start a block. */
export function applyFirstOps(list: i32, end: i32, g: i32): void {
  countSteps(PLAIN_OP_COUNT, list, end, alwaysCrash);
  for (let op = 0; op < PLAIN_OP_COUNT; op++)
    applyOneSlot(FIRST_OP + op, getPlain(op), alwaysCrash, alwaysCrash, list, end, g, 0);
}

/** A step of one slot, whose function is `f`. */
function applyOneSlot(step: i32, f: i32, x: i32, prev1: i32, list: i32, end: i32, g: i32, depth: i32): void {
  const slots = getRemainingSlots(g + 1);
  if (f === alwaysCrash || slots < 0) return;
  const output = getNodeList(depth);
  const movedEnd = inline.always(moveNodes(0, 0, f, list, end, poseCount, output));
  const outputEnd = finishStep(step, movedEnd, slots > 0 ? poseCount : CRASH_POSE, g + 1, depth);
  if (outputEnd > output) evaluateSuccessors(f, x, prev1, outputEnd, g + 1, depth);
}

/** The six steps from `firstStep` on: a P2 if `f` is X, or a P3 if it is Y. */
function applyTwoSlots(firstStep: i32, f: i32, x: i32, list: i32, end: i32, g: i32, depth: i32): void {
  if (f === alwaysCrash || getRemainingSlots(g + 2) < 0) return;
  countSteps(PLAIN_OP_COUNT, list, end, f);
  const frame = getFrame(depth);
  const output = getNodeList(depth);
  const goalLimit = getGoalPoseLimit(max(0, getRemainingSlots(g + 2)));
  const limit = computeSharedLimit(composeLazily(f, anyPlain, frame + X_A), anyPlain, x, g + 2, depth);
  for (let op = 0; op < PLAIN_OP_COUNT; op++) {
    const a = getPlain(op);
    const movedEnd = inline.always(moveNodes(a, 0, f, list, end, max(limit, goalLimit), output));
    const outputEnd = finishStep(firstStep + op, movedEnd, limit, g + 2, depth);
    if (outputEnd === output) continue;
    evaluateSuccessors(composeLazily(f, a, frame + X_A), a, x, outputEnd, g + 2, depth);
  }
}

/** The 36 steps a b P3. */
function applyThreeSlots(x: i32, list: i32, end: i32, g: i32, depth: i32): void {
  if (getRemainingSlots(g + 3) < 0) return;
  countSteps(PLAIN_OP_COUNT * PLAIN_OP_COUNT, list, end, x);
  const frame = getFrame(depth);
  const output = getNodeList(depth);
  const goalLimit = getGoalPoseLimit(max(0, getRemainingSlots(g + 3)));
  const relaxedX = composeLazily(composeLazily(x, anyPlain, frame + X_A), anyPlain, frame + X_A_B);
  const limit = computeSharedLimit(relaxedX, anyPlain, anyPlain, g + 3, depth);
  for (let opA = 0; opA < PLAIN_OP_COUNT; opA++) {
    const a = getPlain(opA);
    let xa = 0;
    for (let opB = 0; opB < PLAIN_OP_COUNT; opB++) {
      const b = getPlain(opB);
      const movedEnd = inline.always(moveNodes(a, b, x, list, end, max(limit, goalLimit), output));
      const outputEnd = finishStep(A_B_P3 + PLAIN_OP_COUNT * opA + opB, movedEnd, limit, g + 3, depth);
      if (outputEnd === output) continue;
      if (xa === 0) xa = composeLazily(x, a, frame + X_A);
      evaluateSuccessors(composeLazily(xa, b, frame + X_A_B), b, a, outputEnd, g + 3, depth);
    }
  }
}

/** P3, the only step that reads Z. */
export function applyZStep(x: i32, prev1: i32, z: i32, list: i32, end: i32, g: i32, depth: i32): void {
  countSteps(1, list, end, z);
  applyOneSlot(P3, z, x, prev1, list, end, g, depth);
}

/** The other eight steps that read Y. P1 is one, because the next Z depends on Y. */
export function applyYSteps(x: i32, prev1: i32, y: i32, list: i32, end: i32, g: i32, depth: i32): void {
  countExpanded(countNodes(list, end));
  countSteps(2, list, end, y);
  applyOneSlot(P1, x, x, prev1, list, end, g, depth);
  applyOneSlot(P2, y, x, prev1, list, end, g, depth);
  applyTwoSlots(A_P3, y, x, list, end, g, depth);
}

/** The 42 steps that read only X. */
export function applyXSteps(x: i32, list: i32, end: i32, g: i32, depth: i32): void {
  const slots = getRemainingSlots(g);
  if (slots < 2) return;
  if (isEnabled(WITHOUT_Y))
    end = pruneNodes(computePoseLimit(x, alwaysCrash, alwaysCrash, slots), list, end, WITHOUT_Y);
  if (end === list) return;
  applyTwoSlots(A_P2, x, x, list, end, g, depth);
  applyThreeSlots(x, list, end, g, depth);
}

/** Whether to prune by the composed map of `f` before tightening it. All but Z have just passed a shared bound. */
function shouldPruneFirst(f: i32, isZ: bool): bool {
  return isLazy(f) && Functions.getTighteningCost(f) > (isZ ? 0 : MAX_CHEAP_IMAGE_SIZE);
}

/** Prunes the list of `depth`, whose X is `f`. The rest enter the open list, or with few slots left go depth first. */
function evaluateSuccessors(f: i32, prev1: i32, prev2: i32, end: i32, g: i32, depth: i32): void {
  const slots = getRemainingSlots(g);
  if (slots <= 0) return;
  const frame = getFrame(depth);
  const list = getNodeList(depth);
  const isStored = depth === 0 && slots >= load<i32>(MIN_SLOTS_TO_STORE);
  addWork(2);
  if (isStored && shouldPruneFirst(f, load<i32>(frame) === P3)) {
    const looseY = composeLazily(prev1, f, frame + NEW_Y);
    const looseZ = composeLazily(prev2, looseY, frame + NEW_Z);
    end = pruneNodes(computePoseLimit(f, looseY, looseZ, slots), list, end, LEVEL_BOUND);
    if (end === list) return;
  }
  const x = isStored ? Functions.tightenLevelBound(f) : f;
  const y = composeLazily(prev1, x, frame + NEW_Y);
  const z = composeLazily(prev2, y, frame + NEW_Z);
  end = pruneNodes(computePoseLimit(x, y, z, slots), list, end, LEVEL_BOUND);
  if (end === list) return;
  if (isStored && load<i32>(ROUND_MODE) === BEAM) {
    insertRankedNodes(x, y, z, prev1, prev2, list, end, g);
    return;
  }

  let fullEnd = end;
  if (isEnabled(WITHOUT_Z) && z !== alwaysCrash)
    fullEnd = partitionNodes(computePoseLimit(x, y, alwaysCrash, slots), list, end);
  recordPruning(WITHOUT_Z, fullEnd < end);
  if (isStored) {
    const bucket = createBucket(prev1, prev2, countNodes(list, end), countNodes(list, fullEnd), g);
    fillBucket(bucket, list, end, load<i32>(frame));
    insertBucket(bucket, Functions.materializeFunction(x), g);
    return;
  }
  applyZStep(x, prev1, z, list, end, g, depth + 1);
  if (fullEnd === list) return;
  applyYSteps(x, prev1, y, list, fullEnd, g, depth + 1);
  applyXSteps(x, list, fullEnd, g, depth + 1);
}
