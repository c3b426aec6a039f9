const MAX_TICKS_PER_POLL = 4096;

/** Elapsed time and deadline of one job. It spaces a hot loop's polls about 1 ms apart, whatever a tick costs. */
export class Clock {
  /** The value of `elapsedMs` at which the job times out. */
  deadlineMs: number;
  ticksUntilPoll = 1;
  private readonly startTime = performance.now();
  private ticksPerPoll = 1;
  private lastPollMs = 0;

  constructor(readonly timeLimitMs: number) {
    this.deadlineMs = timeLimitMs;
  }

  get elapsedMs(): number {
    return performance.now() - this.startTime;
  }

  /** Returns `elapsedMs`, and records it as the time of the last poll. */
  recordPoll(): number {
    this.lastPollMs = this.elapsedMs;
    return this.lastPollMs;
  }

  /** Resets `ticksUntilPoll`, doubling the interval if the last poll was under 1 ms ago and halving it otherwise. */
  scheduleNextPoll(): void {
    const isEarly = this.elapsedMs - this.lastPollMs < 1;
    this.ticksPerPoll = isEarly
      ? Math.min(this.ticksPerPoll * 2, MAX_TICKS_PER_POLL)
      : (this.ticksPerPoll >> 1) + 1;
    this.ticksUntilPoll = this.ticksPerPoll;
  }
}
