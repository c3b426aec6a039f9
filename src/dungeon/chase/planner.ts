// The searches that `solve` and `limit` are made of, and the one budget that they share.

import { type Fraction, gcd, toFraction } from '../../common/fraction.js';
import { searchBestFirst } from '../../search/best-first.js';
import { Budget } from '../../search/budget.js';
import { LimitReached, type Limits } from '../../search/limits.js';
import type { ProgressOptions } from '../../search/progress.js';
import { type SearchResult, type Statistics, withBudget } from '../../search/result.js';
import type { ExactDungeon, ExactWaypoint } from '../model/plan.js';
import { createRefinedGrids, type Grid } from './grid.js';
import { createDistanceHeuristic, createSetSizeHeuristic, createSubsetDominance } from './heuristics.js';
import { type TripQuery, TripSpace } from './trip-space.js';
import { EVERY_STEP, SparseTurnDepths, type TurnDepths } from './turn-depths.js';

interface TripPlan {
  readonly waypoints: ExactWaypoint[];
  /** Every turn short of an arm's end is at a multiple of this. */
  readonly step: Fraction;
}

type TripSolution = TripPlan & { readonly turns: number[] };
type TripSearch = { readonly space: TripSpace; readonly result: SearchResult };

/** Each method throws LimitReached when the budget ends. */
export class Planner {
  /** No plan at the step of the last `findOptimalPlan` call takes less time. */
  lowerBound = 0;
  private timePerUnit = 0;
  private readonly budget: Budget;
  private readonly counters = { generated: 0, reopened: 0 };

  constructor(limits: Limits & ProgressOptions) {
    this.budget = new Budget({
      ...limits,
      onProgress: (progress) =>
        limits.onProgress?.({ ...progress, lowerBound: progress.lowerBound * this.timePerUnit }),
    });
  }

  get stats(): Statistics {
    const { counters, clock, allocator } = this.budget;
    return { expanded: counters.expanded, ...this.counters, ms: clock.elapsedMs, bytes: allocator.peakBytes };
  }

  /** A plan of greedy trips at the coarsest step that has one. Null proves nothing. */
  findGreedyPlan(dungeon: ExactDungeon): TripPlan | null {
    for (const grid of createRefinedGrids(dungeon)) {
      const found = this.findTrips(grid, EVERY_STEP, 'greedy');
      if (found) return found;
    }
    return null;
  }

  /** Some plan at the grid's step, or null if there is none. */
  findPlanAtStep(grid: Grid): TripPlan | null {
    const greedy = this.findTrips(grid, EVERY_STEP, 'greedy');
    if (greedy) return greedy;
    // Where the gaps are single steps, the relaxation is exact.
    for (const turns = new SparseTurnDepths(grid.maxSteps); ;) {
      const found = this.findTrips(grid, turns, 'refute-step');
      if (!found || !turns.refineGaps(found.turns)) return found;
    }
  }

  /**
   * A plan at any step, or a proof that no cop has one. Each relaxed solution shows which gaps between turn
   * depths it exploits, and those are split until the relaxation fails or a real plan is found.
   */
  decideSolvability(dungeon: ExactDungeon): TripPlan | 'refuted' | 'undecided' {
    const greedy = this.findGreedyPlan(dungeon);
    if (greedy) return greedy;
    const [grid] = createRefinedGrids(dungeon).slice(-1);
    const turns = new SparseTurnDepths(grid.maxSteps);
    for (let nextAttemptSize = 0; ;) {
      const relaxed = this.findTrips(grid, turns, 'refute-all');
      if (!relaxed) return 'refuted';
      const isRefined = turns.refineGaps(relaxed.turns);
      if (isRefined && turns.size < nextAttemptSize) continue;
      // A failed unrelaxed search costs as much as the refutation, so it runs only when `turns.size` doubles.
      nextAttemptSize = 2 * turns.size;
      const feasible = this.findTrips(grid, turns, 'any');
      if (feasible) return feasible;
      if (!isRefined) return 'undecided';
    }
  }

  /** The quickest plan at the grid's step, given `incumbent`. Null if its distances overflow a double. */
  findOptimalPlan(grid: Grid, incumbent: TripPlan): TripPlan | null {
    const depths = incumbent.waypoints.map(({ depth }) => Number(depth.divide(grid.unit).numerator));
    const distance = depths.reduce((sum, depth) => sum + 2 * depth, 0) - depths[depths.length - 1];
    if (!Number.isSafeInteger(2 * distance)) return null;
    const timePerUnit = grid.unit.multiply(toFraction(grid.thiefSpeed)).divide(toFraction(grid.copSpeed));
    this.timePerUnit = timePerUnit.toNumber();
    const { space, result } = this.runSearch(grid, EVERY_STEP, 'optimal', distance - 1);
    const bound = Math.min(result.lowerBound, distance);
    this.lowerBound = timePerUnit.multiply(toFraction(bound)).toNumber();
    if (result.stoppedBy) throw new LimitReached(result.stoppedBy);
    return result.path ? { waypoints: space.toWaypoints(result.path), step: incumbent.step } : incumbent;
  }

  private findTrips(grid: Grid, turns: TurnDepths, query: TripQuery): TripSolution | null {
    const { space, result } = this.runSearch(grid, turns, query);
    if (result.stoppedBy) throw new LimitReached(result.stoppedBy);
    if (!result.path) return null;
    const usedTurns = result.path.labels.map((label) => space.getTurn(label));
    const depths = usedTurns.map((turn) => BigInt(turns.getDepth(turn)));
    const commonDivisor = Number(depths.reduce(gcd, 0n));
    const steps = turns === EVERY_STEP ? 1 : commonDivisor & -commonDivisor;
    const step = grid.unit.multiply(toFraction(grid.step * steps));
    return { waypoints: space.toWaypoints(result.path), step, turns: usedTurns };
  }

  private runSearch(grid: Grid, turns: TurnDepths, query: TripQuery, maxCost?: number): TripSearch {
    const { budget, counters } = this;
    const isOptimal = query === 'optimal';
    // Unless the cost is distance, one non-greedy trip outweighs any difference in set size.
    const weights = { cost: isOptimal ? 1 : grid.lengths[0] * grid.lengths.length, estimate: 1 };
    return budget.runInScope(() => {
      const space = new TripSpace(grid, turns, query, budget);
      const heuristic = (isOptimal ? createDistanceHeuristic : createSetSizeHeuristic)(space.store);
      const dominance = createSubsetDominance(space.store, isOptimal, budget);
      const result = searchBestFirst(space, heuristic, weights, withBudget(budget, { maxCost }), dominance);
      counters.generated += result.stats.generated;
      counters.reopened += result.stats.reopened;
      return { space, result };
    });
  }
}
