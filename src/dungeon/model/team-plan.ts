// Networks of corridors and plans for several cops as users give them, and their checked, exact forms.
import { formatInteger } from '../../common/counts.js';
import { type Exact, Fraction, toFraction } from '../../common/fraction.js';
import { InputError, quoteText } from '../../common/input-error.js';
import { buildNamedNetwork, Network } from '../graph/network.js';
import {
  createValidationError,
  type Dungeon,
  type ExactDungeon,
  getNoLine,
  type LineFinder,
  type LineGetter,
  MAX_WAYPOINTS,
  type Plan,
  readDungeon,
  readExact,
  readFields,
  readList,
  readPlan,
  readPosition,
  readSightAndSpeed,
  type Waypoint,
} from './plan.js';

export const MAX_CORRIDORS = 1000;
export const MAX_COPS = 100;

/** A depth in a corridor is measured from its `from` end. */
export interface Corridor {
  readonly from: string;
  readonly to: string;
  readonly length: Exact;
}

/** Any network of corridors between named junctions. */
export interface Cave extends Pick<Dungeon, 'sight' | 'speed'> {
  readonly corridors: readonly Corridor[];
}

/** A position in an arm or corridor, a junction next to the cop, or a time to wait. */
type TeamWaypoint =
  | Waypoint
  | { readonly corridor: number; readonly depth: Exact }
  | { readonly to: string }
  | { readonly wait: Exact };

export interface Cop {
  /** A junction of a cave: by default, the first one named. Among arms, every cop starts at the junction. */
  readonly start?: string;
  readonly waypoints: readonly TeamWaypoint[];
}

/** The cops set out together, and the plan ends when the last one has finished. */
export type TeamPlan = (Dungeon | Cave) & { readonly cops: readonly Cop[] };

/** @internal Arms are the network whose corridors all start at vertex 0, and have no `names`. */
export interface ExactCave {
  readonly network: Network;
  readonly names: readonly string[] | null;
  readonly lengths: readonly Fraction[];
  readonly sight: Fraction;
  readonly speed: Fraction;
}

interface RunAction {
  readonly corridor: number;
  readonly from: Fraction;
  readonly to: Fraction;
}

/** @internal */
export type CopAction = RunAction | { readonly wait: Fraction };

/** @internal */
export interface ExactTeamPlan extends ExactCave {
  readonly cops: readonly { readonly start: number; readonly actions: readonly CopAction[] }[];
}

const ZERO = toFraction(0);

/** @internal A plan with `waypoints` is one cop's, whatever other fields it has. */
export function isTeamPlan(plan: object): plan is TeamPlan {
  return !('waypoints' in plan) && ('cops' in plan || 'corridors' in plan);
}

function readName(name: string, value: unknown, getLine: LineGetter): string {
  if (typeof value === 'number' || (typeof value === 'string' && value !== '')) return `${value}`.normalize();
  throw createValidationError(name, "a junction's name", value, getLine);
}

/** @internal */
export function readJunction(cave: ExactCave, name: string, value: unknown, getLine: LineGetter): number {
  if (!cave.names) throw new InputError(`${name} names a junction, but arms have only one`, getLine());
  const junction = readName(name, value, getLine);
  if (cave.names.includes(junction)) return cave.names.indexOf(junction);
  throw new InputError(`${name} is ${quoteText(junction)}, but no corridor ends there`, getLine());
}

function toStarCave({ arms, sight, speed }: ExactDungeon): ExactCave {
  const ends = Array.from({ length: 2 * arms.length }, (_, end) => (end & 1 ? (end + 1) / 2 : 0));
  return { network: new Network(arms.length + 1, ends), names: null, lengths: arms, sight, speed };
}

/** @internal One cop in arms is a team on a star. */
export function readAsTeamPlan(plan: Plan): ExactTeamPlan {
  const exact = readPlan(plan);
  const cave = toStarCave(exact);
  const reader = new WaypointReader(cave, 0);
  for (const { arm, depth } of exact.waypoints) reader.goToPosition('a waypoint', arm, depth, getNoLine);
  return { ...cave, cops: [{ start: 0, actions: reader.actions }] };
}

