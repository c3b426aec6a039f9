import { defineConfig } from 'vitest/config';
import { ALIASES } from './scripts/aliases.js';

// dist/ is external, so Node loads it untransformed, as it does in worker threads.
const baseOptions = {
  alias: ALIASES,
  testTimeout: 120_000,
  hookTimeout: 120_000,
  server: { deps: { external: [/\/dist\//] } },
};

/** Long seeded runs, which would make `npm test` slow. */
const SWEEPS = 'test/**/*.sweep.test.ts';

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...baseOptions,
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/services/**', SWEEPS],
        },
      },
      { test: { ...baseOptions, name: 'sweeps', include: [SWEEPS] } },
      { test: { ...baseOptions, name: 'services', include: ['test/services/**/*.test.ts'] } },
    ],
  },
});
