import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const BUILT_PROGRAM = fileURLToPath(new URL('../../dist/zoe.cjs', import.meta.url));

/** Starts `zoe serve` on a free port. */
export function startServer(program = BUILT_PROGRAM): Promise<{ url: string; stop(): void }> {
  const child = spawn(process.execPath, [program, 'serve', '--port', '0', '--json'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  return new Promise((resolve, reject) => {
    child.stdout.once('data', (json) => resolve({ url: JSON.parse(json).url, stop: () => child.kill() }));
    child.once('exit', (code) => reject(new Error(`zoe serve ended with code ${code}`)));
  });
}
