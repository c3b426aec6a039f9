import { DEFAULT_MEMORY_LIMIT, MEGABYTE } from '../search/limits.js';

/** The runtime's own memory, in addition to a search's tables. */
const RUNTIME_MEGABYTES = 96;
const SEARCH_FRACTION = 0.7;

/** The default `memoryLimit` in megabytes, under a control-group limit of `allowedBytes` (0 for no limit). */
export function getDefaultMemoryLimit(allowedBytes = process.constrainedMemory()): number {
  const availableMegabytes = SEARCH_FRACTION * ((allowedBytes || Infinity) / MEGABYTE - RUNTIME_MEGABYTES);
  return Math.min(DEFAULT_MEMORY_LIMIT, Math.max(1, Math.floor(availableMegabytes)));
}
