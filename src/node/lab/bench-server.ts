// The child process of `zoe bench`. All user code runs here, so that a crash affects only one row.
import { InputError } from '../../common/input-error.js';
import { HeuristicChecker } from '../../search/lab/heuristic-checker.js';
import type { Row, Run } from '../../search/lab/rows.js';
import type { HeuristicFactory, Instance, RunLimits, Suite } from '../../search/lab/suite.js';
import { Trial, type TrialOutcome, toFailure } from '../../search/lab/trial.js';
import type { StopReason } from '../../search/limits.js';
import type { Path } from '../../search/result.js';
import { type Catalogue, loadSource, type Source } from './sources.js';

/** A run on an instance of a source that has been loaded. */
export interface BenchTask {
  readonly sourceIndex: number;
  readonly instanceIndex: number;
  readonly run: Run;
  readonly limits: RunLimits;
  readonly assumeAdmissible: boolean;
}

export type Reply =
  | { readonly value: unknown }
  | { readonly stoppedBy: StopReason }
  | { readonly problem: string }
  | { readonly internalError: string };

/** The methods that the parent process calls, one request at a time. */
export class BenchServer {
  private readonly suites: Suite[] = [];
  /** Cached for the latest instance only, since it may hold a compiled graph. */
  private checker?: HeuristicChecker;

  async loadSource(id: number, source: Source): Promise<Catalogue | string> {
    const loaded = await loadSource(source);
    if (typeof loaded === 'string') return loaded;
    this.suites[id] = loaded.suite;
    return loaded.catalogue;
  }

  runSearch(task: BenchTask): TrialOutcome {
    if (this.checker?.instance !== this.getInstance(task)) this.checker = undefined;
    return this.createTrial(task).runOnce();
  }

  checkHeuristic(task: BenchTask, paths: readonly Path[], mayFit: boolean): Partial<Row> {
    const instance = this.getInstance(task);
    if (this.checker?.instance !== instance)
      this.checker = new HeuristicChecker(instance, task.limits, mayFit);
    return this.checker.checkHeuristic(this.findFactory(task) as HeuristicFactory, paths);
  }

  measureTimings(task: BenchTask, sampleCount: number): Promise<Partial<Row>> {
    return this.createTrial(task).measureTimings(sampleCount);
  }

  validateStateWords(task: BenchTask, maxExpanded: number): void {
    this.createTrial(task).validateStateWords(maxExpanded);
  }

  findReferenceOptimum(task: BenchTask): Partial<Row> {
    return this.getInstance(task).findReferenceOptimum?.(task.limits) ?? {};
  }

  async handleRequest(method: Method, args: unknown[]): Promise<Reply> {
    try {
      return { value: await Reflect.apply(this[method], this, args) };
    } catch (error) {
      const instance = method === 'loadSource' ? undefined : this.getInstance(args[0] as BenchTask);
      const failure = toFailure(error, instance?.sourceFile);
      return failure instanceof InputError ? { problem: failure.message } : { stoppedBy: failure.reason };
    }
  }

  private getInstance({ sourceIndex, instanceIndex }: BenchTask): Instance {
    return this.suites[sourceIndex].instances[instanceIndex];
  }

  private findFactory({ sourceIndex, run }: BenchTask): HeuristicFactory | undefined {
    return this.suites[sourceIndex].heuristics.find(({ name }) => name === run.heuristic);
  }

  private createTrial(task: BenchTask): Trial {
    const { run, limits, assumeAdmissible } = task;
    return new Trial(this.getInstance(task), this.findFactory(task), run, limits, assumeAdmissible);
  }
}

export type Method = Exclude<keyof BenchServer, 'handleRequest'>;

export function serveBench(): void {
  const server = new BenchServer();
  process.on('disconnect', () => process.exit());
  process.on('message', async ([method, ...args]: [Method, ...unknown[]]) => {
    const reply = await server
      .handleRequest(method, args)
      .catch((error): Reply => ({ internalError: `${error.stack ?? error}` }));
    // Ignore send errors: they mean that the parent has exited.
    process.send?.(reply, () => {});
  });
}
