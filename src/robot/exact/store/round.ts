import type { WorkUnit } from './unit.js';

/** A search of one block from many roots. A goal node ends a block with `g + costs[pose] <= costBound`. */
export interface Round {
  /** One of constants/round-modes.ts. */
  readonly mode: number;
  readonly costBound: number;
  readonly costs: Uint16Array;
  /** Whether `costs` are card lengths, as the bounds require. Otherwise they only mark the target poses. */
  readonly isBounded: boolean;
  /** For a beam: the number of nodes kept per layer. */
  readonly width?: number;
}

/** A round with its roots and the callbacks for its results. */
export interface RoundTask {
  readonly round: Round;
  readonly roots: WorkUnit;
  onGoalNodes(goalNodes: WorkUnit): void;
  /** Called when every unit has been searched with a cost bound of at least `searchedBound`. */
  onComplete(searchedBound: number): void;
}

/** A unit to be searched here or by a remote worker. `id` is unique within one search. */
export interface WorkAssignment {
  readonly id: number;
  readonly round: Round;
  readonly unit: WorkUnit;
}

export interface UnitResult {
  readonly goalNodes: WorkUnit;
  /** The part that is still unsearched. */
  readonly remainder: readonly WorkUnit[];
  /** The fraction of one store's capacity that the unit used. */
  readonly load: number;
  readonly counters: WorkCounters;
}

export interface WorkCounters {
  expanded: number;
  generated: number;
  work: number;
  /** A bit mask of the rules that pruned a node. */
  fired: number;
}

export function createCounters(): WorkCounters {
  return { expanded: 0, generated: 0, work: 0, fired: 0 };
}

export function addCounters(total: WorkCounters, { expanded, generated, work, fired }: WorkCounters): void {
  total.expanded += expanded;
  total.generated += generated;
  total.work += work;
  total.fired |= fired;
}
