// A bump allocator. Until the store is cleared, only finished layers and outgrown hash tables are recycled.
import * as Header from '../constants/header';
import { LIVE_LAYERS } from '../constants/records';
import { atomicAdd, pop, push } from './atomics';
import { growArena } from './host';
import { CACHE_LINE_BYTES, frames } from './layout';
import { NODE_BYTES, toPath } from './records';

const CHUNK_BYTES = 1 << 14;
/** A layer's chunk starts with its link in the layer's list. */
const CHUNK_HEADER_BYTES = 8;
/** From `frames`: this thread's LayerCursors, in the padding after the first frame's step code. */
const LAYER_CURSORS = 8;

@unmanaged
class LayerCursor {
  top: i32;
  end: i32;
}

// The unused parts of this thread's regions for records and for path nodes.
let recordTop = 0;
let recordEnd = 0;
let pathTop = 0;
let pathEnd = 0;

/** Allocates `requestedBytes` of uninitialized arena memory; returns a 64-byte-aligned address. */
export function allocate(requestedBytes: i32): i32 {
  const bytes = (requestedBytes + CACHE_LINE_BYTES - 1) & -CACHE_LINE_BYTES;
  const address = atomicAdd(Header.ARENA_TOP, bytes);
  if (u32(address + bytes) > load<u32>(Header.ARENA_END)) growArena(address + bytes);
  return address;
}

function allocateChunk(): i32 {
  const chunk = pop(Header.FREE_CHUNKS);
  return chunk !== 0 ? chunk : allocate(CHUNK_BYTES);
}

/** Recycles `bytes` at `address` as chunks. No other thread may be searching. */
export function free(address: i32, bytes: i32): void {
  for (let end = address + bytes; end - address >= CHUNK_BYTES; end -= CHUNK_BYTES)
    push(Header.FREE_CHUNKS, end - CHUNK_BYTES);
}

/** Returns space for up to `bytes`, a multiple of 16. The next call reuses it unless `commitRecord` is called. */
export function reserveRecord(bytes: i32): i32 {
  if (bytes > recordEnd - recordTop) {
    const regionBytes = max(CHUNK_BYTES, min(16 * bytes, max(bytes, 16 * CHUNK_BYTES)));
    recordTop = regionBytes === CHUNK_BYTES ? allocateChunk() : allocate(regionBytes);
    recordEnd = recordTop + regionBytes;
  }
  return recordTop;
}

export function commitRecord(bytes: i32): void {
  recordTop += bytes;
}

export function createPathNode(parent: i32, poseAndStep: i32): i32 {
  if (pathTop === pathEnd) {
    pathTop = allocateChunk();
    pathEnd = pathTop + CHUNK_BYTES;
  }
  const path = pathTop;
  toPath(path).parent = parent;
  toPath(path).poseAndStep = poseAndStep;
  pathTop += NODE_BYTES;
  return path;
}

function getLayerCursor(ringIndex: i32): LayerCursor {
  return changetype<LayerCursor>(frames + LAYER_CURSORS + i32(offsetof<LayerCursor>()) * ringIndex);
}

/** Allocates `bytes` that stay valid until `freeLayer(ringIndex)`. */
export function allocateInLayer(ringIndex: i32, bytes: i32): i32 {
  const cursor = getLayerCursor(ringIndex);
  let address = cursor.top;
  if (bytes > cursor.end - address) {
    address = allocateChunk();
    push(Header.CHUNKS + 4 * ringIndex, address);
    atomicAdd(Header.OPEN_LIST_BYTES, CHUNK_BYTES);
    cursor.end = address + CHUNK_BYTES;
    address += CHUNK_HEADER_BYTES;
  }
  cursor.top = address + bytes;
  return address;
}

/** No other thread may be searching. */
export function freeLayer(ringIndex: i32): void {
  const chunks = Header.CHUNKS + 4 * ringIndex;
  for (let chunk = pop(chunks); chunk !== 0; chunk = pop(chunks)) {
    free(chunk, CHUNK_BYTES);
    atomicAdd(Header.OPEN_LIST_BYTES, -CHUNK_BYTES);
  }
}

export function resetLayerCursor(ringIndex: i32): void {
  getLayerCursor(ringIndex).top = getLayerCursor(ringIndex).end = 0;
}

export function resetArena(): void {
  recordTop = recordEnd = pathTop = pathEnd = 0;
  for (let i = 0; i < LIVE_LAYERS; i++) resetLayerCursor(i);
}
