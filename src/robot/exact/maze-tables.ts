import type { Budget } from '../../search/budget.js';
import { type Card, OPS, PLAIN_OP_COUNT } from '../model/card.js';
import type { Maze } from '../model/maze.js';
import {
  buildPoseTable,
  computePlainDistances,
  type PoseTable,
  START_POSE,
  UNREACHABLE,
} from '../model/pose-table.js';
import { getOpRepeatLength, MAX_REPEAT_LENGTH } from '../model/repeats.js';
import { CRASH_POSE, GOAL_POSE } from './constants/poses.js';

export type Poses = Uint8Array | Uint16Array | Uint32Array;

/** The state after a card's prefix. */
export interface Origin {
  readonly pose: number;
  /** The functions of the last three slots, or fewer in a shorter prefix, newest first. */
  readonly functions: readonly Poses[];
}

/** A maze's transition tables. Dead-end poses are merged into CRASH, and the rest are sorted by plain distance. */
export interface MazeTables {
  /** Includes CRASH and ARRIVED. */
  readonly poseCount: number;
  /** A table for each plain op, padded with CRASH to a multiple of 16 entries. */
  readonly plain: readonly Poses[];
  /** Per pose, the minimum number of plain instructions to the goal. A goal pose has 0. */
  readonly distances: Int32Array;
  readonly start: number;
}

/** The instructions in `excluded` crash from every pose. */
export function buildMazeTables(maze: Maze, budget: Budget, excluded: Card = []): MazeTables {
  const poses = buildPoseTable(maze, budget);
  for (const op of excluded.map((instruction) => OPS.indexOf(instruction)))
    for (let pose = START_POSE; pose < poses.count; pose++)
      poses.next[pose * PLAIN_OP_COUNT + op] = CRASH_POSE;
  const tables = toMazeTables(poses, budget);
  for (const scratch of [poses.next, poses.packed]) budget.allocator.release(scratch);
  return tables;
}

export function toMazeTables(poses: Pick<PoseTable, 'count' | 'next' | 'goals'>, budget: Budget): MazeTables {
  const unsorted = computePlainDistances(poses, budget);
  const { numbers, count } = sortByDistance(unsorted, budget);
  const PoseArray = count <= 2 ** 8 ? Uint8Array : count <= 2 ** 16 ? Uint16Array : Uint32Array;
  const stride = Math.ceil(count / 16) * 16;
  const plain = Array.from({ length: PLAIN_OP_COUNT }, () =>
    budget.allocator.allocate<Poses>(PoseArray, stride),
  );
  const distances = budget.allocator.allocate(Int32Array, count).fill(UNREACHABLE);
  for (let pose = GOAL_POSE; pose < poses.count; pose++) {
    budget.tick();
    if (numbers[pose] === CRASH_POSE) continue;
    distances[numbers[pose]] = unsorted[pose];
    for (let op = 0; op < PLAIN_OP_COUNT; op++)
      plain[op][numbers[pose]] = numbers[poses.next[pose * PLAIN_OP_COUNT + op]];
  }
  const start = numbers[START_POSE];
  for (const scratch of [unsorted, numbers]) budget.allocator.release(scratch);
  return { poseCount: count, plain, distances, start };
}

/** Appends `op` to a valid prefix. An `op` of -1 is a slot that does nothing. */
export function advanceOrigin(
  { poseCount, plain }: MazeTables,
  { pose, functions }: Origin,
  op: number,
): Origin {
  const f =
    op < 0
      ? plain[0].map((_, from) => (from < poseCount ? from : CRASH_POSE))
      : op < PLAIN_OP_COUNT
        ? plain[op]
        : functions.slice(0, getOpRepeatLength(op)).reduce((tail, first) => first.map((to) => tail[to]));
  return { pose: f[pose], functions: [f, ...functions].slice(0, MAX_REPEAT_LENGTH) };
}

/** Numbers the poses by a counting sort on `distances`. Those with NO_WAY get CRASH. */
function sortByDistance(distances: Int32Array, budget: Budget): { numbers: Int32Array; count: number } {
  const offsets = budget.allocator.allocate(Int32Array, distances.length + 1);
  offsets[0] = GOAL_POSE;
  for (const distance of distances) if (distance !== UNREACHABLE) offsets[distance + 1]++;
  for (let i = 1; i < offsets.length; i++) offsets[i] += offsets[i - 1];
  const count = offsets[distances.length];
  const numbers = budget.allocator.allocate(Int32Array, distances.length);
  distances.forEach((distance, pose) => {
    budget.tick();
    if (distance !== UNREACHABLE) numbers[pose] = offsets[distance]++;
  });
  budget.allocator.release(offsets);
  return { numbers, count };
}
