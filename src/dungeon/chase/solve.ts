import type { Exact, Fraction } from '../../common/fraction.js';
import { InputError, quoteText } from '../../common/input-error.js';
import { getStopReason, type Limits, type StopReason } from '../../search/limits.js';
import type { ProgressOptions } from '../../search/progress.js';
import type { Statistics, Status } from '../../search/result.js';
import type { Dungeon, ExactDungeon, ExactWaypoint, Plan } from '../model/plan.js';
import { readDungeon, readExact, toPlainPlan } from '../model/plan.js';
import { verifyPlan } from '../model/verify.js';
import { planDoubleBack } from './double-back.js';
import { createGrid, listArmsBeyondSight } from './grid.js';
import { Planner } from './planner.js';

export const STRATEGIES = ['search', 'double-back'] as const;

export interface DungeonOptions extends Limits, ProgressOptions {
  /** Find the quickest plan that turns at multiples of this. With none, find any plan, at any step. */
  readonly step?: Exact;
  /** `search` by default. `double-back` is the classic plan for three arms, and takes no `step`. */
  readonly strategy?: (typeof STRATEGIES)[number];
}

/**
 * The class of plans to which an `optimal` or `unsolvable` status applies.
 * - `step`: cops who turn at multiples of the step, or where they see an arm's end
 * - `strategy`: the double-back plan
 * - `finite-plans`: every list of waypoints
 * - `every-cop`: every way of moving within the speed
 */
export type Coverage = 'step' | 'strategy' | 'finite-plans' | 'every-cop';

/** `precision`: the result needs more precision than the search has. */
export type DungeonStop = StopReason | 'precision';

export interface DungeonResult {
  readonly status: Status;
  /** Null unless the status is `optimal` or `unsolvable`. */
  readonly covers: Coverage | null;
  /** `options.step`, or else the step at which a plan was found. */
  readonly step: Exact | null;
  readonly time: number | null;
  readonly exactTime: Exact | null;
  readonly plan: Plan | null;
  /** No plan at `options.step` takes less time. Null with no such step, or no plan. */
  readonly lowerBound: number | null;
  readonly stoppedBy: DungeonStop | null;
  readonly stats: Statistics;
}

interface Outcome {
  readonly status: Status;
  readonly covers?: Coverage;
  readonly step?: Fraction;
  readonly waypoints?: ExactWaypoint[];
  readonly stoppedBy?: DungeonStop;
}

/**
 * Finds one cop's plan that clears `dungeon`, and checks it with `verifyPlan`. With `options.step` it is the
 * quickest at that step. The result has the status, and the plan and its time if there is one.
 *
 * @example
 * solveDungeon({ arms: [60, 60, 60], sight: 10, speed: 2 }, { step: 1 }).time; // 225
 */
export function solveDungeon(dungeon: Dungeon, options: DungeonOptions = {}): DungeonResult {
  const exact = readDungeon(dungeon);
  const fixedStep = options.step === undefined ? undefined : readExact('the step', options.step, 'above 0');
  const planner = new Planner(options);
  const outcome = findPlan(planner, exact, fixedStep, options.strategy);
  const { status, covers, step, waypoints, stoppedBy } = outcome;
  const found = waypoints && buildVerifiedPlan(exact, waypoints);
  return {
    status,
    covers: covers ?? null,
    step: (fixedStep ?? step)?.toExact() ?? null,
    ...(found ?? { time: null, exactTime: null, plan: null }),
    lowerBound: fixedStep && found ? planner.lowerBound : null,
    stoppedBy: stoppedBy ?? null,
    stats: planner.stats,
  };
}

export function buildVerifiedPlan(
  dungeon: ExactDungeon,
  waypoints: readonly ExactWaypoint[],
): { time: number; exactTime: Exact; plan: Plan } {
  const plan = toPlainPlan({ ...dungeon, waypoints });
  const { cleared, time, exactTime } = verifyPlan(plan);
  if (!cleared) throw new Error(`verifyPlan rejects the solver's plan: ${JSON.stringify(plan)}`);
  return { time, exactTime, plan };
}

function findPlan(planner: Planner, dungeon: ExactDungeon, step?: Fraction, strategy = 'search'): Outcome {
  if (strategy === 'double-back') {
    if (step) throw new InputError('the double-back plan has its own depths, and takes no step');
    const { waypoints, isStalled } = planDoubleBack(dungeon);
    return isStalled ? { status: 'unsolvable', covers: 'strategy' } : { status: 'feasible', waypoints };
  }
  if (strategy !== 'search')
    throw new InputError(`the strategy must be ${STRATEGIES.join(' or ')}, not ${quoteText(`${strategy}`)}`);
  const armCount = listArmsBeyondSight(dungeon).length;
  if (armCount === 0) return { status: 'optimal', covers: 'every-cop', waypoints: [] };
  // With no sight, a thief beside the junction gets into every arm but the cop's during any trip. So he is
  // always beside it in two arms, and the next trip leaves one of them alone.
  if (armCount > 2 && dungeon.sight.numerator === 0n) return { status: 'unsolvable', covers: 'finite-plans' };

  let fallback: Outcome = { status: 'unknown' };
  try {
    if (!step) {
      const outcome = planner.decideSolvability(dungeon);
      if (outcome === 'refuted') return { status: 'unsolvable', covers: 'every-cop' };
      if (outcome === 'undecided') return { ...fallback, stoppedBy: 'precision' };
      return { status: 'feasible', ...outcome };
    }
    const grid = createGrid(dungeon, step);
    const feasible = planner.findPlanAtStep(grid);
    if (!feasible) return { status: 'unsolvable', covers: 'step' };
    fallback = { status: 'feasible', ...feasible };
    const best = planner.findOptimalPlan(grid, feasible);
    return best ? { status: 'optimal', covers: 'step', ...best } : { ...fallback, stoppedBy: 'precision' };
  } catch (error) {
    return { ...fallback, stoppedBy: getStopReason(error) };
  }
}
