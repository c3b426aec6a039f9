// `zoe/search`. Every export here is stable public API.
export { astar, greedy, type WeightedOptions, weightedAstar } from './astar.js';
export { type InPlaceSpace, idastarInPlace } from './backtrack.js';
export { bfs } from './bfs.js';
export { maxHeuristic, sumHeuristic } from './combine.js';
export { compile } from './compile.js';
export type { Predecessors } from './distances.js';
export type { Problem } from './explorer.js';
export type { Graph } from './graph.js';
export { type IdaOptions, idastar } from './idastar.js';
export {
  type CheckOptions,
  checkHeuristic,
  type FailingMove,
  type FailingState,
  type SpaceCheck,
} from './lab/check.js';
export type { BenchModule } from './lab/module-suite.js';
export { LimitReached, type Limits, type StopReason } from './limits.js';
export { type Abstraction, type PatternDatabase, patternDatabase } from './pattern-database.js';
export type { Progress } from './progress.js';
export type { Path, SearchOptions, SearchResult, Statistics, Status } from './result.js';
export type { Heuristic, StateSpace, Successors } from './space.js';
