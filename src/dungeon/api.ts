// The public API of `zoe/dungeon`, which later releases must keep compatible.

export type { Exact } from '../common/fraction.js';
export { InputError } from '../common/input-error.js';
export { type DungeonLimit, type DungeonLimitOptions, dungeonLimit } from './chase/limit.js';
export type { Coverage, DungeonOptions, DungeonResult, DungeonStop } from './chase/solve.js';
export { solveDungeon } from './chase/solve.js';
export { type EdgeFile, type GraphFileOptions, parseEdges } from './formats/graph-file.js';
export { parsePlan, parseTeamPlan } from './formats/plan-file.js';
export type { NamedEdge } from './graph/network.js';
export type {
  SearcherMove,
  SearchNumberBounds,
  SearchNumbers,
  SearchNumbersOptions,
} from './graph/search-numbers.js';
export { searchNumbers } from './graph/search-numbers.js';
export { Chase, type ChaseMoment, type Spot, type Stretch } from './model/chase.js';
export type { Dungeon, Plan, Waypoint } from './model/plan.js';
export type { Cave, TeamPlan } from './model/team-plan.js';
export type { EscapePoint, PlanVerdict, TeamVerdict } from './model/verify.js';
export { verifyPlan, verifyTeamPlan } from './model/verify.js';
export { solveTeam, type TeamOptions, type TeamResult } from './team/solve.js';
export { simulateWalk, type WalkOptions, type WalkResult } from './walk/walk.js';
