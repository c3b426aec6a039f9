import type { Argv } from 'yargs';
import { isTeamPlan } from '../../../dungeon/model/team-plan.js';
import { type TeamEscapePoint, verifyPlan, verifyTeamPlan } from '../../../dungeon/model/verify.js';
import { EXIT, isJsonOutput } from '../../command.js';
import { formatTable } from '../../table.js';
import { applyStyle, printJson, printLines } from '../../terminal.js';
import { formatExact, planArgument, runWithPlan } from './common.js';

export function registerCommand(parser: Argv): void {
  parser.command(
    'verify <plan>',
    'Check a plan exactly, and show how the thief escapes if he can',
    (command) => command.positional('plan', planArgument),
    (args) => {
      const verdict = runWithPlan(args.plan, (plan) =>
        isTeamPlan(plan) ? verifyTeamPlan(plan) : verifyPlan(plan),
      );
      const time = formatExact(verdict.exactTime);
      if (isJsonOutput(args)) printJson(verdict);
      else if (verdict.escape) printLines(describeEscape(verdict.escape, time));
      else printLines(`${applyStyle('green', 'cleared')}: every thief is caught by time ${time}`);
      process.exitCode = verdict.cleared ? EXIT.positive : EXIT.negative;
    },
  );
}

function describeEscape(route: readonly TeamEscapePoint[], endTime: string): string {
  const formatCorridor = (point: TeamEscapePoint): string =>
    'arm' in point ? `arm ${point.arm}` : `corridor ${point.corridor}`;
  const describeMove = (point: TeamEscapePoint, previous?: TeamEscapePoint): string => {
    if (!previous) return 'starts at';
    if (formatCorridor(previous) !== formatCorridor(point) || previous.time === point.time)
      return 'crosses the junction to';
    return previous.depth === point.depth ? 'waits at' : 'moves to';
  };
  const rows = route.flatMap((point, index) => {
    const { time, depth } = point;
    // A junction crossing is two points with one time, of which only the second is printed.
    if (route[index + 1]?.time === time) return [];
    const move = describeMove(point, route[index - 1]);
    return [[formatExact(time), `${move} ${formatExact(depth)} feet into ${formatCorridor(point)}`]];
  });
  return [
    `${applyStyle('red', 'not cleared')}: this thief is still free when the plan ends at time ${endTime}`,
    '',
    ...formatTable([{ title: 'By time', isNumeric: true }, { title: 'The thief, at a steady pace' }], rows),
  ].join('\n');
}
