import { formatInteger } from '../../common/counts.js';
import { compareBigInts, type Exact, type Fraction, maxBigInt, toFraction } from '../../common/fraction.js';
import { InputError, quoteText } from '../../common/input-error.js';
import { searchBestFirst } from '../../search/best-first.js';
import { Budget } from '../../search/budget.js';
import { getStopReason, LimitReached, type Limits } from '../../search/limits.js';
import type { ProgressOptions } from '../../search/progress.js';
import { type Status, withBudget } from '../../search/result.js';
import type { DungeonResult, DungeonStop } from '../chase/solve.js';
import { Geometry } from '../model/geometry.js';
import { type Dungeon, getNoLine, readExact } from '../model/plan.js';
import { findShortestPaths, type GraphPath } from '../model/shortest-paths.js';
import type { Cave, ExactCave, TeamPlan } from '../model/team-plan.js';
import { MAX_COPS, readCave, readJunction, toPlainTeamPlan } from '../model/team-plan.js';
import { verifyTeamPlan } from '../model/verify.js';
import type { RouteBuilder } from './route-builder.js';
import { computeBreadthFirstOrder, findEdgeSearchOrder, Scheduler } from './schedule.js';
import { buildStops, MAX_STOPS, StopSpace } from './stop-space.js';

/** The most states to expand in search of a second order, when the first is feasible. */
const ALTERNATIVE_WORK_LIMIT = 200;

export interface TeamOptions extends Limits, ProgressOptions {
  /** 1 by default. */
  readonly cops?: number;
  /** The junction of a cave where they all start: by default, the first one named. */
  readonly start?: string;
  /** Cops too few to guard the junctions stop at multiples of this. With none, it is refined until a limit. */
  readonly step?: Exact;
}

export interface TeamResult extends Omit<DungeonResult, 'covers' | 'step' | 'plan' | 'lowerBound'> {
  readonly cops: number;
  /**
   * The class of plans to which an `optimal` or `unsolvable` status applies.
   * - `every-cop`: every way of moving within the speed
   * - `one-at-a-time`: cops who take turns to move, and stop at junctions, at multiples of the step, or where
   *   they see a dead end
   */
  readonly covers: 'every-cop' | 'one-at-a-time' | null;
  /** The step of the search that gave the result. Null if the cops were enough to guard the junctions. */
  readonly step: Exact | null;
  /** The finest step that is proved to have no plan for cops who move one at a time. */
  readonly refutedStep: Exact | null;
  readonly plan: TeamPlan | null;
  /** No cops of any number see the whole dungeon sooner. */
  readonly lowerBound: number;
}

interface PlanOutcome {
  readonly routes?: readonly RouteBuilder[];
  readonly step?: Fraction;
  readonly stoppedBy?: DungeonStop;
}

/**
 * Finds a plan for `options.cops` cops who start together in `dungeon`, and checks it with `verifyTeamPlan`.
 * As many as the edge search number always have one; for fewer it searches. The result has the status, and
 * the plan and its time if there is one.
 *
 * @example
 * solveTeam({ arms: [100, 100, 100], sight: 10, speed: 2 }, { cops: 2 }).time; // 135
 */
export function solveTeam(dungeon: Dungeon | Cave, options: TeamOptions = {}): TeamResult {
  const cave = readCave(dungeon);
  const { cops = 1 } = options;
  if (!(Number.isInteger(cops) && cops >= 1 && cops <= MAX_COPS))
    throw new InputError(`the cops must be a whole number from 1 to ${MAX_COPS}, not ${cops}`);
  const start = options.start === undefined ? 0 : readJunction(cave, 'the start', options.start, getNoLine);
  const fixedStep = options.step === undefined ? undefined : readExact('the step', options.step, 'above 0');
  const planner = new TeamPlanner(cave, { start, cops }, new Budget(options));
  const { routes, step, stoppedBy } = planner.findPlan(fixedStep);

  const plan =
    routes && toPlainTeamPlan({ ...cave, cops: routes.map(({ actions }) => ({ start, actions })) });
  const verdict = plan && verifyTeamPlan(plan);
  if (verdict?.cleared === false) throw new Error(`verifyTeamPlan rejects the plan ${JSON.stringify(plan)}`);
  const { generated, lowerBound, refutedStep } = planner;
  const { counters, clock, allocator } = planner.budget;
  const isOptimal = verdict?.exactTime === lowerBound.toExact();
  const status: Status = plan ? (isOptimal ? 'optimal' : 'feasible') : stoppedBy ? 'unknown' : 'unsolvable';
  return {
    status,
    covers: isOptimal ? 'every-cop' : status === 'unsolvable' ? 'one-at-a-time' : null,
    cops,
    step: step?.toExact() ?? null,
    refutedStep: refutedStep?.toExact() ?? null,
    time: verdict?.time ?? null,
    exactTime: verdict?.exactTime ?? null,
    plan: plan ?? null,
    lowerBound: lowerBound.toNumber(),
    stoppedBy: stoppedBy ?? null,
    stats: {
      expanded: counters.expanded,
      generated,
      reopened: 0,
      ms: clock.elapsedMs,
      bytes: allocator.peakBytes,
    },
  };
}

