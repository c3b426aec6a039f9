// Imports from ../store/kernel.ts. Either may throw, which leaves the current group unexpanded and every shared
// list consistent.

/** Grows the arena so that it includes all addresses below `end`. */
export declare function growArena(end: u32): void;

/** Lets a time limit or a cancellation interrupt a long batch. */
export declare function pollLimits(): void;
