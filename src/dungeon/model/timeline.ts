import { bisectLastIndex } from '../../common/bisect.js';
import { Heap } from '../../common/collections.js';
import { formatInteger } from '../../common/counts.js';
import { compareBigInts, maxBigInt, minBigInt, sortUnique } from '../../common/fraction.js';
import { InputError } from '../../common/input-error.js';
import { Geometry, type Leg } from './geometry.js';
import type { ExactTeamPlan } from './team-plan.js';
import type { Interval, Step, ThiefSet } from './thief-set.js';
import { computeInitialSet, mergeIntervals, Propagation } from './thief-set.js';

/** The maximum of steps × (corridors + cops), where every corridor is simulated in every step. */
const MAX_WORK = 20_000_000;
const MAX_BYTES = 500e6;
/** The junction of a dungeon's arms. */
const JUNCTION = 0;

interface TimedLeg extends Leg {
  readonly start: bigint;
  readonly duration: bigint;
}

/** A corridor's intervals before a step. */
interface Snapshot {
  readonly step: number;
  readonly intervals: readonly Interval[];
}

/** The steps from `first` up to `end`, and the corridors whose thieves decide what happens in them. */
interface Period {
  readonly first: number;
  readonly end: number;
  readonly corridors: readonly number[];
}

/** The exact simulation of a whole plan, in steps that end whenever any cop's leg does. */
export class Timeline {
  readonly geometry: Geometry;
  /** The time before each step, and after the last. The last step takes no time, so that every plan has one. */
  readonly times: readonly bigint[];
  /** Each cop's legs. His last one stands still for ever. */
  private readonly legs: TimedLeg[][];
  private readonly history: Snapshot[][];
  /** For one cop in arms, his trips from the junction. In any other plan each step is a period. */
  private readonly trips: Period[] | null;
  /** The memory use of `history` and `legs`, counted in intervals. */
  private storedIntervals = 0;
  private readonly maxIntervals: number;
  /** The trip that was last replayed. */
  private replayCache: { first: number; corridors: Set<number>; propagations: Propagation[] } | undefined;

  /** With a `grain`, a step can be cut into that many exact parts. */
  constructor(plan: ExactTeamPlan, grain = 1n) {
    const quantities = plan.cops.flatMap(({ actions }) =>
      actions.map((action) => ('wait' in action ? action.wait : action.to)),
    );
    const geometry = new Geometry(plan, quantities, grain);
    this.geometry = geometry;
    this.maxIntervals = MAX_BYTES / (100 + geometry.scale.toString(16).length);
    this.trips = !plan.names && plan.cops.length === 1 ? [] : null;
    const maxSteps = this.trips ? Infinity : Math.floor(MAX_WORK / (plan.lengths.length + plan.cops.length));
    const assertStepCount = (stepCount: number): void => {
      if (stepCount > maxSteps)
        throw new InputError(
          `the plan is too long for this many corridors: it has over ${formatInteger(maxSteps)} steps`,
        );
    };
    this.legs = plan.cops.map(({ start, actions }) => {
      const end = plan.network.ends.indexOf(start);
      const startDepth = geometry.getEndDepth(end);
      let idleLeg: Leg = { corridor: end >> 1, from: startDepth, to: startDepth };
      let time = 0n;
      const legs: TimedLeg[] = [];
      const addLeg = ({ corridor, from, to }: Leg, duration: bigint): void => {
        legs.push({ corridor, from, to, start: time, duration });
        idleLeg = { corridor, from: to, to };
        time += duration;
        assertStepCount(legs.length);
        this.storedIntervals += 2;
        this.assertCapacity(this.storedIntervals);
      };
      for (const action of actions) {
        if ('wait' in action) {
          if (action.wait.numerator > 0n) addLeg(idleLeg, action.wait.toScaledInteger(geometry.scale));
        } else {
          const [from, to] = [action.from, action.to].map((depth) => depth.toScaledInteger(geometry.scale));
          for (const leg of geometry.splitLeg({ corridor: action.corridor, from, to }))
            addLeg(leg, geometry.computeRunTime(leg.to - leg.from));
        }
      }
      addLeg(idleLeg, 0n);
      return legs;
    });
    const times = sortUnique(this.legs.flatMap((legs) => legs.map(({ start }) => start)));
    assertStepCount(times.length);
    this.times = [...times, times[times.length - 1]];
    this.history = plan.lengths.map(() => []);
    if (this.trips) this.simulateTrips(this.trips);
    else this.simulateSteps();
  }

  get stepCount(): number {
    return this.times.length - 1;
  }

  get duration(): bigint {
    return this.times[this.stepCount];
  }

  /** What the cops do from the start of a step until a time within it, by default its end. */
  getStep(index: number, endTime = this.times[index + 1]): Step {
    const now = this.times[index];
    const cops = this.legs.map((legs) => {
      const { corridor, from, to, start, duration } =
        legs[bisectLastIndex(legs.length, (i) => legs[i].start <= now)];
      const computeDepth = (time: bigint): bigint =>
        from === to ? to : from + ((to - from) * (time - start)) / duration;
      return { corridor, from: computeDepth(now), to: computeDepth(endTime) };
    });
    return { duration: endTime - now, cops };
  }

