import type { Argv } from 'yargs';
import { formatCount } from '../../common/counts.js';
import { InputError } from '../../common/input-error.js';
import { exportSimulator, serveSimulator } from '../../node/page/server.js';
import { defineIntFlag, defineTextFlag, isJsonOutput } from '../command.js';
import { applyStyle, escapeControls, printJson, printLines } from '../terminal.js';

/** A browser keeps saved work by port, so the usual port is a fixed one: the year of the puzzle. */
const DEFAULT_PORT = 2011;

export function registerCommand(parser: Argv): void {
  parser.command(
    'serve',
    'Open the simulator in a browser',
    (command) =>
      command.options({
        port: {
          ...defineIntFlag('port', 'The port on 127.0.0.1, or 0 for any free one', 0, 65_535),
          default: `${DEFAULT_PORT}`,
        },
        open: {
          type: 'boolean',
          describe: 'Open the browser; --no-open does not',
          defaultDescription: 'on a terminal',
        },
        export: defineTextFlag('Write the page to this directory as static files, and serve nothing'),
      }),
    async (args) => {
      if (args.export === '') throw new InputError('--export needs the name of a directory');
      if (args.export) {
        const files = exportSimulator(args.export);
        if (isJsonOutput(args)) return printJson({ folder: args.export, files });
        const count = formatCount(files.length, 'file');
        return printLines(`Wrote ${count} to ${escapeControls(args.export)}. Open its index.html.`);
      }

      const url = await serveSimulator(args.port);
      const hint = applyStyle('dim', 'Press Ctrl+C to stop.');
      if (isJsonOutput(args)) printJson({ url });
      else printLines(`The simulator is at ${applyStyle('bold', url)}`, hint);
      if (args.open ?? (process.stdout.isTTY && !isJsonOutput(args))) await openBrowser(url);
    },
  );
}

async function openBrowser(url: string): Promise<void> {
  const { default: open } = await import('open');
  const reportFailure = (): unknown =>
    process.stderr.write('zoe: no browser could be started: open the address yourself\n');
  await open(url).then((browser) => browser.on('error', reportFailure), reportFailure);
}
