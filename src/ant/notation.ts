// Parsers for move counts and squares in user input.
import { InputError, quoteText } from '../common/input-error.js';

const MAX_EXPONENT = 1000;
const MAX_COORDINATE_DIGITS = 100;

/** Reads 11000, 11,000, 11_000, 1.1e4 or 10^18, exactly. */
export function parseMoves(text: string): bigint {
  const normalized = text.trim().replace(/^\+/, '');
  const digits = /^\d{1,3}([,_ ]\d{3})+$/.test(normalized) ? normalized.replace(/\D/g, '') : normalized;
  const [, integerPart, fraction = '', exponent = '0'] =
    /^(\d+)(?:(?:\.(\d+))?e\+?(\d+))?$/i.exec(digits.replace(/^10\^/, '1e')) ?? [];
  const zeroCount = Number(exponent) - fraction.length;
  if (integerPart === undefined || zeroCount < 0)
    throw new InputError(
      `the moves must be a whole number, 0 or more, such as 11000 or 1e18, not ${quoteText(text)}`,
    );
  const moves = zeroCount > MAX_EXPONENT ? null : BigInt(integerPart + fraction + '0'.repeat(zeroCount));
  if (moves !== null && moves <= 10n ** BigInt(MAX_EXPONENT)) return moves;
  throw new InputError(`the moves can be at most 10^${MAX_EXPONENT}, not ${quoteText(text)}`);
}

/**
 * Reads "3,1 -7,3", with or without brackets, and with spaces, semicolons or commas between squares. With
 * `invalidTokens`, a token that is not a square is appended to it instead of throwing.
 */
export function parseSquares(text: string, invalidTokens?: string[]): [bigint, bigint][] {
  const normalized = text.replaceAll('\u2212', '-').trim();
  // A comma separates squares only after a bracket or before a space: 1,000,2,000 is not two of them.
  const squarePattern = /[([]?\s*([+-]?\d+)\s*,\s*([+-]?\d+)(?:\s*[)\]][\s;,]*|,?[\s;]+|$)/y;
  const squares: [bigint, bigint][] = [];
  while (squarePattern.lastIndex < normalized.length) {
    const offset = squarePattern.lastIndex;
    const [, x, y] = squarePattern.exec(normalized) ?? [];
    if (x === undefined) {
      const rest = normalized.slice(offset);
      if (!invalidTokens)
        throw new InputError(`a square is two whole numbers, such as -7,3, not ${quoteText(rest)}`);
      const [token] = /^\S*\s*/.exec(rest) as RegExpExecArray;
      invalidTokens.push(token.trim());
      squarePattern.lastIndex = offset + token.length;
      continue;
    }
    const digitCount = Math.max(...[x, y].map((coordinate) => coordinate.replace(/^[+-]/, '').length));
    if (digitCount > MAX_COORDINATE_DIGITS)
      throw new InputError(
        `a coordinate can have at most ${MAX_COORDINATE_DIGITS} digits, not ${digitCount}`,
      );
    squares.push([BigInt(x), BigInt(y)]);
  }
  return squares;
}
