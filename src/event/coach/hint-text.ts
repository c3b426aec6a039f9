import { formatCount } from '../../common/counts.js';
import { BIT_COLUMNS, formatBits, type Instruction } from '../../robot/model/card.js';
import type { Hint } from './hint.js';

/** 1 says how much of the card to keep, 2 adds the kind of instruction that comes next, and 3 names it. */
export type HintLevel = 1 | 2 | 3;

const OPERATION_NAMES: Record<string, string> = { M: 'a move', R: 'a rotation', P: 'a repeat' };

function formatSlotRange(last: number): string {
  return last === 1 ? 'slot 1' : `slots 1 to ${last}`;
}

/**
 * Returns `hint` as sentences for a team. Below `level` 3, the default, they name no instruction.
 * `rules: false` omits what an instruction does, and `legend: false` what the holes encode. Default: true.
 */
export function describeHint(
  hint: Hint,
  level: HintLevel = 3,
  { rules = true, legend = true } = {},
): string[] {
  const { status, keep, next, keepAtMost, length, slots, stoppedBy } = hint;
  const stopText = stoppedBy === 'cancelled' ? 'was cancelled' : `reached its ${stoppedBy} limit`;
  if (status === 'unsolvable')
    return [`No hint. Proved: no card that fits in ${formatSlotRange(slots)} reaches the goal.`];
  if (keep === null) return [`No hint. The search ${stopText} before it found a way to the goal.`];
  if (next === null && keep === length) return ['The card reaches the goal already.'];

  const lines = [describeFailure(hint)];
  if (keep === length)
    lines.push(length === 0 ? 'The goal is within reach.' : 'It can still be finished: keep all of it.');
  else
    lines.push(keep === 0 ? 'Start again from slot 1.' : `Keep ${formatSlotRange(keep)}, and drop the rest.`);
  if (next === null) return [...lines, 'That much reaches the goal.'];
  if (status === 'feasible') {
    const range = `up to slot ${keepAtMost}`;
    lines.push(`Keeping more, ${range}, may work too: the search ${stopText} before it could tell.`);
  }
  if (level === 1) return lines;
  if (!legend) return [...lines, `In slot ${keep + 1}, ${describeNextHoles(next, level)}.`];
  const kind = rules ? OPERATION_NAMES[next[0]] : `${next[0]}1, ${next[0]}2 or ${next[0]}3`;
  return [...lines, `Put ${level === 2 ? kind : next} in slot ${keep + 1}.`];
}

/** Level 2 gives only the first two columns, which hold the kind of instruction. */
function describeNextHoles(next: Instruction, level: HintLevel): string {
  const columns = BIT_COLUMNS.slice(0, level === 2 ? 2 : undefined);
  const listColumns = (bit: string): string =>
    new Intl.ListFormat('en-GB').format(columns.filter((_, i) => formatBits(next)[i] === bit));
  const suffix = level === 2 ? '. There is more to punch' : '';
  return `punch ${listColumns('1')}${listColumns('0') && `, and leave ${listColumns('0')} whole`}${suffix}`;
}

function describeFailure({ outcome, slot, length, slots, goal }: Hint): string {
  if (outcome === 'crash') return `The robot crashes in slot ${slot}.`;
  if (outcome === 'invalid')
    return Number(slot) > slots
      ? `The card is too long: it can be done in ${formatCount(slots, 'slot')}.`
      : `Slot ${slot} is invalid.`;
  if (length === 0) return 'The card is empty.';
  return goal === 'finish'
    ? 'The robot is not on the goal when the card ends.'
    : 'The robot stops short of the goal.';
}
