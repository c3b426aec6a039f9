import type { Argv } from 'yargs';
import { antHighway, DEFAULT_MAX_MOVES, type Highway, type NoHighwayYet } from '../../../ant/highway.js';
import { formatCount, formatInteger } from '../../../common/counts.js';
import { EXIT, isJsonOutput } from '../../command.js';
import { applyStyle, printJson, printLines } from '../../terminal.js';
import { antFlags, createMovesFlag, formatSquare, runWithAnt } from './flags.js';

export function registerHighway(parser: Argv): void {
  parser.command(
    'highway',
    'Find the highway, and prove that it lasts for ever',
    (command) =>
      command.options({
        ...antFlags,
        'max-moves': {
          ...createMovesFlag('max-moves', 'Give up after this many moves'),
          default: `${DEFAULT_MAX_MOVES}`,
        },
      }),
    (args) => {
      const { maxMoves } = args;
      const formatProgress = (): string => 'looking for a highway';
      const result = runWithAnt(args, formatProgress, (options) => antHighway({ ...options, maxMoves }));
      if (isJsonOutput(args)) printJson(result);
      else if (result.status === 'proved') printLines(...describeHighway(result));
      else printLines(...describeUnknown(result, maxMoves));
      if (result.status === 'unknown') process.exitCode = EXIT.limit;
    },
  );
}

function describeHighway({ onset, period, drift, direction, x, y }: Highway): string[] {
  const proved = applyStyle('green', 'proved');
  const periodText = formatCount(period, 'move');
  if (!direction)
    return [`${proved}: the ant builds no highway, but goes the same round of ${periodText} for ever`];
  return [
    `${proved}: a highway runs ${applyStyle('bold', direction)} for ever`,
    `onset   ${formatCount(onset, 'move')}, at ${formatSquare([x, y])}`,
    `period  ${periodText}`,
    `drift   ${formatSquare(drift)}`,
  ];
}

function describeUnknown({ stoppedBy, breaksAt }: NoHighwayYet, maxMoves: number): string[] {
  const limit = stoppedBy === 'moves' ? formatCount(maxMoves, 'move') : `the ${stoppedBy} limit`;
  const headline = `${applyStyle('yellow', 'unknown')}: no highway was proved within ${limit}`;
  if (breaksAt === null) return [headline];
  const lastMove = formatInteger(breaksAt);
  return [headline, `The ant's path is periodic only until move ${lastMove}: try --max-moves past that.`];
}
