import { join } from 'node:path';
import type { Argv } from 'yargs';
import { formatCount } from '../../../common/counts.js';
import { moveKeysFromSite } from '../../../node/event/answer-key.js';
import { checkOutputPath, loadEvent } from '../../../node/event/event-directory.js';
import { writeEventSite } from '../../../node/event/event-site.js';
import { describeReading } from '../../../robot/model/describe-reading.js';
import { isJsonOutput } from '../../command.js';
import { escapeControls, printJson, printLines, printWarning } from '../../terminal.js';
import { defineOutputFlag, defineSwitchFlag, directoryArgument, eventGoalFlag } from './flags.js';

export function registerSite(parser: Argv): void {
  parser.command(
    'site <folder>',
    "Write the teams' simulator as static files",
    (command) =>
      command.positional('folder', directoryArgument).options({
        output: defineOutputFlag('The directory to write'),
        hints: defineSwitchFlag('Give hints'),
        rules: defineSwitchFlag('Show the rules, or with --no-rules hide them'),
        legend: defineSwitchFlag('Name the instructions, or with --no-legend show only holes'),
        goal: eventGoalFlag,
      }),
    async (args) => {
      const event = loadEvent(args.folder, args.goal);
      const { output, hints = event.hints, rules = event.rules, legend = event.legend } = args;
      checkOutputPath(args.folder, output);
      for (const message of await moveKeysFromSite(output, args.folder)) printWarning(message);
      const files = writeEventSite(output, { ...event, hints, rules, legend });
      if (isJsonOutput(args))
        return printJson({ folder: output, files, hints, rules, legend, goal: event.goal });
      const contents = `${formatCount(event.mazes.length, 'maze')}, with ${hints ? 'hints' : 'no hints and no solver'}`;
      printLines(`${escapeControls(join(output, 'index.html'))}: ${contents}.`, ...describeReading(event));
    },
  );
}
