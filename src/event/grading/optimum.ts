// Bounds on the shortest card's length, from the teams' cards and a search that may have hit a limit.
import type { Solution } from '../../robot/model/solution.js';
import type { Status } from '../../search/result.js';

export interface Optimum {
  readonly status: Status;
  /** The length of the shortest card known. */
  readonly length: number | null;
  /** No shorter card exists. */
  readonly lowerBound: number;
  readonly slots: number;
}

/** `shortest` is the earliest slot in which a team reached the goal. `search`, if run, sought shorter cards. */
export function computeOptimum(shortest: number | null, search: Solution | null, slots: number): Optimum {
  const length = search?.length ?? shortest;
  const lowerBound = search?.lowerBound ?? 1;
  if (length === null)
    return { status: lowerBound > slots ? 'unsolvable' : 'unknown', length, lowerBound, slots };
  return { status: lowerBound >= length ? 'optimal' : 'feasible', length, lowerBound, slots };
}

export function describeOptimum({ status, length, lowerBound, slots }: Optimum): string {
  return {
    optimal: `The optimum is ${length}, proved.`,
    feasible: `The optimum is not proved: it is from ${lowerBound} to ${length}.`,
    unsolvable: `No card of ${slots} slots or fewer reaches the goal, proved.`,
    unknown: `The optimum is not proved: it is ${lowerBound} or more, if any card reaches the goal.`,
  }[status];
}

/** Short enough for a table's cell. Only a proved optimum is a single number. */
export function formatOptimumRange({ status, length, lowerBound }: Optimum): string {
  return {
    optimal: `${length}`,
    feasible: `${lowerBound} to ${length}`,
    unsolvable: 'none',
    unknown: `${lowerBound} or more`,
  }[status];
}
