import { formatCount } from '../common/counts.js';
import type { Limits } from '../search/limits.js';

const SHOW_DELAY_MS = 400;
const REDRAW_MS = 90;
const BAR_WIDTH = 20;

/** One line on standard error that fills toward the time limit. It shows on a terminal, for long work only. */
export class ProgressBar {
  private readonly startMs = performance.now();
  private lastDrawMs = 0;

  constructor(private readonly timeLimit: number) {}

  /** `steps` makes it fill by work done instead. */
  update(text: string, steps?: { readonly done: number; readonly total: number }): void {
    const elapsedMs = performance.now() - this.startMs;
    if (!process.stderr.isTTY || elapsedMs < SHOW_DELAY_MS || elapsedMs - this.lastDrawMs < REDRAW_MS) return;
    this.lastDrawMs = elapsedMs;
    const fraction = steps ? steps.done / steps.total : elapsedMs / 1000 / this.timeLimit;
    const filled = Math.min(BAR_WIDTH, Math.round(BAR_WIDTH * fraction));
    const count = steps
      ? `${steps.done}/${steps.total}`
      : `${Math.floor(elapsedMs / 1000)}/${Math.ceil(this.timeLimit)} s`;
    const line = `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${count}  ${text}`;
    process.stderr.write(`\r${line.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
  }

  clear(): void {
    if (this.lastDrawMs > 0) process.stderr.write('\r\x1b[K');
  }
}

/** Runs the synchronous `action` under a progress bar, which is cleared even if it throws. */
export function runWithProgress<T>(timeLimit: number, action: (bar: ProgressBar) => T): T {
  const bar = new ProgressBar(timeLimit);
  try {
    return action(bar);
  } finally {
    bar.clear();
  }
}

/** Calls `search` with a command's limits, under a progress bar whose text is from `formatProgress`. */
export function runWithLimits<T, P>(
  { timeLimit, memoryLimit }: Required<Omit<Limits, 'signal'>>,
  formatProgress: (progress: P) => string,
  search: (limits: Limits & { onProgress(progress: P): void }) => T,
): T {
  return runWithProgress(timeLimit, (bar) =>
    search({ timeLimit, memoryLimit, onProgress: (progress) => bar.update(formatProgress(progress)) }),
  );
}

export function formatStateCount({ expanded }: { readonly expanded: number }): string {
  return formatCount(expanded, 'state');
}
