// Dungeons and plans as users give them, and their checked, exact forms.

import { computeCommonScale, type Exact, Fraction } from '../../common/fraction.js';
import { InputError, quoteText } from '../../common/input-error.js';

/** Corridors that meet at one junction. The thief covers one foot in one unit of time. */
export interface Dungeon {
  /** The length of each arm, in feet. */
  readonly arms: readonly Exact[];
  /** The cop catches the thief at this walking distance or less. */
  readonly sight: Exact;
  /** The cop's speed, as a multiple of the thief's. */
  readonly speed: Exact;
}

export interface Waypoint {
  /** An index into `arms`. */
  readonly arm: number;
  readonly depth: Exact;
}

/** The cop starts at the junction, and runs to each waypoint in turn. */
export interface Plan extends Dungeon {
  readonly waypoints: readonly Waypoint[];
}

export interface ExactDungeon {
  readonly arms: readonly Fraction[];
  readonly sight: Fraction;
  readonly speed: Fraction;
}

export interface ExactWaypoint {
  readonly arm: number;
  readonly depth: Fraction;
}

interface ExactPlan extends ExactDungeon {
  readonly waypoints: readonly ExactWaypoint[];
}

export const MAX_WAYPOINTS = 100_000;
const MAX_DIGITS = 1000;
const MAX_DENOMINATOR = 10n ** BigInt(MAX_DIGITS);
/** Lengths, speeds and so times stay well inside what a double can report. */
const MAX_MAGNITUDE = 10n ** 100n;

/** The line of the file that holds a field, where there is a file. */
export type LineFinder = (...path: (string | number)[]) => number | undefined;
export type LineGetter = () => number | undefined;
type Fields = Record<string, unknown>;
export const getNoLine = (): undefined => undefined;

function formatValue(value: unknown): string {
  if (typeof value === 'string') return /^[\d./e+-]{1,40}$/i.test(value) ? value : quoteText(value);
  if (Array.isArray(value)) return 'a list';
  return value !== null && typeof value === 'object' ? 'an object' : String(value);
}

export function createValidationError(
  name: string,
  expected: string,
  value: unknown,
  getLine: LineGetter,
): InputError {
  if (value === undefined) return new InputError(`${name} is missing`, getLine());
  return new InputError(`${name} must be ${expected}, not ${formatValue(value)}`, getLine());
}

export function readExact(
  name: string,
  value: unknown,
  range: 'above 0' | '0 or more',
  getLine: LineGetter = getNoLine,
): Fraction {
  const text = typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
  if (text.length > 2 * MAX_DIGITS + 1) throw new InputError(`${name} has too many digits`, getLine());
  const createError = (expected: string): InputError => createValidationError(name, expected, value, getLine);
  const exact = Fraction.parse(text);
  if (!exact) throw createError('a decimal such as 37.5 or a fraction such as "75/2"');
  const { numerator, denominator } = exact;
  if (numerator < (range === 'above 0' ? 1n : 0n)) throw createError(range);
  if (numerator > denominator * MAX_MAGNITUDE) throw createError('at most 1e100');
  if (range === 'above 0' && numerator * MAX_MAGNITUDE < denominator) throw createError('at least 1e-100');
  return exact;
}

export function readFields(name: string, value: unknown, getLine: LineGetter): Fields {
  if (value && typeof value === 'object' && !Array.isArray(value)) return value as Fields;
  throw createValidationError(name, 'an object', value, getLine);
}

export function readList(name: string, value: unknown, getLine: LineGetter): unknown[] {
  if (!Array.isArray(value)) throw createValidationError(`"${name}"`, 'a list', value, getLine);
  if (value.length > MAX_WAYPOINTS)
    throw new InputError(`too many ${name}: the limit is ${MAX_WAYPOINTS}`, getLine());
  return value;
}

export function readDungeon(dungeon: unknown, findLine: LineFinder = getNoLine): ExactDungeon {
  const fields = readFields('a plan or dungeon', dungeon, findLine);
  const lengths = readList('arms', fields.arms, () => findLine('arms'));
  if (lengths.length === 0) throw new InputError('a dungeon needs at least one arm', findLine('arms'));
  return {
    arms: lengths.map((length, arm) =>
      readExact(`the length of arm ${arm}`, length, 'above 0', () => findLine('arms', arm)),
    ),
    ...readSightAndSpeed(fields, findLine),
  };
}

export function readSightAndSpeed(fields: Fields, findLine: LineFinder): Omit<ExactDungeon, 'arms'> {
  return {
    sight: readExact('the sight', fields.sight, '0 or more', () => findLine('sight')),
    speed: readExact('the speed', fields.speed, 'above 0', () => findLine('speed')),
  };
}

/** The index of a waypoint's arm or corridor, and its depth. */
export function readPosition(
  name: string,
  key: 'arm' | 'corridor',
  fields: Fields,
  lengths: readonly Fraction[],
  findLine: LineFinder,
): [number, Fraction] {
  const index = /^\d+(\.0+)?$/.test(formatValue(fields[key])) ? Number(fields[key]) : Infinity;
  if (index >= lengths.length) {
    const expected = `a whole number from 0 to ${lengths.length - 1}`;
    throw createValidationError(`the ${key} of ${name}`, expected, fields[key], () => findLine(key));
  }
  const depth = readExact(`the depth of ${name}`, fields.depth, '0 or more', () => findLine('depth'));
  if (depth.compare(lengths[index]) > 0) {
    const details = `its depth is ${formatValue(fields.depth)}, and the ${key}'s length is ${formatValue(lengths[index].toExact())}`;
    throw new InputError(`${name} is past the end of ${key} ${index}: ${details}`, findLine('depth'));
  }
  return [index, depth];
}

export function readPlan(plan: unknown, findLine: LineFinder = getNoLine): ExactPlan {
  const dungeon = readDungeon(plan, findLine);
  const points = readList('waypoints', (plan as Plan).waypoints, () => findLine('waypoints'));
  const waypoints = points.map((point, index) => {
    const name = `waypoint ${index + 1}`;
    const getLine: LineFinder = (...field) => findLine('waypoints', index, ...field);
    const fields = readFields(name, point, getLine);
    if ('wait' in fields && !('arm' in fields))
      throw new InputError(`${name} is a wait, which needs a plan with a list of "cops"`, getLine());
    const [arm, depth] = readPosition(name, 'arm', fields, dungeon.arms, getLine);
    return { arm, depth };
  });
  return { ...dungeon, waypoints };
}

export function computeCommonDenominator(lengths: readonly Fraction[]): bigint {
  return lengths.reduce((scale, length) => {
    const common = computeCommonScale(scale, length);
    if (common > MAX_DENOMINATOR)
      throw new InputError(`the lengths' common denominator has more than ${MAX_DIGITS} digits`);
    return common;
  }, 1n);
}

export function toPlainPlan({ arms, sight, speed, waypoints }: ExactPlan): Plan {
  return {
    arms: arms.map((length) => length.toExact()),
    sight: sight.toExact(),
    speed: speed.toExact(),
    waypoints: waypoints.map(({ arm, depth }) => ({ arm, depth: depth.toExact() })),
  };
}
