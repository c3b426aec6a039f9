import { InputError, quoteText } from '../../common/input-error.js';

/** The slot values, indexed by opcode. The three undefined opcodes are named by their bits. */
// biome-ignore format: a row an operation
export const INSTRUCTIONS = [
  'NOP', '0001', '0010', '0011',
  'M0', 'M1', 'M2', 'M3',
  'R0', 'R1', 'R2', 'R3',
  'P0', 'P1', 'P2', 'P3',
] as const;

export type Instruction = (typeof INSTRUCTIONS)[number];
export type Card = readonly Instruction[];

/** The nine instructions that have an effect. An op is an index into this array. */
export const OPS: readonly Instruction[] = ['M1', 'M2', 'M3', 'R1', 'R2', 'R3', 'P1', 'P2', 'P3'];
/** Ops below this are plain. Op `PLAIN_OP_COUNT + n - 1` repeats n slots. */
export const PLAIN_OP_COUNT = 6;

export const DEFAULT_SLOTS = 24;
export const MAX_SLOTS = 255;
export const BIT_COLUMNS = ['O2', 'O1', 'V2', 'V1'] as const;

/** The four bits O2 O1 V2 V1, as a number. */
export function toOpcode(instruction: Instruction): number {
  const code = INSTRUCTIONS.indexOf(instruction);
  if (code < 0) throw new InputError(`${quoteText(String(instruction))} is not an instruction`);
  return code;
}

export function formatBits(instruction: Instruction): string {
  return toOpcode(instruction).toString(2).padStart(4, '0');
}

/** The number of slots that `instruction` repeats; 0 if it is not a repeat. */
export function getRepeatLength(instruction: Instruction): number {
  return Math.max(0, toOpcode(instruction) - INSTRUCTIONS.indexOf('P0'));
}

/** The 1-based index of the last slot that is not NOP; 0 if there is none. */
export function getCardLength(card: Card): number {
  return card.findLastIndex((instruction) => instruction !== 'NOP') + 1;
}

export function validateSlotCount(slots: number): void {
  if (!Number.isInteger(slots) || slots < 1 || slots > MAX_SLOTS)
    throw new InputError(`the slots must be a whole number from 1 to ${MAX_SLOTS}, not ${slots}`);
}

/** Returns the first invalid slot (1-based) and the cause, or null if `card` is valid within `slots`. */
export function findInvalidSlot(card: Card, slots: number): { slot: number; cause: string } | null {
  const length = getCardLength(card);
  for (let slot = 1; slot <= length; slot++) {
    const instruction = card[slot - 1];
    if (slot > slots) return { slot, cause: `the card takes ${length} slots, and ${slots} are allowed` };
    if (instruction.startsWith('0')) return { slot, cause: `${instruction} is not an instruction` };
    if (getRepeatLength(instruction) >= slot)
      return { slot, cause: `${instruction} reaches back before slot 1` };
  }
  return null;
}

/** The last kind of instruction that a course has taught. They come in this order. */
export type LessonStage = 'moves' | 'rotations' | 'repeats';
