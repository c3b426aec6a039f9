import type { Geometry, Leg } from '../model/geometry.js';
import type { CopAction } from '../model/team-plan.js';

/** Builds one cop's actions, merging consecutive waits and runs. */
export class RouteBuilder {
  readonly actions: CopAction[] = [];
  /** The total duration of `actions`. */
  time = 0n;
  /** The last action, if it is a run, and when the last run ended. */
  private last: Leg | null = null;
  private lastRunEnd = 0n;

  constructor(private readonly geometry: Geometry) {}

  waitUntil(time: bigint): void {
    if (time <= this.time) return;
    if (this.lastRunEnd < this.time) this.actions.pop();
    this.actions.push({ wait: this.geometry.toFeet(time - this.lastRunEnd) });
    this.time = time;
    this.last = null;
  }

  addLeg(leg: Leg): void {
    const { geometry, last } = this;
    const { corridor, to } = leg;
    if (leg.from === to) return;
    this.time += geometry.computeRunTime(to - leg.from);
    this.lastRunEnd = this.time;
    const isContinuation =
      last?.corridor === corridor && last.to === leg.from && last.from < last.to === leg.from < to;
    const from = isContinuation ? last.from : leg.from;
    if (isContinuation) this.actions.pop();
    this.actions.push({ corridor, from: geometry.toFeet(from), to: geometry.toFeet(to) });
    this.last = { corridor, from, to };
  }
}
