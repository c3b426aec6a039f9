// Plans that hold at any speed, because a cop guards every vertex between searched and unsearched corridors.

import { MultiMap } from '../../common/collections.js';
import { maxBigInt } from '../../common/fraction.js';
import { createSeededRandom } from '../../common/seeded-random.js';
import type { Budget } from '../../search/budget.js';
import { getStopReason } from '../../search/limits.js';
import { findStrategy } from '../graph/clearing-space.js';
import { SearchNumberInterval } from '../graph/intervals.js';
import type { Network } from '../graph/network.js';
import type { Move } from '../graph/strategy.js';
import type { Geometry, Leg } from '../model/geometry.js';
import { findShortestPaths, type GraphPath, listExitEnds } from '../model/shortest-paths.js';
import { RouteBuilder } from './route-builder.js';

const NO_COP = -1;
/** The work limit of `improveOrder`, in corridors times cops. It uses no clock, so it is deterministic. */
const IMPROVEMENT_WORK = 3_000_000;

/** An order to search the corridors in. Each is given by its entry end, as an index into `ends`. */
type SearchOrder = readonly number[];

/** Assigns the corridors to cops who start together, so that each departs as early as is safe. */
export class Scheduler {
  private readonly depths: bigint[];
  /** The time to run each corridor as far as is needed, and between two vertices. */
  private readonly durations: bigint[];
  private readonly travelTimes: bigint[][] = [];

  constructor(
    private readonly geometry: Geometry,
    private readonly start: number,
    private readonly copCount: number,
    private readonly budget: Budget,
  ) {
    this.depths = geometry.computeTurnDepths(start);
    const legs = geometry.corridors.map((corridor) => this.getLeg(2 * corridor));
    this.durations = legs.map(({ from, to }) => geometry.computeRunTime(to - from));
  }

  /** The duration of `order`, or null if it needs more cops. With `routes`, it also appends their actions. */
  computeMakespan(order: SearchOrder, routes?: readonly RouteBuilder[]): bigint | null {
    const { network } = this.geometry;
    const unsearched = Array.from({ length: network.vertexCount }, (_, vertex) => network.getDegree(vertex));
    const guards = unsearched.map(() => NO_COP);
    const guardTimes = unsearched.map(() => 0n);
    const initialState = { location: this.start, readyTime: 0n, isGuard: false };
    const team = Array.from({ length: this.copCount }, () => ({ ...initialState }));

    const dispatchCop = (vertex: number): number => {
      const travelTimes = this.getTravelTimes(vertex);
      let [chosen, earliest] = [NO_COP, 0n];
      team.forEach(({ location, readyTime, isGuard }, cop) => {
        if (!isGuard && (chosen === NO_COP || readyTime + travelTimes[location] < earliest))
          [chosen, earliest] = [cop, readyTime + travelTimes[location]];
      });
      if (chosen === NO_COP) return NO_COP;
      if (routes) this.appendPath(routes[chosen], team[chosen].location, team[chosen].readyTime, vertex);
      team[chosen].location = vertex;
      team[chosen].readyTime = earliest;
      return chosen;
    };
    // The first cop at a vertex guards it. Neither he nor one who comes later leaves before the other is there.
    const recordArrival = (cop: number, vertex: number): void => {
      if (guards[vertex] === NO_COP)
        [guards[vertex], guardTimes[vertex], team[cop].isGuard] = [cop, team[cop].readyTime, true];
      team[cop].readyTime = maxBigInt(team[cop].readyTime, guardTimes[vertex]);
      team[guards[vertex]].readyTime = maxBigInt(team[guards[vertex]].readyTime, team[cop].readyTime);
    };
    const markSearched = (vertex: number): void => {
      if (--unsearched[vertex] === 0) team[guards[vertex]].isGuard = false;
    };

    let makespan = 0n;
    for (const end of order) {
      const [from, to] = [network.ends[end], network.ends[end ^ 1]];
      let cop = guards[from];
      // The guard searches the vertex's last corridor himself. Any other takes a second cop.
      while (cop === NO_COP || (cop === guards[from] && unsearched[from] > 1)) {
        cop = dispatchCop(from);
        if (cop === NO_COP) return null;
        recordArrival(cop, from);
      }
      markSearched(from);
      routes?.[cop].waitUntil(team[cop].readyTime);
      routes?.[cop].addLeg(this.getLeg(end));
      team[cop].location = to;
      team[cop].readyTime += this.durations[end >> 1];
      makespan = maxBigInt(makespan, team[cop].readyTime);
      recordArrival(cop, to);
      markSearched(to);
    }
    return makespan;
  }

