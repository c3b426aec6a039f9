import { InputError } from '../../common/input-error.js';
import { SEARCH_FUNCTIONS } from '../algorithms.js';
import { type InPlaceSpace, idastarInPlace } from '../backtrack.js';
import { Budget } from '../budget.js';
import type { Problem } from '../explorer.js';
import { LimitReached } from '../limits.js';
import { type Path, type SearchResult, withBudget } from '../result.js';
import { BLIND, type Heuristic, markInadmissible, validateEstimate } from '../space.js';
import { isInPlace, MoveTree, withEstimate } from './move-tree.js';
import type { Row, Run } from './rows.js';
import { createStrictSpace } from './strict-space.js';
import type { HeuristicFactory, Instance, RunLimits, Space } from './suite.js';

/** A space with its heuristic built: either a problem and a heuristic, or one in-place space. */
type PreparedSearch = { readonly space: Space } & (
  | { readonly inPlace: InPlaceSpace }
  | { readonly problem: Problem; readonly heuristic: Heuristic }
);

export function prepareSearch(space: Space, budget: Budget, factory?: HeuristicFactory): PreparedSearch {
  const created = factory?.create(space, budget) ?? BLIND;
  if (isInPlace(created)) return { space, inPlace: created };
  if (isInPlace(space)) return { space, inPlace: withEstimate(space, created as Heuristic<InPlaceSpace>) };
  return { space, problem: space, heuristic: created as Heuristic };
}

type Failure = LimitReached | InputError;

/** Classifies `error` as a limit or an error in the user module `source`. Rethrows internal errors. */
export function toFailure(error: unknown, source?: string): Failure {
  if (error instanceof LimitReached) return error;
  // A module that imports another copy of Zoe throws a different class.
  if ((error as Error)?.name === 'LimitReached') return new LimitReached((error as LimitReached).reason);
  if (source !== undefined)
    return new InputError(error instanceof InputError ? error.reason : `${error}`, undefined, source);
  if (error instanceof InputError) return error;
  throw error;
}

export interface TrialOutcome {
  readonly row: Partial<Row>;
  readonly path: Path | null;
  /** Whether the search stored states written by user code. */
  readonly hasUserStates?: boolean;
}

/** One algorithm and heuristic on one instance. Unless `assumeAdmissible`, the heuristic only orders the search. */
export class Trial {
  constructor(
    private readonly instance: Instance,
    private readonly factory: HeuristicFactory | undefined,
    private readonly run: Run,
    private readonly limits: RunLimits,
    private readonly assumeAdmissible: boolean,
  ) {}

  runOnce(): TrialOutcome {
    const { instance, factory, limits } = this;
    const budget = new Budget(limits);
    const row: Partial<Row> = {};
    let path: Path | null = null;
    let hasUserStates = false;
    let setupMs: number | undefined;
    let ms: number | undefined;
    try {
      const prepared = this.setUpSearch(budget);
      setupMs = budget.clock.elapsedMs;
      hasUserStates =
        instance.sourceFile !== undefined && 'problem' in prepared && !('offsets' in prepared.problem);
      if (factory) Object.assign(row, describeHeuristic(prepared));
      const result = budget.runWithWorkLimit(limits.maxExpanded ?? Infinity, () =>
        this.executeSearch(prepared, budget),
      );
      ms = budget.clock.elapsedMs;
      path = result?.path ?? null;
      const stopped = { stoppedBy: 'expansions', expanded: budget.counters.expanded };
      const fields = result ? this.toRowFields(result) : stopped;
      Object.assign(row, fields, path && instance.replayPath?.(prepared.space, path));
    } catch (error) {
      const failure = toFailure(error, instance.sourceFile);
      if (failure instanceof InputError) throw failure;
      Object.assign(row, { stoppedBy: failure.reason });
    }
    ms ??= budget.clock.elapsedMs;
    setupMs ??= ms;
    const times = { ms, setupMs, searchMs: ms - setupMs, samples: 1 };
    return { row: { bytes: budget.allocator.peakBytes, ...row, ...times }, path, hasUserStates };
  }

