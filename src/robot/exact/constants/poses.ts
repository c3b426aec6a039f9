export { CRASH_POSE, GOAL_POSE } from '../../model/pose-ids.js';

/** Marks an unknown cost. Costs have 16 bits, so this exceeds the length of any card. */
export const NO_COST = 0xffff;
/** The pose count from which even a narrow beam is slow. */
export const LARGE_POSE_COUNT = 8192;
