// The text output of `solve` for several cops, or for a network.
import { formatCount } from '../../../common/counts.js';
import { type Fraction, toFraction } from '../../../common/fraction.js';
import type { CopAction, ExactCave, TeamPlan } from '../../../dungeon/model/team-plan.js';
import { findJunction, readTeamPlan } from '../../../dungeon/model/team-plan.js';
import type { TeamResult } from '../../../dungeon/team/solve.js';
import { formatTable } from '../../table.js';
import { applyStyle, escapeControls } from '../../terminal.js';
import { describeUnknown, formatExact, formatTime } from './common.js';

export function describeTeam(result: TeamResult): string[] {
  const { status, cops, step, refutedStep, exactTime, lowerBound, plan, stoppedBy } = result;
  const team = formatCount(cops, 'cop');
  if (plan) {
    const method =
      step === null
        ? 'Every junction between searched and unsearched corridors is guarded.'
        : `Too few to guard the junctions: the plan relies on speed and sight, and was found at step ${formatExact(step)}.`;
    return [
      `${applyStyle('green', status)}: with ${team}, every thief is caught by time ${formatExact(exactTime ?? 0)}`,
      status === 'optimal'
        ? 'No cops are quicker: it takes that long to see the furthest point.'
        : `${method} Not proved quickest: no plan takes less than ${Number(lowerBound.toPrecision(10))}.`,
      ...(exactTime === 0 ? [] : ['', ...formatActionTable(plan)]),
    ];
  }
  const refuted =
    refutedStep !== null &&
    `no plan for ${team}${cops > 1 ? ' who move one at a time, and stop' : ' who turns'} only at junctions, at multiples of ${formatExact(refutedStep)} or in sight of a dead end`;
  const advice =
    'As many cops as the edge search number always have a plan: see dungeon searchers --multigraph.';
  const caveat = 'This says nothing of other steps or other ways to move.';
  if (status === 'unsolvable') return [`${applyStyle('red', status)}: ${refuted}`, caveat, advice];
  return [describeUnknown(stoppedBy), ...(refuted ? [`It is proved that there is ${refuted}.`] : []), advice];
}

function formatActionTable(plan: TeamPlan): string[] {
  const exact = readTeamPlan(plan);
  const rows = exact.cops.flatMap(({ actions }, cop) => {
    let time = toFraction(0);
    const copRows = actions.map((action) => {
      time = time.add('wait' in action ? action.wait : computeDistance(action).divide(exact.speed));
      return [`${cop + 1}`, escapeControls(describeAction(exact, action)), formatTime(time)];
    });
    return copRows.length > 0 ? copRows : [[`${cop + 1}`, 'Stay at the start', '']];
  });
  const timeColumn = { title: 'Until', isNumeric: true };
  return formatTable([{ title: 'Cop', isNumeric: true }, { title: 'Order' }, timeColumn], rows);
}

function computeDistance({ from, to }: { from: Fraction; to: Fraction }): Fraction {
  return from.compare(to) < 0 ? to.subtract(from) : from.subtract(to);
}

function describeAction(cave: ExactCave, action: CopAction): string {
  if ('wait' in action) return 'Wait';
  const { names, network } = cave;
  const { corridor, from, to } = action;
  const junction = findJunction(cave, corridor, to);
  if (!names && junction === 0) return 'Run back to the junction';
  if (!names) return `Run to ${formatExact(to.toExact())} feet into arm ${corridor}`;
  if (junction !== null) return `Run along corridor ${corridor} to ${names[junction]}`;
  const destination = names[network.ends[2 * corridor + Number(from.compare(to) < 0)]];
  return `Run ${formatExact(computeDistance(action).toExact())} feet along corridor ${corridor} toward ${destination}`;
}
