// Lists of SearchNodes, each an address range `[list, end)`, and their paths. A PathNode is allocated only when
// a goal node or a stored successor needs it.
import { COST_BOUND, GOAL_NODES, ROUND_MODE } from '../constants/header';
import { GOAL_POSE, NO_COST } from '../constants/poses';
import { JOIN } from '../constants/records';
import { ALL_PATHS, ONE_PATH } from '../constants/round-modes';
import { SAME_POSE } from '../constants/rules';
import * as Step from '../constants/steps';
import { commitRecord, createPathNode, reserveRecord } from './arena';
import { push } from './atomics';
import { isEnabled, recordPruning } from './counters';
import { costs, FRAME_BYTES, frames, getCost, poseIndexes } from './layout';
import { GOAL_BYTES, NODE_BYTES, toGoal, toNode, toPath } from './records';

/** Where a pose is in the current node list, which `findNode` validates, and in the image of the current X. */
@unmanaged
export class PoseIndex {
  listOffset: i32;
  imageIndex: i32;
}

export function getPoseIndex(pose: i32): PoseIndex {
  return changetype<PoseIndex>(poseIndexes + i32(offsetof<PoseIndex>()) * pose);
}

/** A frame's first word is the step being applied at `depth`. */
export function getFrame(depth: i32): i32 {
  return frames + depth * FRAME_BYTES;
}

/** Returns a permanent PathNode equal to the temporary `path`, which becomes an alias of it. */
export function persistPath(path: i32): i32 {
  const poseAndStep = toPath(path).poseAndStep;
  if ((poseAndStep & Step.MASK) === Step.NONE && toPath(path).parent !== 0) return toPath(path).parent;
  const permanent = createPathNode(toPath(path).parent, poseAndStep);
  toPath(path).parent = permanent;
  toPath(path).poseAndStep = (poseAndStep & ~Step.MASK) | Step.NONE;
  return permanent;
}

/** Adds `path` as a second path to `node`. */
export function joinPaths(node: i32, path: i32): void {
  const join = createPathNode(persistPath(toNode(node).path) | JOIN, persistPath(path));
  toNode(node).path = createPathNode(join, (toNode(node).pose << Step.BITS) | Step.NONE);
}

/** Returns the node with `pose` in a list built by `appendNode`, or 0. */
export function findNode(list: i32, end: i32, pose: i32): i32 {
  const node = list + (getPoseIndex(pose).listOffset & -NODE_BYTES);
  return u32(node - list) < u32(end - list) && toNode(node).pose === pose ? node : 0;
}

export function appendNode(list: i32, end: i32, pose: i32, path: i32): i32 {
  getPoseIndex(pose).listOffset = end - list;
  toNode(end).pose = pose;
  toNode(end).path = path;
  return end + NODE_BYTES;
}

/** Removes nodes with `pose >= limit` from `[list, end)` in place; returns the new end address. */
export function pruneNodes(limit: i32, list: i32, end: i32, rule: i32): i32 {
  let newEnd = list;
  for (let node = list; node < end; node += NODE_BYTES) {
    const fields = load<i64>(node);
    store<i64>(newEnd, fields);
    newEnd += i32(i32(fields) < limit) * NODE_BYTES;
  }
  recordPruning(rule, newEnd < end);
  return newEnd;
}

/** Moves nodes with `pose < limit` to the front of `[list, end)`; returns the address where they end. */
export function partitionNodes(limit: i32, list: i32, end: i32): i32 {
  let middle = list;
  for (let node = list; node < end; node += NODE_BYTES) {
    const fields = load<i64>(node);
    store<i64>(node, load<i64>(middle));
    store<i64>(middle, fields);
    middle += i32(i32(fields) < limit) * NODE_BYTES;
  }
  return middle;
}

function recordGoalNode(pose: i32, path: i32, g: i32, depth: i32): void {
  let parent = persistPath(path);
  for (let i = 0; i < depth; i++) parent = createPathNode(parent, load<i32>(getFrame(i)));
  const goal = reserveRecord(GOAL_BYTES);
  commitRecord(GOAL_BYTES);
  toGoal(goal).g = g;
  toGoal(goal).parent = parent;
  toGoal(goal).poseAndStep = (pose << Step.BITS) | load<i32>(getFrame(depth));
  push(GOAL_NODES, goal);

  // The race between threads is benign: either value is valid.
  const roundMode = load<i32>(ROUND_MODE);
  if (roundMode === ONE_PATH) store<u16>(costs + 2 * pose, NO_COST);
  else if (roundMode !== ALL_PATHS) store<i32>(COST_BOUND, min(load<i32>(COST_BOUND), g + getCost(pose) - 1));
}

/** Records the goal nodes among new successors, and keeps one node per pose below `limit`. Returns the new end. */
export function filterSuccessors(list: i32, end: i32, limit: i32, g: i32, depth: i32): i32 {
  const canMerge = isEnabled(SAME_POSE) && load<i32>(ROUND_MODE) !== ALL_PATHS && end - list > NODE_BYTES;
  let newEnd = list;
  for (let node = list; node < end; node += NODE_BYTES) {
    const pose = toNode(node).pose;
    const path = toNode(node).path;
    if (g + getCost(pose) <= load<i32>(COST_BOUND)) recordGoalNode(pose, path, g, depth);
    if (pose >= limit || pose === GOAL_POSE) continue;
    if (canMerge && findNode(list, newEnd, pose) !== 0) recordPruning(SAME_POSE, true);
    else newEnd = appendNode(list, newEnd, pose, path);
  }
  return newEnd;
}
