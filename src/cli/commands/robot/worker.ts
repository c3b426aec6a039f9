import { availableParallelism } from 'node:os';
import type { Argv } from 'yargs';
import { formatCount } from '../../../common/counts.js';
import { MAX_THREADS } from '../../../node/robot/solve-in-current-thread.js';
import {
  defineIntFlag,
  defineLimitFlags,
  definePositiveFlag,
  defineTextFlag,
  isJsonOutput,
} from '../../command.js';
import { printJson, printLines, printWarning } from '../../terminal.js';

const LOG_INTERVAL_MS = 5000;

export function registerCommand(parser: Argv): void {
  parser.command(
    'worker',
    'Search units of proofs that zoe solve --queue shares out',
    (command) =>
      command.options({
        queue: { ...defineTextFlag('The redis:// URL of the queue'), demandOption: true },
        threads: defineIntFlag('threads', 'Units to search at once; one per core by default', 1, MAX_THREADS),
        'time-limit': definePositiveFlag('time-limit', 'Stop after this many seconds; no limit by default'),
        'memory-limit': defineLimitFlags()['memory-limit'],
      }),
    async (args) => {
      const { threads = availableParallelism(), memoryLimit, timeLimit } = args;
      let units = 0;
      // No clean-up is needed: the queue retries an unfinished unit.
      const stopWorker = (): void => {
        if (isJsonOutput(args)) printJson({ units });
        else printLines(`${formatCount(units, 'unit')} searched.`);
        process.exit();
      };
      process.on('SIGINT', stopWorker).on('SIGTERM', stopWorker);
      if (timeLimit) setTimeout(stopWorker, Math.min(timeLimit * 1000, 2 ** 31 - 1));

      const { serveUnits } = await import('../../../node/workers/serve-units.js');
      const [logUnit, logError] = [createThrottledLog(), createThrottledLog()];
      const onUnit = (slots: number): void =>
        logUnit(
          `${formatCount(++units, 'unit')} searched, the last in a round of ${formatCount(slots, 'slot')}`,
        );
      const onError = ({ message }: Error): void =>
        logError(`${message || 'the server is away'}; carrying on`);
      await serveUnits(args.queue, { threads, memoryLimit, onUnit, onError });
      printWarning(`waiting for units, with ${formatCount(threads, 'thread')}`);
    },
  );
}

/** Returns a logger to standard error that prints at most one line per LOG_INTERVAL_MS. */
function createThrottledLog(): (line: string) => void {
  let lastLogMs = -Infinity;
  return (line) => {
    if (performance.now() < lastLogMs + LOG_INTERVAL_MS) return;
    lastLogMs = performance.now();
    printWarning(line);
  };
}
