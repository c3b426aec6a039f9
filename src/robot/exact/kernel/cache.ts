// A direct-mapped cache of this thread's recent compositions. Keys are compared in full.
import { HASH_TABLE_BYTES } from '../constants/header';
import { allocate } from './arena';
import { HASH_MULTIPLIER } from './tables';

/** A lookup in a larger cache would cost more than composing again. */
const MAX_BYTES = POSE_BYTES === 1 ? 1 << 20 : 1 << 23;

@unmanaged
class CacheEntry {
  first: i32;
  second: i32;
  third: i32;
  result: i32;
}

let cache = 0;
let bytes = 0;

export function resetCache(): void {
  bytes = 0;
}

/** Grows the cache to the size of the hash table, up to MAX_BYTES. */
export function resizeCache(): void {
  const requestedBytes = min(MAX_BYTES, load<i32>(HASH_TABLE_BYTES));
  if (bytes >= requestedBytes) return;
  cache = allocate(requestedBytes);
  bytes = requestedBytes;
  memory.fill(cache, 0, bytes);
}

function getCacheAddress(first: i32, second: i32, third: i32): i32 {
  const hash = ((i64(first) << 32) | second) * HASH_MULTIPLIER;
  return cache + (i32(((hash + (hash >> 32) + third) * HASH_MULTIPLIER) >> 36) & (bytes - 16));
}

/** Returns 0 on a miss. */
export function getCachedComposition(first: i32, second: i32, third: i32): i32 {
  const entry = changetype<CacheEntry>(getCacheAddress(first, second, third));
  return ((entry.first ^ first) | (entry.second ^ second) | (entry.third ^ third)) === 0 ? entry.result : 0;
}

export function cacheComposition(first: i32, second: i32, third: i32, result: i32): void {
  v128.store(getCacheAddress(first, second, third), i32x4(first, second, third, result));
}
