import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../../common/input-error.js';
import { MEGABYTE } from '../../search/limits.js';
import { removeOnSignal } from '../signals.js';
import { guard } from './command-state.js';
import { addFileToError, annotateErrors, getDisplayName, STDIN } from './file-errors.js';
import { resolveTarget } from './file-guard.js';

const RETRY_MS = 5;

/** Reads a file or standard input, and refuses more than `maxMegabytes` without reading it all. */
export function readBytes(file: string, maxMegabytes: number): Uint8Array {
  const validateSize = (size: number): void => {
    if (size > maxMegabytes * MEGABYTE)
      throw new InputError(`the file is too large: the limit is ${maxMegabytes} MB`);
  };
  const readAll = (fd: number): Uint8Array => {
    const stats = fs.fstatSync(fd, { bigint: true });
    guard?.addInput(getDisplayName(file), stats);
    validateSize(Number(stats.size));
    if (stats.isFile()) return fs.readFileSync(fd);
    const chunks: Buffer[] = [];
    const chunk = Buffer.allocUnsafe(1 << 16);
    for (let total = 0, size = readChunk(fd, chunk); size > 0; size = readChunk(fd, chunk)) {
      total += size;
      validateSize(total);
      chunks.push(Buffer.from(chunk.subarray(0, size)));
    }
    return Buffer.concat(chunks);
  };
  if (file === STDIN) guard?.claimStdin();
  return annotateErrors(file, () => (file === STDIN ? readAll(0) : runWithFile(file, 'r', readAll)));
}

/** Waits for input even where another program has left the pipe or terminal non-blocking. */
function readChunk(fd: number, chunk: Buffer): number {
  for (;;) {
    try {
      return fs.readSync(fd, chunk);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}

/** Reads a text file and parses it. Errors name the file. */
export function readText<T>(file: string, maxMegabytes: number, parse: (text: string) => T): T {
  return annotateErrors(file, () => parse(new TextDecoder().decode(readBytes(file, maxMegabytes))));
}

type Chunk = string | Uint8Array;

/** Writes beside `file` and renames, so that a reader or a crash sees the old file or the whole new one. */
export function writeAtomically(file: string, content: Chunk): void {
  Array.from(writeIncrementally(file, [content]));
}

/** Like `writeAtomically`, but yields to the event loop after each chunk, so that signals are handled. */
export async function writeChunks(file: string, chunks: Iterable<Chunk>): Promise<void> {
  for (const _ of writeIncrementally(file, chunks)) await setImmediate();
}

/** Yields after each chunk. */
function* writeIncrementally(file: string, chunks: Iterable<Chunk>): Generator<void> {
  function* writeToPath(path: string, flags: string, mode?: number): Generator<void> {
    const fd = fs.openSync(path, flags);
    try {
      if (mode !== undefined) fs.fchmodSync(fd, mode);
      for (const chunk of chunks) yield fs.writeFileSync(fd, chunk);
      if (path !== file) fs.fsyncSync(fd);
    } finally {
      fs.closeSync(fd);
    }
  }
  try {
    annotateErrors(file, () => guard?.validateWrite(file));
    const existing = fs.statSync(file, { throwIfNoEntry: false });
    // A rename would replace a device or a pipe, and a link rather than what it points to.
    if (existing && !existing.isFile()) return yield* writeToPath(file, 'w');
    const target = resolveTarget(file);
    const tempPath = join(dirname(target), `.zoe-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
    const cancelCleanup = guard && removeOnSignal(tempPath);
    try {
      yield* writeToPath(tempPath, 'wx', existing?.mode);
      fs.renameSync(tempPath, target);
      guard?.refreshOutputId(file);
    } finally {
      fs.rmSync(tempPath, { force: true });
      cancelCleanup?.();
    }
  } catch (error) {
    throw addFileToError(error, file);
  }
}

export function runWithFile<T>(file: string, flags: string, action: (fd: number) => T): T {
  const fd = fs.openSync(file, flags);
  try {
    return action(fd);
  } finally {
    fs.closeSync(fd);
  }
}
