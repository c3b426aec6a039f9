import { InputError, quoteText } from '../common/input-error.js';
import { BACK, HEADINGS, STRAIGHT, TURN_LETTERS } from './compass.js';

/** x runs east and y north. */
export type Square = readonly [x: number | bigint, y: number | bigint];

/** The ant stands at (0, 0). */
export interface AntStart {
  /** A letter for each colour: L, R, N for no turn, or U to turn round. `RL` by default. */
  readonly rule?: string;
  /** The squares that have colour 1, none by default. All others are white. */
  readonly paint?: readonly Square[];
  /** North by default. */
  readonly heading?: (typeof HEADINGS)[number];
}

export const CLASSIC_RULE = 'RL';
const MAX_RULE_LENGTH = 65_536;

/** @internal The turn on each colour. */
export function parseRule(text = CLASSIC_RULE): Uint8Array {
  const letters = text.trim();
  const invalid = /[^LRNU]/iu.exec(letters);
  if (invalid)
    throw new InputError(
      `a rule has only the letters L, R, N and U, but ${quoteText(letters)} has ${quoteText(invalid[0])}`,
    );
  if (letters.length === 0 || letters.length > MAX_RULE_LENGTH)
    throw new InputError(`a rule has 1 to ${MAX_RULE_LENGTH} letters, not ${letters.length}`);
  return Uint8Array.from(letters.toUpperCase(), (letter) => TURN_LETTERS.indexOf(letter));
}

/** @internal Under such a rule paint changes nothing. */
export function isUniformRule(turns: Uint8Array): boolean {
  return turns.every((turn) => turn === turns[0]);
}

/** @internal The orbit's period if all `turns` are equal and not STRAIGHT, and otherwise null. */
export function getUniformOrbitPeriod(turns: Uint8Array): number | null {
  if (!isUniformRule(turns) || turns[0] === STRAIGHT) return null;
  return turns[0] === BACK ? 2 : 4;
}

/** @internal */
export function toHeadingIndex(heading: AntStart['heading'] = 'north'): number {
  if (HEADINGS.includes(heading)) return HEADINGS.indexOf(heading);
  throw new InputError(`a heading is one of ${HEADINGS.join(', ')}, not ${quoteText(String(heading))}`);
}

/** @internal */
export function toExactSquare([x, y]: Square): [bigint, bigint] {
  return [toExactInteger(x, 'a coordinate'), toExactInteger(y, 'a coordinate')];
}

/** @internal */
export function toExactMoves(moves: number | bigint): bigint {
  if (moves < 0) throw new InputError(`a count of moves cannot be negative, as ${moves} is`);
  return toExactInteger(moves, 'a count of moves');
}

function toExactInteger(value: number | bigint, name: string): bigint {
  if (typeof value === 'bigint' || Number.isSafeInteger(value)) return BigInt(value);
  throw new InputError(`${name} must be a whole number, and a bigint from 2^53 on, not ${value}`);
}
