import type { Budget } from '../../search/budget.js';
import { getStopReason, type StopReason } from '../../search/limits.js';
import type { ExactSearch } from './search.js';

/** @internal Runs an ExactSearch slice by slice within a budget. A limit sets `stoppedBy` and does not throw. */
export class SearchDriver {
  /** Null if no search was needed, or a limit was reached while creating it. */
  search: ExactSearch | null = null;
  stoppedBy: StopReason | null = null;
  private readonly initialExpanded: number;

  constructor(protected readonly budget: Budget) {
    this.initialExpanded = budget.counters.expanded;
  }

  start(createSearch: () => ExactSearch | null): void {
    this.search = this.catchLimit(createSearch) ?? null;
  }

  run(): void {
    while (this.shouldContinue()) this.step();
  }

  /** Whether work remains within the limits. It also reports progress, so call it before each `step`. */
  shouldContinue(): boolean {
    if (!this.search || this.stoppedBy || this.search.isFinished) return false;
    this.reportProgress(this.search);
    return !this.isStopped();
  }

  /** Polls the budget for the time limit and the signal. */
  isStopped(): boolean {
    this.catchLimit(() => this.budget.poll());
    return this.stoppedBy !== null;
  }

  /** As `ExactSearch.step`. */
  step(canTakeUnits = true): boolean {
    return this.catchLimit(() => this.search?.step(canTakeUnits)) ?? true;
  }

  protected reportProgress({ counters, lowerBound }: ExactSearch): void {
    this.budget.counters.expanded = this.initialExpanded + counters.expanded;
    this.budget.counters.lowerBound = lowerBound;
  }

  private catchLimit<T>(run: () => T): T | undefined {
    try {
      return run();
    } catch (error) {
      const reason = getStopReason(error);
      this.stoppedBy ??= reason;
    }
  }
}
