import { type ChildProcess, fork } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { InputError } from '../../common/input-error.js';
import { LimitReached } from '../../search/limits.js';
import type { BenchServer, Method, Reply } from './bench-server.js';
import { GRACE_MS } from './modules.js';
import type { Catalogue, Source } from './sources.js';

/** V8 heap allowed beyond `memoryLimit`, so that code still loads under a small limit. */
const SPARE_HEAP_MEGABYTES = 256;
const OUT_OF_HEAP_PATTERN = /<--- Last few GCs|JavaScript heap out of memory|Fatal JavaScript/;
/** Ctrl-C reaches a child and its parent in either order. */
const SIGNAL_LAG_MS = 200;

// A child in a synchronous search cannot detect that its parent has exited.
const children = new Set<ChildProcess>();
process.on('exit', () => {
  for (const child of children) child.kill('SIGKILL');
});

/** The child process crashed in user code, or was killed by the system. */
export class ProcessExitError extends InputError {}

export type MethodResult<M extends Method> = Awaited<ReturnType<BenchServer[M]>>;

/** A client of a BenchServer in a child process, which is spawned on demand and respawned after it exits. */
export class BenchProcess {
  private child: ChildProcess | null = null;
  private resolveReply: (reply: Reply | Error) => void = () => {};
  private readonly catalogues = new Map<number, Catalogue | string>();

  constructor(
    private readonly memoryLimit: number,
    private readonly signal: AbortSignal,
  ) {}

  /** Returns the catalogue of `source`, or an error message if it is unreadable. */
  async loadSource(id: number, source: Source): Promise<Catalogue | string> {
    const catalogue = this.catalogues.get(id) ?? (await this.callMethod(Infinity, 'loadSource', id, source));
    this.catalogues.set(id, catalogue);
    return catalogue;
  }

  /** Throws LimitReached, or InputError for an error in user code. Kills the child `GRACE_MS` after the timeout. */
  async callMethod<M extends Method>(
    timeoutSeconds: number,
    method: M,
    ...args: Parameters<BenchServer[M]>
  ): Promise<MethodResult<M>> {
    if (this.signal.aborted) throw new LimitReached('cancelled');
    this.child ??= this.spawnChild();
    const timeoutMs = Math.min(1000 * timeoutSeconds + GRACE_MS, 2 ** 31 - 1);
    const timer = setTimeout(() => this.killChild('time'), timeoutMs);
    const reply = await new Promise<Reply | Error>((resolve) => {
      this.resolveReply = resolve;
      // A send error means that the child has exited, which the `close` listener reports.
      this.child?.send([method, ...args], () => {});
    });
    clearTimeout(timer);
    if (reply instanceof Error) throw reply;
    if ('value' in reply) return reply.value as MethodResult<M>;
    if ('internalError' in reply) throw new Error(reply.internalError);
    throw 'problem' in reply ? new InputError(reply.problem) : new LimitReached(reply.stoppedBy);
  }

  killChild(stoppedBy: 'time' | 'cancelled' = 'cancelled'): void {
    this.child?.kill('SIGKILL');
    this.resetChild(new LimitReached(stoppedBy));
  }

  private resetChild(error: Error): void {
    this.child = null;
    this.catalogues.clear();
    this.resolveReply(error);
  }

  private spawnChild(): ChildProcess {
    const heapMegabytes = Math.min(Math.ceil(this.memoryLimit) + SPARE_HEAP_MEGABYTES, 2 ** 20);
    const child = fork(new URL('./bench-process.cjs', import.meta.url), {
      execArgv: [`--max-old-space-size=${heapMegabytes}`, ...process.execArgv],
      serialization: 'advanced',
      // The child's stdout goes to stderr, so that it cannot corrupt JSON output.
      stdio: ['inherit', 2, 'pipe', 'ipc'],
    });
    children.add(child);
    let isOutOfHeap = false;
    child.stderr?.on('data', (chunk: Buffer) => {
      isOutOfHeap ||= OUT_OF_HEAP_PATTERN.test(chunk.toString());
      if (!isOutOfHeap) process.stderr.write(chunk);
    });
    const handleExit = (error: Error): void => {
      if (this.child === child) this.resetChild(error);
    };
    child.on('message', (reply: Reply) => this.child === child && this.resolveReply(reply));
    child.on('error', handleExit);
    child.on('close', async (code, signal) => {
      children.delete(child);
      if (signal === 'SIGINT' || signal === 'SIGTERM') await delay(SIGNAL_LAG_MS);
      const exitText = signal ? `was ended by ${signal}` : `exited with code ${code}`;
      handleExit(isOutOfHeap ? new LimitReached('memory') : new ProcessExitError(`its process ${exitText}`));
    });
    return child;
  }
}
