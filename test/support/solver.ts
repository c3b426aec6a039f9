// The solver with its threads, built from the source, so that a test can tune it as no user can.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { ALIASES } from '../../scripts/aliases.js';
import { ROOT } from './cli.js';

export async function buildSolver(directory: string) {
  writeFileSync(join(directory, 'package.json'), '{ "type": "module" }');
  await build({
    absWorkingDir: ROOT,
    entryPoints: {
      solver: 'src/node/robot/solve-in-current-thread.ts',
      'search-thread': 'src/node/workers/search-thread.ts',
    },
    outdir: join(directory, 'dist'),
    bundle: true,
    format: 'esm',
    platform: 'node',
    external: ['../workers/queue-*'],
    alias: ALIASES,
  });
  return (await import(pathToFileURL(join(directory, 'dist/solver.js')).href)).solveInCurrentThread;
}
