import { InputError } from '../../common/input-error.js';
import type { Budget } from '../../search/budget.js';
import type { Heuristic } from '../../search/space.js';
import { type Instruction, OPS, PLAIN_OP_COUNT } from '../model/card.js';
import { GOAL, type Maze, type Pose } from '../model/maze.js';
import { CRASH_POSE, GOAL_POSE, START_POSE } from '../model/pose-ids.js';
import { computePlainDistances, getPose, type PoseTable, UNREACHABLE } from '../model/pose-table.js';
import { type BufferSlot, getMaxExpansion } from './buffers.js';
import { POSE } from './space.js';

/** A user-defined heuristic for the robot: the default export of a `--heuristic` file. */
export interface CustomHeuristic {
  /** The name in reports. The file's name by default. */
  readonly name?: string;
  /** Declares that the estimate never exceeds the true distance. If false, the default, no result is `optimal`. */
  readonly admissible?: boolean;
  /** Precomputes for `task`, and returns the estimator: slots to the goal (>= 0), or Infinity if unreachable. */
  prepare(task: HeuristicTask): (state: RobotState) => number;
}

export interface HeuristicTask {
  readonly maze: Maze;
  readonly goals: readonly { readonly x: number; readonly y: number }[];
  /** Infinity where there is no limit. */
  readonly nesting: number;
  /** The maximum number of plain instructions that one slot expands to at `nesting`. */
  readonly longestExpansion: number;
  /** Every reachable non-goal pose, and under `finish` those on green too. The start is first. */
  readonly poses: readonly TaskPose[];
  /**
   * The result of the plain `instruction` from `pose`. Green is `goal` under `finish` too, though a repeat
   * would continue: a card that wins there has stopped on green, so admissibility under `stop` carries over.
   */
  play(pose: TaskPose, instruction: Instruction): Destination;
}

type Destination = TaskPose | 'goal' | 'crash';

export interface TaskPose extends Pose {
  /** The index in `HeuristicTask.poses`, for lookup tables. */
  readonly index: number;
  /** The goal distance in plain instructions, or Infinity. */
  readonly plainDistance: number;
}

/** A search state. The estimator is never called for the goal. */
export interface RobotState {
  readonly pose: TaskPose;
  /** The result of P1, P2 and P3 from `pose`: `crash` if the repeat is not allowed or makes the goal unreachable. */
  readonly x: (pose: TaskPose) => Destination;
  readonly y: (pose: TaskPose) => Destination;
  readonly z: (pose: TaskPose) => Destination;
  /** The slots that a repeat could cover, newest first: three at most. Only a nesting limit has a buffer. */
  readonly buffer: readonly BufferSlot[];
}

/** @internal The view of a space, with or without a nesting limit, that a custom heuristic needs. */
export interface RobotSpace {
  readonly poses: PoseTable;
  readonly nesting: number;
  /** The pose after a repeat of `repeatLength` slots from `pose`, with the buffer of `state`. */
  applyRepeat(state: ArrayLike<number>, repeatLength: number, pose: number): number;
  getBuffer(state: ArrayLike<number>): BufferSlot[];
}

/** @internal The tolerance for rounding errors in fractional estimates. */
export const EPSILON = 1e-9;

/** The approximate size of a TaskPose in V8. */
const BYTES_PER_POSE = 96;

/** @internal Validates `custom`, and adapts it to the search's Heuristic interface. */
export function createCustomFactory(
  custom: CustomHeuristic,
): (space: RobotSpace, budget: Budget) => Heuristic {
  const createError = (problem: string): InputError =>
    new InputError(`the heuristic ${custom?.name ? `${custom.name} ` : ''}${problem}`);
  if (typeof custom?.prepare !== 'function') throw createError('must be an object with a function `prepare`');
  const { admissible = false } = custom;
  if (typeof admissible !== 'boolean')
    throw createError(`must give \`admissible\` as true or false, not ${describeValue(admissible)}`);

  return (space, budget) => {
    const [task, toDestination] = buildTask(space, budget);
    const formatState = (state: RobotState): string =>
      describeState(space.nesting === Infinity ? { pose: state.pose } : state);
    let estimate: (state: RobotState) => number;
    try {
      estimate = custom.prepare(task);
    } catch (error) {
      throw createError(`threw in \`prepare\`: ${error}`);
    }
    if (typeof estimate !== 'function')
      throw createError(`must return a function from \`prepare\`, not ${describeValue(estimate)}`);

    const evaluateState = (words: Int32Array): number => {
      if (words[POSE] === GOAL_POSE) return 0;
      const state = new LazyState(task.poses[words[POSE] - START_POSE], space, words, toDestination);
      let value: unknown;
      try {
        value = estimate(state);
      } catch (error) {
        throw createError(`threw at ${formatState(state)}: ${error}`);
      }
      if (typeof value === 'number' && value >= 0) return value;
      const problem = `returned ${describeValue(value)} at ${formatState(state)}`;
      throw createError(`${problem}: it must return a number, 0 or more`);
    };
    return { admissible, estimate: evaluateState };
  };
}

