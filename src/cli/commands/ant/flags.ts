// What the ant's commands share.
import { parseMoves, parseSquares } from '../../../ant/notation.js';
import { assertClassicRule, parseAntRle } from '../../../ant/rle.js';
import { type AntStart, CLASSIC_RULE, parseRule, type Square } from '../../../ant/start.js';
import { formatInteger } from '../../../common/counts.js';
import { InputError } from '../../../common/input-error.js';
import { readText } from '../../../node/files/files.js';
import type { Limits } from '../../../search/limits.js';
import type { Progress, ProgressOptions } from '../../../search/progress.js';
import { defineFlag, defineLimitFlags, defineTextFlag, type Flag } from '../../command.js';
import { runWithLimits } from '../../progress-bar.js';

const MAX_RLE_MEGABYTES = 32;

/** Parses a flag's value, and names the flag in any error. */
export function parseFlagValue<T>(flag: string, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`--${flag}: ${error.reason}`) : error;
  }
}

export function createMovesFlag(name: string, describe: string, max = Number.MAX_SAFE_INTEGER): Flag<number> {
  return defineFlag(describe, (text) => {
    const moves = parseFlagValue(name, () => parseMoves(text));
    if (moves > max) throw new InputError(`--${name} can be at most ${formatInteger(max)}`);
    return Number(moves);
  });
}

export const antFlags = {
  rule: { ...defineTextFlag('L, R, N (no turn) or U (turn round) for each colour'), default: CLASSIC_RULE },
  paint: {
    ...defineTextFlag('Squares painted at the start, as "X,Y X,Y"'),
    coerce: (lists: string | string[]): Square[] =>
      parseFlagValue('paint', () => [lists].flat().flatMap((list) => parseSquares(String(list)))),
  },
  rle: defineTextFlag('Start from a Golly RLE file, with its ant at 0,0'),
  ...defineLimitFlags(),
};

interface AntArguments {
  readonly rule: string;
  readonly paint?: Square[];
  readonly rle?: string;
  readonly timeLimit: number;
  readonly memoryLimit: number;
}

export function readAntStart({ rule, paint = [], rle }: AntArguments): AntStart {
  if (rle === undefined) return { rule, paint };
  assertClassicRule(parseRule(rule));
  const pattern = readText(rle, MAX_RLE_MEGABYTES, parseAntRle);
  return { ...pattern, paint: [...pattern.paint, ...paint] };
}

/** Runs `callback` with the start and limits from `args`, under a progress bar. */
export function runWithAnt<T>(
  args: AntArguments,
  formatProgress: (progress: Progress) => string,
  callback: (options: AntStart & Limits & ProgressOptions) => T,
): T {
  const start = readAntStart(args);
  return runWithLimits(args, formatProgress, (limits) => callback({ ...start, ...limits }));
}

export function formatSquare([x, y]: Square): string {
  return `(${x}, ${y})`;
}
