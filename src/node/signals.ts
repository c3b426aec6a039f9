// Node delivers signals only between tasks, so long work runs in another thread or process, or yields
// regularly.
import { rmSync } from 'node:fs';

const TERMINATION_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const tempPaths = new Set<string>();

/** Does nothing if the command has its own listener for `signal`. */
function cleanUpAndExit(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 1) return;
  for (const tempPath of tempPaths) rmSync(tempPath, { force: true });
  process.off(signal, cleanUpAndExit).kill(process.pid, signal);
}

/** Deletes `tempPath` if a signal terminates the process. Returns a function that cancels this. */
export function removeOnSignal(tempPath: string): () => void {
  if (tempPaths.size === 0)
    for (const signal of TERMINATION_SIGNALS) process.prependListener(signal, cleanUpAndExit);
  tempPaths.add(tempPath);
  const cancelCleanup = (): void => {
    tempPaths.delete(tempPath);
    if (tempPaths.size === 0) for (const signal of TERMINATION_SIGNALS) process.off(signal, cleanUpAndExit);
  };
  // A signal received during the write is still pending, and is delivered within two event loop iterations.
  return () => void setImmediate(() => setImmediate(cancelCleanup));
}

/** From now on these signals abort the result, and do not end the process. npx may pass one on twice. */
export function abortOnSignals(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => controller.abort());
  return controller.signal;
}
