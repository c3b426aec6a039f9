// `npm run bench` runs the graph suite; `npm run bench -- NAME [ARGUMENTS]` runs bench/suites/NAME.ts.
import { existsSync, readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { delimiter, join } from 'node:path';
import { PROGRAM } from './support/measure.js';
import { exitWithMessage } from './support/report.js';

interface Suite {
  /** Compilers and peers that must be on PATH. */
  readonly REQUIRED_PROGRAMS?: readonly string[];
  run(args: string[]): Promise<void> | void;
}

function isInstalled(program: string): boolean {
  const directories = process.env.PATH?.split(delimiter) ?? [];
  return directories.some((directory) => existsSync(join(directory, program)));
}

const suiteNames = readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace(/\.ts$/, ''));
const [name = 'graph', ...args] = process.argv.slice(2);
if (!suiteNames.includes(name))
  exitWithMessage(`No suite "${name}". The suites are: ${suiteNames.join(', ')}.`);
if (!existsSync(PROGRAM)) exitWithMessage(`${PROGRAM} does not exist: run "npm run build" first.`);

const suite: Suite = await import(`./suites/${name}.js`);
const missingPrograms = suite.REQUIRED_PROGRAMS?.filter((program) => !isInstalled(program)) ?? [];
if (missingPrograms.length > 0)
  exitWithMessage(`The suite "${name}" needs ${missingPrograms.join(' and ')}, not found on PATH.`);

console.log(`${name}: Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}\n`);
await suite.run(args);
