// The level bound: an admissible heuristic over an abstraction of poses to levels.
//
// A pose's level is its plain distance to the goal, capped at 31 or 63. The level-bound map of a function f has,
// for each level d, the highest level from which f leads to level d or below:
//
//   level(f(p)) <= d   implies   level(p) <= map[d]
//
// Maps compose as their functions do, by swizzles of 16 levels. A function with the parameter `size` is inlined
// once for each value of `levelCount`.
import { boundScratch, levelByCost, levelCount, MAX_LOOKAHEAD } from './layout';

// Offsets of the vectors of a map, after the first.
const LEVELS_16 = 16;
const LEVELS_32 = 32;
const LEVELS_48 = 48;

// A row bounds the maps that any steps could produce in a given number of slots. These are its maps' offsets.
const X = 0;
const Y = 64;
const X_OR_Y = 128;
const ANY = 192;
const ROW_BYTES = 256;

function maxLanes(a: v128, b: v128): v128 {
  return i8x16.max_u(a, b);
}

/** Writes the running maximum of the `levelCount` bytes at `input` to `map`. */
// biome-ignore format: one line per shuffle
export function writePrefixMaxima(input: i32, map: i32): void {
  const zero = i8x16.splat(0);
  let carry = zero;
  for (let i = 0; i < levelCount; i += 16) {
    let v = v128.load(input + i);
    v = maxLanes(v, i8x16.shuffle(zero, v, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30));
    v = maxLanes(v, i8x16.shuffle(zero, v, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29));
    v = maxLanes(v, i8x16.shuffle(zero, v, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27));
    v = maxLanes(v, i8x16.shuffle(zero, v, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23));
    v = maxLanes(v, carry);
    v128.store(map + i, v);
    carry = i8x16.splat(i8x16.extract_lane_u(v, 15));
  }
}

/** Returns `map[i]` for each of the 16 lanes of `indexes`. */
function gatherLevels(map: i32, indexes: v128, size: i32): v128 {
  const sixteen = i8x16.splat(16);
  const from16 = i8x16.sub(indexes, sixteen);
  const first = i8x16.swizzle(v128.load(map), indexes);
  const low = v128.or(first, i8x16.swizzle(v128.load(map, LEVELS_16), from16));
  if (size === 32) return low;
  const from32 = i8x16.sub(from16, sixteen);
  const third = i8x16.swizzle(v128.load(map, LEVELS_32), from32);
  return v128.or(low, v128.or(third, i8x16.swizzle(v128.load(map, LEVELS_48), i8x16.sub(from32, sixteen))));
}

/** Writes the map of `first` then `second` to `output`. */
export function composeMaps(first: i32, second: i32, output: i32): void {
  if (levelCount === 32) {
    v128.store(output, inline.always(gatherLevels(first, v128.load(second), 32)));
    v128.store(output, inline.always(gatherLevels(first, v128.load(second, LEVELS_16), 32)), LEVELS_16);
  } else {
    for (let i = 0; i < 64; i += 16)
      v128.store(output + i, inline.always(gatherLevels(first, v128.load(second + i), 64)));
  }
}

function storeRow(row: i32, x: v128, y: v128, z: v128): void {
  const xOrY = maxLanes(x, y);
  v128.store(row, x, X);
  v128.store(row, y, Y);
  v128.store(row, xOrY, X_OR_Y);
  v128.store(row, maxLanes(xOrY, z), ANY);
}

/** A plain instruction lowers the level by at most 1, so prepending one adds 1 to a map. */
function prependPlain(v: v128, size: i32): v128 {
  return i8x16.min_u(i8x16.add(v, i8x16.splat(1)), i8x16.splat(i8(size - 1)));
}

/** The vector of `map` after the one at level `i`. Past the end, every lane is the top level. */
function loadNextVector(map: i32, i: i32, size: i32): v128 {
  return i + 16 === size ? i8x16.splat(i8(size - 1)) : v128.load(map + i, LEVELS_16);
}

