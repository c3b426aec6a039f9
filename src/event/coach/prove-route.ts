import { SearchDriver } from '../../robot/exact/driver.js';
import { toMazeTables } from '../../robot/exact/maze-tables.js';
import { ExactSearch } from '../../robot/exact/search.js';
import { MAX_SLOTS } from '../../robot/model/card.js';
import type { Budget } from '../../search/budget.js';
import type { StopReason } from '../../search/limits.js';
import type { RouteTable } from './route-table.js';

export interface RouteProof {
  /** The best card found of at most `maxLength` slots, or null. */
  readonly ops: readonly number[] | null;
  readonly lowerBound: number;
  readonly stoppedBy: StopReason | null;
}

/** Finds the shortest card of at most `maxLength` slots for `table`, a route that needs at least one slot. */
export function proveRoute(table: RouteTable, maxLength: number, budget: Budget): RouteProof {
  if (maxLength === 0) return { ops: null, lowerBound: 1, stoppedBy: null };
  const driver = new SearchDriver(budget);
  driver.start(() => {
    const tables = toMazeTables(table, budget);
    const bytes = budget.allocator.maxBytes - budget.allocator.bytes;
    return new ExactSearch(tables, { slots: Math.min(maxLength, MAX_SLOTS), bytes }, budget);
  });
  driver.run();
  const { search, stoppedBy } = driver;
  search?.store.release();
  const ops = search?.best && search.best.length <= maxLength ? search.best : null;
  return { ops, lowerBound: search?.lowerBound ?? 1, stoppedBy };
}
