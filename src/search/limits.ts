export type StopReason = 'time' | 'memory' | 'cancelled';

export interface Limits {
  /** Wall-clock limit in seconds. Default: none. */
  readonly timeLimit?: number;
  /** Limit on the search's own tables, in megabytes (2^20 bytes). Default: 2,048. */
  readonly memoryLimit?: number;
  /** An AbortSignal, or any object with its `aborted` property. A synchronous search polls it. */
  readonly signal?: { readonly aborted: boolean };
}

/** Thrown when `reason` ends a computation that has no partial result. A search returns the reason instead. */
export class LimitReached extends Error {
  override readonly name = 'LimitReached';

  constructor(readonly reason: StopReason) {
    super(reason === 'cancelled' ? 'cancelled' : `the ${reason} limit was reached`);
  }
}

/** Returns `error.reason` if `error` is a LimitReached, and rethrows any other error. */
export function getStopReason(error: unknown): StopReason {
  if (error instanceof LimitReached) return error.reason;
  throw error;
}

export const MEGABYTE = 2 ** 20;
export const DEFAULT_MEMORY_LIMIT = 2048;
