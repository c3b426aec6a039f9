import { type DungeonResult, type STRATEGIES, solveDungeon } from '../../dungeon/chase/solve.js';
import type { Dungeon } from '../../dungeon/model/plan.js';
import { solveTeam, type TeamResult } from '../../dungeon/team/solve.js';
import { MEMORY_LIMIT_MB, serveJobs } from '../shared/job.js';

export interface PlanRequest {
  readonly dungeon: Dungeon;
  readonly cops: number;
  /** For one cop. */
  readonly strategy: (typeof STRATEGIES)[number];
}

export type PlanResponse = DungeonResult | TeamResult;

const LIMITS = { timeLimit: 20, memoryLimit: MEMORY_LIMIT_MB };

const jobs = {
  /** For one cop, reports the first feasible plan, then searches for the quickest that turns at whole feet. */
  plan({ dungeon, cops, strategy }: PlanRequest, onProgress: (first: PlanResponse) => void): PlanResponse {
    if (cops > 1) return solveTeam(dungeon, { cops, ...LIMITS });
    const first = solveDungeon(dungeon, { strategy, ...LIMITS });
    if (first.status !== 'feasible' || strategy === 'double-back') return first;
    onProgress(first);
    const optimal = solveDungeon(dungeon, { step: 1, ...LIMITS });
    return optimal.status === 'optimal' && Number(optimal.time) <= Number(first.time) ? optimal : first;
  },
};

export type Jobs = typeof jobs;
serveJobs(jobs);
