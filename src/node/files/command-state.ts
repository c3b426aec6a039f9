// The state of the running command: its declared inputs and outputs, and its warning handler.
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../../common/input-error.js';
import type { WarningHandler } from '../../common/lines.js';
import { annotateErrors, getDisplayName, IS_DIRECTORY, STDIN } from './file-errors.js';
import { FileGuard, resolveTarget } from './file-guard.js';

// Both are null when Zoe is used as a library.
export let guard: FileGuard | null = null;
let onWarning: ((message: string) => void) | null = null;

/** Enables the guard against overwriting inputs, and sends the parsers' warnings to `warn`. */
export function startCommand(warn: (message: string) => void): void {
  guard = new FileGuard();
  onWarning = warn;
}

export function hasOutputFiles(): boolean {
  return guard?.hasOutputs ?? false;
}

/** Passes a parser's warnings about `file` to the user. */
export function createFileWarner(file: string): WarningHandler {
  return (reason, line) => onWarning?.(`${getDisplayName(file)}, line ${line}: ${reason}`);
}

/** For a file that something other than `readBytes` opens, or that a batch will read later. */
export function declareInput(file: string): void {
  // A missing file is reported when it is read.
  if (file === STDIN || !existsSync(file)) return;
  guard?.addInput(file, statSync(file, { bigint: true }));
}

/**
 * Fails now, rather than after long work, if `file` cannot be written, or is an input or another output.
 * With `readsBack` the command may go on to read what the file holds, as it does a checkpoint.
 */
export function declareOutput(file: string, { readsBack = false } = {}): void {
  if (file === STDIN || file === '') throw new InputError('an output needs the name of a file');
  annotateErrors(file, () => {
    const existing = statSync(file, { throwIfNoEntry: false });
    if (existing?.isDirectory() || file.endsWith('/')) throw new InputError(IS_DIRECTORY);
    if (!existing || existing.isFile()) accessSync(dirname(resolveTarget(file)), constants.W_OK);
    guard?.addOutput(file, readsBack);
  });
}
