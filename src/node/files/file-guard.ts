import { type BigIntStats, lstatSync, readFileSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { InputError } from '../../common/input-error.js';

/** The real path that a write to `file` would modify, with symbolic links resolved. It need not exist. */
export function resolveTarget(file: string): string {
  const directory = realpathSync.native(dirname(file));
  const path = join(directory, basename(file));
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  const link = readlinkSync(path);
  return resolveTarget(isAbsolute(link) ? link : `${directory}/${link}`);
}

/** Whether an output that the user never named may be written: it is missing, empty, or Zoe's own. */
export function isReplaceable(file: string, isOwnFormat: (bytes: Buffer) => boolean): boolean {
  const stats = statSync(file, { throwIfNoEntry: false });
  return !stats?.isFile() || stats.size === 0 || isOwnFormat(readFileSync(file));
}

/** Throws InputError unless `isReplaceable`. */
export function assertReplaceable(file: string, isOwn: (bytes: Buffer) => boolean, advice: string): void {
  const reason = `Zoe did not write this file, and will not overwrite it: ${advice}`;
  if (!isReplaceable(file, isOwn)) throw new InputError(reason, undefined, file);
}

/** The same for every name and link of a file. */
function getFileId({ dev, ino }: BigIntStats): string {
  return `${dev}:${ino}`;
}

/** What one command reads and writes. In whichever order they come, no output is an input or another output. */
export class FileGuard {
  /** File names by file id. */
  private readonly inputs = new Map<string, string>();
  private readonly outputs = new Map<string, string>();
  private readonly declaredOutputs = new Map<string, { readsBack: boolean }>();
  /** A batch goes on after a file that it cannot read, but must then write nothing. */
  private conflict: InputError | null = null;
  private isStdinClaimed = false;

  get hasOutputs(): boolean {
    return this.declaredOutputs.size > 0;
  }

  claimStdin(): void {
    if (this.isStdinClaimed) throw new InputError('standard input can be read only once');
    this.isStdinClaimed = true;
  }

  addInput(name: string, stats: BigIntStats): void {
    if (!stats.isFile() || this.declaredOutputs.get(name)?.readsBack) return;
    const output = this.findOutput(getFileId(stats));
    if (output !== undefined) this.throwConflict(output, 'the input', name);
    this.inputs.set(getFileId(stats), name);
  }

  addOutput(name: string, readsBack: boolean): void {
    const stats = statSync(name, { bigint: true, throwIfNoEntry: false });
    // A device or a pipe has no content to overwrite.
    if (stats && !stats.isFile()) return;
    const fileId = stats ? getFileId(stats) : resolveTarget(name);
    const input = this.inputs.get(fileId);
    const output = this.findOutput(fileId);
    if (input !== undefined) this.throwConflict(name, 'the input', input);
    if (output !== undefined) this.throwConflict(name, 'the other output', output);
    this.outputs.set(fileId, name);
    this.declaredOutputs.set(name, { readsBack });
  }

  validateWrite(name: string): void {
    if (this.conflict) throw this.conflict;
    if (!this.declaredOutputs.has(name)) this.addOutput(name, false);
  }

  /** An atomic write replaces the inode, so the file's id changes. */
  refreshOutputId(name: string): void {
    for (const [fileId, output] of this.outputs) if (output === name) this.outputs.delete(fileId);
    this.outputs.set(getFileId(statSync(name, { bigint: true })), name);
  }

  /** Verifies the id, because the system may reuse the inode of a deleted or replaced output. */
  private findOutput(fileId: string): string | undefined {
    const name = this.outputs.get(fileId);
    if (name === undefined) return undefined;
    const stats = statSync(name, { bigint: true, throwIfNoEntry: false });
    return (stats ? getFileId(stats) : resolveTarget(name)) === fileId ? name : undefined;
  }

  private throwConflict(output: string, role: string, other: string): never {
    const reason = `this output would overwrite ${role} ${other}: choose another name`;
    this.conflict = new InputError(reason, undefined, output);
    throw this.conflict;
  }
}
