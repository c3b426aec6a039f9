import { BLUE, FLOOR, WALL, YELLOW } from '../../robot/model/maze.js';
import type { PoseTable } from '../../robot/model/pose-table.js';
import { type CandidateMaze, createCandidate } from './candidate.js';
import { type DesignConstraints, getMinPlainLength } from './constraints.js';
import {
  areEquivalent,
  computePoses,
  findVisitedSquares,
  removeBlue,
  replaceSquare,
} from './maze-metrics.js';
import { MAX_WORK, type Prover } from './prover.js';

/** Removes unreachable floor, and each colour without which the maze still meets `constraints`. */
export function simplifyMaze(
  initial: CandidateMaze,
  constraints: DesignConstraints,
  prover: Prover,
): CandidateMaze {
  let candidate = initial;
  const meetsConstraints = (simpler: CandidateMaze): boolean => {
    const keys = ['poses', 'hardestPoses'] as const;
    if (keys.every((key) => areEquivalent(simpler[key], candidate[key]))) return true;
    if (simpler.plainLength < getMinPlainLength(constraints)) return false;
    return prover.findWitness(simpler, prover.proveOptimum(simpler.maze, MAX_WORK)) !== null;
  };

  // Removing a colour can make more floor unreachable, or another colour redundant.
  for (let previous: CandidateMaze | null = null; candidate !== previous;) {
    candidate = fillUnreachableFloor(candidate, constraints);
    previous = candidate;
    for (const [square, kind] of previous.maze.squares.entries()) {
      if (kind !== BLUE && kind !== YELLOW) continue;
      prover.tick();
      const simpler = createCandidate(replaceSquare(candidate.maze, square, FLOOR), constraints);
      if (simpler && meetsConstraints(simpler)) candidate = simpler;
    }
  }
  return candidate;
}

/**
 * No slide ends next to unreachable floor that lies ahead, and a blue move that would enter it crashes anyway.
 * So filling it changes no card's outcome. But with the blue squares turned to floor the robot may go there,
 * and a new wall may stop it on a way to the goal. Then that floor stays.
 */
function fillUnreachableFloor(candidate: CandidateMaze, constraints: DesignConstraints): CandidateMaze {
  const { maze, poses, hardestPoses } = candidate;
  const keepVisited = (...tables: PoseTable[]): CandidateMaze | null => {
    const visited = new Set(tables.flatMap((table) => [...findVisitedSquares(table)]));
    const squares = maze.squares.map((kind, square) => (visited.has(square) ? kind : WALL));
    return createCandidate({ ...maze, squares }, constraints);
  };
  const filled = keepVisited(poses, hardestPoses);
  return filled ?? keepVisited(poses, hardestPoses, computePoses(removeBlue(maze))) ?? candidate;
}
