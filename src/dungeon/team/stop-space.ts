import { MultiMap } from '../../common/collections.js';
import { maxBigInt } from '../../common/fraction.js';
import type { Budget } from '../../search/budget.js';
import type { Dominance, Heuristic, StateSpace, Successors } from '../../search/space.js';
import { Network } from '../graph/network.js';
import type { Geometry, Leg } from '../model/geometry.js';
import { createEmptyPath, findShortestPaths, type GraphPath, listExitEnds } from '../model/shortest-paths.js';
import { computeInitialSet, Propagation, type ThiefSet } from '../model/thief-set.js';
import { RouteBuilder } from './route-builder.js';

export const MAX_STOPS = 10_000;
/** The memory use of a state's objects, besides its key. */
const BYTES_PER_STATE = 600;
const BYTES_PER_CORRIDOR = 48;

interface State {
  /** The cops' stops, in rising order, as the cops are alike. */
  readonly cops: readonly number[];
  readonly thief: ThiefSet;
  /** The length of corridor that the thief can be in. */
  readonly setSize: bigint;
}

/**
 * The chase for cops who move one at a time between stops. The thief's intervals are exact, so every plan
 * that is found is valid. A state here is the id of a `State`, and a move's label says which stop a cop
 * leaves and by which end he enters the last edge of his run.
 */
export class StopSpace implements StateSpace {
  readonly width = 1;
  readonly start: number[];
  readonly heuristic: Heuristic = {
    admissible: false,
    estimate: ([id]) => Number((this.states[id].setSize << 40n) / this.states[0].setSize),
  };
  private readonly states: State[] = [];
  private readonly ids = new Map<string, number>();
  private readonly lengths: bigint[];
  /** Each of the stops' legs, cut into steps. */
  private readonly steps: Leg[][];

  /** The thief must have somewhere to hide at the start. */
  constructor(
    private readonly geometry: Geometry,
    private readonly stops: Stops,
    private readonly team: { readonly start: number; readonly cops: number },
    private readonly budget: Budget,
  ) {
    this.lengths = stops.legs.filter((_, end) => end % 2 === 0).map(({ from, to }) => to - from);
    this.steps = stops.legs.map((leg) => geometry.splitLeg(leg));
    const thief = computeInitialSet(geometry, [this.getIdleLeg(team.start)]);
    const cops = Array(team.cops).fill(team.start);
    this.start = [this.internState({ cops, thief, setSize: measureSet(thief) })];
  }

  isGoal([id]: Int32Array): boolean {
    return this.states[id].setSize === 0n;
  }

  /**
   * A cop may run to any adjacent stop, which suffices for every plan. With other cops he may also run further,
   * if that shrinks the thief set, which spares the search every interleaving of the cops' moves.
   */
  expand([id]: Int32Array, successors: Successors): void {
    const { network } = this.stops;
    const state = this.states[id];
    for (const origin of new Set(state.cops)) {
      const others = state.cops.toSpliced(state.cops.indexOf(origin), 1);
      const idleLegs = others.map((stop) => this.getIdleLeg(stop));
      const paths =
        others.length > 0 ? this.findPathsFrom(origin) : new Map([[origin, createEmptyPath(origin)]]);
      const setsByStop = new Map([[origin, state.thief]]);
      for (const path of paths.values()) {
        for (const end of network.getEnds(path.vertex)) {
          if (end === path.end) continue;
          const thief = this.propagateSet(setsByStop.get(path.vertex) as ThiefSet, end, idleLegs);
          const stop = network.ends[end ^ 1];
          if (paths.get(stop)?.end === (end ^ 1)) setsByStop.set(stop, thief);
          const setSize = measureSet(thief);
          if (path.previous && setSize >= state.setSize) continue;
          const cops = [...others, stop].sort((a, b) => a - b);
          successors.state[0] = this.internState({ cops, thief, setSize });
          successors.add(origin * network.ends.length + end);
        }
      }
    }
  }