  /** The propagation in `step`. It covers the `requested` corridors, and some that hold a thief if any does. */
  getPropagation(step: number, requested: readonly number[]): Propagation {
    const { trips, geometry } = this;
    if (!trips)
      return [...this.replayPeriod({ first: step, end: step + 1, corridors: geometry.corridors })][0];
    const trip = trips[bisectLastIndex(trips.length, (i) => trips[i].first <= step)];
    let cache = this.replayCache;
    if (cache?.first !== trip.first || requested.some((arm) => !cache?.corridors.has(arm))) {
      const corridors = new Set([...requested, ...trip.corridors]);
      const propagations = [...this.replayPeriod({ ...trip, corridors: [...corridors] })];
      cache = this.replayCache = { first: trip.first, corridors, propagations };
    }
    return cache.propagations[step - trip.first];
  }

  private *replayPeriod({ first, end, corridors }: Period): Generator<Propagation> {
    let set: ThiefSet = corridors.map((corridor) => this.getIntervalsBefore(first, corridor));
    for (let step = first, intervalCount = this.storedIntervals; ;) {
      const propagation = new Propagation(this.geometry, set, this.getStep(step), corridors);
      yield propagation;
      if (++step === end) return;
      set = propagation.computeNextSet();
      for (const intervals of set) intervalCount += intervals.length + 1;
      this.assertCapacity(intervalCount);
    }
  }

  private simulateSteps(): void {
    const { geometry } = this;
    let set: ThiefSet = [];
    for (let step = 0; step < this.stepCount; step++) {
      const before = set;
      set =
        step === 0
          ? computeInitialSet(geometry, this.getStep(0, 0n).cops)
          : new Propagation(geometry, before, this.getStep(step - 1)).computeNextSet();
      set.forEach((intervals, corridor) => {
        if (intervals !== before[corridor]) this.recordSnapshot(corridor, step, intervals);
      });
    }
  }

  /**
   * A lone cop's trip is followed on two arms, however many there are: his own, and the one whose thief is
   * nearest to the junction. The intervals of any other arm only widen, and the first thief who slips into it
   * leaves a later one nothing to add. So it needs a snapshot after each trip into it, and after that thief.
   */
  private simulateTrips(trips: Period[]): void {
    const { geometry, history, times } = this;
    // `arrivalTime` is when an arm's nearest thief could reach the junction. A newer snapshot makes it stale.
    const arrivalQueue = new Heap<{ arm: number; arrivalTime: bigint; step: number }>((a, b) =>
      compareBigInts(a.arrivalTime, b.arrivalTime),
    );
    const getLastSnapshot = (arm: number): Snapshot => history[arm].at(-1) as Snapshot;
    const enqueueArm = (arm: number): void => {
      const { step, intervals } = getLastSnapshot(arm);
      if (intervals.length > 0) arrivalQueue.push({ arm, arrivalTime: times[step] + intervals[0][0], step });
    };
    const { sight, lengths } = geometry;
    lengths.forEach((length, arm) => {
      history[arm] = [{ step: 0, intervals: sight < length ? [[sight, length]] : [] }];
      enqueueArm(arm);
    });

    const searched = new Set<number>();
    for (let first = 0, end = 0; ; first = end) {
      while (end < this.stepCount && this.getStep(end++).cops[0].to > 0n);
      const copArm = this.getStep(first).cops[0].corridor;
      let nearest = arrivalQueue.peek();
      while (nearest && (nearest.arm === copArm || nearest.step !== getLastSnapshot(nearest.arm).step)) {
        arrivalQueue.pop();
        nearest = arrivalQueue.peek();
      }
      const trip = { first, end, corridors: nearest ? [copArm, nearest.arm] : [copArm] };
      trips.push(trip);
      if (end === this.stepCount) return;

      // How deep a thief who crossed the junction, and is still unseen, can be in any other arm.
      let entryDepth = 0n;
      let last: Propagation | undefined;
      for (last of this.replayPeriod(trip)) {
        const { duration } = last.step;
        entryDepth += duration - (entryDepth > 0n ? 0n : (last.arrivals.get(JUNCTION)?.distance ?? duration));
        if (entryDepth <= (last.visibility.get(JUNCTION) ?? 0n)) entryDepth = 0n;
      }
      searched.delete(copArm);
      if (entryDepth > 0n) {
        for (const arm of searched) {
          const entered: Interval = [sight, minBigInt(entryDepth, lengths[arm])];
          this.recordSnapshot(arm, end, mergeIntervals([entered, ...this.getIntervalsBefore(end, arm)]));
          enqueueArm(arm);
        }
        searched.clear();
      }
      searched.add(copArm);
      this.recordSnapshot(copArm, end, (last as Propagation).computeNextSet()[0]);
      enqueueArm(copArm);
    }
  }

  /** `step` must start a period. */
  private getIntervalsBefore(step: number, corridor: number): readonly Interval[] {
    const snapshots = this.history[corridor];
    const snapshot = snapshots[bisectLastIndex(snapshots.length, (i) => snapshots[i].step <= step)];
    if (!this.trips) return snapshot.intervals;
    const { sight, lengths } = this.geometry;
    const time = this.times[step] - this.times[snapshot.step];
    return mergeIntervals(
      snapshot.intervals.map(([from, to]) => [
        maxBigInt(from - time, sight),
        minBigInt(to + time, lengths[corridor]),
      ]),
    );
  }

  private recordSnapshot(corridor: number, step: number, intervals: readonly Interval[]): void {
    this.history[corridor].push({ step, intervals });
    this.storedIntervals += intervals.length + 1;
    this.assertCapacity(this.storedIntervals);
  }

  private assertCapacity(intervalCount: number): void {
    if (intervalCount > this.maxIntervals)
      throw new InputError(`the plan is too large: following it takes over ${MAX_BYTES / 1e6} MB`);
  }
}
