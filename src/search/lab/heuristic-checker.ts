import { formatCount } from '../../common/counts.js';
import { Budget } from '../budget.js';
import { compileWithBudget } from '../compile.js';
import type { Path } from '../result.js';
import { checkAgainstReference, checkInPlace, type FailingState, type SpaceCheck } from './check.js';
import { isInPlace } from './move-tree.js';
import { buildReferenceGraph, buildSampledReference, type ReferenceGraph } from './reference-graph.js';
import type { Row } from './rows.js';
import type { HeuristicFactory, Instance, RunLimits, Space } from './suite.js';
import { prepareSearch, toFailure } from './trial.js';

const MAX_MOVES_SHOWN = 24;

/** Compiled once for all heuristics. The state ids in `reference` are valid only for this `space` object. */
interface CompiledSpace {
  readonly space: Space;
  readonly reference: ReferenceGraph;
  readonly budget: Budget;
}

/** Checks the heuristics of one instance, exactly if it fits within the limits. */
export class HeuristicChecker {
  private readonly compiled: CompiledSpace | null;

  constructor(
    readonly instance: Instance,
    private readonly limits: RunLimits,
    mayFit: boolean,
  ) {
    this.compiled = mayFit ? this.compileSpace() : null;
  }

  /** Returns the check's fields for the rows of `factory`. A sample includes `paths`. */
  checkHeuristic(factory: HeuristicFactory, paths: readonly Path[]): Partial<Row> {
    const { instance, compiled } = this;
    const budget = compiled?.budget ?? new Budget(this.limits);
    return budget.runWithNewDeadline(() => {
      const prepared = prepareSearch(compiled?.space ?? instance.createSpace(budget), budget, factory);
      const { space } = prepared;
      if ('inPlace' in prepared)
        return this.toRowFields(space, checkInPlace(prepared.inPlace, paths, budget));
      const { problem, heuristic } = prepared;
      const reference =
        compiled?.reference ??
        ('offsets' in problem
          ? buildReferenceGraph(problem, budget)
          : buildSampledReference(problem, heuristic, paths, budget));
      return this.toRowFields(space, checkAgainstReference(reference, heuristic, budget));
    });
  }

  private compileSpace(): CompiledSpace | null {
    const { instance } = this;
    const budget = new Budget(this.limits);
    try {
      const space = instance.createSpace(budget);
      if (isInPlace(space) || 'offsets' in space) return null;
      const graph = instance.compileGraph?.(space, budget) ?? compileWithBudget(space, budget);
      return { space, budget, reference: buildReferenceGraph(graph, budget) };
    } catch (error) {
      // Rethrows internal errors only. An error in user code recurs in the sampled check, which reports it.
      toFailure(error, instance.sourceFile);
      return null;
    }
  }

  private toRowFields(space: Space, check: SpaceCheck): Partial<Row> {
    const { instance } = this;
    const { overestimate, inconsistency, exact } = check;
    const formatMoves = (labels: readonly number[]): string =>
      labels.map((label) => instance.formatMove?.(label) ?? label).join(' ');
    const formatLocation = ({ labels, state }: FailingState): string => {
      const moves =
        labels.length > MAX_MOVES_SHOWN ? formatCount(labels.length, 'move') : formatMoves(labels);
      const prefix = moves ? `After ${moves}` : 'At the start';
      return state.length > 0
        ? `${prefix}, at ${instance.formatState?.(space, state) ?? `state [${state.join(' ')}]`}`
        : prefix;
    };
    return {
      ...check,
      ...instance.convertCounterexamples?.(space, check),
      overestimateMoves: overestimate && (formatMoves(overestimate.labels) || 'start'),
      inconsistencyMoves: inconsistency && formatMoves([...inconsistency.labels, inconsistency.label]),
      whyNotAdmissible:
        overestimate &&
        `${formatLocation(overestimate)}, it estimates ${overestimate.estimate}, and the true distance is ${exact ? '' : 'at most '}${overestimate.distance}.`,
      whyNotConsistent:
        inconsistency &&
        `${formatLocation(inconsistency)}, ${instance.formatMove?.(inconsistency.label) ?? `move ${inconsistency.label}`} takes its estimate from ${inconsistency.estimate} to ${inconsistency.nextEstimate}${inconsistency.cost === 1 ? '' : `, at a cost of ${inconsistency.cost}`}.`,
    };
  }
}
