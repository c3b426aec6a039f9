import { InputError, quoteText } from '../../common/input-error.js';
import { DEFAULT_SLOTS, type Instruction, validateSlotCount } from '../../robot/model/card.js';
import type { Mode } from '../../robot/model/maze.js';
import { getReading, type Reading } from '../../robot/model/reading.js';

/** Move, rotate and repeat. */
export const OPERATIONS = ['M', 'R', 'P'] as const;
export const COLOURS = ['blue', 'yellow'] as const;

export interface ConstraintOptions {
  /** The length of the maze's shortest card, from 1 to 40. */
  readonly length: number;
  /** In squares, with the outer wall, from 4 to 40. The defaults grow with `length`. */
  readonly width?: number;
  readonly height?: number;
  /** The random seed, from 0 to 2^32 - 1. Default: 1. */
  readonly seed?: number;
  /** How the goal is won: `stop` by default. With `all`, the optimum is the same under all three readings. */
  readonly goal?: Reading | 'all';
  /** A shortest card takes only these, so the others save nothing. All three by default. */
  readonly instructions?: readonly (typeof OPERATIONS)[number][];
  /** The colours that squares may have, besides the goal's. Both by default. */
  readonly colours?: readonly Mode[];
  /** If true, no card without rotations, of any length, reaches the goal. Default: false. */
  readonly needsTurns?: boolean;
  /** If true, no card of any length reaches the goal once the blue squares are floor. Default: false. */
  readonly needsBlue?: boolean;
  /** If true, no winning card without repeats fits `slots`. Default: false. */
  readonly needsRepeats?: boolean;
  /** The slot count of a card. Default: 24, or `length` if that is more. */
  readonly slots?: number;
}

export type DesignConstraints = Required<ConstraintOptions>;

export const MAX_LENGTH = 40;
export const MAX_SEED = 2 ** 32 - 1;
/** The plain instructions per slot in a maze whose optimum is long for its size. */
export const PLAIN_RATIO = 1.6;
const MIN_SIDE = 4;
const MAX_SIDE = 40;
/** Five slots of plain moves make 13 to 15 of them, and in yellow mode four slots with a repeat do as well. */
const MAX_MOVE_ONLY_LENGTH = 4;

export function resolveConstraints(options: ConstraintOptions): DesignConstraints {
  const { length, seed = 1, needsTurns = false, needsBlue = false, needsRepeats = false } = options;
  const goal = options.goal === 'all' ? 'all' : getReading({ goal: options.goal });
  const instructions = validateSubset('instructions', OPERATIONS, options.instructions);
  const colours = validateSubset('colours', COLOURS, options.colours);
  checkRange('length', length, 1, MAX_LENGTH);
  checkRange('seed', seed, 0, MAX_SEED);
  const { slots = Math.max(DEFAULT_SLOTS, length) } = options;
  validateSlotCount(slots);
  if (slots < length) throw new InputError(`a card of ${length} instructions does not fit in ${slots} slots`);
  const side = 7 + Math.ceil(0.4 * Math.max(length, needsRepeats ? Math.min(slots, MAX_LENGTH) - 4 : 0));
  const { width = side, height = side } = options;
  checkRange('width', width, MIN_SIDE, MAX_SIDE);
  checkRange('height', height, MIN_SIDE, MAX_SIDE);

  const needs = { needsTurns, needsBlue, needsRepeats };
  const constraints = { length, width, height, seed, goal, instructions, colours, ...needs, slots } as const;
  checkFeasible(constraints);
  return constraints;
}

/** The search cannot prove that no maze exists, so contradictory constraints throw InputError. */
function checkFeasible(constraints: DesignConstraints): void {
  const { length, instructions, colours, needsTurns, needsBlue, needsRepeats, slots } = constraints;
  const rejectIf = (isImpossible: boolean, reason: string): void => {
    if (isImpossible) throw new InputError(reason);
  };
  const requireItem = (name: 'instructions' | 'colours', item: string, subject: string): void => {
    const items: readonly string[] = constraints[name];
    const actual = items.join() || 'none';
    rejectIf(!items.includes(item), `${subject} must have ${item} among its ${name}, which are ${actual}`);
  };
  rejectIf(!instructions.includes('M'), 'the instructions must include M, or the robot cannot move');
  if (needsTurns) requireItem('instructions', 'R', 'a maze that needs turns');
  if (needsRepeats) requireItem('instructions', 'P', 'a maze that needs repeats');
  if (needsBlue) requireItem('colours', 'blue', 'a maze that needs blue mode');
  rejectIf(needsTurns && length < 2, `a turn and the move after it need a length of 2, not ${length}`);
  rejectIf(needsBlue && length < 2, `entering and using blue mode need a length of 2, not ${length}`);
  rejectIf(
    instructions.length === 1 && !colours.includes('blue') && length > MAX_MOVE_ONLY_LENGTH,
    `with moves alone and no blue, repeats shorten any card of more than ${MAX_MOVE_ONLY_LENGTH} instructions, and the length is ${length}`,
  );
  const maxSteps = computeMaxSteps(length);
  rejectIf(
    needsRepeats && maxSteps <= slots,
    `${length} instructions unfold to ${maxSteps} steps at most, so they always fit in ${slots} slots without repeats`,
  );
}

/**
 * A card that wins under `finish` wins under `stop`, and one that wins under `stop` wins under `touch`. So the
 * optima are all the same if no card is shorter under the easiest reading than one that wins under the hardest.
 */
export function getReadings({ goal }: DesignConstraints): { easiest: Reading; hardest: Reading } {
  return goal === 'all' ? { easiest: 'touch', hardest: 'finish' } : { easiest: goal, hardest: goal };
}

export function isAllowed({ instructions }: DesignConstraints, instruction: Instruction): boolean {
  return instructions.some((operation) => instruction.startsWith(operation));
}

/** The flags of `zoe design` that make the same maze again. */
export function formatFlags(constraints: DesignConstraints): string {
  const { length, width, height, seed, goal, instructions, colours, slots } = constraints;
  const flags = [
    `--length ${length} --size ${width}x${height} --seed ${seed}`,
    goal !== 'stop' && `--goal ${goal}`,
    instructions.length < OPERATIONS.length && `--instructions ${instructions}`,
    colours.length < COLOURS.length && `--colours ${colours.join() || 'none'}`,
    constraints.needsTurns && '--needs-turns',
    constraints.needsBlue && '--needs-blue',
    constraints.needsRepeats && `--needs-repeats --slots ${slots}`,
  ];
  return flags.filter(Boolean).join(' ');
}

/** The minimum length of a winning card without repeats. */
export function getMinPlainLength({ length, needsRepeats, slots }: DesignConstraints): number {
  return needsRepeats ? slots + 1 : length;
}

/** Each slot expands to no more steps than the three before it together. */
function computeMaxSteps(length: number): number {
  const sizes: number[] = [];
  const sumValues = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);
  while (sizes.length < length) sizes.push(Math.max(1, sumValues(sizes.slice(-3))));
  return sumValues(sizes);
}

function validateSubset<T extends string>(name: string, choices: readonly T[], selected = choices): T[] {
  const invalid = selected.find((item) => !choices.includes(item));
  if (invalid === undefined) return choices.filter((item) => selected.includes(item));
  throw new InputError(`the ${name} must be among ${choices.join(', ')}, not ${quoteText(String(invalid))}`);
}

function checkRange(name: string, value: number, min: number, max: number): void {
  if (!Number.isInteger(value) || value < min || value > max)
    throw new InputError(`the ${name} must be a whole number from ${min} to ${max}, not ${value}`);
}
