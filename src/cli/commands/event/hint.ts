import type { Argv } from 'yargs';
import { formatCount } from '../../../common/counts.js';
import { hint } from '../../../event/coach/hint.js';
import { describeHint, type HintLevel } from '../../../event/coach/hint-text.js';
import { loadCardOrPhoto } from '../../../node/event/card-or-photo.js';
import { getReading } from '../../../robot/model/reading.js';
import { defineIntFlag, defineLimitFlags, isJsonOutput, mazeArgument, toExitCode } from '../../command.js';
import { describeReading, openMaze } from '../../maze-flags.js';
import { runWithLimits } from '../../progress-bar.js';
import { printJson, printLines } from '../../terminal.js';
import { runFlags } from './flags.js';

const LEVEL_HELP = '1: what to keep, 2: the kind of instruction, 3: the instruction';

export function registerCommand(parser: Argv): void {
  parser.command(
    'hint <maze> <card>',
    'Say how much of a stuck card to keep, and what comes next',
    (command) =>
      command
        .positional('maze', mazeArgument)
        .positional('card', { type: 'string', demandOption: true, describe: 'A card file or photo' })
        .options({
          level: { ...defineIntFlag('level', LEVEL_HELP, 1, 3), default: '3' },
          rules: { type: 'boolean', describe: 'With --no-rules, do not say what an instruction does' },
          legend: { type: 'boolean', describe: 'With --no-legend, name holes in place of instructions' },
          ...runFlags,
          ...defineLimitFlags(),
        }),
    async (args) => {
      const { rules, legend, slots } = args;
      const maze = openMaze(args.maze, args);
      const card = await loadCardOrPhoto(args.card);
      const formatProgress = ({ keep }: { keep: number }): string =>
        `trying to keep ${formatCount(keep, 'slot')}`;
      const result = runWithLimits(args, formatProgress, (limits) => hint(maze, card, { slots, ...limits }));
      process.exitCode = toExitCode(result.status);
      if (isJsonOutput(args)) return printJson({ ...result, goal: getReading(maze) });
      printLines(
        ...describeReading(maze),
        ...describeHint(result, args.level as HintLevel, { rules, legend }),
      );
    },
  );
}
