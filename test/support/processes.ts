import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { PROGRAM, ROOT } from './cli.js';

/** Starts a program that ends with the test at the latest. */
export function spawnProcess(command: string, args: string[]) {
  const child = spawn(command, args, { cwd: ROOT });
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (chunk) => {
    output.stdout += chunk;
  });
  child.stderr.on('data', (chunk) => {
    output.stderr += chunk;
  });
  const exited = once(child, 'close').then(([code]) => ({ code, ...output }));
  onTestFinished(() => void child.kill('SIGKILL'));
  const kill = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return exited;
  };
  return { output, exited, kill };
}

export function spawnZoe(args: string[]) {
  return spawnProcess(process.execPath, [PROGRAM, ...args]);
}

/** Polls `condition` until it is truthy, or the test's timeout ends the test. */
export async function waitUntil(condition: () => unknown) {
  let isActive = true;
  onTestFinished(() => {
    isActive = false;
  });
  while (isActive && !(await condition())) await setTimeout(10);
}
