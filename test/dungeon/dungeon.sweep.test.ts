import { vi } from 'vitest';

// The seeded tests again, with all their cases.
vi.stubEnv('ZOE_SWEEP', '1');
await import('./chase/solve.test.js');
await import('./chase/verify.test.js');
await import('./team/solve.test.js');
await import('./team/verify.test.js');
await import('./walk/walk.test.js');
