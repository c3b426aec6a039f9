/** The layer being expanded and the three that a step can lead to. They share a ring buffer. */
export const LIVE_LAYERS = 4;
/** The maximum number of search nodes in a batch, and so in a bucket. */
export const MAX_BATCH_SIZE = 256;
export const RANK_COUNT = 2048;
/** Set in `parent` of a path node that joins two paths. */
export const JOIN = 1;

// Byte offsets of the fields that the host reads. kernel/records.ts checks them against its classes.
export const GROUP_X = 4;
export const BUCKET_COUNT = 16;
export const BUCKET_NODES = 24;
export const GOAL_G = 4;
export const GOAL_PATH = 8;
/** From a function's address: per live layer, the head of the list of buckets that have it as X. */
export const FUNCTION_BUCKETS = -16;
