// `zoe bench`, from its flags to its reports.
import { readFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { formatCount, formatInteger } from '../../../common/counts.js';
import { InputError } from '../../../common/input-error.js';
import { declareOutput } from '../../../node/files/command-state.js';
import { BenchProcess } from '../../../node/lab/bench-process.js';
import { type InstancePlan, runExperiment } from '../../../node/lab/experiment.js';
import { ResultsFile, type RunOrigin } from '../../../node/lab/results-file.js';
import { abortOnSignals } from '../../../node/signals.js';
import { validateWeight } from '../../../robot/nested/solve-nested.js';
import { applyRefutations } from '../../../search/lab/refutation.js';
import { formatRunLabel, type InstanceResults, type Row, toRecords } from '../../../search/lab/rows.js';
import type { RunLimits } from '../../../search/lab/suite.js';
import { findRunLabel } from '../../../search/lab/summary.js';
import { EXIT, isJsonOutput } from '../../command.js';
import { ProgressBar } from '../../progress-bar.js';
import { printJson, printWarning } from '../../terminal.js';
import { buildPlans, filterInstances, type RunSelection } from './plans.js';
import type { ReportFiles } from './reports.js';
import { declareReports, printInstance, printSummary, runNonFatal, writeReports } from './reports.js';
import { readSources, type SourceArguments } from './sources.js';

interface BenchArguments extends SourceArguments, RunSelection, ReportFiles, RunLimits {
  readonly sources?: readonly string[];
  readonly instance?: readonly string[];
  readonly baseline?: string;
  readonly results?: string;
  readonly samples?: number;
  readonly jobs?: number;
}

/** An instance with pending runs, or one whose rows are final. */
type Entry = InstancePlan | InstanceResults;

const REDRAW_INTERVAL_MS = 200;

export async function runBench(args: BenchArguments): Promise<void> {
  const { timeLimit, memoryLimit, maxExpanded, samples } = args;
  const limits = { timeLimit, memoryLimit, maxExpanded };
  const names = [...new Set(args.sources)];
  if (names.length === 0 && args.results === undefined)
    throw new InputError('name a maze, a module, ant, dungeon, or a file of results\nSee zoe bench --help');
  for (const weight of args.weight ?? []) validateWeight(weight);
  const sources = readSources(names, args);
  if (names.length === 0) sources.push(...new ResultsFile(args.results as string, true).results);
  if (!sources.some((source) => 'kind' in source || source.rows[0].status === 'unreadable'))
    rejectRunFlags(args);
  const resultsPath = names.length > 0 ? args.results : undefined;
  if (resultsPath !== undefined) declareOutput(resultsPath, { readsBack: true });
  declareReports(args);
  const resultsFile = resultsPath === undefined ? undefined : new ResultsFile(resultsPath, false);

  const { version: zoe } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
  const signal = abortOnSignals();
  const firstProcess = new BenchProcess(memoryLimit, signal);
  signal.addEventListener('abort', () => firstProcess.killChild());
  try {
    const settings = [zoe, limits, samples];
    const allEntries: Entry[] = [];
    for (const [id, source] of sources.entries())
      if ('kind' in source) allEntries.push(...(await buildPlans(id, source, firstProcess, args, settings)));
      else allEntries.push(source);
    const entries = filterInstances(allEntries, args.instance);
    const runs = entries.flatMap((entry): readonly Pick<Row, 'algorithm' | 'heuristic' | 'weight'>[] =>
      'runs' in entry ? entry.runs : entry.rows.filter(({ algorithm }) => algorithm !== null),
    );
    const baseline =
      args.baseline === undefined || runs.length === 0 ? undefined : findRunLabel(args.baseline, runs);
    const conditions = { zoe, machine: describeMachine(), limits };
    await executeRuns(entries, firstProcess, resultsFile, { ...args, signal }, conditions);
    const results = entries.map(toResults).filter(({ rows }) => rows.length > 0);
    reportResults(results, args, baseline);
  } finally {
    firstProcess.killChild();
  }
}

function rejectRunFlags(args: BenchArguments): void {
  const runFlags = ['algorithm', 'heuristic', 'weight', 'check', 'samples'] as const;
  const invalidFlag = runFlags.find((flag) => args[flag] !== undefined);
  if (invalidFlag)
    throw new InputError(`--${invalidFlag} chooses what to run, and a report of saved results runs nothing`);
}

function describeMachine(): string {
  const { platform, arch, versions } = process;
  const cores = formatCount(availableParallelism(), 'core');
  const hardware = [cpus()[0]?.model.trim(), cores, `${Math.round(totalmem() / 2 ** 30)} GB`];
  return [...hardware.filter(Boolean), `${platform} ${arch}`, `Node ${versions.node}`].join(', ');
}

function toResults({ subject, rows }: Entry): InstanceResults {
  return { subject, rows: applyRefutations(rows.filter((row) => row !== undefined)) };
}

/** Executes the runs that `resultsFile` lacks, appends each on completion, and prints the instances in order. */
async function executeRuns(
  entries: readonly Entry[],
  firstProcess: BenchProcess,
  resultsFile: ResultsFile | undefined,
  args: BenchArguments & { readonly signal: AbortSignal },
  conditions: Required<Pick<Row, 'zoe' | 'machine' | 'limits'>>,
): Promise<void> {
  const plans = entries.filter((entry) => 'runs' in entry);
  const createOrigin = (plan: InstancePlan, index: number): RunOrigin => ({
    subject: plan.subject,
    order: [entries.indexOf(plan), index],
    instanceDigest: plan.digest,
    runDigest: plan.runs[index].digest,
  });
  const progress = { done: 0, total: 0 };
  for (const plan of plans) {
    for (const [index, run] of plan.runs.entries())
      plan.rows.push(resultsFile?.findRow(createOrigin(plan, index), formatRunLabel(run)));
    progress.done += plan.rows.filter(Boolean).length;
    progress.total += plan.runs.length;
  }
  const totalText = formatCount(progress.total, 'run');
  if (progress.done > 0)
    printWarning(`${args.results} has ${formatInteger(progress.done)} of the ${totalText} already`);

  const bar = new ProgressBar(Infinity);
  let printedCount = 0;
  const printReadyEntries = (isReady: (entry: Entry) => boolean): void => {
    if (isJsonOutput(args)) return;
    for (; printedCount < entries.length && isReady(entries[printedCount]); printedCount++) {
      bar.clear();
      if (entries[printedCount].rows.some(Boolean)) printInstance(toResults(entries[printedCount]));
    }
  };
  const isComplete = ({ rows }: Entry): boolean => rows.every(Boolean);
  let isSaving = resultsFile !== undefined;
  const onRow = (plan: InstancePlan, index: number): void => {
    const row = { ...(plan.rows[index] as Row), ...conditions };
    plan.rows[index] = row;
    progress.done++;
    isSaving &&= runNonFatal(() => resultsFile?.appendRow(createOrigin(plan, index), row));
    printReadyEntries(isComplete);
  };

  printReadyEntries(isComplete);
  const redrawTimer = setInterval(() => bar.update('runs', progress), REDRAW_INTERVAL_MS);
  const { samples, jobs = 1, signal } = args;
  const options = { limits: conditions.limits, samples, jobs, signal, onRow };
  await runExperiment(plans, firstProcess, options).finally(() => {
    clearInterval(redrawTimer);
    bar.clear();
  });
  printReadyEntries(() => true);
  if (progress.done === progress.total) return;
  const hint = isSaving ? '. The same command goes on from there' : '';
  printWarning(`stopped after ${formatInteger(progress.done)} of ${totalText}${hint}`);
  process.exitCode ??= EXIT.limit;
}

function reportResults(results: readonly InstanceResults[], args: BenchArguments, baseline?: string): void {
  if (isJsonOutput(args)) printJson(toRecords(results));
  else printSummary(results, baseline);
  const problems = new Set(results.flatMap(({ rows }) => rows.flatMap(({ problem }) => problem ?? [])));
  for (const problem of problems) printWarning(problem);
  if (problems.size > 0) process.exitCode = EXIT.badInput;
  writeReports(results, args, baseline);
}
