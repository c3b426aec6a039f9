import type { Argv } from 'yargs';
import { antAt } from '../../../ant/at.js';
import { parseMoves } from '../../../ant/notation.js';
import { formatCount } from '../../../common/counts.js';
import { isJsonOutput } from '../../command.js';
import { printJson, printLines } from '../../terminal.js';
import { antFlags, formatSquare, runWithAnt } from './flags.js';

export function registerAt(parser: Argv): void {
  parser.command(
    'at <moves>',
    'Say where the ant is after any number of moves',
    (command) =>
      command
        .positional('moves', { type: 'string', demandOption: true, describe: 'Such as 11000, 1e18 or 10^18' })
        .options(antFlags),
    (args) => {
      const moves = parseMoves(args.moves);
      const formatProgress = (): string => 'no highway yet: simulating';
      const state = runWithAnt(args, formatProgress, (options) => antAt(moves, options));
      if (isJsonOutput(args)) printJson(state);
      else
        printLines(
          `After ${formatCount(moves, 'move')} the ant stands at ${formatSquare([state.x, state.y])}, facing ${state.heading}.`,
          `${formatCount(state.painted, 'square')} ${state.painted === 1n ? 'is' : 'are'} not white.`,
        );
    },
  );
}
