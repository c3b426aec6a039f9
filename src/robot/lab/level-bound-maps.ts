import type { Allocator } from '../../search/allocator.js';
import { MAX_SLOTS } from '../model/card.js';
import { UNREACHABLE } from '../model/pose-table.js';
import type { FunctionTable } from './function-table.js';
import { LevelBound, writeLevelBoundMap } from './level-bound.js';

const MAX_LEVEL = 63;

/** The level of each pose: its plain distance to the goal, capped at `MAX_LEVEL`. */
export class PoseLevels {
  readonly byPose: Uint8Array;
  readonly maxLevel: number;
  /** By slot count, an upper bound on the levels solvable with an empty buffer. Initially `maxLevel`. */
  readonly maxSolvable: Uint8Array;

  constructor(distances: Int32Array, allocator: Allocator) {
    this.byPose = allocator.allocate(Uint8Array, distances.length);
    for (const [pose, distance] of distances.entries())
      if (distance !== UNREACHABLE) this.byPose[pose] = Math.min(distance, MAX_LEVEL);
    this.maxLevel = this.byPose.reduce((max, level) => Math.max(max, level), 0);
    this.maxSolvable = new Uint8Array(MAX_SLOTS + 1).fill(this.maxLevel, 1);
  }
}

/** Caches the level-bound map of each function in `functions`. */
export class LevelBoundMaps {
  private readonly bound: LevelBound;
  private maps: Uint8Array;
  private count = 0;

  constructor(
    private readonly functions: FunctionTable,
    private readonly levels: PoseLevels,
    private readonly allocator: Allocator,
  ) {
    this.bound = new LevelBound(levels.maxLevel, levels.maxSolvable);
    this.maps = allocator.allocate(Uint8Array, 1024);
  }

  /** Returns the bound for the functions `x`, `y` and `z`. It is valid until the next call. */
  loadBound(x: number, y: number, z: number): LevelBound {
    const { functions, levels, bound } = this;
    const { values, stride } = functions;
    const { byPose, maxLevel } = levels;
    const width = maxLevel + 1;
    const mapCount = Math.max(x, y, z) + 1;
    if (mapCount * width > this.maps.length) this.maps = this.allocator.grow(this.maps, mapCount * width);
    for (; this.count < mapCount; this.count++)
      writeLevelBoundMap(values, this.count * stride, byPose, maxLevel, this.maps, this.count * width);
    bound.loadMaps(this.maps, x * width, y * width, z * width);
    return bound;
  }
}