  /** Repeats the run `sampleCount` times without limits, since `runOnce` finished within them. */
  async measureTimings(sampleCount: number): Promise<Partial<Row>> {
    // Imported lazily: the benchmark package loads slowly, and many runs are not sampled.
    const { measureTiming } = await import('./timing.js');
    const createBudget = (): Budget => new Budget({ memoryLimit: Infinity });
    let prepared: PreparedSearch;
    const setup = await measureTiming(() => {
      prepared = this.setUpSearch(createBudget());
    }, sampleCount);
    const search = await measureTiming(() => this.executeSearch(prepared, createBudget()), sampleCount);
    return {
      ms: setup.ms + search.ms,
      setupMs: setup.ms,
      setupSpread: setup.spread,
      searchMs: search.ms,
      searchSpread: search.spread,
      samples: sampleCount,
    };
  }

  /** Repeats the search for up to `maxExpanded` expansions, and throws if the space writes a value outside int32. */
  validateStateWords(maxExpanded: number): void {
    const budget = new Budget(this.limits);
    const prepared = this.setUpSearch(budget);
    if (!('problem' in prepared) || 'offsets' in prepared.problem) return;
    const strict = { ...prepared, problem: createStrictSpace(prepared.problem) };
    budget.runWithWorkLimit(maxExpanded, () => this.executeSearch(strict, budget));
  }

  private toRowFields({ status, stoppedBy, path, lowerBound, stats }: SearchResult): Partial<Row> {
    const isUnfinished = this.run.algorithm === 'exact' && (status === 'feasible' || status === 'unknown');
    return {
      status,
      stoppedBy: stoppedBy ?? (isUnfinished ? 'expansions' : null),
      cost: path?.cost,
      length: path?.labels.length,
      lowerBound,
      expanded: stats.expanded,
      expandedBeforeLastLayer: path && stats.expandedBeforeLastLayer,
      generated: stats.generated,
      evaluations: this.factory && stats.evaluations,
      reopened: stats.reopened,
      bytes: stats.bytes,
    };
  }

  private setUpSearch(budget: Budget): PreparedSearch {
    return prepareSearch(this.instance.createSpace(budget), budget, this.factory);
  }

  private executeSearch(prepared: PreparedSearch, budget: Budget): SearchResult {
    const { instance, assumeAdmissible } = this;
    const { algorithm, weight } = this.run;
    if (algorithm === 'exact') return instance.runExactSolver?.(this.limits) as SearchResult;
    const options = withBudget(budget, { weight: weight ?? undefined, maxCost: instance.maxCost });
    const search = SEARCH_FUNCTIONS[algorithm];
    const runAlgorithm = (problem: Problem, heuristic: Heuristic): SearchResult =>
      search(problem, assumeAdmissible ? heuristic : markInadmissible(heuristic), options);
    if ('problem' in prepared) return runAlgorithm(prepared.problem, prepared.heuristic);
    const { inPlace } = prepared;
    if (algorithm === 'idastar') {
      const inadmissible = { estimate: () => inPlace.estimate(Infinity), admissible: false };
      return idastarInPlace(assumeAdmissible ? inPlace : withEstimate(inPlace, inadmissible), options);
    }
    const tree = new MoveTree(inPlace, budget);
    const result = runAlgorithm(tree, tree);
    tree.moveToNode(0);
    return result;
  }
}

/** Returns the heuristic's declared admissibility, and its estimate for the start state. */
function describeHeuristic(prepared: PreparedSearch): Partial<Row> {
  if ('inPlace' in prepared) {
    const startEstimate = validateEstimate(prepared.inPlace.estimate(Infinity));
    return { declaredAdmissible: prepared.inPlace.admissible === true, startEstimate };
  }
  const { problem, heuristic } = prepared;
  const start =
    'offsets' in problem ? problem.states.slice(0, problem.width) : Int32Array.from(problem.start);
  const startEstimate = validateEstimate(heuristic.estimate(start));
  return { declaredAdmissible: heuristic.admissible === true, startEstimate };
}