/** @internal */
export function readCave(cave: unknown, findLine: LineFinder = getNoLine): ExactCave {
  const fields = readFields('a plan or dungeon', cave, findLine);
  if ('arms' in fields && 'corridors' in fields)
    throw new InputError('give either "arms" or "corridors"', findLine('corridors'));
  const key = 'arms' in fields ? 'arms' : 'corridors';
  const list = readList(key, fields[key], () => findLine(key));
  if (list.length === 0 || list.length > MAX_CORRIDORS) {
    const range = `from 1 to ${formatInteger(MAX_CORRIDORS)} ${key}, not ${formatInteger(list.length)}`;
    throw new InputError(`a plan for several cops or a network has ${range}`, findLine(key));
  }
  if (key === 'arms') return toStarCave(readDungeon(cave, findLine));
  const corridors = list.map((corridor, index) => {
    const name = `corridor ${index}`;
    const getLine = (): number | undefined => findLine(key, index);
    const { from, to, length } = readFields(name, corridor, getLine);
    return {
      ends: [readName(`"from" of ${name}`, from, getLine), readName(`"to" of ${name}`, to, getLine)] as const,
      length: readExact(`the length of ${name}`, length, 'above 0', getLine),
    };
  });
  return {
    ...buildNamedNetwork(corridors.map(({ ends }) => ends)),
    lengths: corridors.map(({ length }) => length),
    ...readSightAndSpeed(fields, findLine),
  };
}

/** @internal */
export function readTeamPlan(plan: unknown, findLine: LineFinder = getNoLine): ExactTeamPlan {
  const cave = readCave(plan, findLine);
  const list = readList('cops', (plan as TeamPlan).cops, () => findLine('cops'));
  if (list.length === 0 || list.length > MAX_COPS)
    throw new InputError(`a plan has from 1 to ${MAX_COPS} cops, not ${list.length}`, findLine('cops'));
  let waypointCount = 0;
  const cops = list.map((cop, index) => {
    const name = `cop ${index + 1}`;
    const getLine: LineFinder = (...path) => findLine('cops', index, ...path);
    const fields = readFields(name, cop, getLine);
    const start =
      fields.start === undefined ? 0 : readJunction(cave, `the start of ${name}`, fields.start, getLine);
    const points = readList('waypoints', fields.waypoints, getLine);
    waypointCount += points.length;
    if (waypointCount > MAX_WAYPOINTS)
      throw new InputError(`too many waypoints: the limit is ${MAX_WAYPOINTS}`, getLine());
    const reader = new WaypointReader(cave, start);
    for (const [i, point] of points.entries()) {
      const getPointLine: LineFinder = (...path) => getLine('waypoints', i, ...path);
      reader.readWaypoint(`waypoint ${i + 1} of ${name}`, point, getPointLine);
    }
    return { start, actions: reader.actions };
  });
  return { ...cave, cops };
}

/** @internal The vertex at a depth in a corridor, if that is one of its ends. */
export function findJunction(cave: ExactCave, corridor: number, depth: Fraction): number | null {
  if (depth.numerator === 0n) return cave.network.ends[2 * corridor];
  return depth.compare(cave.lengths[corridor]) === 0 ? cave.network.ends[2 * corridor + 1] : null;
}

/** Converts one cop's waypoints into straight runs, and rejects an ambiguous path. */
class WaypointReader {
  readonly actions: CopAction[] = [];
  private corridor: number;
  private depth: Fraction;

  constructor(
    private readonly cave: ExactCave,
    start: number,
  ) {
    const end = cave.network.ends.indexOf(start);
    this.corridor = end >> 1;
    this.depth = this.getEndDepth(end);
  }

  readWaypoint(name: string, point: unknown, getLine: LineFinder): void {
    const { cave } = this;
    const fields = readFields(name, point, getLine);
    const key = cave.names ? 'corridor' : 'arm';
    const keysText = cave.names ? '"corridor", "to" and "wait"' : '"arm" and "wait"';
    if ([key, 'to', 'wait'].filter((kind) => kind in fields).length !== 1)
      throw new InputError(`${name} must have one of ${keysText}`, getLine());
    if ('wait' in fields)
      this.actions.push({ wait: readExact(`the wait of ${name}`, fields.wait, '0 or more', getLine) });
    else if ('to' in fields)
      this.goToJunction(name, readJunction(cave, `"to" of ${name}`, fields.to, getLine), getLine);
    else this.goToPosition(name, ...readPosition(name, key, fields, cave.lengths, getLine), getLine);
  }

