import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { AnyJob, Job, JobMessage } from './job.js';
import { loadScript } from './lazy-script.js';

/** How long a request must be unchanged before an automatic search starts. */
export const DEBOUNCE_MS = 150;

type WorkerClass = new () => Worker;
/** A worker, or the name of the script that provides it on demand. */
type WorkerSource = WorkerClass | string;

export interface JobState<Progress, Result> {
  readonly phase: 'idle' | 'running' | 'stopped' | 'done' | 'failed';
  /** The latest progress message, which is retained after `stop`. */
  readonly progress?: Progress;
  readonly result?: Result;
  readonly error?: string;
}

interface JobControl<Request, Progress, Result> extends JobState<Progress, Result> {
  start(request: Request): void;
  stop(): void;
}

type JobControlFor<J> =
  J extends Job<infer Request, infer Progress, infer Result> ? JobControl<Request, Progress, Result> : never;

/**
 * Runs the job `name` in a new worker, and returns a function that cancels it. Searches are synchronous, and
 * shared memory needs cross-origin isolation, so cancelling terminates the worker, which also frees its tables.
 */
export function runJob<Progress, Result>(
  source: WorkerSource,
  name: string,
  request: unknown,
  onMessage: (message: JobMessage<Progress, Result>) => void,
): () => void {
  let worker: Worker | undefined;
  let hasEnded = false;
  const endJob = (): void => {
    hasEnded = true;
    worker?.terminate();
  };
  const handleMessage = (message: JobMessage<Progress, Result>): void => {
    if (hasEnded) return;
    if (!('progress' in message)) endJob();
    onMessage(message);
  };
  const startWorker = (JobWorker: WorkerClass): void => {
    if (hasEnded) return;
    worker = new JobWorker();
    worker.onmessage = ({ data }) => handleMessage(data);
    worker.onerror = ({ message }) => handleMessage({ error: message || 'the worker could not start' });
    worker.postMessage({ name, request });
  };
  if (typeof source !== 'string') startWorker(source);
  else loadScript<WorkerClass>(source).then(startWorker, ({ message }) => handleMessage({ error: message }));
  return endJob;
}

/** A change of `resetKey` cancels the job and clears its state, so a stale result is never shown. */
export function useJob<J>(source: WorkerSource, name: string, resetKey: unknown): JobControlFor<J> {
  const endJob = useRef(() => {});
  const [state, setState] = useState<JobState<unknown, unknown> & { resetKey?: unknown }>({ phase: 'idle' });

  const stop = (): void => {
    endJob.current();
    setState((prev) => (prev.phase === 'running' ? { ...prev, phase: 'stopped' } : prev));
  };
  const start = (request: unknown): void => {
    endJob.current();
    setState({ phase: 'running', resetKey });
    endJob.current = runJob(source, name, request, (message) => {
      const phase = 'progress' in message ? 'running' : 'result' in message ? 'done' : 'failed';
      setState((prev) => ({ ...prev, ...message, phase }));
    });
  };
  const resetJob = (): void => {
    endJob.current();
    setState({ phase: 'idle' });
  };
  useLayoutEffect(() => resetJob, [resetKey]);

  return { ...(state.resetKey === resetKey ? state : { phase: 'idle' }), start, stop } as JobControlFor<J>;
}

/** Restarts the job once `request` has been unchanged for `DEBOUNCE_MS`. A null `request` starts nothing. */
export function useDebouncedJob<J extends AnyJob>(
  source: WorkerSource,
  name: string,
  request: Parameters<J>[0] | null,
): JobControlFor<J> {
  const job = useJob<J>(source, name, request);
  useEffect(() => {
    if (request === null) return;
    const timer = setTimeout(() => job.start(request), DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [request]);
  return job;
}
