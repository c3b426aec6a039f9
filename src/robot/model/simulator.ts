import { InputError } from '../../common/input-error.js';
import { Budget } from '../../search/budget.js';
import type { Limits } from '../../search/limits.js';
import { StateTable } from '../../search/state-table.js';
import {
  type Card,
  DEFAULT_SLOTS,
  findInvalidSlot,
  getCardLength,
  getRepeatLength,
  type Instruction,
  MAX_SLOTS,
  OPS,
  validateSlotCount,
} from './card.js';
import { HEADINGS, type Maze, type Pose } from './maze.js';
import { applyReading, type GoalOption } from './reading.js';
import { foldRepeats } from './repeats.js';
import { CRASHED, getRules, type Rules } from './rules.js';

export type Outcome = 'goal' | 'crash' | 'stopped' | 'invalid';

export interface Verdict {
  readonly outcome: Outcome;
  /** The top-level slot (1-based) in which the run ended, or the invalid one. Null for an empty card. */
  readonly slot: number | null;
  readonly length: number;
  /** Where the robot ended. After a crash it faces the wall that it hit. */
  readonly pose: Pose;
  /** Why it crashed, or why the card is invalid. */
  readonly cause: string | null;
  /** The number of moves and rotations executed, with repeats expanded. */
  readonly steps: bigint;
}

/** One move or rotation of a run. */
export interface Step {
  /** The call stack, 1-based: the top-level slot, then the slot that each repeat executes, down to the plain one. */
  readonly slots: number[];
  readonly instruction: Instruction;
  readonly from: Pose;
  readonly to: Pose;
  /** The squares entered, in order. */
  readonly squares: { x: number; y: number }[];
  readonly crashed: boolean;
}

export interface VerifyOptions extends Limits, GoalOption {
  /** The maximum card length; 24 by default. */
  readonly slots?: number;
}

/** Runs `card` on `maze` and returns its verdict, in time proportional to the (slot, pose) pairs, not to the steps. */
export function verify(maze: Maze, card: Card, options: VerifyOptions = {}): Verdict {
  return new CardRun(maze, card, options).verdict;
}

/** Runs `card` on `maze` and returns its first `options.maxSteps` steps (1,000 by default). */
export function trace(
  maze: Maze,
  card: Card,
  options: VerifyOptions & { readonly maxSteps?: number } = {},
): Step[] {
  return new CardRun(maze, card, options).getFirstSteps(options.maxSteps ?? 1000);
}

/** The result of `executeSlot` when the run ends inside the slot. */
const ENDED = -1;

/** @internal A card's run, with random access to its steps. */
export class CardRun {
  readonly verdict: Verdict;
  private readonly rules: Rules;
  private readonly budget: Budget;
  private readonly ops: number[];
  private readonly repeatLengths: number[];
  /** The number of steps that each slot expands to. */
  private stepCounts: bigint[] = [];
  /** The (slot, pose) pairs executed so far. `memoPoses` has the resulting poses. */
  private readonly memoKeys: StateTable;
  private memoPoses: Int32Array;
  private readonly key = new Int32Array(2);

  constructor(
    maze: Maze,
    private readonly card: Card,
    options: VerifyOptions = {},
  ) {
    const { slots = DEFAULT_SLOTS } = options;
    validateSlotCount(slots);
    if (card.length > MAX_SLOTS)
      throw new InputError(
        `the card is too long: the limit is ${MAX_SLOTS} slots, and it has ${card.length}`,
      );
    this.rules = getRules(applyReading(maze, options.goal));
    this.budget = new Budget(options);
    this.memoKeys = new StateTable(2, this.budget);
    this.memoPoses = this.budget.allocator.allocate(Int32Array, 16);
    this.repeatLengths = card.map(getRepeatLength);
    this.ops = card.map((instruction) => OPS.indexOf(instruction));

    const length = getCardLength(card);
    const invalidSlot = findInvalidSlot(card, slots);
    this.verdict = invalidSlot
      ? { outcome: 'invalid', ...invalidSlot, length, pose: maze.start, steps: 0n }
      : this.computeVerdict(length);
  }

