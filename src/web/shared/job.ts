// The worker's side of a job. A worker handles one request and posts its progress, then the page terminates it.

export type JobMessage<Progress, Result> = { progress: Progress } | { result: Result } | { error: string };

export type Job<Request, Progress, Result> = (
  request: Request,
  onProgress: (progress: Progress) => void,
) => Result;

export type AnyJob = Job<never, never, unknown> | Job<never, unknown, unknown>;

/** A browser may kill the tab if a worker allocates much more. */
export const MEMORY_LIMIT_MB = 1024;

export function serveJobs(jobs: Record<string, AnyJob>): void {
  const sendMessage = (message: JobMessage<unknown, unknown>): void => postMessage(message);
  addEventListener('message', ({ data: { name, request } }) => {
    try {
      sendMessage({ result: jobs[name](request as never, (progress: unknown) => sendMessage({ progress })) });
    } catch (error) {
      sendMessage({ error: (error as Error).message });
    }
  });
}
