import { InputError, quoteText } from '../../common/input-error.js';
import { Budget } from '../../search/budget.js';
import type { Limits } from '../../search/limits.js';
import type { ProgressOptions } from '../../search/progress.js';
import { buildNamedNetwork, type NamedEdge, type NamedNetwork } from '../graph/network.js';
import { computeHittingTime } from './hitting-time.js';
import { createClassicalEvaluator, createQuantumEvaluator } from './probabilities.js';

const MAX_WALK_TIME = 1e6;
export const MAX_SAMPLES = 100_000;

export interface WalkOptions extends Limits, ProgressOptions {
  /** The names of the start vertex and the target vertex. */
  readonly from: string;
  readonly to: string;
  /** From 0 to 10^6. */
  readonly time: number;
  /** How many evenly spaced times to give, from 0 to `time`. None by default. */
  readonly samples?: number;
  /** Counts repeated edges, and loops at both their ends. They are ignored by default. */
  readonly multigraph?: boolean;
}

/** The probability that each walk is on the target at `time`. */
export interface WalkSample {
  readonly time: number;
  readonly quantum: number;
  readonly classical: number;
}

export interface WalkResult extends WalkSample {
  /** The mean steps that the plain random walk takes to arrive. Null if no path leads there. */
  readonly hittingTime: number | null;
  readonly samples: WalkSample[];
}

/**
 * Simulates the continuous-time quantum and classical walks from `options.from` on the graph with these
 * `edges`. Returns their probabilities at `to` at `time`, and the hitting time. Throws LimitReached at a limit.
 *
 * @example
 * simulateWalk([['a', 'b'], ['b', 'c']], { from: 'a', to: 'c', time: 2 }).hittingTime; // 4
 */
export function simulateWalk(edges: readonly NamedEdge[], options: WalkOptions): WalkResult {
  const { names, network } = buildNamedNetwork(edges);
  return computeWalk({ names, network: options.multigraph ? network : network.toSimpleGraph() }, options);
}

/** @internal */
export function computeWalk(graph: NamedNetwork, options: Omit<WalkOptions, 'multigraph'>): WalkResult {
  const { names } = graph;
  const { time, samples = 0 } = options;
  if (!(time >= 0 && time <= MAX_WALK_TIME))
    throw new InputError(`the time must be from 0 to ${MAX_WALK_TIME}, not ${time}`);
  if (!(Number.isInteger(samples) && samples >= 0 && samples <= MAX_SAMPLES))
    throw new InputError(`the samples must be a whole number from 0 to ${MAX_SAMPLES}, not ${samples}`);
  const [start, target] = [options.from, options.to].map((name) => {
    const vertex = names.indexOf(name.normalize());
    if (vertex >= 0) return vertex;
    const firstName = quoteText(names[0] ?? '');
    throw new InputError(`the graph has no vertex ${quoteText(name)}; its first is ${firstName}`);
  });
  const budget = new Budget(options);
  const { network, vertices } = graph.network.extractComponent(start);
  const problem = { network, from: 0, to: vertices.indexOf(target), time };

  const getConstantProbability = (): number => Number(start === target);
  const canMove = problem.to >= 0 && network.edgeCount > 0;
  const [evaluateQuantum, evaluateClassical] = canMove
    ? [createQuantumEvaluator(problem, budget), createClassicalEvaluator(problem, budget)]
    : [getConstantProbability, getConstantProbability];
  const computeSample = (time: number): WalkSample => {
    budget.tick();
    return { time, quantum: evaluateQuantum(time), classical: evaluateClassical(time) };
  };
  // The last digits are rounding error, and would turn an integer into 4.999….
  const computeMeanSteps = (): number =>
    start === target ? 0 : Number(computeHittingTime(problem, budget).toPrecision(12));
  return {
    ...computeSample(time),
    hittingTime: problem.to < 0 ? null : computeMeanSteps(),
    samples: Array.from({ length: samples }, (_, i) => computeSample(time * (i / Math.max(1, samples - 1)))),
  };
}
