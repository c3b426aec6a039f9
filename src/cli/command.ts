// What every command shares: exit codes and the common flags.
import type { Argv } from 'yargs';
import { InputError, quoteText } from '../common/input-error.js';
import { getDefaultMemoryLimit } from '../node/machine.js';
import { DEFAULT_SLOTS, MAX_SLOTS } from '../robot/model/card.js';
import type { Status } from '../search/result.js';
import { printWarning } from './terminal.js';

/** A command's file exports this. */
export interface Command {
  registerCommand(parser: Argv): void;
}

/** Each command's code by its name, loaded on demand. */
export type CommandLoaders = Record<string, () => Promise<Command>>;

/** `fault` is an internal error, which must be distinguishable from a negative answer. */
export const EXIT = { positive: 0, negative: 1, badInput: 2, limit: 3, fault: 70 } as const;

/** Warns of an InputError and sets the exit code, so that the command can continue. Rethrows any other error. */
export function reportInputError(error: unknown, prefix = ''): undefined {
  if (!(error instanceof InputError)) throw error;
  printWarning(prefix + error.message);
  process.exitCode = EXIT.badInput;
}

export function toExitCode(status: Status): number {
  if (status === 'unknown') return EXIT.limit;
  return status === 'unsolvable' ? EXIT.negative : EXIT.positive;
}

export interface Flag<T> {
  readonly type: 'string';
  readonly nargs: 1;
  readonly describe: string;
  coerce(value: string | string[]): T;
}

/** A flag with one value, which may start with a minus. Given twice, the last one counts. */
export function defineFlag<T>(describe: string, parse: (text: string) => T): Flag<T> {
  return { type: 'string', nargs: 1, describe, coerce: (value) => parse(String([value].flat().at(-1))) };
}

export function defineTextFlag(describe: string): Flag<string> {
  return defineFlag(describe, (text) => text);
}

export function defineRepeatableFlag(describe: string): Omit<Flag<string>, 'coerce'> & { array: true } {
  return { type: 'string', array: true, nargs: 1, describe: `${describe}. May be repeated` };
}

export function defineChoiceFlag<T extends string>(
  name: string,
  help: string,
  choices: readonly T[],
): Flag<T> {
  return defineFlag(`${help}: ${choices.join(', ')}`, (text) => {
    const choice = choices.find((name) => name === text.toLowerCase());
    if (choice) return choice;
    throw new InputError(`--${name} must be one of ${choices.join(', ')}, not ${quoteText(text)}`);
  });
}

function parseDecimal(text: string): number {
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text.trim()) ? Number(text) : Number.NaN;
}

export function defineIntFlag(name: string, describe: string, min: number, max: number): Flag<number> {
  return defineFlag(describe, (text) => {
    const value = parseDecimal(text);
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    throw new InputError(`--${name} must be a whole number from ${min} to ${max}, not ${quoteText(text)}`);
  });
}

export function definePositiveFlag(name: string, describe: string): Flag<number> {
  return defineFlag(describe, (text) => {
    const value = parseDecimal(text);
    if (value > 0 && value < Infinity) return value;
    throw new InputError(`--${name} must be a number above 0, not ${quoteText(text)}`);
  });
}

type DefaultedFlag = Flag<number> & { readonly default: string };

const addDefault = (flag: Flag<number>, value: number): DefaultedFlag => ({ ...flag, default: `${value}` });

export function defineLimitFlags(seconds = 30): Record<'time-limit' | 'memory-limit', DefaultedFlag> {
  const time = definePositiveFlag('time-limit', 'Stop after this many seconds');
  const memory = definePositiveFlag('memory-limit', 'Megabytes for the search');
  return {
    'time-limit': addDefault(time, seconds),
    'memory-limit': addDefault(memory, getDefaultMemoryLimit()),
  };
}

export const slotsFlag = addDefault(defineIntFlag('slots', 'Slots on the card', 1, MAX_SLOTS), DEFAULT_SLOTS);

export const mazeArgument = {
  type: 'string',
  demandOption: true,
  describe: 'A maze file, the name of a bundled maze, or - for standard input',
} as const;

/** Whether --json was given. The flag is declared once, for all commands. */
export function isJsonOutput(args: object): boolean {
  return (args as { json?: boolean }).json === true;
}
