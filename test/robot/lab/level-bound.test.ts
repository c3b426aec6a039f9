import { expect, test } from 'vitest';
import { LevelBound, writeLevelBoundMap } from '../../../src/robot/lab/level-bound.js';
import { createRandomInt } from '../../support/reference.js';

// A synthetic model, in which pose 0 is a crash and pose p lies on level p - 1. The one plain instruction goes
// down a level, and a fresh card goes down a level a slot.
const MAX_LEVEL = 40;
const levels = Uint8Array.from({ length: MAX_LEVEL + 2 }, (_, pose) => Math.max(0, pose - 1));
const plain = levels.map((level, pose) => pose && Math.max(1, level));
const maxSolvable = Uint8Array.from({ length: 8 }, (_, slots) => slots);
const composeFunctions = (f: Uint8Array, g: Uint8Array) => f.map((to) => g[to]);

/** Tries every extension of the block. The next repeat length must exceed `gap`. */
function canFinish(pose: number, repeats: Uint8Array[], slots: number, gap = 0): boolean {
  const shiftRepeats = (w: Uint8Array) => [
    w,
    composeFunctions(repeats[0], w),
    composeFunctions(repeats[1], w),
  ];
  const canSolve = (w: Uint8Array) =>
    w[pose] > 0 &&
    (levels[w[pose]] <= maxSolvable[slots - 1] || canFinish(w[pose], shiftRepeats(w), slots - 1));
  return (
    slots > 0 &&
    (repeats.slice(gap).some(canSolve) ||
      (gap < 2 && canFinish(plain[pose], shiftRepeats(plain), slots - 1, gap + 1)))
  );
}

test('no pose above the bound can finish, and the pose on it often can', () => {
  let tightCount = 0;
  for (let seed = 0; seed < 300; seed++) {
    const randomInt = createRandomInt(seed);
    // Each function moves every pose by about the same number of levels, and crashes from some.
    const repeats = [0, 1, 2].map(() => {
      const [drop, crashes] = [randomInt(9) - 4, randomInt(4)];
      return levels.map((_, pose) =>
        pose === 0 || randomInt(3) < crashes
          ? 0
          : Math.min(MAX_LEVEL + 1, Math.max(1, pose - drop + randomInt(2))),
      );
    });
    const maps = new Uint8Array(3 * (MAX_LEVEL + 1));
    for (const [i, f] of repeats.entries())
      writeLevelBoundMap(f, 0, levels, MAX_LEVEL, maps, i * (MAX_LEVEL + 1));
    const bound = new LevelBound(MAX_LEVEL, maxSolvable);
    bound.loadMaps(maps, 0, MAX_LEVEL + 1, 2 * (MAX_LEVEL + 1));
    for (let slots = 1; slots <= 5; slots++) {
      const level = bound.computeMaxLevel(slots);
      for (let higherLevel = level + 1; higherLevel <= Math.min(MAX_LEVEL, level + 3); higherLevel++)
        if (canFinish(higherLevel + 1, repeats, slots))
          expect.fail(`level ${higherLevel} in ${slots} slots, with seed ${seed}`);
      if (canFinish(level + 1, repeats, slots)) tightCount++;
    }
  }
  expect(tightCount).toBeGreaterThan(400);
});
