export interface CheckResult {
  /** `unknown` means that the time or memory limit was reached first. */
  readonly verdict: 'valid' | 'invalid' | 'malformed' | 'unknown';
  /** Null unless `verdict` is `valid`. */
  readonly lowerBound: number | null;
  /** The length of the certificate's card, or null if it has none or its replay did not win. */
  readonly length: number | null;
  readonly problem: string | null;
}

export interface CheckProgress {
  /** The length of the blocks that are being extended. It never decreases, and stays below `maxBlockLength`. */
  readonly blockLength: number;
  readonly maxBlockLength: number;
}

/**
 * Verifies the parsed certificate `file` within `timeLimit` seconds (none by default) and `memoryLimit` MB (4,096).
 * `onProgress` may be called thousands of times a second.
 */
export function check(
  file: unknown,
  options?: { timeLimit?: number; memoryLimit?: number; onProgress?: (progress: CheckProgress) => void },
): CheckResult;

/** Returns the first format error of the parsed certificate `file`, or null. */
export function faultOf(file: unknown): string | null;

/** Formats `result` as one sentence. */
export function describe(result: CheckResult): string;
