// Reserved pose ids. CRASH_POSE and GOAL_POSE are absorbing. Under `finish` no op leads to GOAL_POSE.
export const CRASH_POSE = 0;
export const GOAL_POSE = 1;
export const START_POSE = 2;
