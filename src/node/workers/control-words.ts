// Indexes into the shared Int32Array through which a solver controls its search threads.

/** 0 while the threads are paused. Each resumption has a new value. */
export const RUN_ID = 0;
/** Set while they must also abandon the current slice. */
export const ABORT = 1;
/** Set by a thread that has abandoned a group. */
export const FAILED = 2;
/** The number of finished slices, on which the solver waits. */
export const SLICE_COUNT = 3;
/** From this index, per thread: whether it is in the store. A thread sets it before it reads RUN_ID. */
export const BUSY = 4;
