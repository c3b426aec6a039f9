// Escapes the arguments that yargs would misparse, and restores them after parsing.
import type { Argv } from 'yargs';
import { InputError } from '../common/input-error.js';
import { STDIN } from '../node/files/file-errors.js';

/** No argument can contain NUL. yargs parses an argument with this prefix as a positional. */
const ESCAPE_PREFIX = '\0';
/** Stands in for `--`, so that a flag before it does not take the next word as its value. */
const END_OF_FLAGS = 'end-of-flags';

/** yargs drops a lone `-`, and all that follows `--`, from a command's positional arguments. */
export function escapeArguments(args: readonly string[]): string[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  return args.map((arg, i) => {
    if (i === end) return `--${END_OF_FLAGS}=true`;
    return arg === STDIN || (i > end && /^-|^help$/.test(arg)) ? ESCAPE_PREFIX + arg : arg;
  });
}

export function unescapeArgument(text: string): string {
  return text.replaceAll(ESCAPE_PREFIX, '');
}

/** Undoes `escapeArguments`, and rejects `--no-FLAG` for a flag with a value, which yargs would give as "false". */
export function restoreArguments(parser: Argv): void {
  parser
    .option(END_OF_FLAGS, { type: 'boolean', hidden: true })
    .middleware((args: Record<string, unknown>) => {
      const { string: valueFlags } = (parser as Argv & { getOptions(): { string: string[] } }).getOptions();
      const flag = valueFlags.find((name) => [args[name]].flat().includes(false));
      if (flag) throw new InputError(`--${flag} takes a value, so there is no --no-${flag}: leave it out`);
      const restore = (item: unknown): unknown => (typeof item === 'string' ? unescapeArgument(item) : item);
      for (const [key, value] of Object.entries(args))
        args[key] = Array.isArray(value) ? value.map(restore) : restore(value);
    }, true);
}
