import { LimitReached } from '../../../search/limits.js';
import { SLICE_WORK } from './kernel.js';
import { LayerSearch } from './layer-search.js';
import { OpenUnits } from './open-units.js';
import type { RoundTask, UnitResult, WorkAssignment, WorkCounters } from './round.js';
import type { Store } from './store.js';
import type { WorkUnit } from './unit.js';

/** Per thread, the open list may use this much however little memory remains. */
const MIN_OPEN_LIST_BYTES = 1 << 17;
const MAX_REMOTE_UNIT_NODES = 1 << 17;
/** Duplicates are not detected across units, so a unit is split for remote workers only after about a second. */
const WORK_BEFORE_SPLITTING = 50_000_000;

/** Searches one round at a time: as one unit if it fits in the store, or else as several, here or remotely. */
export class RoundSearch {
  task: RoundTask | null = null;
  /** The cost bound of the units assigned from now on. It only decreases within a round. */
  costBound = 0;
  /** The number of units that remote workers could take. */
  requestedUnitCount = 0;
  peakBytes = 0;
  private units = new OpenUnits([]);
  /** The unit in the store. */
  private active: { readonly id: number; readonly layers: LayerSearch; work: number } | null = null;
  private reclaimed: WorkAssignment | null = null;
  private nextId = 0;

  /** `maxUnitBytes` is the memory for pending units. */
  constructor(
    private readonly store: Store,
    private readonly maxUnitBytes: number,
    private readonly sliceWork = SLICE_WORK,
    private readonly onWork: (counters: WorkCounters) => void,
  ) {}

  /** Whether one of its units occupies the store. */
  get isSearching(): boolean {
    return this.active !== null;
  }

  start(task: RoundTask, units: readonly WorkUnit[] = [task.roots]): void {
    this.task = task;
    this.costBound = task.round.costBound;
    this.units = new OpenUnits(units);
    this.completeIfDone();
  }

  cancel(): void {
    this.task = this.active = null;
    this.units = new OpenUnits([]);
  }

  tightenCostBound(costBound: number): void {
    this.costBound = Math.min(this.costBound, costBound);
  }

  /** Runs one slice, or returns false if it has no unit. Unless `isSearching`, the workers must be paused. */
  step(canTakeUnits: boolean): boolean {
    this.active ??= this.activateUnit(canTakeUnits);
    const { active } = this;
    if (!active) return false;
    const { id, layers } = active;
    if (!this.isAssigned(id)) {
      this.active = null;
      return true;
    }
    layers.step(this.sliceWork);
    const counters = layers.takeCounters();
    active.work += counters.work;
    const isRequested = this.requestedUnitCount > 0 && !this.units.hasPending;
    if (layers.isOver && this.task?.round.width) this.finishBeam(layers, counters);
    else if (layers.isOver || (isRequested && active.work > WORK_BEFORE_SPLITTING && layers.hasProgress)) {
      if (layers.isOutOfMemory) throw new LimitReached('memory');
      const remainder = layers.exportRemainder();
      this.active = null;
      this.submitResult(id, { remainder, goalNodes: layers.takeGoalNodes(), load: layers.load, counters });
    } else this.deliverResults(layers.takeGoalNodes(), counters);
    return true;
  }

  /** Returns the unsearched part of the round, and delivers the goal nodes found so far. */
  exportUnits(): WorkUnit[] {
    const { active, units } = this;
    if (!active || !this.isAssigned(active.id)) return units.getAll();
    const remainder = active.layers.exportRemainder();
    this.task?.onGoalNodes(active.layers.takeGoalNodes());
    return [...units.getAll(active.id), ...remainder];
  }

  assignRemoteUnit(): WorkAssignment | null {
    return this.units.hasPending ? this.assignUnit(MAX_REMOTE_UNIT_NODES) : null;
  }

  /** Whether the unit `id` is assigned and has no result yet. */
  isAssigned(id: number): boolean {
    return this.units.isAssigned(id);
  }

  /** Searches a remote worker's `assignment` here too, if no unit is pending. The first result counts. */
  reclaimUnit(assignment: WorkAssignment): void {
    this.reclaimed = assignment;
  }

  /** Idempotent. The round completes when every unit, and every remainder, has a result. */
  submitResult(id: number, { goalNodes, remainder, load, counters }: UnitResult): void {
    if (!this.isAssigned(id)) return;
    this.deliverResults(goalNodes, counters);
    this.units.completeUnit(id, remainder, load, 2 * this.requestedUnitCount);
    this.peakBytes = Math.max(this.peakBytes, this.units.bytes);
    this.completeIfDone();
  }

  private activateUnit(canTakeUnits: boolean): RoundSearch['active'] {
    const { store, units } = this;
    const assignment = canTakeUnits && units.hasPending ? this.assignUnit(Infinity) : this.reclaimed;
    this.reclaimed = null;
    if (!assignment) return null;
    const { id, round, unit } = assignment;
    const maxBytes = Math.max(store.threadCount * MIN_OPEN_LIST_BYTES, this.maxUnitBytes - units.bytes);
    return { id, layers: new LayerSearch(store, round, unit, maxBytes), work: 0 };
  }

  private assignUnit(maxNodes: number): WorkAssignment {
    const id = this.nextId++;
    const round = { ...(this.task as RoundTask).round, costBound: this.costBound };
    return { id, round, unit: this.units.assignUnit(id, maxNodes) };
  }

  private deliverResults(goalNodes: WorkUnit, counters: WorkCounters): void {
    this.onWork(counters);
    this.task?.onGoalNodes(goalNodes);
  }

  /** A beam that fills the store is abandoned, not split. */
  private finishBeam(layers: LayerSearch, counters: WorkCounters): void {
    const { task } = this;
    this.deliverResults(layers.takeGoalNodes(), counters);
    this.cancel();
    if (layers.phase === 'done') task?.onComplete(this.costBound);
  }

  private completeIfDone(): void {
    const { task } = this;
    if (!this.units.isEmpty) return;
    this.cancel();
    task?.onComplete(this.costBound);
  }
}
