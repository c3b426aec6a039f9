// Distributes the runs of an experiment over child processes.
import { InputError } from '../../common/input-error.js';
import { assumesAdmissibility, findRefutation } from '../../search/lab/refutation.js';
import { createRow, formatRunLabel, isAnswered, type Row, type Run } from '../../search/lab/rows.js';
import { SAMPLED_EXPANSIONS } from '../../search/lab/strict-space.js';
import type { CheckMode, InstanceMetadata, RunLimits } from '../../search/lab/suite.js';
import type { TrialOutcome } from '../../search/lab/trial.js';
import { getStopReason, type StopReason } from '../../search/limits.js';
import type { Path } from '../../search/result.js';
import { BenchProcess, type MethodResult, ProcessExitError } from './bench-process.js';
import type { BenchServer, BenchTask, Method } from './bench-server.js';
import type { Source } from './sources.js';

/** The runs on one instance. */
export interface InstancePlan {
  readonly source: Source;
  /** The index of the source, and of the instance within it. */
  readonly indices: readonly [number, number];
  readonly subject: InstanceMetadata;
  readonly digest: string;
  readonly check: CheckMode;
  readonly runs: readonly (Run & { readonly digest: string })[];
  /** By run index. Undefined until the run completes. */
  readonly rows: (Row | undefined)[];
}

export interface ExperimentOptions {
  readonly limits: RunLimits;
  /** Timing samples for each run. Default: as many as fit in its share of `MS_PER_INSTANCE`. */
  readonly samples?: number;
  readonly jobs: number;
  readonly signal: AbortSignal;
  onRow(plan: InstancePlan, index: number): void;
}

const MS_PER_INSTANCE = 10_000;
const MAX_SAMPLES = 30;

/** State shared by the runs on one instance. */
interface InstanceQueue {
  readonly plan: InstancePlan;
  readonly pending: number[];
  readonly paths: Path[];
  readonly checks: Map<string, Promise<Partial<Row>>>;
  reference?: Promise<Partial<Row>>;
  isStarted?: boolean;
}

/** Fills in the missing rows of `plans`, reusing `firstProcess`. After an abort the remaining rows stay undefined. */
export async function runExperiment(
  plans: readonly InstancePlan[],
  firstProcess: BenchProcess,
  options: ExperimentOptions,
): Promise<void> {
  const { limits, signal, onRow } = options;
  const queues = plans.map((plan): InstanceQueue => {
    const pending = [...plan.runs.keys()].filter((index) => !plan.rows[index]);
    return { plan, pending, paths: [], checks: new Map() };
  });
  const createProcess = (): BenchProcess => new BenchProcess(limits.memoryLimit, signal);
  const workers = Array.from(
    { length: options.jobs },
    (_, i) => new BenchWorker(i === 0 ? firstProcess : createProcess(), createProcess(), options),
  );
  const running = new Set<{ jobs: number }>();

  const runWorker = async (worker: BenchWorker): Promise<void> => {
    for (let queue = selectQueue(queues); queue && !signal.aborted; queue = selectQueue(queues, queue)) {
      const index = queue.pending.shift() as number;
      const concurrency = { jobs: 1 };
      running.add(concurrency);
      for (const other of running) other.jobs = Math.max(other.jobs, running.size);
      const row = await worker.executeRun(queue, queue.plan.runs[index]);
      running.delete(concurrency);
      if (signal.aborted) return;
      queue.plan.rows[index] = { ...row, ...concurrency };
      onRow(queue.plan, index);
    }
  };
  const killWorkers = (): void => {
    for (const worker of workers) worker.killProcesses();
  };
  signal.addEventListener('abort', killWorkers);
  await Promise.all(workers.map(runWorker)).finally(() => {
    for (const { pending } of queues) pending.length = 0;
    killWorkers();
  });
}

/** Prefers `last`, since the worker's process may have that instance's compiled graph cached. */
function selectQueue(queues: readonly InstanceQueue[], last?: InstanceQueue): InstanceQueue | undefined {
  if (last?.pending.length) return last;
  const nonEmpty = queues.filter(({ pending }) => pending.length > 0);
  const queue = nonEmpty.find(({ isStarted }) => !isStarted) ?? nonEmpty[0];
  if (queue) queue.isStarted = true;
  return queue;
}

/** Executes one run at a time. */
class BenchWorker {
  /** Validating state words deoptimises a space's code in V8, so it runs in the untimed `validationProcess`. */
  constructor(
    private readonly timingProcess: BenchProcess,
    private readonly validationProcess: BenchProcess,
    private readonly options: ExperimentOptions,
  ) {}

  killProcesses(): void {
    this.timingProcess.killChild();
    this.validationProcess.killChild();
  }

