import { readFileSync } from 'node:fs';
import yargs, { type Argv } from 'yargs';
import { InputError } from '../common/input-error.js';
import { hasOutputFiles, startCommand } from '../node/files/command-state.js';
import { toFileError } from '../node/files/file-errors.js';
import { LimitReached } from '../search/limits.js';
import { escapeArguments, restoreArguments, unescapeArgument } from './arguments.js';
import { type CommandLoaders, EXIT } from './command.js';
import { escapeControls, printJson, printWarning } from './terminal.js';

async function runCommand(commands: CommandLoaders, args: string[]): Promise<void> {
  // Only the requested command is loaded. Help and usage errors need them all.
  const isKnownCommand = Object.hasOwn(commands, args[0]);
  const loaders = isKnownCommand ? [commands[args[0]]] : Object.values(commands);
  const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
  const parser: Argv = yargs(escapeArguments(args))
    .scriptName('zoe')
    .locale('en')
    .version(version)
    .alias('help', 'h')
    .parserConfiguration({
      'parse-numbers': false,
      'parse-positional-numbers': false,
      'dot-notation': false,
      'greedy-arrays': false,
    })
    .option('json', { type: 'boolean', describe: 'Print one JSON value' })
    .exitProcess(false)
    .demandCommand(1, 'name a command')
    .strict()
    .wrap(Math.min(110, process.stdout.columns || 110))
    .fail((message, error) => {
      if (!message) throw error;
      const helpCommand = isKnownCommand ? `zoe ${args[0]}` : 'zoe';
      throw new InputError(`${unescapeArgument(message)}\nSee ${helpCommand} --help`);
    });
  restoreArguments(parser);
  // Numbers are declared as strings, to be checked by their flags, so the types in the help would mislead.
  (parser as Argv & { usageConfiguration(options: object): void }).usageConfiguration({ 'hide-types': true });
  for (const { registerCommand } of await Promise.all(loaders.map((load) => load()))) registerCommand(parser);
  await parser.parseAsync();
}

function reportError(error: unknown): void {
  const isExpected = error instanceof InputError || error instanceof LimitReached;
  const message = isExpected ? error.message : `internal error: ${(error as Error).stack ?? error}`;
  process.stderr.write(`zoe: ${message.split('\n').map(escapeControls).join('\n')}\n`);
  if (error instanceof LimitReached && process.argv.includes('--json'))
    printJson({ status: 'unknown', stoppedBy: error.reason });
  process.exitCode = error instanceof LimitReached ? EXIT.limit : isExpected ? EXIT.badInput : EXIT.fault;
}

/** Runs the process's command line. */
export function startProgram(commands: CommandLoaders): void {
  process.stdout
    .on('error', () => {})
    .once('error', (error: NodeJS.ErrnoException) => {
      // EPIPE is not an error: a reader such as `head` may close the pipe early.
      if (error.code !== 'EPIPE') {
        reportError(toFileError(error, 'standard output'));
        process.on('exit', () => {
          process.exitCode = EXIT.badInput;
        });
      }
      if (!hasOutputFiles()) process.exit();
    });
  // An error on stderr cannot be reported, and stdout may still be writable.
  process.stderr.on('error', () => {});
  // Node's default exit code here is 1, which means a negative answer.
  process.on('uncaughtException', (error) => {
    reportError(error);
    process.exit();
  });

  startCommand(printWarning);
  runCommand(commands, process.argv.slice(2)).catch(reportError);
}
