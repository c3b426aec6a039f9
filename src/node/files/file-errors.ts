// Adds the file's name to errors.
import { getSystemErrorMap } from 'node:util';
import { InputError } from '../../common/input-error.js';

/** The name that stands for standard input. */
export const STDIN = '-';
export const IS_DIRECTORY = 'this is a directory, not a file';

export function getDisplayName(file: string): string {
  return file === STDIN ? 'standard input' : file;
}

/** A failure of the file system as an InputError that names the file. Any other error is left as it is. */
export function toFileError(error: unknown, file: string): unknown {
  const { errno, code } = error as NodeJS.ErrnoException;
  if (code === 'EISDIR') return new InputError(IS_DIRECTORY, undefined, file);
  const description = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  return description ? new InputError(description, undefined, file) : error;
}

/** An error with the file's name added, if it is an InputError with none, or a failure of the file system. */
export function addFileToError(error: unknown, file: string): unknown {
  const name = getDisplayName(file);
  return error instanceof InputError && !error.file
    ? new InputError(error.reason, error.line, name)
    : toFileError(error, name);
}

/** Runs `action`, and adds the name of `file` to its errors. */
export function annotateErrors<T>(file: string, action: () => T): T {
  try {
    // Node has replaced undecodable bytes with U+FFFD, so the path cannot be opened.
    if (file.includes('\uFFFD')) throw new InputError('the name is not UTF-8: rename it');
    return action();
  } catch (error) {
    throw addFileToError(error, file);
  }
}
