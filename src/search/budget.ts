import { Allocator } from './allocator.js';
import { Clock } from './clock.js';
import { DEFAULT_MEMORY_LIMIT, LimitReached, type Limits, MEGABYTE } from './limits.js';
import { createProgressReporter, type Progress, type ProgressOptions } from './progress.js';

/** Ends `runWithWorkLimit`. It is not a LimitReached, so a nested search rethrows it and reports no false reason. */
class WorkLimitReached extends Error {}

/** Enforces the limits of one job, and of the scopes nested in it. */
export class Budget {
  readonly clock: Clock;
  readonly allocator: Allocator;
  /** Totals for the whole job, which the running algorithm updates. */
  readonly counters = { expanded: 0, lowerBound: 0 };
  private readonly reportProgress: (progress: Progress) => void;
  private maxExpanded = Infinity;

  constructor(private readonly limits: Limits & ProgressOptions = {}) {
    const { timeLimit = Infinity, memoryLimit = DEFAULT_MEMORY_LIMIT } = limits;
    if (!(timeLimit >= 0 && memoryLimit >= 0))
      throw new RangeError(
        `timeLimit (${timeLimit}) and memoryLimit (${memoryLimit}) must be non-negative numbers`,
      );
    this.clock = new Clock(timeLimit * 1000);
    this.allocator = new Allocator(memoryLimit * MEGABYTE);
    this.reportProgress = createProgressReporter(limits);
  }

  /** Calls `run` with the fraction `timeShare` of the remaining time, then releases what it allocated. */
  runInScope<T>(run: () => T, timeShare = 1): T {
    const { allocator, clock } = this;
    const [{ bytes }, { deadlineMs, elapsedMs }] = [allocator, clock];
    if (timeShare < 1)
      clock.deadlineMs = Math.min(deadlineMs, elapsedMs + timeShare * (deadlineMs - elapsedMs));
    try {
      return run();
    } finally {
      allocator.bytes = bytes;
      clock.deadlineMs = deadlineMs;
    }
  }

  /** Like `runInScope`, with the whole time limit again: for one of several jobs that share tables. */
  runWithNewDeadline<T>(run: () => T): T {
    this.clock.deadlineMs = this.clock.elapsedMs + this.clock.timeLimitMs;
    return this.runInScope(run);
  }

  /** Like `runInScope`, but returns null after `maxExpanded` expansions. Unlike a timeout, that is deterministic. */
  runWithWorkLimit<T>(maxExpanded: number, run: () => T): T | null {
    const outerLimit = this.maxExpanded;
    this.maxExpanded = Math.min(outerLimit, this.counters.expanded + maxExpanded);
    try {
      return this.runInScope(run);
    } catch (error) {
      if (error instanceof WorkLimitReached && this.counters.expanded < outerLimit) return null;
      throw error;
    } finally {
      this.maxExpanded = outerLimit;
    }
  }

  /** Call once in each iteration of a hot loop. It calls `poll` about once a millisecond. */
  tick(): void {
    if (this.counters.expanded >= this.maxExpanded) throw new WorkLimitReached();
    if (--this.clock.ticksUntilPoll > 0) return;
    this.clock.scheduleNextPoll();
    this.poll();
  }

  /** Ticks for a batch of iterations. Returns the size of the batch, from 1 to `maxCount`. */
  tickBatch(maxCount: number): number {
    this.tick();
    const remainingWork = Math.ceil(this.maxExpanded - this.counters.expanded);
    const count = Math.min(maxCount, this.clock.ticksUntilPoll, remainingWork) | 0;
    this.clock.ticksUntilPoll -= count - 1;
    return count;
  }

  /** Reports progress, then throws LimitReached if the job is cancelled or past its deadline. */
  poll(): void {
    const ms = this.clock.recordPoll();
    const { expanded, lowerBound } = this.counters;
    this.reportProgress({ expanded, lowerBound, bytes: this.allocator.bytes, ms });
    if (this.limits.signal?.aborted) throw new LimitReached('cancelled');
    if (ms >= this.clock.deadlineMs) throw new LimitReached('time');
  }
}
