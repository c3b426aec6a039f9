import { type Heuristic, validateEstimate } from './space.js';

/**
 * Returns the pointwise maximum of `parts`. It is admissible if every part is.
 *
 * @example
 * astar(space, maxHeuristic([rows, columns]));
 */
export function maxHeuristic<State = Int32Array>(parts: readonly Heuristic<State>[]): Heuristic<State> {
  return {
    admissible: parts.every((part) => part.admissible),
    estimate(state) {
      let max = 0;
      for (let i = 0; i < parts.length; i++) max = Math.max(max, validateEstimate(parts[i].estimate(state)));
      return max;
    },
  };
}

/**
 * Returns the pointwise sum of `parts`. `additive` (default false) declares that they partition each move's cost. The
 * sum is admissible if `additive` is true and every part is admissible.
 *
 * @example
 * idastar(space, sumHeuristic(databases, { additive: true }));
 */
export function sumHeuristic<State = Int32Array>(
  parts: readonly Heuristic<State>[],
  { additive = false }: { readonly additive?: boolean } = {},
): Heuristic<State> {
  return {
    admissible: additive && parts.every((part) => part.admissible),
    estimate(state) {
      let sum = 0;
      for (let i = 0; i < parts.length; i++) sum += validateEstimate(parts[i].estimate(state));
      return sum;
    },
  };
}