/** @internal */
export function describeState({ pose, buffer }: { pose: Pose; buffer?: readonly BufferSlot[] }): string {
  const location = `row ${pose.y + 1}, column ${pose.x + 1}, facing ${pose.heading} in ${pose.mode} mode`;
  if (!buffer) return location;
  const slots = buffer.map(({ instructions }) => `[${instructions.join(' ')}]`);
  return `${location} with ${slots.length === 0 ? 'an empty buffer' : `buffer ${slots.join(' ')}`}`;
}

/** Computes `buffer`, `x`, `y` and `z` on demand, since most heuristics read only part of a state. */
class LazyState implements RobotState {
  readonly #space: RobotSpace;
  readonly #words: number[] = [];
  readonly #toDestination: (pose: number) => Destination;

  constructor(
    readonly pose: TaskPose,
    space: RobotSpace,
    words: Int32Array,
    toDestination: (pose: number) => Destination,
  ) {
    this.#space = space;
    this.#toDestination = toDestination;
    for (let i = 0; i < words.length; i++) this.#words.push(words[i]);
  }

  get buffer(): BufferSlot[] {
    return this.#space.getBuffer(this.#words);
  }
  get x(): RobotState['x'] {
    return this.#bindRepeat(1);
  }
  get y(): RobotState['y'] {
    return this.#bindRepeat(2);
  }
  get z(): RobotState['z'] {
    return this.#bindRepeat(3);
  }

  #bindRepeat(repeatLength: number): (pose: TaskPose) => Destination {
    return ({ index }) => {
      const to = this.#toDestination(this.#space.applyRepeat(this.#words, repeatLength, index + START_POSE));
      return typeof to === 'object' && to.plainDistance === Infinity ? 'crash' : to;
    };
  }
}

function buildTask(space: RobotSpace, budget: Budget): [HeuristicTask, (pose: number) => Destination] {
  const { poses: table, nesting } = space;
  const { maze } = table;
  const plainDistances = computePlainDistances(table, budget);
  budget.allocator.charge(table.count * BYTES_PER_POSE);
  const poses = Array.from({ length: table.count - START_POSE }, (_, index): TaskPose => {
    budget.tick();
    const { x, y, heading, mode } = getPose(table, index + START_POSE);
    const distance = plainDistances[index + START_POSE];
    return { x, y, heading, mode, index, plainDistance: distance === UNREACHABLE ? Infinity : distance };
  });
  const goals: { x: number; y: number }[] = [];
  for (let square = maze.squares.indexOf(GOAL); square >= 0; square = maze.squares.indexOf(GOAL, square + 1))
    goals.push({ x: square % maze.width, y: Math.floor(square / maze.width) });

  const toDestination = (to: number): Destination =>
    to === CRASH_POSE ? 'crash' : plainDistances[to] === 0 ? 'goal' : poses[to - START_POSE];
  const play: HeuristicTask['play'] = ({ index }, instruction) => {
    const op = OPS.indexOf(instruction);
    if (op < 0 || op >= PLAIN_OP_COUNT)
      throw new RangeError(`play takes M1 to M3 and R1 to R3, not ${instruction}`);
    return toDestination(table.next[(index + START_POSE) * PLAIN_OP_COUNT + op]);
  };
  const longestExpansion = nesting === Infinity ? Infinity : getMaxExpansion(nesting);
  return [{ maze, goals, nesting, longestExpansion, poses, play }, toDestination];
}

function describeValue(value: unknown): string {
  if (value instanceof Promise) return 'a promise';
  const isPrintable = typeof value === 'number' || value === undefined || value === null;
  return isPrintable ? String(value) : `a value of type ${typeof value}`;
}
