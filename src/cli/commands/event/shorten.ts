import type { Argv } from 'yargs';
import { formatCount, formatInteger } from '../../../common/counts.js';
import { InputError } from '../../../common/input-error.js';
import { MAX_ROUTE_SLOTS } from '../../../event/coach/route.js';
import { type Shortened, shorten } from '../../../event/coach/shorten.js';
import { loadCardOrPhoto } from '../../../node/event/card-or-photo.js';
import { declareOutput } from '../../../node/files/command-state.js';
import { annotateErrors } from '../../../node/files/file-errors.js';
import { writeAtomically } from '../../../node/files/files.js';
import { getReading } from '../../../robot/model/reading.js';
import { defineLimitFlags, defineTextFlag, EXIT, isJsonOutput, mazeArgument } from '../../command.js';
import { describeReading, openMaze } from '../../maze-flags.js';
import { formatStateCount, runWithLimits } from '../../progress-bar.js';
import { applyStyle, printJson, printLines } from '../../terminal.js';
import { runFlags } from './flags.js';

const ROUTE_LIMITS = { slots: MAX_ROUTE_SLOTS, megabytes: 8 };
const OTHER_FORMAT = /\.(png|jpe?g|gif|webp|svg|pdf|html?|json|xml|xlsx?|docx?|zoeg|gr|maze)$/i;

export function registerCommand(parser: Argv): void {
  parser.command(
    'shorten <maze> <card>',
    'Find the shortest card that drives the same route',
    (command) =>
      command
        .positional('maze', mazeArgument)
        .positional('card', {
          type: 'string',
          demandOption: true,
          describe: `A card file or photo, or a route of up to ${formatInteger(MAX_ROUTE_SLOTS)} instructions`,
        })
        .options({
          output: { ...defineTextFlag('A card file to write'), alias: 'o' },
          ...runFlags,
          ...defineLimitFlags(10),
        }),
    async (args) => {
      const { output, slots } = args;
      if (output !== undefined && OTHER_FORMAT.test(output))
        throw new InputError('a card is written as text: end the name in .card or .txt', undefined, output);
      if (output !== undefined) declareOutput(output);
      const maze = openMaze(args.maze, args);
      const card = await loadCardOrPhoto(args.card, ROUTE_LIMITS);
      const result = runWithLimits(args, formatStateCount, (limits) =>
        annotateErrors(args.card, () => shorten(maze, card, limits)),
      );

      process.exitCode = result.card ? EXIT.positive : EXIT.negative;
      const fits = result.length !== null && result.length <= slots;
      if (isJsonOutput(args)) printJson({ ...result, fits, goal: getReading(maze) });
      else printLines(...describeShortened(result, slots), ...describeReading(maze));
      // Last, so that a full disk does not lose the card.
      if (output !== undefined && result.card) writeAtomically(output, `${result.card.join(' ')}\n`);
    },
  );
}

function describeShortened(result: Shortened, slots: number): string[] {
  const { card, originalLength, saved, lowerBound, outcome, stoppedBy } = result;
  if (!card) {
    const fault = outcome === 'crash' ? 'crashes in' : 'is invalid at';
    return [`The card ${fault} slot ${result.slot}: ${result.cause}. Mend it first: zoe hint shows where.`];
  }
  const limitAdvice = stoppedBy ? ` --${stoppedBy}-limit gives the search more.` : '';
  const lines = [
    applyStyle('bold', card.join(' ') || '(an empty card)'),
    saved > 0
      ? `${formatCount(card.length, 'instruction')} in place of ${formatInteger(originalLength)}: ${formatInteger(saved)} saved.`
      : `${formatCount(card.length, 'instruction')}: nothing saved.`,
    result.status === 'feasible'
      ? `${applyStyle('yellow', 'Feasible')}. Proved so far: this route needs at least ${formatInteger(lowerBound)}.${limitAdvice}`
      : `${applyStyle('green', 'Optimal')}. Proved: no shorter card drives this route. Another route may do better.`,
  ];
  if (outcome === 'stopped') lines.push('Like the given card, it stops short of the goal.');
  if (card.length > slots) lines.push(`It does not fit on a card of ${formatCount(slots, 'slot')}.`);
  return lines;
}
