import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { CardRun, type Step } from '../../robot/model/simulator.js';
import { type Playhead, usePlayhead } from '../shared/use-playhead.js';
import type { Workspace } from '../storage/use-workspace.js';
import type { CardEditor } from './use-card-editor.js';

const STEPS_PER_SECOND = 1.5;
/** After a punch, the robot plays at most this many steps to reach the card's new end. */
const MAX_ANIMATED_STEPS = 6;

export interface Playback {
  readonly run: CardRun;
  readonly playhead: Playhead;
  /** The step in which the playhead lies, or null at the start. */
  readonly step: Step | null;
  readonly hasEnded: boolean;
}

/** The run of the current card. While its text is invalid, the run is empty. */
export function useRun({ maze, card, slots }: Workspace, editor: CardEditor, active: boolean): Playback {
  const isInvalid = editor.error !== null;
  const run = useMemo(
    () => new CardRun(maze, isInvalid ? [] : card, { slots }),
    [maze, card, slots, isInvalid],
  );
  const playhead = usePlayhead(Number(run.verdict.steps), STEPS_PER_SECOND, active);
  const { position, length } = playhead;
  const index = Math.ceil(position) - 1;
  const step = useMemo(() => (index < 0 ? null : run.getStep(BigInt(index))), [run, index]);

  // A punch animates to the card's end. Any other change of card or maze seeks to the start.
  const [syncedRun, setSyncedRun] = useState(run);
  useLayoutEffect(() => {
    if (editor.wasPunched)
      playhead.animateTo(length, Math.max(Math.floor(position), length - MAX_ANIMATED_STEPS));
    else playhead.seek(0);
    setSyncedRun(run);
  }, [run]);

  return { run, playhead, step, hasEnded: syncedRun === run && position === length };
}