class TeamPlanner {
  generated = 0;
  refutedStep: Fraction | undefined;
  /** The time to get within sight of the furthest point. */
  readonly lowerBound: Fraction;
  private readonly geometry: Geometry;

  constructor(
    private readonly cave: ExactCave,
    private readonly team: { readonly start: number; readonly cops: number },
    readonly budget: Budget,
  ) {
    this.geometry = new Geometry(cave);
    const { network, lengths, sight } = this.geometry;
    const paths = findShortestPaths(network, lengths, team.start);
    const unreachable = cave.names?.find((_, vertex) => !paths.has(vertex));
    if (unreachable !== undefined)
      throw new InputError(
        `no corridors lead from the start to ${quoteText(unreachable)}: plan each part by itself`,
      );
    const getEndDistance = (end: number): bigint => (paths.get(network.ends[end]) as GraphPath).distance;
    const eccentricity = lengths
      .map((length, i) => (getEndDistance(2 * i) + length + getEndDistance(2 * i + 1)) / 2n)
      .reduce(maxBigInt);
    this.lowerBound = this.geometry.toFeet(this.geometry.computeRunTime(maxBigInt(eccentricity - sight, 0n)));
  }

  findPlan(fixedStep?: Fraction): PlanOutcome {
    try {
      const routes = this.planWithGuards();
      if (routes) return { routes };
      for (const step of fixedStep ? [fixedStep] : this.generateStepSizes()) {
        const found = this.budget.runInScope(() => this.searchAtStep(step));
        if (found === 'too-many-stops') {
          if (!fixedStep) return { stoppedBy: 'precision' };
          const reason = `it gives over ${formatInteger(MAX_STOPS)} stops`;
          throw new InputError(`a step of ${step.toExact()} is too small: ${reason}`);
        }
        if (found) return { routes: found, step };
        this.refutedStep = step;
      }
      return { step: fixedStep };
    } catch (error) {
      return { stoppedBy: getStopReason(error) };
    }
  }

  private planWithGuards(): RouteBuilder[] | null {
    const { geometry, team, budget } = this;
    const scheduler = new Scheduler(geometry, team.start, team.cops, budget);
    if (this.lowerBound.numerator === 0n) return scheduler.buildRoutes([]);
    const outward = computeBreadthFirstOrder(geometry.network, team.start);
    const workLimit = scheduler.computeMakespan(outward) === null ? Infinity : ALTERNATIVE_WORK_LIMIT;
    const [best] = [outward, findEdgeSearchOrder(geometry.network, team.cops, workLimit, budget)]
      .flatMap((order) => {
        const time = order && scheduler.computeMakespan(order);
        return order && time !== null ? [{ order, time }] : [];
      })
      .sort((a, b) => compareBigInts(a.time, b.time));
    if (!best) return null;
    const lowerBound = this.lowerBound.toScaledInteger(geometry.scale);
    return scheduler.buildRoutes(scheduler.improveOrder(best.order, lowerBound));
  }

  /** First a step too long to put a stop inside any corridor, and then its halves, by way of the sight. */
  private *generateStepSizes(): Generator<Fraction> {
    const { lengths, sight } = this.cave;
    const two = toFraction(2);
    let step = sight.numerator > 0n ? sight : lengths[0];
    while (lengths.some((length) => length.compare(step) > 0)) step = step.multiply(two);
    for (; ; step = step.divide(two)) yield step;
  }

  private searchAtStep(step: Fraction): RouteBuilder[] | null | 'too-many-stops' {
    const { team, budget } = this;
    const geometry = new Geometry(this.cave, [step]);
    const stops = buildStops(geometry, team.start, step.toScaledInteger(geometry.scale));
    if (!stops) return 'too-many-stops';
    const space = new StopSpace(geometry, stops, team, budget);
    const weights = { cost: 0, estimate: 1 };
    const dominance = space.createDominance();
    const result = searchBestFirst(space, space.heuristic, weights, withBudget(budget), dominance);
    this.generated += result.stats.generated;
    if (result.stoppedBy) throw new LimitReached(result.stoppedBy);
    return result.path && space.buildRoutes(result.path.labels);
  }
}