  /** Local search: moves or reverses one corridor at a time, and accepts each change that is no slower. */
  improveOrder(initial: SearchOrder, lowerBound: bigint): SearchOrder {
    const random = createSeededRandom(1);
    const { length } = initial;
    let best = { order: initial, time: this.computeMakespan(initial) as bigint };
    let current = initial;
    try {
      const iterationCount = Math.min(100 * length ** 2, IMPROVEMENT_WORK / length / (this.copCount + 4));
      for (let i = 0; i < iterationCount && best.time > lowerBound; i++) {
        this.budget.tick();
        const order = [...current];
        const [end] = order.splice(Math.floor(random() * length), 1);
        order.splice(Math.floor(random() * length), 0, end ^ Number(random() < 0.3));
        const time = this.computeMakespan(order);
        if (time === null || time > best.time) continue;
        current = order;
        // Of equally quick orders the earliest is kept, as it has the fewest needless walks.
        if (time < best.time) best = { order, time };
      }
    } catch (error) {
      getStopReason(error);
    }
    return best.order;
  }

  buildRoutes(order: SearchOrder): RouteBuilder[] {
    const routes = Array.from({ length: this.copCount }, () => new RouteBuilder(this.geometry));
    this.computeMakespan(order, routes);
    return routes;
  }

  private appendPath(route: RouteBuilder, from: number, departureTime: bigint, to: number): void {
    route.waitUntil(departureTime);
    for (const end of listExitEnds(this.findPathsFrom(from).get(to) as GraphPath))
      route.addLeg(this.getLeg(end));
  }

  private getLeg(end: number): Leg {
    return { corridor: end >> 1, from: this.depths[end], to: this.depths[end ^ 1] };
  }

  private findPathsFrom(vertex: number): Map<number, GraphPath> {
    return findShortestPaths(this.geometry.network, this.durations, vertex);
  }

  private getTravelTimes(vertex: number): bigint[] {
    this.travelTimes[vertex] ??= [...this.findPathsFrom(vertex).values()]
      .sort((a, b) => a.vertex - b.vertex)
      .map(({ distance }) => distance);
    return this.travelTimes[vertex];
  }
}

/** Outward from the start: quick, but it may take many cops. */
export function computeBreadthFirstOrder(network: Network, start: number): SearchOrder {
  const entered = new Map<number, number>();
  for (const vertex of network.traverseBreadthFirst(start))
    for (const end of network.getEnds(vertex)) if (!entered.has(end >> 1)) entered.set(end >> 1, end);
  return [...entered.values()];
}

/** The order of an edge search. With an infinite `workLimit`, null proves that `copCount` is too small. */
export function findEdgeSearchOrder(
  network: Network,
  copCount: number,
  workLimit: number,
  budget: Budget,
): SearchOrder | null {
  const { lower, upper, moves } = new SearchNumberInterval(network, 'edge');
  if (copCount >= upper) return toSearchOrder(network, moves);
  if (copCount < lower) return null;
  const found = findStrategy(network, { game: 'edge', searchers: copCount, workLimit }, budget);
  return typeof found === 'string' ? null : toSearchOrder(network, found);
}

function toSearchOrder(network: Network, moves: readonly Move[]): SearchOrder {
  const { ends, edgeCount } = network;
  const edgesByPair = new MultiMap<number, number>();
  for (let edge = 0; edge < edgeCount; edge++)
    edgesByPair.set(network.getPairKey(ends[2 * edge], ends[2 * edge + 1]), edge);
  return moves.flatMap((move) => {
    if (move[0] !== 'slide') return [];
    const edge = edgesByPair.get(network.getPairKey(move[1], move[2]))?.pop() as number;
    return ends[2 * edge] === move[1] ? 2 * edge : 2 * edge + 1;
  });
}
