// Metrics that need no proof. They take a fraction of a millisecond, so they screen candidates.
import { type Instruction, OPS, PLAIN_OP_COUNT } from '../../robot/model/card.js';
import { BLUE, FLOOR, type Maze } from '../../robot/model/maze.js';
import {
  buildPoseTable,
  CRASH_POSE,
  computePlainDistances,
  type PoseTable,
  START_POSE,
  UNREACHABLE,
} from '../../robot/model/pose-table.js';
import { executeSlot } from '../../robot/model/repeats.js';
import { CRASHED, getRules } from '../../robot/model/rules.js';
import { Budget } from '../../search/budget.js';

/** The plain ops below this are moves, and the rest rotations. */
export const MOVE_OPS = 3;

export interface MazeMetrics {
  readonly poses: PoseTable;
  /** The length of the shortest card without repeats. */
  readonly plainLength: number;
  /** The moves, from all poses, after which the goal can still be reached. The fewer, the smaller a proof. */
  readonly liveMoves: number;
}

export function computePoses(maze: Maze): PoseTable {
  return buildPoseTable(maze, new Budget());
}

/** Null if no card reaches the goal. */
export function computeMetrics(poses: PoseTable): MazeMetrics | null {
  const distances = computePlainDistances(poses, new Budget());
  if (distances[START_POSE] === UNREACHABLE) return null;
  let liveMoves = 0;
  for (let pose = START_POSE; pose < poses.count; pose++) {
    for (let op = 0; op < MOVE_OPS; op++)
      if (distances[poses.next[pose * PLAIN_OP_COUNT + op]] !== UNREACHABLE) liveMoves++;
  }
  return { poses, plainLength: distances[START_POSE], liveMoves };
}

/** A shortest card of the first `opCount` plain ops, or null if none reaches the goal. */
export function findPlainCard(poses: PoseTable, opCount: number): Instruction[] | null {
  const next = poses.next.map((to, edge) => (edge % PLAIN_OP_COUNT < opCount ? to : CRASH_POSE));
  const distances = computePlainDistances({ ...poses, next }, new Budget());
  if (distances[START_POSE] === UNREACHABLE) return null;
  let pose = START_POSE;
  return Array.from({ length: distances[START_POSE] }, () => {
    const successors = next.subarray(pose * PLAIN_OP_COUNT, (pose + 1) * PLAIN_OP_COUNT);
    const op = successors.findIndex((to) => distances[to] < distances[pose]);
    pose = successors[op];
    return OPS[op];
  });
}

/** In a maze with no goal: the distance to each stop square but the start, by the first `opCount` plain ops. */
export function computeStopDistances(poses: PoseTable, opCount = PLAIN_OP_COUNT): Map<number, number> {
  const { count, next, packed } = poses;
  const depths = new Int32Array(count);
  const distances = new Map<number, number>();
  const queue = [START_POSE];
  for (const pose of queue) {
    if (!distances.has(packed[pose] >> 3)) distances.set(packed[pose] >> 3, depths[pose]);
    for (let op = 0; op < opCount; op++) {
      const to = next[pose * PLAIN_OP_COUNT + op];
      if (to <= START_POSE || depths[to] > 0) continue;
      depths[to] = depths[pose] + 1;
      queue.push(to);
    }
  }
  distances.delete(packed[START_POSE] >> 3);
  return distances;
}

/** In a maze with no goal: the squares on which one of a card's steps ends. */
export function findStopSquares({ next, packed }: PoseTable, ops: readonly number[]): Set<number> {
  const stops = new Set<number>();
  const playStep = (from: number, op: number): number => {
    const to = next[from * PLAIN_OP_COUNT + op];
    if (to === CRASH_POSE) return CRASHED;
    stops.add(packed[to] >> 3);
    return to;
  };
  for (let slot = 0, pose = START_POSE; slot < ops.length && pose !== CRASHED; slot++)
    pose = executeSlot(ops, slot, pose, playStep);
  return stops;
}

/** The squares that the robot can stand on or pass over without crashing. */
export function findVisitedSquares({ maze, count, packed }: PoseTable): Set<number> {
  const rules = getRules(maze);
  const visited = new Set([rules.start >> 3]);
  const observer = { onEnter: (x: number, y: number) => void visited.add(y * maze.width + x), onCrash() {} };
  for (let pose = START_POSE; pose < count; pose++) {
    for (let op = 0; op < MOVE_OPS; op++)
      if (rules.applyOp(packed[pose], op) !== CRASHED) rules.applyOp(packed[pose], op, observer);
  }
  return visited;
}

export function replaceSquare(maze: Maze, square: number, kind: number): Maze {
  return { ...maze, squares: maze.squares.with(square, kind) };
}

export function removeBlue(maze: Maze): Maze {
  return { ...maze, squares: maze.squares.map((kind) => (kind === BLUE ? FLOOR : kind)) };
}

/** Whether every card does the same in both mazes. */
export function areEquivalent(a: PoseTable, b: PoseTable): boolean {
  if (a.count !== b.count || `${a.goals}` !== `${b.goals}`) return false;
  return a.next.every((pose, edge) => pose === b.next[edge]);
}
