export interface Progress {
  /** Number of states expanded so far. */
  readonly expanded: number;
  /** Proved lower bound on the cost of any solution. */
  readonly lowerBound: number;
  /** Elapsed milliseconds. */
  readonly ms: number;
  /** Bytes allocated to the search's tables. */
  readonly bytes: number;
}

export interface ProgressOptions {
  /** Called about ten times a second. */
  readonly onProgress?: (progress: Progress) => void;
}

const PROGRESS_INTERVAL_MS = 100;

/** Returns a function that passes its argument to `onProgress` at most once in `PROGRESS_INTERVAL_MS`. */
export function createProgressReporter({ onProgress }: ProgressOptions): (progress: Progress) => void {
  let lastReportMs = 0;
  return (progress) => {
    if (progress.ms - lastReportMs < PROGRESS_INTERVAL_MS) return;
    lastReportMs = progress.ms;
    onProgress?.(progress);
  };
}
