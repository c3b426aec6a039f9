// A table is an array of poses, each POSE_BYTES wide.
import { tableBytes } from './layout';

export const HASH_MULTIPLIER: i64 = (i64(0x2545f491) << 32) | 0x4f6cdd1d;
const HIGH_LANE = 8;

export function loadPose(address: i32): i32 {
  if (POSE_BYTES === 1) return load<u8>(address);
  if (POSE_BYTES === 2) return load<u16>(address);
  return load<i32>(address);
}

export function storePose(address: i32, pose: i32): void {
  if (POSE_BYTES === 1) store<u8>(address, pose);
  else if (POSE_BYTES === 2) store<u16>(address, pose);
  else store<i32>(address, pose);
}

export function applyTable(table: i32, pose: i32): i32 {
  return loadPose(table + pose * POSE_BYTES);
}

/** Applies `table` to the pose at bit `shift` of `poses`, and returns the result at the same bit. */
function mapLane(table: i32, poses: u64, shift: u64): u64 {
  const mask: u64 = (u64(1) << (8 * POSE_BYTES)) - 1;
  return u64(applyTable(table, i32((poses >> shift) & mask))) << shift;
}

/** Writes `first` then `second` to `output`. It is scalar because WebAssembly has no gather. */
export function composeTables(first: i32, second: i32, output: i32): void {
  for (let offset = 0, bytes = tableBytes; offset < bytes; offset += 8) {
    const poses = load<u64>(first + offset);
    let to = inline.always(mapLane(second, poses, 0)) | inline.always(mapLane(second, poses, 32));
    if (POSE_BYTES <= 2)
      to |= inline.always(mapLane(second, poses, 16)) | inline.always(mapLane(second, poses, 48));
    if (POSE_BYTES === 1) {
      to |= inline.always(mapLane(second, poses, 8)) | inline.always(mapLane(second, poses, 24));
      to |= inline.always(mapLane(second, poses, 40)) | inline.always(mapLane(second, poses, 56));
    }
    store<u64>(output + offset, to);
  }
}

export function computeTableHash(table: i32): i32 {
  let low: i64 = 1;
  let high: i64 = 2;
  for (let address = table, end = table + tableBytes; address < end; address += 16) {
    low = rotl((low ^ load<i64>(address)) * HASH_MULTIPLIER, 29);
    high = rotl((high ^ load<i64>(address, HIGH_LANE)) * HASH_MULTIPLIER, 29);
  }
  return i32(((low * HASH_MULTIPLIER + high) * HASH_MULTIPLIER) >> 32);
}

export function areTablesEqual(a: i32, b: i32): bool {
  let differences = i8x16.splat(0);
  for (let offset = 0, bytes = tableBytes; offset < bytes; offset += 16)
    differences = v128.or(differences, v128.xor(v128.load(a + offset), v128.load(b + offset)));
  return !v128.any_true(differences);
}
