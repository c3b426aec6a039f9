import type { Exact } from '../../common/fraction.js';
import { findEscapeRoute } from './escape.js';
import type { Plan } from './plan.js';
import { type ExactTeamPlan, readAsTeamPlan, readTeamPlan, type TeamPlan } from './team-plan.js';
import { Timeline } from './timeline.js';

/** The thief's position at `time`. Between two of these he takes the shortest path at constant speed. */
export interface EscapePoint {
  readonly time: Exact;
  readonly arm: number;
  readonly depth: Exact;
}

export interface PlanVerdict {
  /** Whether every thief is caught. */
  readonly cleared: boolean;
  /** When the cop reaches his last waypoint, to the nearest double. */
  readonly time: number;
  readonly exactTime: Exact;
  /** A route that the cop never sees, from time 0 to the end. Null if the dungeon is cleared. */
  readonly escape: EscapePoint[] | null;
}

/** The thief moves steadily from one point to the next. He passes a junction as two points at one time. */
export type TeamEscapePoint = EscapePoint | (Omit<EscapePoint, 'arm'> & { readonly corridor: number });

export interface TeamVerdict extends Omit<PlanVerdict, 'escape'> {
  /** A route that no cop ever sees, from time 0 to the end. Null if the dungeon is cleared. */
  readonly escape: TeamEscapePoint[] | null;
}

/**
 * Checks `plan` in exact arithmetic, and returns whether it clears the dungeon, its time, and an escape route
 * if there is one. Throws InputError if `plan` is invalid.
 *
 * @example
 * verifyPlan({ arms: [30], sight: 10, speed: 2, waypoints: [{ arm: 0, depth: 20 }] }).cleared; // true
 */
export function verifyPlan(plan: Plan): PlanVerdict {
  const verdict = verifyExactPlan(readAsTeamPlan(plan)) as PlanVerdict;
  // Among arms, one point is enough to pass the junction.
  const route = verdict.escape?.filter(({ time }, i, points) => points[i + 1]?.time !== time);
  return { ...verdict, escape: route ?? null };
}

/**
 * Like `verifyPlan`, for a `plan` with several cops or on a network.
 *
 * @example
 * const cops = [0, 1].map((arm) => ({ waypoints: [{ arm, depth: 20 }] }));
 * verifyTeamPlan({ arms: [30, 30], sight: 10, speed: 2, cops }).cleared; // true
 */
export function verifyTeamPlan(plan: TeamPlan): TeamVerdict {
  return verifyExactPlan(readTeamPlan(plan));
}

function verifyExactPlan(plan: ExactTeamPlan): TeamVerdict {
  const timeline = new Timeline(plan);
  const toExactFeet = (units: bigint): Exact => timeline.geometry.toFeet(units).toExact();
  const route = findEscapeRoute(timeline);
  return {
    cleared: route === null,
    time: timeline.geometry.toFeet(timeline.duration).toNumber(),
    exactTime: toExactFeet(timeline.duration),
    escape:
      route?.map(({ time, corridor, depth }) => ({
        time: toExactFeet(time),
        ...(plan.names ? { corridor } : { arm: corridor }),
        depth: toExactFeet(depth),
      })) ?? null,
  };
}
