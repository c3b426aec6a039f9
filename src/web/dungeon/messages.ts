// Status messages for a dungeon's search and for a moment of its chase.
import { formatCount } from '../../common/counts.js';
import type { ChasePlayback } from '../../dungeon/draw/chase-playback.js';
import type { TeamMoment } from '../../dungeon/model/chase.js';
import { toSentence } from '../shared/format-text.js';
import type { Message } from '../shared/status.js';
import type { JobState } from '../shared/use-job.js';
import type { PlanResponse } from './worker.js';

/** The maximum number of cops, intervals or lengths that are listed individually. */
const MAX_LISTED = 4;

export function formatNumber(value: number): string {
  return value.toLocaleString('en', { maximumFractionDigits: 1 });
}

function formatClearTime(time: number | null): string {
  return `Cleared in time ${formatNumber(time as number)}.`;
}

export function describeSearch({ progress, result, error }: JobState<PlanResponse, PlanResponse>): Message {
  if (error) return { tone: 'bad', title: 'The search failed.', detail: toSentence(error) };
  if (progress && !result)
    return { tone: 'busy', title: formatClearTime(progress.time), detail: 'Looking for a quicker plan…' };
  if (!result) return { tone: 'busy', title: 'Looking for a plan…' };
  const { status, covers, time, step, stoppedBy } = result;
  if (status === 'unknown') {
    const detail = `The search ran out of ${stoppedBy}, with no plan and no proof.`;
    return { tone: 'warn', title: 'Not settled.', detail };
  }
  if (status === 'unsolvable') {
    const detail =
      covers === 'strategy'
        ? 'Doubling back fails here: run it to see how. Another plan may not.'
        : 'Proved: whatever the cop does, a thief can get away.';
    return { tone: 'bad', title: 'No plan.', detail };
  }
  const proof =
    covers === 'step'
      ? `Proved quickest of the plans that turn at multiples of ${step} ft.`
      : time === 0
        ? 'It is all in sight from the start.'
        : 'Proved quickest: it takes that long to see the ends.';
  const detail = status === 'optimal' ? proof : 'The plan is checked, but not proved quickest.';
  return { tone: 'good', title: formatClearTime(time), detail };
}

export function describeFile(name: string, chase: ChasePlayback): Message {
  return chase.cleared
    ? { tone: 'good', title: formatClearTime(chase.duration), detail: `The plan is from ${name}.` }
    : { tone: 'bad', title: 'A thief gets away.', detail: `The plan is from ${name}. Run it to see how.` };
}

export function formatParameters({ layout, copCount, speed, sight }: ChasePlayback): Record<string, string> {
  const { lengths } = layout;
  const range = `${lengths.length} of them, from ${Math.min(...lengths)} to ${Math.max(...lengths)}`;
  return {
    Lengths: `${lengths.length > MAX_LISTED ? range : lengths.join(', ')} feet`,
    'Cop’s speed': `${speed} × the thief’s`,
    Sight: `${sight} feet`,
    Cops: `${copCount}`,
  };
}

export function describeMoment(
  { cops, hiding }: TeamMoment,
  { corridorNames, layout }: ChasePlayback,
): Message {
  if (hiding.length === 0)
    return { tone: 'good', title: 'Caught.', detail: 'The thief has nowhere left to be.' };
  const isStar = layout.junctions.length === 0;
  const positions = cops.map(({ arm, depth }) =>
    isStar && depth === 0 ? 'at the junction' : `${formatNumber(depth)} ft down ${corridorNames[arm]}`,
  );
  const intervals = hiding.map(
    ({ arm, from, to }) => `${corridorNames[arm]} from ${formatNumber(from)} to ${formatNumber(to)} ft`,
  );
  const corridors = formatCount(new Set(hiding.map(({ arm }) => arm)).size, 'corridor');
  const distinct = [...new Set(positions)];
  const location = distinct.length < MAX_LISTED ? distinct.join(' and ') : `in ${distinct.length} places`;
  return {
    tone: 'plain',
    title: `${cops.length > 1 ? 'The cops are' : 'The cop is'} ${location}.`,
    detail: `The thief may be in ${intervals.length > MAX_LISTED ? corridors : intervals.join(', or ')}.`,
  };
}
