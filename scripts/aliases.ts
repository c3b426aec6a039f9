import { createRequire } from 'node:module';

const { resolve } = createRequire(import.meta.url);

/** Maps the import specifiers that a bundler cannot resolve or bundle to file paths. */
export const ALIASES: Record<string, string> = {
  // Its default entry is a UMD file whose require() calls cannot be bundled.
  'jsonc-parser': resolve('jsonc-parser/lib/esm/main.js'),
  // mnemonist exports its submodules only under the `require` condition.
  'mnemonist/fixed-deque.js': resolve('mnemonist/fixed-deque.js'),
  'mnemonist/heap.js': resolve('mnemonist/heap.js'),
  'mnemonist/multi-map.js': resolve('mnemonist/multi-map.js'),
};