  /** A dead end is no junction: he is still in its corridor. */
  private get junction(): number | null {
    const vertex = findJunction(this.cave, this.corridor, this.depth);
    return vertex !== null && this.cave.network.getDegree(vertex) > 1 ? vertex : null;
  }

  /** The ends of his own corridor, or at a junction the far end of each corridor there. */
  private listExits(): number[] {
    const { junction, corridor } = this;
    if (junction === null) return [2 * corridor, 2 * corridor + 1];
    return Array.from(this.cave.network.getEnds(junction), (end) => end ^ 1);
  }

  private goToJunction(name: string, target: number, getLine: LineGetter): void {
    if (target === this.junction) return;
    const end = this.findUniqueExit(name, getLine, (vertex) => vertex === target);
    this.goToPosition(name, end >> 1, this.getEndDepth(end), getLine);
  }

  goToPosition(name: string, corridor: number, depth: Fraction, getLine: LineGetter): void {
    const { network, lengths } = this.cave;
    const [from, to] = network.ends.slice(2 * corridor, 2 * corridor + 2);
    const isEnd = (vertex: number): boolean => vertex === from || vertex === to;
    if (this.junction === null && corridor !== this.corridor)
      this.runToDepth(this.getEndDepth(this.findUniqueExit(name, getLine, isEnd)));
    const { junction } = this;
    if (junction !== null) {
      if (!isEnd(junction)) throw this.createNotAdjacentError(name, getLine);
      const isInFarHalf = depth.add(depth).compare(lengths[corridor]) > 0;
      this.corridor = corridor;
      this.depth = (from === to ? isInFarHalf : junction === to) ? lengths[corridor] : ZERO;
    }
    this.runToDepth(depth);
  }

  private findUniqueExit(name: string, getLine: LineGetter, isTarget: (vertex: number) => boolean): number {
    const exits = this.listExits().filter((end) => isTarget(this.cave.network.ends[end]));
    if (exits.length === 1) return exits[0];
    if (exits.length === 0) throw this.createNotAdjacentError(name, getLine);
    const reason = `there are ${exits.length} ways to ${name}: add a waypoint that says which`;
    throw new InputError(reason, getLine());
  }

  private createNotAdjacentError(name: string, getLine: LineGetter): InputError {
    const reason = `${name} is not next to the cop: add a waypoint for each corridor on the way`;
    return new InputError(reason, getLine());
  }

  private getEndDepth(end: number): Fraction {
    return end & 1 ? this.cave.lengths[end >> 1] : ZERO;
  }

  private runToDepth(to: Fraction): void {
    if (to.compare(this.depth) !== 0) this.actions.push({ corridor: this.corridor, from: this.depth, to });
    this.depth = to;
  }
}

/** @internal */
export function toPlainTeamPlan(plan: ExactTeamPlan): TeamPlan {
  const { network, names, lengths } = plan;
  const { ends } = network;
  const toWaypoints = (action: CopAction): TeamWaypoint[] => {
    if ('wait' in action) return [{ wait: action.wait.toExact() }];
    const { corridor, from, to } = action;
    if (!names) return [{ arm: corridor, depth: to.toExact() }];
    // A loop is entered by the end nearer to the waypoint, so one is put near the right end.
    const entersLoop =
      ends[2 * corridor] === ends[2 * corridor + 1] && findJunction(plan, corridor, from) !== null;
    const depths = entersLoop ? [from.add(to.subtract(from).multiply(new Fraction(1n, 4n))), to] : [to];
    return depths.map((depth) => ({ corridor, depth: depth.toExact() }));
  };
  const exact = lengths.map((length) => length.toExact());
  const corridors =
    names && exact.map((length, i) => ({ from: names[ends[2 * i]], to: names[ends[2 * i + 1]], length }));
  return {
    ...(corridors ? { corridors } : { arms: exact }),
    sight: plan.sight.toExact(),
    speed: plan.speed.toExact(),
    cops: plan.cops.map(({ start, actions }) => ({
      ...(names && { start: names[start] }),
      waypoints: actions.flatMap(toWaypoints),
    })),
  };
}
