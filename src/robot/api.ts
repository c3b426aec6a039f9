// The entry point `zoe/robot`. Later releases stay compatible with every export here.

export { InputError } from '../common/input-error.js';
export { drawMaze, type PictureOptions } from './draw/maze-image.js';
export { formatCertificate } from './exact/certificate.js';
export type { ExactOptions, SolveProgress } from './exact/job.js';
export { solveSync } from './exact/solve-exact.js';
export { type Counterexample, checkHeuristic, type HeuristicCheck } from './lab/check.js';
export { type UnlimitedRobot, unlimitedSpace } from './lab/unlimited.js';
export type { Card, Instruction } from './model/card.js';
export type { Certificate } from './model/certificate.js';
export { formatMaze } from './model/format-maze.js';
export type { Heading, Maze, Mode, Pose } from './model/maze.js';
export { parseCard } from './model/parse-card.js';
export { parseMaze } from './model/parse-maze.js';
export type { Reading } from './model/reading.js';
export type { Route } from './model/routes.js';
export {
  type Outcome,
  type Step,
  trace,
  type Verdict,
  type VerifyOptions,
  verify,
} from './model/simulator.js';
export type { Solution } from './model/solution.js';
export type { Square } from './model/square-selectors.js';
export type { BufferSlot } from './nested/buffers.js';
export { type CompiledMaze, compileMaze } from './nested/compile-maze.js';
export type { CustomHeuristic, HeuristicTask, RobotState, TaskPose } from './nested/custom-heuristic.js';
export { formatDimacs } from './nested/dimacs.js';
export { decodeGraph, encodeGraph } from './nested/graph-file.js';
export { type NestedOptions, type NestedSolution, solveNested } from './nested/solve-nested.js';
