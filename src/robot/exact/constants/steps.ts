// Step codes. In a name, A and B are plain instructions, and the constant is the first code of that range.
import { PLAIN_OP_COUNT } from '../../model/card.js';

export const P1 = 0;
export const P2 = 1;
export const P3 = 2;
export const A_P2 = 3;
export const A_P3 = A_P2 + PLAIN_OP_COUNT;
export const A_B_P3 = A_P3 + PLAIN_OP_COUNT;
/** The plain instruction that starts a block. */
export const FIRST_OP = A_B_P3 + PLAIN_OP_COUNT * PLAIN_OP_COUNT;
/** No instruction: the node is a root, or an alias of its parent. */
export const NONE = FIRST_OP + PLAIN_OP_COUNT;
/** The root that continues the last block of a prefix. */
export const AT_ORIGIN = NONE + 1;

/** A path node packs `pose << BITS | step` into one word. */
export const BITS = 6;
export const MASK = (1 << BITS) - 1;
export { PLAIN_OP_COUNT };
