// A path found by one run can prove another run's heuristic inadmissible, even if no check does.
import { exceedsBound } from '../result.js';
import type { Row } from './rows.js';

/** Returns the fields to add to a row if `rows` prove its `heuristic` inadmissible, and otherwise null. */
export function findRefutation({ heuristic }: Row, rows: readonly Row[]): Partial<Row> | null {
  if (heuristic === null) return null;
  const heuristicRows = rows.filter((row) => row.heuristic === heuristic);
  const minCost = Math.min(...rows.map(({ cost }) => cost ?? Infinity));
  const hasOverestimated = ({ declaredAdmissible, lowerBound, status, algorithm }: Row): boolean =>
    declaredAdmissible === true &&
    (exceedsBound(lowerBound ?? 0, minCost) ||
      (status === 'feasible' && (algorithm === 'astar' || algorithm === 'idastar')));
  const refutedRow = heuristicRows.find(({ admissible }) => admissible === false);
  if (!refutedRow && !heuristicRows.some(hasOverestimated)) return null;
  const whyNotAdmissible =
    refutedRow?.whyNotAdmissible ??
    `A search that assumed admissibility proved a lower bound above ${minCost}, the cost of a known path.`;
  return { verdict: 'not admissible', admissible: false, whyNotAdmissible };
}

export function assumesAdmissibility({ declaredAdmissible, status }: Row): boolean {
  return declaredAdmissible === true && (status === 'optimal' || status === 'unsolvable');
}

/** Downgrades each `optimal` or `unsolvable` status that assumed a heuristic which `rows` refute. */
export function applyRefutations(rows: readonly Row[]): Row[] {
  return rows.map((row) => {
    const refutation = row.admissible === false ? null : findRefutation(row, rows);
    if (!refutation) return row;
    const status = assumesAdmissibility(row) ? (row.cost === null ? 'unknown' : 'feasible') : row.status;
    return { ...row, ...refutation, status };
  });
}
