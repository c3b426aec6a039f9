/** Performance parameters, for tests. None changes the optimal length, and each defaults to the fastest value. */
export interface Tuning {
  /** A bit mask of the enabled pruning rules. */
  readonly rules?: number;
  readonly levelCount?: 32 | 64;
  /** A node with at least this many slots left enters the open list. Others are searched depth first. */
  readonly minSlotsToStore?: number;
  /** The maximum number of nodes that take a step together. */
  readonly batchSize?: number;
  /** The depth to which forward rounds extend the start-distance table. */
  readonly forwardDepth?: number;
  /** The increase in the cost bound from one main round to the next. */
  readonly stride?: number;
  /** The capacity of the store's arena. */
  readonly arenaBytes?: number;
  /** The work in one slice. */
  readonly sliceWork?: number;
  /** The work after which other threads start. */
  readonly workBeforeThreads?: number;
  /** A fixed ratio of beam work to proof work, with no initial delay. */
  readonly beamShare?: number;
}
