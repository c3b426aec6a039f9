// Specialises the core's `compile` and `goalDistances`: a pose is its own index and has six edges, so no
// hashing or edge lists are needed. This dominates the screening of candidate mazes, and the solving of very
// large ones.
import { FixedDeque } from '../../common/collections.js';
import type { Budget } from '../../search/budget.js';
import { PLAIN_OP_COUNT } from './card.js';
import type { Maze, Pose } from './maze.js';
import { CRASH_POSE, GOAL_POSE, START_POSE } from './pose-ids.js';
import { CRASHED, getRules } from './rules.js';

export { CRASH_POSE, GOAL_POSE, START_POSE };

/** The distance of a pose from which no plain instructions reach the goal. */
export const UNREACHABLE = 0x7fffffff;

/** The reachable poses in breadth-first order, with the transition table of the plain ops. */
export interface PoseTable {
  readonly maze: Maze;
  /** The number of poses, including CRASH_POSE and GOAL_POSE. */
  readonly count: number;
  /** Op `op` maps pose `p` to `next[p * PLAIN_OP_COUNT + op]`. */
  readonly next: Int32Array;
  /** Each pose in the encoding of `Rules.packPose`. */
  readonly packed: Int32Array;
  /** The poses on which a card may end and win: GOAL_POSE, then under `finish` those on green. */
  readonly goals: readonly number[];
}

export function buildPoseTable(maze: Maze, budget: Budget): PoseTable {
  const rules = getRules(maze);
  const { allocator } = budget;
  const poseIds = allocator.allocate(Int32Array, maze.squares.length * 8);
  let packed = allocator.allocate(Int32Array, 64);
  let next = allocator.allocate(Int32Array, 64 * PLAIN_OP_COUNT);
  next.fill(GOAL_POSE, PLAIN_OP_COUNT, 2 * PLAIN_OP_COUNT);
  const goals = [GOAL_POSE];
  let count = START_POSE + 1;
  packed[START_POSE] = rules.start;
  poseIds[rules.start] = START_POSE;

  for (let pose = START_POSE; pose < count; pose++) {
    budget.tick();
    if (rules.isGoal(packed[pose])) goals.push(pose);
    if (count + PLAIN_OP_COUNT > packed.length) {
      packed = allocator.grow(packed, count + PLAIN_OP_COUNT);
      next = allocator.grow(next, packed.length * PLAIN_OP_COUNT);
    }
    for (let op = 0; op < PLAIN_OP_COUNT; op++) {
      const to = rules.applyOp(packed[pose], op);
      if (to === CRASHED) continue;
      if (poseIds[to] === 0) {
        poseIds[to] = rules.isTerminal(to) ? GOAL_POSE : count;
        if (poseIds[to] === count) packed[count++] = to;
      }
      next[pose * PLAIN_OP_COUNT + op] = poseIds[to];
    }
  }
  allocator.release(poseIds);
  next = next.subarray(0, count * PLAIN_OP_COUNT);
  return { maze, count, next, packed: packed.subarray(0, count), goals };
}

export function getPose(table: PoseTable, pose: number): Pose {
  return getRules(table.maze).unpackPose(table.packed[pose]);
}

/** Each pose's goal distance in plain instructions, or UNREACHABLE. It is 0 exactly for the poses in `goals`. */
export function computePlainDistances(
  { count, next, goals }: Pick<PoseTable, 'count' | 'next' | 'goals'>,
  budget: Budget,
): Int32Array {
  // The incoming edges of each pose, as linked lists of edge indices.
  const firstInEdge = budget.allocator.allocate(Int32Array, count).fill(-1);
  const nextInEdge = budget.allocator.allocate(Int32Array, next.length);
  for (let edge = START_POSE * PLAIN_OP_COUNT; edge < next.length; edge++) {
    if ((edge & 0xfffff) === 0) budget.poll();
    nextInEdge[edge] = firstInEdge[next[edge]];
    firstInEdge[next[edge]] = edge;
  }

  const distances = budget.allocator.allocate(Int32Array, count).fill(UNREACHABLE);
  const queue = new FixedDeque<number>(Int32Array, count);
  for (const pose of goals) {
    distances[pose] = 0;
    queue.push(pose);
  }
  for (let pose = queue.shift(); pose !== undefined; pose = queue.shift()) {
    budget.tick();
    for (let edge = firstInEdge[pose]; edge >= 0; edge = nextInEdge[edge]) {
      const from = Math.floor(edge / PLAIN_OP_COUNT);
      if (distances[from] !== UNREACHABLE) continue;
      distances[from] = distances[pose] + 1;
      queue.push(from);
    }
  }
  for (const scratch of [firstInEdge, nextInEdge]) budget.allocator.release(scratch);
  return distances;
}
