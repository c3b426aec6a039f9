/** Threads or remote workers that search for an ExactSearch. */
export interface WorkerPool {
  /** Assigns units up to the pool's capacity. `isIdle` means that the solver has no unit of its own. */
  dispatchUnits?(isIdle: boolean): void;
  close(): Promise<void>;
}

export interface PoolListener {
  /** Called when a unit has a result, or the pool has free capacity. */
  wake(): void;
  warn(message: string): void;
}

/** A thread runs little JavaScript, and V8's defaults would reserve a gigabyte of address space for each. */
export const THREAD_OPTIONS = {
  execArgv: [],
  resourceLimits: { codeRangeSizeMb: 16, maxYoungGenerationSizeMb: 4 },
};
