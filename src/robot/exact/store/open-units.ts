import { countNodes, getUnitBytes, splitUnit, type WorkUnit } from './unit.js';

/** A unit from which parts are split off, the next with `partSize` nodes. */
interface PendingUnit {
  unit: WorkUnit;
  partSize: number;
}

/** The fraction of a store that a part should fill. A larger part detects more duplicates, but may overflow. */
const TARGET_LOAD = 0.75;
/** The load assumed for a part that overflowed. */
const OVERFLOW_LOAD = 2.5;
const MAX_GROWTH = 3;
const MIN_PART_COUNT = 5;

/** The unsearched units of one round. */
export class OpenUnits {
  /** A stack: depth-first order keeps few units pending. */
  private readonly pending: PendingUnit[];
  private readonly assigned = new Map<number, { unit: WorkUnit; source: PendingUnit }>();

  constructor(units: readonly WorkUnit[]) {
    this.pending = units.filter((unit) => countNodes(unit) > 0).map((unit) => ({ unit, partSize: Infinity }));
  }

  get isEmpty(): boolean {
    return this.pending.length + this.assigned.size === 0;
  }

  get hasPending(): boolean {
    return this.pending.length > 0;
  }

  get bytes(): number {
    return this.getAll().reduce((sum, unit) => sum + getUnitBytes(unit), 0);
  }

  /** The pending and assigned units, except `excludedId`. */
  getAll(excludedId?: number): WorkUnit[] {
    const assigned = [...this.assigned].filter(([id]) => id !== excludedId).map(([, part]) => part);
    return [...this.pending, ...assigned].map(({ unit }) => unit);
  }

  assignUnit(id: number, maxNodes: number): WorkUnit {
    const source = this.pending.at(-1) as PendingUnit;
    const [unit, remainder] = splitUnit(source.unit, Math.min(maxNodes, source.partSize));
    if (remainder) source.unit = remainder;
    else this.pending.pop();
    this.assigned.set(id, { unit, source });
    return unit;
  }

  isAssigned(id: number): boolean {
    return this.assigned.has(id);
  }

  /** Replaces the unit `id` by its `remainder`, to be split into at least `partCount` parts. */
  completeUnit(id: number, remainder: readonly WorkUnit[], load: number, partCount: number): void {
    const { unit, source } = this.assigned.get(id) as { unit: WorkUnit; source: PendingUnit };
    this.assigned.delete(id);
    const growth = Math.min(MAX_GROWTH, TARGET_LOAD / (remainder.length > 0 ? OVERFLOW_LOAD : load));
    source.partSize = countNodes(unit) * growth;
    for (const unit of remainder)
      this.pending.push({ unit, partSize: countNodes(unit) / Math.max(MIN_PART_COUNT, partCount) });
  }
}