  /** Step `index` of the run, from 0 and below `verdict.steps`. */
  getStep(index: bigint): Step {
    if (index < 0n || index >= this.verdict.steps) throw new RangeError(`the run has no step ${index}`);
    return this.findStep((slot, stepsBefore) => stepsBefore + this.stepCounts[slot] > index)[0];
  }

  getFirstSteps(count: number): Step[] {
    const length = Math.min(count, Number(this.verdict.steps));
    return Array.from({ length }, (_, index) => this.getStep(BigInt(index)));
  }

  private computeVerdict(length: number): Verdict {
    const { rules } = this;
    const sumSteps = (counts: bigint[]): bigint => counts.reduce((sum, count) => sum + count, 0n);
    const countPlainSteps = (slot: number): bigint => (this.ops[slot] < 0 ? 0n : 1n);
    this.stepCounts = foldRepeats(this.repeatLengths.slice(0, length), countPlainSteps, sumSteps);
    let pose = rules.start;
    for (let slot = 0; slot < length && pose !== ENDED; slot++) pose = this.executeSlot(slot, pose);
    if (pose !== ENDED) {
      const steps = sumSteps(this.stepCounts);
      const outcome = rules.isGoal(pose) ? 'goal' : 'stopped';
      return { outcome, slot: length || null, length, pose: rules.unpackPose(pose), cause: null, steps };
    }

    const [step, stepsBefore] = this.findStep((slot, _, from) => this.executeSlot(slot, from) === ENDED);
    const { slots, instruction, to, crashed } = step;
    const replayNote = slots.length > 1 ? `, replayed from slot ${slots.at(-1)},` : '';
    const cause = crashed ? `${instruction}${replayNote} hit a wall to the ${to.heading} in blue mode` : null;
    const outcome = crashed ? 'crash' : 'goal';
    return { outcome, slot: slots[0], length, pose: to, cause, steps: stepsBefore + 1n };
  }

  private executeSlot(slot: number, from: number): number {
    const repeatLength = this.repeatLengths[slot];
    if (repeatLength === 0) {
      if (this.ops[slot] < 0) return from;
      const to = this.rules.applyOp(from, this.ops[slot]);
      return to === CRASHED || this.rules.isTerminal(to) ? ENDED : to;
    }

    const { memoKeys, key } = this;
    const memoSize = memoKeys.size;
    key[0] = slot;
    key[1] = from;
    const id = memoKeys.intern(key);
    if (id < memoSize) return this.memoPoses[id];
    this.budget.tick();
    let pose = from;
    for (let covered = slot - repeatLength; covered < slot && pose !== ENDED; covered++)
      pose = this.executeSlot(covered, pose);
    if (id >= this.memoPoses.length) this.memoPoses = this.budget.allocator.grow(this.memoPoses, id + 1);
    this.memoPoses[id] = pose;
    return pose;
  }

  /** Descends into the first slot for which `hasStep` is true, recursively. Returns the step and its index. */
  private findStep(hasStep: (slot: number, stepsBefore: bigint, pose: number) => boolean): [Step, bigint] {
    const slots: number[] = [];
    let pose = this.rules.start;
    let stepsBefore = 0n;
    for (let slot = 0; ; slot -= this.repeatLengths[slot]) {
      for (; !hasStep(slot, stepsBefore, pose); slot++) {
        stepsBefore += this.stepCounts[slot];
        pose = this.executeSlot(slot, pose);
      }
      slots.push(slot + 1);
      if (this.repeatLengths[slot] === 0) return [this.traceStep(slots, slot, pose), stepsBefore];
    }
  }

  private traceStep(slots: number[], slot: number, pose: number): Step {
    const { rules } = this;
    const from = rules.unpackPose(pose);
    const squares: Step['squares'] = [];
    let to = from;
    const end = rules.applyOp(pose, this.ops[slot], {
      onEnter: (x, y) => squares.push({ x, y }),
      onCrash: (x, y, heading) => {
        to = { x, y, heading: HEADINGS[heading], mode: from.mode };
      },
    });
    if (end !== CRASHED) to = rules.unpackPose(end);
    return { slots, instruction: this.card[slot], from, to, squares, crashed: end === CRASHED };
  }
}
