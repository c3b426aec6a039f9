// The constraints that can be checked without a proof.
import { PLAIN_OP_COUNT } from '../../robot/model/card.js';
import type { Maze } from '../../robot/model/maze.js';
import type { PoseTable } from '../../robot/model/pose-table.js';
import { applyReading } from '../../robot/model/reading.js';
import { type DesignConstraints, getReadings } from './constraints.js';
import {
  computeMetrics,
  computePoses,
  computeStopDistances,
  findPlainCard,
  findStopSquares,
  type MazeMetrics,
  MOVE_OPS,
  removeBlue,
} from './maze-metrics.js';

/**
 * A maze under the easiest reading, with a reachable goal, that meets `needsTurns` and `needsBlue`. Neither the
 * hardest reading nor the restriction to `instructions` increases its `plainLength`.
 */
export interface CandidateMaze extends MazeMetrics {
  readonly maze: Maze;
  /** The poses under the hardest reading. */
  readonly hardestPoses: PoseTable;
  /** The ops of a card that changes along with the maze. The goal stays on its route. */
  readonly guide?: readonly number[];
}

/** The count of plain ops that `instructions` allows. */
export function countPlainOps({ instructions }: DesignConstraints): number {
  return instructions.includes('R') ? PLAIN_OP_COUNT : MOVE_OPS;
}

export function createCandidate(
  maze: Maze,
  constraints: DesignConstraints,
  metrics = computeMetrics(computePoses(maze)),
): CandidateMaze | null {
  if (!metrics) return null;
  const { poses, plainLength } = metrics;
  if (constraints.needsTurns && findPlainCard(poses, MOVE_OPS)) return null;
  if (constraints.needsBlue && computeMetrics(computePoses(removeBlue(maze)))) return null;
  const hardestPoses =
    constraints.goal === 'all' ? computePoses(applyReading(maze, getReadings(constraints).hardest)) : poses;
  const opCount = countPlainOps(constraints);
  const isRestricted = hardestPoses !== poses || opCount < PLAIN_OP_COUNT;
  if (isRestricted && findPlainCard(hardestPoses, opCount)?.length !== plainLength) return null;
  return { ...metrics, maze, hardestPoses };
}

/** In a maze with no goal: the squares where one is likely to give a candidate, with their plain distances. */
export function findGoalSquares(
  maze: Maze,
  constraints: DesignConstraints,
  guide?: readonly number[],
): [number, number][] {
  const poses = computePoses(maze);
  const hasTurns = constraints.instructions.includes('R');
  const moveDistances = constraints.needsTurns || !hasTurns ? computeStopDistances(poses, MOVE_OPS) : null;
  const yellowDistances = constraints.needsBlue ? computeStopDistances(computePoses(removeBlue(maze))) : null;
  const guideStops = guide && findStopSquares(poses, guide);
  return [...computeStopDistances(poses)].filter(
    ([square, distance]) =>
      (hasTurns ? !moveDistances?.has(square) : moveDistances?.get(square) === distance) &&
      !yellowDistances?.has(square) &&
      (!guideStops || guideStops.has(square)),
  );
}
