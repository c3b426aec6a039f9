import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Writes dist/types: only the declaration files that are reachable from index.d.ts. */
export function buildTypes(): void {
  const temporaryDirectory = mkdtempSync(join(tmpdir(), 'zoe-types-'));
  try {
    const tscArgs = ['node_modules/typescript/bin/tsc', '-p', 'scripts/tsconfig.types.json', '--outDir'];
    execFileSync(process.execPath, [...tscArgs, temporaryDirectory], { stdio: 'inherit' });
    const reachableFiles = new Set(['index.d.ts']);
    for (const file of reachableFiles) {
      cpSync(join(temporaryDirectory, file), join('dist/types', file));
      const code = readFileSync(join(temporaryDirectory, file), 'utf8').replace(/\/\*.*?\*\//gs, '');
      for (const [, specifier] of code.matchAll(/\b(?:from |import ?\(?)['"](.+?)['"]/g)) {
        // A bundled package's types are not installed with Zoe.
        if (!specifier.startsWith('.'))
          throw new Error(`${file} imports ${specifier}: mark the declaration that uses it @internal`);
        reachableFiles.add(join(file, '..', specifier.replace(/\.js$/, '.d.ts')));
      }
    }
  } finally {
    rmSync(temporaryDirectory, { recursive: true });
  }
}
