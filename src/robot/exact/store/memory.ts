import { InputError } from '../../../common/input-error.js';
import { StoreFull } from './kernel.js';

const PAGE_BYTES = 1 << 16;
/** Keeps addresses within V8's small integers. */
export const MAX_MEMORY_BYTES = 2 ** 31 - PAGE_BYTES;
const MAX_POOLED_BYTES = 16 << 20;

/** A new memory reserves gigabytes of address space, which would dominate the time of many small searches. */
let pooledMemory: WebAssembly.Memory | null = null;

/** Returns a growable memory for one thread. Its contents are arbitrary. */
export function acquireMemory(): WebAssembly.Memory {
  const memory = pooledMemory ?? tryCreateMemory({ initial: 16 });
  pooledMemory = null;
  if (memory) return memory;
  throw new InputError(
    'WebAssembly could not reserve its 10 GB of address space. Raise `ulimit -v` to 16000000, or set NODE_OPTIONS=--disable-wasm-trap-handler',
  );
}

/** Returns a memory of `bytes`, or less if the machine refuses. Pages are committed only when touched. */
export function createSharedMemory(bytes: number): WebAssembly.Memory | null {
  pooledMemory = null;
  for (let pages = Math.ceil(bytes / PAGE_BYTES); pages >= 16; pages >>= 2) {
    const memory = tryCreateMemory({ initial: pages, maximum: pages, shared: true });
    if (memory) return memory;
  }
  return null;
}

/** Grows `memory` to at least `minBytes`. Each growth triggers a garbage collection, so it doubles if it can. */
export function growMemory(memory: WebAssembly.Memory, minBytes: number): void {
  const size = memory.buffer.byteLength;
  if (minBytes <= size) return;
  for (const requestedBytes of [Math.min(MAX_MEMORY_BYTES, Math.max(minBytes, 2 * size)), minBytes]) {
    try {
      memory.grow(Math.ceil((requestedBytes - size) / PAGE_BYTES));
      return;
    } catch {
      if (requestedBytes === minBytes) throw new StoreFull();
    }
  }
}

export function releaseMemory(memory: WebAssembly.Memory): void {
  if (memory.buffer instanceof ArrayBuffer && memory.buffer.byteLength <= MAX_POOLED_BYTES)
    pooledMemory = memory;
}

function tryCreateMemory(descriptor: WebAssembly.MemoryDescriptor): WebAssembly.Memory | null {
  try {
    return new WebAssembly.Memory(descriptor);
  } catch {
    return null;
  }
}
