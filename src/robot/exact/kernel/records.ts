// The kernel's fixed-size records. Pointers are i32 addresses, with 0 for null, and `toX` views one as a record.
import { BUCKET_COUNT, BUCKET_NODES, GOAL_G, GOAL_PATH, GROUP_X } from '../constants/records';

/** The last step of a path. A search node in the open list is stored in this form. */
@unmanaged
export class PathNode {
  /** 0 for a root. If the JOIN bit is set, `poseAndStep` is the address of a second parent. */
  parent: i32;
  poseAndStep: i32;
}

/** A search node being expanded. All nodes of a list share their functions and their g. */
@unmanaged
export class SearchNode {
  pose: i32;
  /** This thread's copy of the stored PathNode that it descends from. The frames hold the steps since. */
  path: i32;
}

/** Open nodes that share g and the functions of their last three slots. `count` PathNodes follow it. */
@unmanaged
export class NodeBucket {
  next: i32;
  /** The last slot's function is X, and these precede it: Y is `prev1` then X, and Z is `prev2` then Y. */
  prev1: i32;
  prev2: i32;
  /** During expansion, the next bucket with the same Y. */
  sibling: i32;
  count: u16;
  /** The first `fullCount` nodes take every step. The others can succeed only by P3. */
  fullCount: u16;
  rank: i32;
}

/** Stands for all buckets of one layer that have the function `x`. */
@unmanaged
export class Group {
  next: i32;
  x: i32;
}

/** A node that ends its block within the cost bound. Its last two fields are a PathNode. */
@unmanaged
export class GoalNode {
  next: i32;
  g: i32;
  parent: i32;
  poseAndStep: i32;
}

export const NODE_BYTES = i32(offsetof<SearchNode>());
export const GROUP_BYTES = i32(offsetof<Group>());
export const GOAL_BYTES = i32(offsetof<GoalNode>());

export function toPath(address: i32): PathNode {
  return changetype<PathNode>(address);
}

export function toNode(address: i32): SearchNode {
  return changetype<SearchNode>(address);
}

export function toBucket(address: i32): NodeBucket {
  if (offsetof<NodeBucket>('count') !== BUCKET_COUNT || offsetof<NodeBucket>() !== BUCKET_NODES)
    ERROR('BUCKET_COUNT or BUCKET_NODES does not match NodeBucket');
  return changetype<NodeBucket>(address);
}

export function toGroup(address: i32): Group {
  if (offsetof<Group>('x') !== GROUP_X) ERROR('GROUP_X does not match Group');
  return changetype<Group>(address);
}

export function toGoal(address: i32): GoalNode {
  if (offsetof<GoalNode>('g') !== GOAL_G || offsetof<GoalNode>('parent') !== GOAL_PATH)
    ERROR('GOAL_G or GOAL_PATH does not match GoalNode');
  return changetype<GoalNode>(address);
}
