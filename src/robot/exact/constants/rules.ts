// A bit for each pruning rule of docs/exact-search.md. They are sound in any combination.
export const LEVEL_BOUND = 1;
export const SHARED_BOUND = 2;
export const WITHOUT_Z = 4;
export const WITHOUT_Y = 8;
export const GAIN_BOUND = 16;
export const SAME_X_AND_Y = 32;
export const SAME_X = 64;
export const SAME_POSE = 128;

/** Duplicate detection, which is sound whatever the costs of a round mean. */
export const DUPLICATES = SAME_X_AND_Y | SAME_X | SAME_POSE;
export const ALL = DUPLICATES | LEVEL_BOUND | SHARED_BOUND | WITHOUT_Z | WITHOUT_Y | GAIN_BOUND;
