// A lock-free hash table with linear probing, shared by all threads. An entry is `hash << 32 | record`, and the
// caller compares each candidate in full. After MAX_PROBES a record is left out, which costs only time.
import { HASH_ENTRY_COUNT, HASH_TABLE, HASH_TABLE_BYTES } from '../constants/header';
import { allocate, free } from './arena';
import { atomicAdd, atomicLoad, compareAndSwap } from './atomics';

const MAX_PROBES = 64;
const MAX_LOAD_EIGHTHS = 5;

let insertedCount = 0;
// The state of the current lookup.
let targetHash = 0;
let probeCount = 0;

function getEntryAddress(table: i32, bytes: i32, hash: i32, probe: i32): i32 {
  return table + (((hash + probe) << 3) & (bytes - 1));
}

function getProbeAddress(): i32 {
  return getEntryAddress(load<i32>(HASH_TABLE), load<i32>(HASH_TABLE_BYTES), targetHash, probeCount);
}

/** `kind`, 0 or 1, replaces the top bit of `hash`, so that every candidate is a record of the caller's type. */
export function beginLookup(hash: i32, kind: i32): void {
  targetHash = (hash & 0x7fffffff) | (kind << 31);
  probeCount = 0;
}

/** Returns the next record with the target hash, or 0 at the insertion point. */
export function findNextCandidate(): i32 {
  for (; probeCount < MAX_PROBES; probeCount++) {
    const entry = atomicLoad<i64>(getProbeAddress());
    if (entry === 0) break;
    if (i32(entry >> 32) !== targetHash) continue;
    probeCount++;
    return i32(entry);
  }
  return 0;
}

/** Publishes a complete `record`. Returns false if another thread took the entry, and the lookup must continue. */
export function tryInsert(record: i32): bool {
  if (probeCount === MAX_PROBES) return true;
  insertedCount++;
  return compareAndSwap<i64>(getProbeAddress(), 0, (i64(targetHash) << 32) | record);
}

/** Whether the load factor is too high, so that the host must resize the table. */
export function isOverloaded(): bool {
  return load<i32>(HASH_ENTRY_COUNT) + insertedCount > MAX_LOAD_EIGHTHS * (load<i32>(HASH_TABLE_BYTES) >> 6);
}

export function flushEntryCount(): void {
  atomicAdd(HASH_ENTRY_COUNT, insertedCount);
  insertedCount = 0;
}

/** Rehashes into a new table of `bytes`, a power of two. No other thread may be searching. */
export function resizeHashTable(bytes: i32): void {
  const table = allocate(bytes);
  memory.fill(table, 0, bytes);
  const oldTable = load<i32>(HASH_TABLE);
  for (let address = oldTable, end = oldTable + load<i32>(HASH_TABLE_BYTES); address < end; address += 8) {
    const entry = load<i64>(address);
    if (entry === 0) continue;
    let probe = 0;
    while (load<i64>(getEntryAddress(table, bytes, i32(entry >> 32), probe)) !== 0) probe++;
    store<i64>(getEntryAddress(table, bytes, i32(entry >> 32), probe), entry);
  }
  free(oldTable, load<i32>(HASH_TABLE_BYTES));
  store<i32>(HASH_TABLE, table);
  store<i32>(HASH_TABLE_BYTES, bytes);
}