  /** A state is no better than one with the same cops whose thief set it contains. */
  createDominance(): Dominance {
    const expanded = new MultiMap<string, State>();
    return {
      recordState: ([id]) => void expanded.set(`${this.states[id].cops}`, this.states[id]),
      isDominated: ([id]) => {
        const { cops, thief, setSize } = this.states[id];
        const isSubset = (other: State): boolean =>
          other.setSize <= setSize && containsSet(thief, other.thief);
        return expanded.get(`${cops}`)?.findLast(isSubset) !== undefined;
      },
    };
  }

  buildRoutes(labels: readonly number[]): RouteBuilder[] {
    const { network, legs } = this.stops;
    const routes = Array.from({ length: this.team.cops }, () => new RouteBuilder(this.geometry));
    const copStops = routes.map(() => this.team.start);
    for (const label of labels) {
      const [origin, last] = [Math.floor(label / network.ends.length), label % network.ends.length];
      const cop = copStops.indexOf(origin);
      routes[cop].waitUntil(routes.map(({ time }) => time).reduce(maxBigInt));
      const path = this.findPathsFrom(origin).get(network.ends[last]) as GraphPath;
      for (const end of [...listExitEnds(path), last]) routes[cop].addLeg(legs[end]);
      copStops[cop] = network.ends[last ^ 1];
    }
    return routes;
  }

  private findPathsFrom(stop: number): Map<number, GraphPath> {
    return findShortestPaths(this.stops.network, this.lengths, stop);
  }

  private getIdleLeg(stop: number): Leg {
    const leg = this.stops.legs[this.stops.network.getEnds(stop)[0]];
    return { ...leg, to: leg.from };
  }

  private propagateSet(before: ThiefSet, end: number, idleLegs: readonly Leg[]): ThiefSet {
    const { geometry } = this;
    return this.steps[end].reduce((set, leg) => {
      this.budget.tick();
      const step = { duration: geometry.computeRunTime(leg.to - leg.from), cops: [leg, ...idleLegs] };
      return new Propagation(geometry, set, step).computeNextSet();
    }, before);
  }

  private internState(state: State): number {
    const key = `${state.cops} ${state.thief.join(';')}`;
    const existingId = this.ids.get(key);
    if (existingId !== undefined) return existingId;
    this.budget.allocator.charge(BYTES_PER_STATE + BYTES_PER_CORRIDOR * state.thief.length + key.length);
    this.ids.set(key, this.states.length);
    return this.states.push(state) - 1;
  }
}

function measureSet(set: ThiefSet): bigint {
  let setSize = 0n;
  for (const intervals of set) for (const [from, to] of intervals) setSize += to - from;
  return setSize;
}

function containsSet(outer: ThiefSet, inner: ThiefSet): boolean {
  return inner.every((intervals, corridor) =>
    intervals.every(([from, to]) => outer[corridor].some(([start, end]) => start <= from && to <= end)),
  );
}

/**
 * The positions where a searching cop may stop or turn, as a network: the cave's vertices, which keep their
 * numbers, and then the multiples of a step along each corridor. A dead end is where it comes into sight.
 */
interface Stops {
  readonly network: Network;
  /** The run from each of the network's `ends` to the other end of its edge. */
  readonly legs: readonly Leg[];
}

/** Null if there are more than MAX_STOPS. */
export function buildStops(geometry: Geometry, start: number, step: bigint): Stops | null {
  const cave = geometry.network;
  const depths = geometry.computeTurnDepths(start);
  const ends: number[] = [];
  const legs: Leg[] = [];
  let { vertexCount } = cave;
  for (let corridor = 0; corridor < cave.edgeCount; corridor++) {
    const last = depths[2 * corridor + 1];
    for (let from = depths[2 * corridor], stop = cave.ends[2 * corridor]; from < last;) {
      const multiple = (from / step + 1n) * step;
      const [to, next] = multiple < last ? [multiple, vertexCount++] : [last, cave.ends[2 * corridor + 1]];
      if (vertexCount > MAX_STOPS) return null;
      ends.push(stop, next);
      legs.push({ corridor, from, to }, { corridor, from: to, to: from });
      [from, stop] = [to, next];
    }
  }
  return { network: new Network(vertexCount, ends), legs };
}
