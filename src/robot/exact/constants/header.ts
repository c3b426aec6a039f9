// Byte addresses of the words at the start of kernel memory. "Per layer" marks an array of LIVE_LAYERS words.
// Only the main thread writes the first part, and only while no other thread is searching.
export const ROUND_MODE = 0;
export const ENABLED_RULES = 4;
export const MIN_SLOTS_TO_STORE = 8;
export const BATCH_SIZE = 12;
export const LAYER = 16;
/** Incremented each time the store is cleared. */
export const EPOCH = 20;
export const ARENA_END = 24;
export const HASH_TABLE = 28;
export const HASH_TABLE_BYTES = 32;
/** The functions of the origin's last three slots. */
export const ORIGIN_X = 36;
export const ORIGIN_PREV1 = 40;
export const ORIGIN_PREV2 = 44;

// All threads write the rest, so each contended word has its own cache line.
export const COST_BOUND = 64;
/** Per layer: the worst rank that a beam keeps. */
export const RANK_CUTOFFS = 68;
export const NEXT_GROUP = 128;
/** Per layer: the head of its list of groups. */
export const GROUPS = 192;
/** Per layer: the number of groups not yet fully expanded. */
export const PENDING_GROUPS = 256;
export const GOAL_NODES = 272;
export const HASH_ENTRY_COUNT = 276;
export const WORK = 280;
export const EXPANDED = 284;
export const GENERATED = 288;
export const FIRED_RULES = 292;
export const EXPANDED_GROUPS = 296;
export const ARENA_TOP = 320;
export const FREE_CHUNKS = 324;
export const OPEN_LIST_BYTES = 328;
/** Per layer: the head of its list of chunks. */
export const CHUNKS = 332;
export const BYTES = 384;
