// Both ends of a worker thread that runs one task. A busy thread reads no messages, so it polls a shared flag.
import { on } from 'node:events';
import { parentPort, Worker, type WorkerOptions, workerData } from 'node:worker_threads';
import { InputError } from '../common/input-error.js';
import type { Limits } from '../search/limits.js';

const POLL_INTERVAL_MS = 5;

type Outcome<Result> = { result: Result } | { inputError: ConstructorParameters<typeof InputError> };

interface RunOptions<Update> extends WorkerOptions, Pick<Limits, 'signal'> {
  readonly onUpdate: (update: Update) => void;
  /** Polled while the thread runs. Returning true terminates a thread that ignores `signal`. */
  readonly shouldTerminate?: () => boolean;
}

/** Runs `task` in the module `entry`, which calls `serveTask`. Returns undefined if it exits with no result. */
export async function runInThread<Update, Result>(
  entry: URL,
  task: unknown,
  { signal, onUpdate, shouldTerminate, ...options }: RunOptions<Update>,
): Promise<Result | undefined> {
  const abortFlag = new Int32Array(new SharedArrayBuffer(4)).fill(signal?.aborted ? 1 : 0);
  const worker = new Worker(entry, { ...options, workerData: { task, abortFlag } });
  const timer = setInterval(() => {
    if (signal?.aborted) Atomics.store(abortFlag, 0, 1);
    if (shouldTerminate?.()) worker.terminate();
  }, POLL_INTERVAL_MS);
  let outcome: Outcome<Result> | undefined;
  try {
    for await (const [message] of on(worker, 'message', { close: ['exit'] })) {
      if ('update' in message) onUpdate(message.update);
      else outcome = message;
    }
  } catch (error) {
    if (!outcome) throw error;
  } finally {
    clearInterval(timer);
    await worker.terminate();
  }
  if (outcome && 'inputError' in outcome) throw new InputError(...outcome.inputError);
  return outcome?.result;
}

/** Calls `run` with the task of `runInThread`, posts its result or InputError, and exits the thread. */
export async function serveTask<Task, Update>(
  run: (task: Task, signal: Limits['signal'], postUpdate: (update: Update) => void) => Promise<unknown>,
): Promise<void> {
  const { task, abortFlag } = workerData as { task: Task; abortFlag: Int32Array };
  const post = (message: Outcome<unknown> | { update: Update }): void => parentPort?.postMessage(message);
  const signal = {
    get aborted(): boolean {
      return Atomics.load(abortFlag, 0) === 1;
    },
  };
  try {
    post({ result: await run(task, signal, (update) => post({ update })) });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    post({ inputError: [error.reason, error.line, error.file] });
  }
  // This ends the thread alone, whatever timers a user's module has left.
  process.exit();
}
