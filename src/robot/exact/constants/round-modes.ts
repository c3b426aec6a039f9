/** Branch and bound: each goal node lowers the cost bound. */
export const SHORTEST = 0;
/** As SHORTEST, but only the best-ranked nodes of each layer are expanded. */
export const BEAM = 1;
/** Records every path to every goal node whose total cost equals the cost bound. */
export const ALL_PATHS = 2;
/** Records one path to each pose that has a cost. */
export const ONE_PATH = 3;
