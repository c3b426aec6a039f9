import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const PROGRAM = join(ROOT, 'dist/zoe.cjs');

/** Runs the built program. `json` parses what it printed. */
export function runZoe(args: string[], options = {}) {
  const settings = { encoding: 'utf8' as const, cwd: ROOT, maxBuffer: 1 << 28, ...options };
  const { status, stdout, stderr } = spawnSync(process.execPath, [PROGRAM, ...args], settings);
  return {
    code: status,
    stdout,
    stderr,
    get json() {
      return JSON.parse(stdout);
    },
  };
}

/** A directory for one test file. `prepareFile` returns a path in it, and writes `content` there if given. */
export function createTempDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'zoe-'));
  afterAll(() => rmSync(directory, { recursive: true, force: true }));
  const prepareFile = (name: string, content?: string | Uint8Array) => {
    if (content !== undefined) writeFileSync(join(directory, name), content);
    return join(directory, name);
  };
  const createSubdirectory = (name: string, files: Record<string, string | Uint8Array>) => {
    mkdirSync(prepareFile(name), { recursive: true });
    for (const [entry, content] of Object.entries(files)) prepareFile(`${name}/${entry}`, content);
    return prepareFile(name);
  };
  return { directory, prepareFile, createSubdirectory };
}