/** Computes 16 levels, from `i`, of the row after `row`, which is the row for `slot` slots. */
function relaxVector(row: i32, i: i32, slot: i32, size: i32): void {
  // A repeat w gives (X, Y, Z) = (w, X w, Y w).
  let x = v128.load(row + i, ANY);
  let y = inline.always(gatherLevels(row + X, x, size));
  let z = inline.always(gatherLevels(row + Y, x, size));
  if (slot >= 1) {
    // From one row back, a P2 or a P3 gives (w, a w, X a w), where w is X a or Y a.
    const back1 = row - ROW_BYTES;
    const xOrY = v128.load(back1 + i, X_OR_Y);
    const nextXOrY = inline.always(loadNextVector(back1 + X_OR_Y, i, size));
    let w = i8x16.shuffle(xOrY, nextXOrY, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
    z = maxLanes(z, inline.always(gatherLevels(back1 + X, inline.always(prependPlain(w, size)), size)));
    if (slot >= 2) {
      // From two rows back, a b P3 gives (w, b w, a b w), where w is X a b.
      const back2 = back1 - ROW_BYTES;
      const nextX = inline.always(loadNextVector(back2 + X, i, size));
      const oldX = v128.load(back2 + i, X);
      const xab = i8x16.shuffle(oldX, nextX, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17);
      z = maxLanes(z, inline.always(prependPlain(i8x16.add(xab, i8x16.splat(1)), size)));
      w = maxLanes(w, xab);
    }
    x = maxLanes(x, w);
    y = maxLanes(y, inline.always(prependPlain(w, size)));
  }
  inline.always(storeRow(row + ROW_BYTES + i, x, y, z));
}

function relaxRow(row: i32, slot: i32, size: i32): void {
  inline.always(relaxVector(row, 0, slot, size));
  inline.always(relaxVector(row, LEVELS_16, slot, size));
  if (size === 32) return;
  inline.always(relaxVector(row, LEVELS_32, slot, size));
  inline.always(relaxVector(row, LEVELS_48, slot, size));
}

function solveRelaxation(x: i32, y: i32, z: i32, slots: i32, size: i32): i32 {
  // Forward pass: a row for each number of slots.
  const topLevel = size - 1;
  let row = boundScratch;
  for (let i = 0; i < size; i += 16)
    inline.always(storeRow(row + i, v128.load(x + i), v128.load(y + i), v128.load(z + i)));
  for (let slot = 0; slot < slots - 1; slot++, row += ROW_BYTES) inline.always(relaxRow(row, slot, size));

  // Backward pass: `afterN` is the highest solvable level after a step of N slots, where the block may also end.
  const endLevels = levelByCost;
  let after1 = 0;
  let after2 = 0;
  let after3 = 0;
  let level = 0;
  for (let remaining = 1; remaining <= slots; remaining++, row -= ROW_BYTES) {
    after3 = after2;
    after2 = after1;
    after1 = max<i32>(level, load<u8>(endLevels + remaining - 1));
    level = load<u8>(row + after1, ANY);
    if (remaining >= 2) level = max<i32>(level, 1 + load<u8>(row + min(after2 + 1, topLevel), X_OR_Y));
    if (remaining >= 3) level = max<i32>(level, 2 + load<u8>(row + min(after3 + 2, topLevel), X));
    if (level >= topLevel) return topLevel;
  }
  return level;
}

/** From no level above the result can a block with the maps `x`, `y` and `z` continue to a goal node in `slots`. */
export function computeMaxSolvableLevel(x: i32, y: i32, z: i32, slots: i32): i32 {
  if (slots > MAX_LOOKAHEAD) return levelCount - 1;
  return levelCount === 32
    ? inline.always(solveRelaxation(x, y, z, slots, 32))
    : inline.always(solveRelaxation(x, y, z, slots, 64));
}
