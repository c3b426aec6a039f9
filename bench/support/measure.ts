// What the suites share: timing, whole processes and C or C++ peers.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Benchmark from 'benchmark';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const PROGRAM = join(ROOT, 'dist/zoe.cjs');

/** A temporary directory, removed at exit. */
export const TEMP_DIRECTORY = mkdtempSync(join(tmpdir(), 'zoe-bench-'));
process.on('exit', () => rmSync(TEMP_DIRECTORY, { recursive: true, force: true }));

export function computeMedian(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function computeGeometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** The median milliseconds of a call, sampled by the benchmark package. */
export function timeCall(work: () => unknown, { seconds = 2, samples = 5 } = {}): number {
  const benchmark = new Benchmark(() => work(), { maxTime: seconds, minSamples: samples }).run();
  if (benchmark.error) throw benchmark.error;
  return computeMedian(benchmark.stats.sample) * 1000;
}

/** Calls `work` once, and returns its result with the elapsed milliseconds. */
export function timeOnce<T>(work: () => T): { ms: number; value: T } {
  const startTime = performance.now();
  const value = work();
  return { ms: performance.now() - startTime, value };
}

export interface ProcessRun {
  readonly ms: number;
  readonly stdout: string;
  readonly stderr: string;
  readonly code: number | null;
}

// Extra certificates add up to 100 ms to every start of Node, which would inflate any ratio to an empty process.
const { NODE_EXTRA_CA_CERTS: _, ...ENV } = process.env;

export function timeProcess(command: string, args: readonly string[]): ProcessRun {
  const startTime = performance.now();
  const { stdout, stderr, status, error } = spawnSync(command, args, {
    cwd: ROOT,
    env: ENV,
    encoding: 'utf8',
    maxBuffer: 1 << 30,
  });
  if (error) throw error;
  return { ms: performance.now() - startTime, stdout, stderr, code: status };
}

const USAGE_HOOK =
  'data:text/javascript,process.on("exit",()=>{const u=process.resourceUsage();console.error("cpu",u.userCPUTime+u.systemCPUTime);console.error("peak",u.maxRSS)})';

/** Runs `zoe` as a whole process, and also returns its peak resident megabytes and its CPU time. */
export function timeZoe(
  args: readonly string[],
  program = PROGRAM,
): ProcessRun & { readonly megabytes: number; readonly cpuMs: number } {
  const run = timeProcess(process.execPath, ['--import', USAGE_HOOK, program, ...args]);
  return {
    ...run,
    megabytes: parsePeakMegabytes(run.stderr),
    cpuMs: Number(/^cpu (\d+)$/m.exec(run.stderr)?.[1]) / 1000,
  };
}

/** Reads the last `peak KILOBYTES` line that a process printed. */
export function parsePeakMegabytes(stderr: string): number {
  return Number([...stderr.matchAll(/^peak (\d+)$/gm)].at(-1)?.[1]) / 1024;
}

/** Compiles a peer from a source under bench/, and returns the program's path. */
export function compilePeer(compiler: 'gcc' | 'g++', source: string, flags: readonly string[] = []): string {
  const program = join(TEMP_DIRECTORY, `${source}${flags.join('')}`.replace(/\W/g, '-'));
  execFileSync(compiler, ['-O2', '-march=native', ...flags, '-o', program, join(ROOT, 'bench', source)]);
  return program;
}
