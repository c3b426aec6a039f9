import type { Argv } from 'yargs';
import { DIRECTIONS } from '../../../ant/compass.js';
import { parseSquares } from '../../../ant/notation.js';
import type { Square } from '../../../ant/start.js';
import { type SteerGoal, type Steering, steerAnt } from '../../../ant/steer.js';
import { formatCount } from '../../../common/counts.js';
import { InputError, quoteText } from '../../../common/input-error.js';
import { defineChoiceFlag, defineFlag, isJsonOutput, toExitCode } from '../../command.js';
import { formatStateCount } from '../../progress-bar.js';
import { applyStyle, printJson, printLines } from '../../terminal.js';
import { antFlags, createMovesFlag, formatSquare, parseFlagValue, runWithAnt } from './flags.js';

export function registerSteer(parser: Argv): void {
  parser.command(
    'steer',
    'Find the fewest squares to paint that bring the ant to a square, or turn its highway',
    (command) =>
      command.options({
        to: defineFlag('The square to reach, as X,Y', parseTarget),
        highway: defineChoiceFlag('highway', 'The way that the highway is to run', DIRECTIONS),
        within: {
          ...createMovesFlag('within', 'The most moves until the target, or the onset'),
          demandOption: true,
        },
        ...antFlags,
      }),
    (args) => {
      const { to, highway, within } = args;
      const goal = to ? { to, within } : highway && { highway, within };
      if (!goal || (to && highway)) throw new InputError('give either --to X,Y or --highway DIRECTION');
      const result = runWithAnt(args, formatStateCount, (options) => steerAnt(goal, options));
      if (isJsonOutput(args)) printJson(result);
      else printLines(...describeSteering(result, goal));
      process.exitCode = toExitCode(result.status);
    },
  );
}

function parseTarget(text: string): Square {
  const squares = parseFlagValue('to', () => parseSquares(text));
  if (squares.length !== 1)
    throw new InputError(`--to must be one square, such as -7,3, not ${quoteText(text)}`);
  return squares[0];
}

function describeSteering(steering: Steering, goal: SteerGoal): string[] {
  const { status, paint: squares, arrives, lowerBound, stoppedBy } = steering;
  const goalText = 'to' in goal ? `stands on ${formatSquare(goal.to)}` : `starts its highway ${goal.highway}`;
  const deadline = `within ${formatCount(goal.within, 'move')}`;
  const colour = status === 'unsolvable' ? 'red' : status === 'optimal' ? 'green' : 'yellow';
  const prefix = `${applyStyle(colour, status)}:`;
  if (status === 'unsolvable')
    return [`${prefix} whatever is painted on its way, the ant never ${goalText} ${deadline}`];
  const cause =
    stoppedBy === 'moves'
      ? 'Some ants could not be followed far enough'
      : `The ${stoppedBy} limit was reached`;
  const caveat = `${cause}. It takes at least ${formatCount(lowerBound, 'square')}.`;
  if (!squares) return [`${prefix} no answer either way`, caveat];
  const outcome = `the ant ${goalText} after ${formatCount(arrives ?? 0, 'move')}`;
  if (squares.length === 0) return [`${prefix} ${outcome}, with no help`];
  return [
    `${prefix} with ${formatCount(squares.length, 'square')} painted, ${outcome}`,
    `--paint "${squares.map((square) => square.join(',')).join(' ')}"`,
    status === 'optimal' ? `No fewer can do it ${deadline}.` : caveat,
  ];
}
