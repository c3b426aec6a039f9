import { findInterval } from '../../common/bisect.js';
import { divideToNumber, maxBigInt, minBigInt } from '../../common/fraction.js';
import { findEscapeRoute, type RoutePoint } from './escape.js';
import type { Leg } from './geometry.js';
import type { Plan } from './plan.js';
import { type ExactTeamPlan, readAsTeamPlan } from './team-plan.js';
import { type Interval, mergeIntervals, Propagation, type ThiefSet } from './thief-set.js';
import { Timeline } from './timeline.js';

/** A position: `depth` feet along arm `arm`. */
export interface Spot {
  readonly arm: number;
  readonly depth: number;
}

/** The interval of arm `arm` between two depths, in feet. */
export interface Stretch {
  readonly arm: number;
  readonly from: number;
  readonly to: number;
}

/** One moment of a chase, in feet. */
export interface ChaseMoment {
  readonly time: number;
  readonly cop: Spot;
  /** What the cop sees. */
  readonly seen: Stretch[];
  /** Where the thief can still be. */
  readonly hiding: Stretch[];
  /** A thief who gets away, if the plan lets one. */
  readonly thief: Spot | null;
}

/** @internal The `arm` of a position is its corridor. */
export interface TeamMoment extends Omit<ChaseMoment, 'cop'> {
  readonly cops: readonly Spot[];
}

/** A time is rounded to this many parts of a step, and simulated exactly from there. */
const STEP_SUBDIVISIONS = 1 << 24;

/**
 * Simulates `plan` once, after which any moment is cheap to get, as for an animation. Throws InputError if
 * `plan` is invalid.
 *
 * @example
 * const chase = new Chase(plan);
 * const { cop, hiding } = chase.at(chase.duration / 2);
 */
export class Chase {
  readonly arms: readonly number[];
  readonly sight: number;
  readonly speed: number;
  readonly duration: number;
  readonly cleared: boolean;
  private readonly teamChase: TeamChase;

  constructor(plan: Plan) {
    this.teamChase = new TeamChase(readAsTeamPlan(plan));
    this.arms = this.teamChase.lengths;
    this.sight = this.teamChase.sight;
    this.speed = this.teamChase.speed;
    this.duration = this.teamChase.duration;
    this.cleared = this.teamChase.cleared;
  }

  /** The state at `time`, which is clamped to the range from 0 to `duration`. */
  at(time: number): ChaseMoment {
    const { cops, ...moment } = this.teamChase.getMoment(time);
    return { ...moment, cop: cops[0] };
  }
}

/** @internal The same for any cops on any network. */
export class TeamChase {
  readonly lengths: readonly number[];
  readonly sight: number;
  readonly speed: number;
  readonly duration: number;
  readonly cleared: boolean;
  private readonly timeline: Timeline;
  private readonly route: readonly RoutePoint[] | null;

  constructor(plan: ExactTeamPlan) {
    this.lengths = plan.lengths.map((length) => length.toNumber());
    this.sight = plan.sight.toNumber();
    this.speed = plan.speed.toNumber();
    this.timeline = new Timeline(plan, BigInt(STEP_SUBDIVISIONS));
    this.duration = this.toFeet(this.timeline.duration);
    this.route = findEscapeRoute(this.timeline);
    this.cleared = this.route === null;
  }

  getMoment(requestedTime: number): TeamMoment {
    const time = requestedTime > 0 ? Math.min(requestedTime, this.duration) : 0;
    const { timeline } = this;
    const { geometry, times, stepCount } = timeline;
    const { index, fraction } = findInterval(time, stepCount, (i) => this.toFeet(times[i]));
    const { before, corridors, step: fullStep } = timeline.getPropagation(index, geometry.corridors);
    const elapsed = (fullStep.duration / geometry.grain) * BigInt(Math.round(fraction * STEP_SUBDIVISIONS));
    const step = timeline.getStep(index, times[index] + elapsed);
    const propagation = new Propagation(geometry, before, step, corridors);
    return {
      time,
      cops: step.cops.map(({ corridor, to }) => ({ arm: corridor, depth: this.toFeet(to) })),
      seen: this.toStretches(this.computeVisibleSet(step.cops, propagation.visibility), geometry.corridors),
      hiding: this.toStretches(propagation.computeNextSet(), corridors),
      thief: this.route && this.locateThief(this.route, time),
    };
  }

  private computeVisibleSet(cops: readonly Leg[], visibility: ReadonlyMap<number, bigint>): ThiefSet {
    const { geometry } = this.timeline;
    const seen = geometry.lengths.map((): Interval[] => []);
    const addInterval = (corridor: number, depth: bigint, radius: bigint): void => {
      const length = geometry.lengths[corridor];
      seen[corridor].push([maxBigInt(depth - radius, 0n), minBigInt(depth + radius, length)]);
    };
    for (const { corridor, to } of cops) addInterval(corridor, to, geometry.sight);
    for (const [junction, range] of visibility)
      for (const end of geometry.network.getEnds(junction))
        addInterval(end >> 1, geometry.getEndDepth(end), range);
    return seen.map(mergeIntervals);
  }

  private locateThief(route: readonly RoutePoint[], time: number): Spot {
    const getPoint = (i: number): RoutePoint => route[Math.min(i, route.length - 1)];
    const { index, fraction } = findInterval(time, route.length, (i) => this.toFeet(getPoint(i).time));
    const [from, to] = [this.toFeet(getPoint(index).depth), this.toFeet(getPoint(index + 1).depth)];
    return { arm: getPoint(index).corridor, depth: from + (to - from) * fraction };
  }

  private toStretches(set: ThiefSet, corridors: readonly number[]): Stretch[] {
    return corridors
      .flatMap((arm, i) => set[i].map(([a, b]) => ({ arm, from: this.toFeet(a), to: this.toFeet(b) })))
      .sort((a, b) => a.arm - b.arm);
  }

  private toFeet(units: bigint): number {
    return divideToNumber(units, this.timeline.geometry.scale);
  }
}
