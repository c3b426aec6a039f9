// Cards on one maze, ranked.
import type { Entry } from './entry.js';
import { toNameKey } from './names.js';
import type { Optimum } from './optimum.js';

export type Grade = Entry & {
  /** Among each team's best card that reaches the goal. Equal lengths share a rank: 1, 2, 2, 4. */
  readonly rank: number | null;
  /** Null unless it is proved. */
  readonly optimum: number | null;
  /** The card's length minus the optimum. Null unless that is proved; the next two fields bound it. */
  readonly distance: number | null;
  readonly distanceAtLeast: number | null;
  readonly distanceAtMost: number | null;
};

/** The earliest slot in which any card reached the goal. That card, truncated there, would also win. */
export function findMinGoalSlot(entries: readonly Entry[]): number | null {
  const slots = entries.flatMap(({ outcome, slot }) => (outcome === 'goal' && slot !== null ? slot : []));
  return slots.length > 0 ? slots.reduce((min, slot) => Math.min(min, slot)) : null;
}

/** Returns a grade for each of `entries`, in the same order. */
export function gradeEntries(
  entries: readonly Entry[],
  { status, length: best, lowerBound }: Optimum,
): Grade[] {
  const winners = entries.flatMap((entry) => (entry.outcome === 'goal' ? entry : []));
  const ranked = selectFirstPerTeam(winners.sort((a, b) => a.length - b.length));
  const ranks = new Map<Entry, number>();
  for (let i = 0, rank = 1; i < ranked.length; i++) {
    if (ranked[i].length > ranked[rank - 1].length) rank = i + 1;
    ranks.set(ranked[i], rank);
  }
  const optimum = status === 'optimal' ? best : null;
  return entries.map((entry) => {
    const getExcess = (length: number | null): number | null =>
      entry.outcome === 'goal' && length !== null ? entry.length - length : null;
    return {
      ...entry,
      rank: ranks.get(entry) ?? null,
      optimum,
      distance: getExcess(optimum),
      distanceAtLeast: getExcess(best),
      distanceAtMost: getExcess(lowerBound),
    };
  });
}

/** The ranked cards, then the others that were read, then the unreadable. Ties stay in the order given. */
export function sortByRank(grades: readonly Grade[]): Grade[] {
  const getSortKey = ({ rank, outcome }: Grade): number =>
    rank ?? grades.length + (outcome === 'unreadable' ? 2 : 1);
  return grades.toSorted((a, b) => getSortKey(a) - getSortKey(b));
}

/** By rank, without a team's other attempts. */
export function selectBestPerTeam(grades: readonly Grade[]): Grade[] {
  return selectFirstPerTeam(sortByRank(grades));
}

function selectFirstPerTeam<T extends Entry>(entries: readonly T[]): T[] {
  const firsts = new Map<string | T, T>();
  for (const entry of entries) {
    // A printed code holds only a prefix of a long name, which two teams may share.
    const key = entry.teamFrom === 'file' || entry.team.endsWith('…') ? entry : toNameKey(entry.team);
    if (!firsts.has(key)) firsts.set(key, entry);
  }
  return [...firsts.values()];
}

export function describeDistance({ distance, distanceAtLeast, distanceAtMost }: Grade): string {
  if (distanceAtLeast === null) return '';
  if (distance === null) return `+${distanceAtLeast} to +${distanceAtMost}`;
  return distance === 0 ? 'optimal' : `+${distance}`;
}

export function describeTotals(grades: readonly Grade[]): string {
  const countOutcome = (outcome: Grade['outcome']): number =>
    grades.filter((entry) => entry.outcome === outcome).length;
  const unreadableCount = countOutcome('unreadable');
  const unreadable = unreadableCount > 0 ? `, and ${unreadableCount} could not be read` : '';
  return `${countOutcome('goal')} of ${grades.length} reached the goal${unreadable}.`;
}
