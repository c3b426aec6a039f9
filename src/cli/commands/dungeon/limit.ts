import type { Argv } from 'yargs';
import { formatCount } from '../../../common/counts.js';
import { type DungeonLimit, dungeonLimit } from '../../../dungeon/chase/limit.js';
import { declareOutput } from '../../../node/files/command-state.js';
import { defineLimitFlags, isJsonOutput, toExitCode } from '../../command.js';
import { formatStateCount, runWithLimits } from '../../progress-bar.js';
import { printJson, printLines } from '../../terminal.js';
import { copFlags, createExactFlag, describeStop, formatExact, planOutputFlag, savePlan } from './common.js';

export function registerCommand(parser: Argv): void {
  parser.command(
    'limit',
    'Bracket the longest that three equal arms can be and still be cleared',
    (command) =>
      command.options({
        ...copFlags,
        tolerance: createExactFlag(
          'tolerance',
          'Stop when the bounds are this close (by default, within 2%)',
          'above 0',
        ),
        output: planOutputFlag,
        ...defineLimitFlags(),
      }),
    ({ sight, speed, tolerance, output, ...args }) => {
      if (output !== undefined) declareOutput(output);
      const limit = runWithLimits(args, formatStateCount, (limits) =>
        dungeonLimit({ sight, speed }, { tolerance, ...limits }),
      );
      if (isJsonOutput(args)) printJson(limit);
      else printLines(...describeLimit(limit));
      process.exitCode = toExitCode(limit.status);
      savePlan(output, limit.plan);
    },
  );
}

function describeLimit({ status, lower, upper, unbounded, plan, stoppedBy }: DungeonLimit): string[] {
  if (status === 'unsolvable')
    return ['With no sight, no list of waypoints clears three arms of any length.'];
  const lines: string[] = [];
  if (unbounded) lines.push('There is no limit: at this speed the double-back probes grow without end.');
  if (lower !== null && plan)
    lines.push(
      `Arms of ${formatExact(lower)} feet can be cleared: a plan of ${formatCount(plan.waypoints.length, 'trip')} passed the exact check.`,
    );
  if (upper !== null) lines.push(`Arms of ${formatExact(upper)} feet or more cannot, however the cop moves.`);
  const boundsText = upper === null ? 'No length is ruled out' : 'The bounds are no closer';
  if (stoppedBy) lines.push(`${boundsText}: ${describeStop(stoppedBy)}.`);
  return lines;
}
