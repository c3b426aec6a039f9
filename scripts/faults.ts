// Mutation testing of the exact search: each fault, applied to a copy of the source, must fail a test.
//   npm run test:faults [-- PATTERN]   only the faults whose file or name matches PATTERN
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { JsonTestResults } from 'vitest/node';
import { FAULTS, type Fault, type Guard, LOOPING_FAULTS } from '../test/robot/exact/faults.js';
import { compileKernels } from './build-kernel.js';

/** `error` is a run that proves nothing, such as one that does not compile or has no failed test. */
type Outcome = { kind: 'passed' | 'failed' | 'timeout' | 'error'; detail?: string };

/** The values of POSE_BYTES that each guard needs, in private and in shared memory. */
const KERNELS: Record<Guard, [number[], number[]]> = {
  bound: [[1], []],
  rules: [[1], []],
  wide: [[2, 4], []],
  threads: [
    [1, 2],
    [1, 2],
  ],
};
/** A looping fault is stopped after this time. Any other run gets TIMEOUT_FACTOR times as long. */
const TIMEOUT_MS: Record<Guard, number> = { bound: 240_000, rules: 60_000, wide: 90_000, threads: 90_000 };
const TIMEOUT_FACTOR = 4;
/** Vitest's own timeouts, whose stack may be a placeholder, and a search that reached its time limit. */
const TIMEOUT_MESSAGE = /(Test|Hook) timed out|STACK_TRACE_ERROR|LimitReached: .*\btime\b|stoppedBy\W+time\b/;
/** A replacement that names something which does not exist. */
const STALE_MESSAGE = /ReferenceError|SyntaxError|is not (defined|a function|a constructor)/;
const EXACT = 'src/robot/exact';
const BINARIES = `${EXACT}/kernel-binaries.js`;

function createWorkspace(): string {
  const workspace = mkdtempSync(join(tmpdir(), 'zoe-faults-'));
  process.on('exit', () => rmSync(workspace, { recursive: true, force: true }));
  for (const path of ['src', 'test', 'scripts', 'dist', 'mazes', 'package.json', 'vitest.config.ts'])
    cpSync(path, join(workspace, path), { recursive: true });
  symlinkSync(resolve('node_modules'), join(workspace, 'node_modules'));
  return workspace;
}

async function runGuard(workspace: string, guard: Guard, timeoutMs: number): Promise<Outcome> {
  const reportPath = join(workspace, 'report.json');
  rmSync(reportPath, { force: true });
  // Only the kill limits the time, since vitest cannot interrupt a synchronous loop.
  const flags = [
    '--bail=1',
    '--pool=threads',
    '--testTimeout=0',
    '--reporter=json',
    `--outputFile=${reportPath}`,
  ];
  const args = ['node_modules/vitest/vitest.mjs', 'run', ...flags, `test/robot/exact/${guard}.test.ts`];
  const child = spawn(process.execPath, args, {
    cwd: workspace,
    env: { ...process.env, ZOE_SWEEP: '1' },
    timeout: timeoutMs,
    killSignal: 'SIGKILL',
    stdio: 'ignore',
  });
  const [code, signal] = await once(child, 'exit');
  if (child.killed) return { kind: 'timeout', detail: `killed after ${timeoutMs} ms` };
  if (!existsSync(reportPath)) return { kind: 'error', detail: `no report, exit ${code ?? signal}` };
  const { testResults, numPassedTests }: JsonTestResults = JSON.parse(readFileSync(reportPath, 'utf8'));
  if (code === 0 && numPassedTests > 0) return { kind: 'passed' };
  const [message] = testResults.flatMap((file) =>
    file.assertionResults.flatMap((test) => test.failureMessages ?? []),
  );
  if (message === undefined) return { kind: 'error', detail: `no failed test: ${testResults[0]?.message}` };
  const kind = TIMEOUT_MESSAGE.test(message) ? 'timeout' : STALE_MESSAGE.test(message) ? 'error' : 'failed';
  return { kind, detail: message.split('\n')[0] };
}

async function runFault(workspace: string, file: string, fault: Fault): Promise<Outcome> {
  const [name, text, replacement, guard = 'rules'] = fault;
  const path = join(EXACT, file);
  try {
    writeFileSync(join(workspace, path), readFileSync(path, 'utf8').replaceAll(text, replacement));
    if (file.startsWith('kernel/')) {
      const binaries = await compileKernels(join(workspace, EXACT, 'kernel'), ...KERNELS[guard]);
      writeFileSync(join(workspace, BINARIES), binaries);
    }
    return await runGuard(
      workspace,
      guard,
      TIMEOUT_MS[guard] * (LOOPING_FAULTS.includes(name) ? 1 : TIMEOUT_FACTOR),
    );
  } catch (error) {
    return { kind: 'error', detail: String(error) };
  } finally {
    for (const mutated of [path, BINARIES]) cpSync(mutated, join(workspace, mutated));
  }
}

const pattern = new RegExp(process.argv[2] ?? '');
const entries = Object.entries(FAULTS).flatMap(([file, faults]) => faults.map((fault) => ({ file, fault })));
const queue = entries.filter(({ file, fault: [name] }) => pattern.test(`${file} ${name}`));
const staleNames = [
  ...queue
    .filter(({ file, fault: [, text] }) => readFileSync(join(EXACT, file), 'utf8').split(text).length < 2)
    .map(({ fault: [name] }) => name),
  ...LOOPING_FAULTS.filter((name) => !entries.some(({ fault }) => fault[0] === name)),
];
if (staleNames.length > 0) throw new Error(`faults that match nothing: ${staleNames.join('; ')}`);

const guards = new Set(queue.map(({ fault }) => fault[3] ?? 'rules'));
const counts = { caught: 0, MISSED: 0, TIMEOUT: 0, ERROR: 0 };
const VERDICTS = { failed: 'caught', passed: 'MISSED', timeout: 'TIMEOUT', error: 'ERROR' } as const;
const workspaces = Array.from({ length: availableParallelism() }, createWorkspace);
await Promise.all(
  workspaces.map(async (workspace) => {
    for (let next = queue.shift(); next; next = queue.shift()) {
      const [name] = next.fault;
      const { kind, detail } = await runFault(workspace, next.file, next.fault);
      const verdict = kind === 'timeout' && LOOPING_FAULTS.includes(name) ? 'caught' : VERDICTS[kind];
      counts[verdict]++;
      console.log(
        `${verdict.padEnd(8)}${next.file}: ${name}${detail && kind !== 'failed' ? ` (${detail})` : ''}`,
      );
    }
  }),
);
// The control runs come last, so they also show that every mutation was reverted.
await Promise.all(
  workspaces.map(async (workspace) => {
    for (const guard of guards) {
      const { kind, detail } = await runGuard(workspace, guard, TIMEOUT_FACTOR * TIMEOUT_MS[guard]);
      if (kind !== 'passed')
        throw new Error(`${guard}.test.ts must pass with no fault, got ${kind}: ${detail}`);
    }
  }),
);
const failedCount = counts.MISSED + counts.TIMEOUT + counts.ERROR;
if (failedCount > 0)
  console.log(`${counts.MISSED} missed, ${counts.TIMEOUT} timed out, ${counts.ERROR} did not run`);
console.log(`faults: ${counts.caught} passed, ${failedCount} failed`);
process.exitCode = failedCount > 0 || counts.caught === 0 ? 1 : 0;
