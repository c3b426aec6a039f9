// Exact numbers. Plans succeed or fail on ties, so no length is ever rounded.

/** A number, or a string with a decimal or "p/q". A number denotes its shortest decimal representation. */
export type Exact = number | string;

export const minBigInt = (a: bigint, b: bigint): bigint => (a < b ? a : b);
export const maxBigInt = (a: bigint, b: bigint): bigint => (a > b ? a : b);
export const compareBigInts = (a: bigint, b: bigint): number => (a < b ? -1 : a > b ? 1 : 0);

/** Sorted, with no repeats. A Set would be slow, as it hashes only a bigint's lowest 64 bits. */
export function sortUnique(values: bigint[]): bigint[] {
  return values.sort(compareBigInts).filter((value, i) => value !== values[i - 1]);
}

export function gcd(a: bigint, b: bigint): bigint {
  let [x, y] = [a < 0n ? -a : a, b < 0n ? -b : b];
  while (y !== 0n) [x, y] = [y, x % y];
  return x;
}

const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,3}))?$/i;
const RATIO = /^([+-]?\d+)\s*\/\s*(\d+)$/;

/** A rational in lowest terms, with a positive `denominator`. */
export class Fraction {
  readonly numerator: bigint;
  readonly denominator: bigint;

  constructor(numerator: bigint, denominator = 1n) {
    const divisor = gcd(numerator, denominator);
    this.numerator = numerator / divisor;
    this.denominator = denominator / divisor;
  }

  /** Null if the text is neither a decimal nor "p/q". */
  static parse(text: string): Fraction | null {
    const ratio = RATIO.exec(text);
    if (ratio) return BigInt(ratio[2]) === 0n ? null : new Fraction(BigInt(ratio[1]), BigInt(ratio[2]));
    const decimal = DECIMAL.exec(text);
    if (!decimal) return null;
    const [, sign, integerDigits, fractionDigits = '', exponent = '0'] = decimal;
    const digits = BigInt(sign + integerDigits + fractionDigits);
    const shift = BigInt(exponent) - BigInt(fractionDigits.length);
    return shift < 0n ? new Fraction(digits, 10n ** -shift) : new Fraction(digits * 10n ** shift);
  }

  add({ numerator, denominator }: Fraction): Fraction {
    const sum = this.numerator * denominator + numerator * this.denominator;
    return new Fraction(sum, this.denominator * denominator);
  }

  subtract({ numerator, denominator }: Fraction): Fraction {
    const difference = this.numerator * denominator - numerator * this.denominator;
    return new Fraction(difference, this.denominator * denominator);
  }

  multiply(other: Fraction): Fraction {
    return new Fraction(this.numerator * other.numerator, this.denominator * other.denominator);
  }

  /** `other` must be above 0. */
  divide(other: Fraction): Fraction {
    return new Fraction(this.numerator * other.denominator, this.denominator * other.numerator);
  }

  /** Negative, 0 or positive, as this is less than, equal to or more than `other`. */
  compare(other: Fraction): number {
    return Math.sign(Number(this.numerator * other.denominator - other.numerator * this.denominator));
  }

  /** Returns this fraction times `scale`, which must be a multiple of `denominator`. */
  toScaledInteger(scale: bigint): bigint {
    return this.numerator * (scale / this.denominator);
  }

  toNumber(): number {
    return divideToNumber(this.numerator, this.denominator);
  }

  /** Returns a number if one represents the value exactly, and "p/q" otherwise. */
  toExact(): Exact {
    const rounded = this.toNumber();
    if (Fraction.parse(String(rounded))?.compare(this) === 0) return rounded;
    return this.denominator === 1n ? `${this.numerator}` : `${this.numerator}/${this.denominator}`;
  }
}

export function toFraction(value: number): Fraction {
  return new Fraction(BigInt(value));
}

/** Returns `numerator / denominator` as a double, even if both operands overflow one. */
export function divideToNumber(numerator: bigint, denominator: bigint): number {
  const [a, b] = [Number(numerator), Number(denominator)];
  if (Number.isSafeInteger(a) && Number.isSafeInteger(b)) return a / b;
  const precision = 25 + Math.max(0, String(denominator).length - String(numerator).length);
  return Number(`${(numerator * 10n ** BigInt(precision)) / denominator}e-${precision}`);
}

/** The least common multiple of `scale` and the fraction's denominator. */
export function computeCommonScale(scale: bigint, { denominator }: Fraction): bigint {
  return scale * (denominator / gcd(scale, denominator));
}