  async executeRun(queue: InstanceQueue, { algorithm, heuristic, weight }: Run): Promise<Row> {
    const { plan } = queue;
    const [sourceIndex, instanceIndex] = plan.indices;
    const run = { algorithm, heuristic, weight };
    const task = { sourceIndex, instanceIndex, run, limits: this.options.limits, assumeAdmissible: true };
    try {
      const row = await this.runAndCheck(queue, task);
      queue.reference ??= catchLimit(this.callMethod(plan, 1, 'findReferenceOptimum', task), () => ({}));
      return createRow({ ...row, ...(await queue.reference) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (!(error instanceof ProcessExitError))
        return createRow({ ...run, status: 'error', problem: error.message });
      // Invalidate the cached results that this crash rejected, so that other runs recompute them.
      queue.checks.delete(heuristic as string);
      queue.reference = undefined;
      const problem = `${plan.subject.name}, ${formatRunLabel(run)}: ${error.message}`;
      return createRow({ ...run, status: 'error', problem });
    }
  }

  private async runAndCheck(queue: InstanceQueue, initialTask: BenchTask): Promise<Row> {
    const { plan } = queue;
    let task = initialTask;
    let row = await this.runSearch(queue, task);
    const check = await this.checkHeuristic(queue, task);
    const knownRows = [{ ...row, ...check }, ...plan.rows.filter((other) => other !== undefined)];
    const findings = { ...check, ...findRefutation(row, knownRows) };
    if (findings.admissible === false && assumesAdmissibility(row)) {
      task = { ...task, assumeAdmissible: false };
      row = await this.runSearch(queue, task);
    }
    const samplesInBudget = Math.floor(MS_PER_INSTANCE / plan.runs.length / (row.ms as number));
    const samples = this.options.samples ?? Math.min(MAX_SAMPLES, samplesInBudget);
    if (!(isAnswered(row) && samples > 1)) return { ...row, ...findings };
    const timings = this.callMethod(plan, 2 * samples, 'measureTimings', task, samples);
    return { ...row, ...findings, ...(await catchLimit(timings, () => ({}))) };
  }

  private async runSearch({ plan, paths }: InstanceQueue, task: BenchTask): Promise<Row> {
    const search = this.callMethod(plan, 1, 'runSearch', task);
    const outcome = await catchLimit(
      search,
      (stoppedBy): TrialOutcome => ({ row: { stoppedBy }, path: null }),
    );
    const row = createRow({ status: 'unknown', ...task.run, ...outcome.row });
    if (outcome.hasUserStates) {
      const maxExpanded = plan.check === 'auto' && isAnswered(row) ? Infinity : SAMPLED_EXPANSIONS;
      const validateWords = async (): Promise<void> => {
        const catalogue = await this.validationProcess.loadSource(task.sourceIndex, plan.source);
        if (typeof catalogue === 'string') throw new InputError(catalogue);
        await this.validationProcess.callMethod(
          task.limits.timeLimit,
          'validateStateWords',
          task,
          maxExpanded,
        );
      };
      await catchLimit(validateWords(), () => {});
    }
    if (outcome.path) paths.push(outcome.path);
    return row;
  }

  /** Checks each heuristic once for each instance, and shares the result among algorithms. */
  private async checkHeuristic(queue: InstanceQueue, task: BenchTask): Promise<Partial<Row>> {
    const { plan, paths, checks } = queue;
    const { heuristic } = task.run;
    if (heuristic === null || plan.check === 'none') return {};
    const isTooLarge = plan.rows.some(
      (row) => row?.algorithm === 'bfs' && (row.stoppedBy === 'time' || row.stoppedBy === 'memory'),
    );
    const mayFit = plan.check === 'auto' && !isTooLarge;
    return checks.getOrInsertComputed(heuristic, () =>
      catchLimit(this.callMethod(plan, 2, 'checkHeuristic', task, paths, mayFit), () => ({})),
    );
  }

  /** Calls `method` in `timingProcess`, with a timeout of `timeoutFactor` times `timeLimit`. */
  private async callMethod<M extends Exclude<Method, 'loadSource'>>(
    { source, indices, digest }: InstancePlan,
    timeoutFactor: number,
    method: M,
    ...args: Parameters<BenchServer[M]>
  ): Promise<MethodResult<M>> {
    const catalogue = await this.timingProcess.loadSource(indices[0], source);
    if (typeof catalogue === 'string') throw new InputError(catalogue);
    if (catalogue.instances[indices[1]]?.digest !== digest)
      throw new InputError(
        'the module gave another instance when it was loaded again: was it edited, or is it random?',
      );
    return this.timingProcess.callMethod(timeoutFactor * this.options.limits.timeLimit, method, ...args);
  }
}

function catchLimit<T>(promise: Promise<T>, fallback: (reason: StopReason) => T): Promise<T> {
  return promise.catch((error) => fallback(getStopReason(error)));
}
