import type { VNode } from 'preact';
import { formatCount } from '../../common/counts.js';
import type { Card } from '../../robot/model/card.js';
import type { Pose } from '../../robot/model/maze.js';
import type { Step, Verdict } from '../../robot/model/simulator.js';
import { formatSquareLocation } from '../../robot/model/square-selectors.js';
import { toSentence } from '../shared/format-text.js';
import type { Message } from '../shared/status.js';
import type { MazeEntry } from '../storage/saved-work.js';
import type { Workspace } from '../storage/use-workspace.js';
import type { DisclosureFlags } from './disclosure.js';
import type { CardEditor } from './use-card-editor.js';

function describePose(pose: Pose, { rules }: DisclosureFlags): string {
  return `${formatSquareLocation(pose)}, facing ${pose.heading}${rules ? `, in ${pose.mode} mode` : ''}`;
}

/** `optimum` is the proved shortest length, if known. */
function describeGoal(verdict: Verdict, entry: MazeEntry, optimum?: number): Message {
  const { lessonOptimum, maxLength = Infinity, scored } = entry;
  const { steps, length } = verdict;
  const slot = verdict.slot as number;
  const title = `Goal in ${formatCount(slot, 'slot')}`;
  if (slot > maxLength)
    return { tone: 'warn', title: `${title}.`, detail: `This lesson asks for ${maxLength}.` };
  if (scored !== undefined && length > slot) {
    const detail = `The robot arrives in slot ${slot}, but every slot on the card counts.`;
    return { tone: 'good', title: `Goal in ${length} slots!`, detail };
  }
  const unusedNote = length === slot ? '' : ` The card has ${length}, and the rest are never played.`;
  let rank = '';
  if (slot === optimum) rank = ' No card is shorter.';
  else if (slot === lessonOptimum) rank = optimum ? ' A later lesson makes it shorter.' : '';
  else if (optimum)
    rank = ` It can be done in ${lessonOptimum && lessonOptimum < slot ? lessonOptimum : optimum}.`;
  const detail = `That took ${formatCount(steps, 'step')}.${unusedNote}${rank}`;
  return { tone: 'good', title: `${title}!`, detail };
}

export function describeEnd(
  verdict: Verdict,
  { maze, entry, slots }: Workspace,
  disclosure: DisclosureFlags,
  optimum?: number,
): Message {
  const { outcome, slot, pose, cause, length } = verdict;
  if (outcome === 'goal') return describeGoal(verdict, entry, optimum);
  if (outcome !== 'stopped') {
    const skippedNote = length > Number(slot) ? ` Nothing after it plays: change slot ${slot} first.` : '';
    // The slot limit is always disclosed.
    const showsCause = (disclosure.rules && disclosure.legend) || Number(slot) > slots;
    const detail = showsCause ? toSentence(cause as string) + skippedNote : '';
    return outcome === 'crash'
      ? { tone: 'bad', title: `Crash in slot ${slot}, at ${formatSquareLocation(pose)}.`, detail }
      : { tone: 'warn', title: `Slot ${slot} is invalid.`, detail };
  }
  if (length === 0) {
    const detail = 'Punch an instruction, and it plays at once.';
    return { tone: 'plain', title: 'Steer the robot to the flag.', detail };
  }
  const mayPassGoal = maze.goal === 'finish' || !disclosure.rules;
  const title = mayPassGoal ? 'The card does not end on the goal.' : 'The card ends short of the goal.';
  return { tone: 'plain', title, detail: `The robot is at ${describePose(pose, disclosure)}.` };
}

export function describeStep(step: Step | null, start: Pose, disclosure: DisclosureFlags): Message {
  const pose = describePose(step?.to ?? start, disclosure);
  if (!step) return { tone: 'plain', title: 'Ready to run.', detail: `The robot is at ${pose}.` };
  const action = disclosure.rules && disclosure.legend ? `plays ${step.instruction}` : 'takes the robot';
  return { tone: 'plain', title: `Slot ${step.slots[0]} ${action}`, detail: `to ${pose}.` };
}

export const NOT_A_CARD: Message = {
  tone: 'warn',
  title: 'That text is not a card.',
  detail: 'Correct it first, or press Undo.',
};

/** An editor error takes precedence over the message of the `run`. */
export function withEditorError(run: Message, { isFull, error }: CardEditor): Message {
  if (error) return NOT_A_CARD;
  return isFull ? { tone: 'warn', title: 'The card is full.', detail: `${run.title} ${run.detail}` } : run;
}

/** The repeats that led to a step, from the card's own slot down to the plain instruction. */
export function RepeatStack({ card, slots }: { card: Card; slots: readonly number[] }): VNode {
  return (
    <ol class="stack" aria-label="Stack of repeats">
      {slots.map((slot) => (
        <li key={slot}>
          <span>
            <small>slot {slot}</small> {card[slot - 1]}
          </span>
        </li>
      ))}
    </ol>
  );
}
