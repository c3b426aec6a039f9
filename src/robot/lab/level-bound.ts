// A TypeScript implementation of the exact search's lower bound.
//
// A pose's level is its plain distance to the goal, capped at `maxLevel`. A function's level-bound map gives,
// for each level d, the maximum level that the function maps to level d or below:
//
//   level(f(p)) <= d   implies   level(p) <= map[d]
//
// So the map of "f, then g" is at most f's map applied to g's, and that of any plain instruction at most d + 1.
// A block is extended by three kinds of step, where a and b are plain:
//
//   P1, P2 or P3   1 slot    w is X, Y or Z    (w, X w, Y w)
//   a P2 or a P3   2 slots   w is X a or Y a   (w, a w, X a w)
//   a b P3         3 slots   w is X a b        (w, b w, a b w)
//
// The bound relaxes over all steps: after each slot count, the maps of X, Y and Z are the pointwise maxima
// over every step sequence of that length.
import { CRASH_POSE } from '../model/pose-table.js';

/** Writes the level-bound map of the function at `values[valueOffset]` into `maps`, starting at `offset`. */
export function writeLevelBoundMap(
  values: ArrayLike<number>,
  valueOffset: number,
  levels: Uint8Array,
  maxLevel: number,
  maps: Uint8Array,
  offset: number,
): void {
  for (let pose = 0; pose < levels.length; pose++) {
    const nextPose = values[valueOffset + pose];
    if (nextPose !== CRASH_POSE && levels[pose] > maps[offset + levels[nextPose]])
      maps[offset + levels[nextPose]] = levels[pose];
  }
  for (let d = 1; d <= maxLevel; d++) maps[offset + d] = Math.max(maps[offset + d], maps[offset + d - 1]);
}

export class LevelBound {
  /** Set by `computeMaxLevel`: the maximum level after a first step of 1, 2 or 3 slots. */
  readonly stepLevels = new Uint8Array(3);
  /** One row for each slot count: the maps of X and Y, max(X, Y) and max(X, Y, Z). */
  private readonly x: Uint8Array;
  private readonly y: Uint8Array;
  private readonly xOrY: Uint8Array;
  private readonly xYOrZ: Uint8Array;
  private rowCount = 0;

  /** `maxSolvable[k]` bounds the levels solvable in k slots with an empty buffer. Its length limits `slots`. */
  constructor(
    private readonly maxLevel: number,
    private readonly maxSolvable: Uint8Array,
  ) {
    [this.x, this.y, this.xOrY, this.xYOrZ] = [0, 0, 0, 0].map(
      () => new Uint8Array(maxSolvable.length * (maxLevel + 1)),
    );
  }

  /** Loads the state whose maps start at the offsets `x`, `y` and `z` in `maps`. */
  loadMaps(maps: Uint8Array, x: number, y: number, z: number): void {
    for (let d = 0; d <= this.maxLevel; d++) this.writeEntry(d, maps[x + d], maps[y + d], maps[z + d]);
    this.rowCount = 1;
  }

  /** Returns an upper bound on the levels solvable in `slots` by extending the block, then any fresh card. */
  computeMaxLevel(slots: number): number {
    const { maxLevel, maxSolvable, x, xOrY, xYOrZ, stepLevels } = this;
    while (this.rowCount < slots) this.addRow();
    // Iterate backward. These are the maximum solvable levels one, two and three slots later.
    let afterOne = 0;
    let afterTwo = 0;
    let afterThree = 0;
    let level = 0;
    for (let remaining = 1; remaining <= slots; remaining++) {
      const row = (slots - remaining) * (maxLevel + 1);
      afterThree = afterTwo;
      afterTwo = afterOne;
      afterOne = Math.max(level, maxSolvable[remaining - 1]);
      level = xYOrZ[row + afterOne];
      if (remaining >= 2) level = Math.max(level, 1 + xOrY[row + Math.min(afterTwo + 1, maxLevel)]);
      if (remaining >= 3) level = Math.max(level, 2 + x[row + Math.min(afterThree + 2, maxLevel)]);
      level = Math.min(level, maxLevel);
    }
    stepLevels[0] = afterOne;
    stepLevels[1] = afterTwo;
    stepLevels[2] = afterThree;
    return level;
  }

  private addRow(): void {
    const { maxLevel, x, y, xOrY, xYOrZ } = this;
    const row = this.rowCount++ * (maxLevel + 1);
    const oneBack = row - (maxLevel + 1);
    const twoBack = oneBack - (maxLevel + 1);
    const threeBack = twoBack - (maxLevel + 1);
    for (let d = 0; d <= maxLevel; d++) {
      let newX = xYOrZ[oneBack + d];
      let newY = x[oneBack + newX];
      let newZ = y[oneBack + newX];
      if (twoBack >= 0) {
        const w = xOrY[twoBack + Math.min(d + 1, maxLevel)];
        newX = Math.max(newX, w);
        newY = Math.max(newY, w + 1);
        newZ = Math.max(newZ, x[twoBack + Math.min(w + 1, maxLevel)]);
      }
      if (threeBack >= 0) {
        const w = x[threeBack + Math.min(d + 2, maxLevel)];
        newX = Math.max(newX, w);
        newY = Math.max(newY, w + 1);
        newZ = Math.max(newZ, w + 2);
      }
      this.writeEntry(row + d, newX, Math.min(newY, maxLevel), Math.min(newZ, maxLevel));
    }
  }

  private writeEntry(offset: number, x: number, y: number, z: number): void {
    this.x[offset] = x;
    this.y[offset] = y;
    this.xOrY[offset] = Math.max(x, y);
    this.xYOrZ[offset] = Math.max(x, y, z);
  }
}
