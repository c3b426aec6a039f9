import { PLAIN_OP_COUNT } from '../../robot/model/card.js';
import type { Maze } from '../../robot/model/maze.js';
import {
  CRASH_POSE,
  computePlainDistances,
  GOAL_POSE,
  START_POSE,
  UNREACHABLE,
} from '../../robot/model/pose-table.js';
import { CRASHED, getRules } from '../../robot/model/rules.js';
import type { Budget } from '../../search/budget.js';
import type { Route } from './route.js';

/** A pose table in which leaving the route is a crash. Poses, from START_POSE, include the route index. */
export interface RouteTable {
  readonly count: number;
  /** Op `op` takes pose `p` to `next[p * PLAIN_OP_COUNT + op]`: CRASH_POSE unless the end stays reachable. */
  readonly next: Int32Array;
  /** The poses on which the card may end. GOAL_POSE is first, even where no op leads to it. */
  readonly goals: readonly number[];
  /** The minimum count of plain instructions from each pose to the end. */
  readonly distances: Int32Array;
}

export function buildRouteTable(maze: Maze, route: Route, budget: Budget): RouteTable {
  const rules = getRules(maze);
  const { squares } = route;
  const lastIndex = squares.length - 1;
  const firstHeading = (rules.start >> 1) & 3;
  // For each route index and mode: 0 until the robot can stop there, then 1, then the number of its first pose.
  const firstPose = budget.allocator.allocate(Int32Array, 2 * squares.length);
  // An op's result is a key at first, since the pose that it leads to has no number yet.
  const encodeKey = (index: number, packed: number): number => START_POSE + index * 8 + (packed & 7);
  const resolveKey = (key: number): number => {
    if (key < START_POSE) return key;
    const bits = key - START_POSE;
    return firstPose[2 * (bits >> 3) + (bits & 1)] + (((bits >> 1) - firstHeading) & 3);
  };

  let routeIndex = 0;
  let isOffRoute = false;
  const observer = {
    onEnter(x: number, y: number): void {
      isOffRoute ||= routeIndex === lastIndex || squares[++routeIndex] !== y * maze.width + x;
    },
    onCrash() {},
  };
  const playOp = (index: number, packed: number, op: number): number => {
    routeIndex = index;
    isOffRoute = false;
    const to = rules.applyOp(packed, op, observer);
    if (to === CRASHED || isOffRoute) return CRASH_POSE;
    if (rules.isTerminal(to)) return routeIndex === lastIndex ? GOAL_POSE : CRASH_POSE;
    firstPose[2 * routeIndex + (to & 1)] ||= 1;
    return encodeKey(routeIndex, to);
  };

  let next = budget.allocator.allocate(Int32Array, 64 * PLAIN_OP_COUNT);
  next.fill(GOAL_POSE, PLAIN_OP_COUNT, 2 * PLAIN_OP_COUNT);
  let count = START_POSE;
  firstPose[rules.start & 1] = 1;
  for (let entry = 0; entry < firstPose.length; entry++) {
    if (firstPose[entry] === 0) continue;
    budget.tick();
    firstPose[entry] = count;
    if ((count + 4) * PLAIN_OP_COUNT > next.length)
      next = budget.allocator.grow(next, (count + 4) * PLAIN_OP_COUNT);
    for (let turns = 0; turns < 4; turns++, count++) {
      const packed = squares[entry >> 1] * 8 + ((firstHeading + turns) & 3) * 2 + (entry & 1);
      for (let op = 0; op < PLAIN_OP_COUNT; op++)
        next[count * PLAIN_OP_COUNT + op] = playOp(entry >> 1, packed, op);
    }
  }
  next = next.subarray(0, count * PLAIN_OP_COUNT);
  for (let edge = 0; edge < next.length; edge++) next[edge] = resolveKey(next[edge]);

  // Under `finish` a winning card ends at `lastIndex`, with any heading and mode. Otherwise none stops there.
  const finalPoses = [...firstPose.subarray(2 * lastIndex)].flatMap((first) =>
    first === 0 ? [] : [first, first + 1, first + 2, first + 3],
  );
  const endPoses = route.outcome === 'goal' ? finalPoses : [resolveKey(encodeKey(lastIndex, route.endPose))];
  const goals = [GOAL_POSE, ...endPoses];
  budget.allocator.release(firstPose);
  const distances = computePlainDistances({ count, next, goals }, budget);
  for (let edge = 0; edge < next.length; edge++)
    if (distances[next[edge]] === UNREACHABLE) next[edge] = CRASH_POSE;
  return { count, next, goals, distances };
}
