import { maxBigInt, minBigInt } from '../../common/fraction.js';
import type { GraphPath } from './shortest-paths.js';
import type { Interval, Propagation } from './thief-set.js';
import type { Timeline } from './timeline.js';

/** Between two of these the thief moves steadily in one corridor. He passes a vertex as two at one time. */
export interface RoutePoint {
  readonly time: bigint;
  readonly corridor: number;
  readonly depth: bigint;
}

/**
 * A route that is never seen, or null if the plan leaves none. It is traced back from the end, moving as
 * little as it can. Intervals end on even grains, so a thief who keeps to odd ones is never on a tie.
 */
export function findEscapeRoute(timeline: Timeline): RoutePoint[] | null {
  const { geometry, times, stepCount } = timeline;
  const final = timeline.getPropagation(stepCount - 1, []);
  const corridorIndex = final.before.findIndex((intervals) => intervals.length > 0);
  if (corridorIndex < 0) return null;
  const depth = final.before[corridorIndex][0][1] - geometry.grain;
  const route: RoutePoint[] = [{ time: timeline.duration, corridor: final.corridors[corridorIndex], depth }];
  for (let index = stepCount - 2; index >= 0; index--) {
    const later = route[route.length - 1];
    const propagation = timeline.getPropagation(index, [later.corridor]);
    for (const earlier of traceStepBack(propagation, times[index], later)) {
      if (route.length > 1 && isCollinear(earlier, route[route.length - 1], route[route.length - 2]))
        route.pop();
      route.push(earlier);
    }
  }
  return route.reverse();
}

/** The thief's route to `later` through the step that starts at `time`, the latest point first. */
function traceStepBack(propagation: Propagation, time: bigint, later: RoutePoint): RoutePoint[] {
  const { corridor, depth } = later;
  const { geometry } = propagation;
  const { grain } = geometry;
  const containsThief = (interval: Interval | null): boolean =>
    interval !== null && interval[0] < depth && depth < interval[1];

  const [nearest] = propagation.before[propagation.corridors.indexOf(corridor)]
    .filter((interval) => containsThief(propagation.expandInterval(corridor, interval)))
    .map(([from, to]) => minBigInt(maxBigInt(depth, from + grain), to - grain))
    .sort((a, b) => ((a - depth) ** 2n < (b - depth) ** 2n ? -1 : 1));
  if (nearest !== undefined) return [{ time, corridor, depth: nearest }];

  let entry = [2 * corridor, 2 * corridor + 1].find((end) => containsThief(propagation.expandFromEnd(end)));
  if (entry === undefined) throw new Error(`no route reaches depth ${depth} of corridor ${corridor}`);
  const points: RoutePoint[] = [];
  let path = propagation.arrivals.get(geometry.network.ends[entry]) as GraphPath;
  for (; ; path = path.previous) {
    const elapsed = path.distance + grain;
    for (const end of [entry, path.end])
      points.push({ time: time + elapsed, corridor: end >> 1, depth: geometry.getEndDepth(end) });
    entry = path.end ^ 1;
    if (path.previous) continue;
    const startDepth = path.end & 1 ? geometry.getEndDepth(path.end) - elapsed : elapsed;
    return [...points, { time, corridor: path.end >> 1, depth: startDepth }];
  }
}

/** Whether going from `a` to `c` at a steady pace passes through `b` on time. */
function isCollinear(a: RoutePoint, b: RoutePoint, c: RoutePoint): boolean {
  if (a.corridor !== b.corridor || b.corridor !== c.corridor) return false;
  return (b.depth - a.depth) * (c.time - b.time) === (c.depth - b.depth) * (b.time - a.time);
}
