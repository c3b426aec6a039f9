import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { getReading, WIN_CONDITIONS } from '../../robot/model/reading.js';
import { Button } from '../shared/button.js';
import { PlaybackControls } from '../shared/playback-controls.js';
import { Status } from '../shared/status.js';
import { UndoButtons } from '../shared/undo-buttons.js';
import { useMediaQuery } from '../shared/use-media-query.js';
import type { Workspace } from '../storage/use-workspace.js';
import { CardPanel } from './card-panel.js';
import { useDisclosure } from './disclosure.js';
import { Keypad } from './keypad.js';
import { MazePicker } from './maze-picker.js';
import { CardStrip } from './punchcard.js';
import { RulesPanel } from './rules-panel.js';
import { describeEnd, describeStep, RepeatStack, withEditorError } from './run-status.js';
import { RunView } from './run-view.js';
import { focusCard, useCardEditor } from './use-card-editor.js';
import { useHint } from './use-hint.js';
import { useRun } from './use-run.js';

const SPEEDS = [0.5, 1, 2, 5, 20, 1000, 100_000];

interface Props {
  readonly workspace: Workspace;
  readonly active: boolean;
  /** The ids of the mazes that have been won. */
  readonly solved: readonly string[];
  /** Called when the current card wins. */
  onWin(): void;
  readonly hasHints: boolean;
  /** Shown when the course's last maze is won. */
  readonly finishText?: string;
  /** The proved optimum, if known. `onGoal` is called when it is needed. */
  readonly optimum?: number;
  onGoal?(): void;
  /** A panel rendered next to the result. */
  readonly submission?: ComponentChildren;
  /** Further panels. */
  readonly children?: ComponentChildren;
}

export function PlayView(props: Props): VNode {
  const { workspace, active, solved, onWin, submission, hasHints, finishText, optimum, onGoal } = props;
  const { entry, maze, card, slots, catalogue, isDraft } = workspace;
  const disclosure = useDisclosure();
  const editor = useCardEditor(workspace, active);
  const { run, playhead, step, hasEnded } = useRun(workspace, editor, active);
  const { outcome, slot } = run.verdict;

  // If the card reaches the goal but is not optimal, hints lead to a shorter one.
  const { maxLength = slots, taught = 'repeats', lessonOptimum = optimum } = entry;
  const canShorten = outcome === 'goal' && lessonOptimum !== undefined && lessonOptimum < Number(slot);
  const hintSlots = canShorten ? lessonOptimum : maxLength;
  const hint = useHint({ maze, card, slots: hintSlots, taught }, editor, isDraft);

  // A first win counts when the animation ends, and a later one immediately.
  const isSolved = solved.includes(entry.id);
  const isWin = (hasEnded || isSolved) && !isDraft && outcome === 'goal' && Number(slot) <= maxLength;
  useEffect(() => {
    if (isWin) onWin();
  }, [isWin, run]);
  useEffect(() => {
    if (active && outcome === 'goal') onGoal?.();
  }, [active, outcome, maze]);

  const nextLesson = catalogue.course.find((_, index) => catalogue.course[index - 1] === entry);
  const stack = step?.slots.slice(0, disclosure.canExplain ? undefined : 1) ?? [];
  const repeats = disclosure.canExplain && <RepeatStack card={card} slots={stack} />;
  const errorSlot = hasEnded && (outcome === 'crash' || outcome === 'invalid') ? slot : null;
  const cardProps = { editor, stack, errorSlot };
  const runMessage = hasEnded
    ? describeEnd(run.verdict, workspace, disclosure, optimum)
    : describeStep(step, maze.start, disclosure);

  const picker = useMemo(() => <MazePicker workspace={workspace} solved={solved} />, [workspace, solved]);
  const board = <RunView maze={maze} run={run} position={playhead.position} step={step} />;
  const controls = <PlaybackControls playhead={playhead} unit="Step" speeds={SPEEDS} />;
  const undo = <UndoButtons history={editor.history} active={active} />;
  const hintStatus = hint.message && <Status name="Hint" {...hint.message} />;
  const hintButton = hasHints && (
    <Button icon="bulb" disabled={hint.message?.tone === 'busy'} onClick={hint.advance}>
      {hint.label}
    </Button>
  );
  const openMaze = (id: string): void => {
    focusCard();
    workspace.selectMaze(id);
  };
  const result = (
    <div class="row outcome">
      <Status name="Run" isSilent={playhead.isPlaying} {...withEditorError(runMessage, editor)} />
      {isSolved && nextLesson && (
        <Button icon="forward" onClick={() => openMaze(nextLesson.id)}>
          Next maze
        </Button>
      )}
    </div>
  );
  const finishNote = isSolved && finishText && entry === catalogue.course.at(-1) && (
    <p class="finish" role="status" aria-label="Finish">
      {finishText}
    </p>
  );
  const sidePanels = (
    <>
      {props.children}
      <RulesPanel reading={getReading(maze)} />
    </>
  );

  // In one column, a lesson's controls all fit the viewport, and the holes go below them.
  if (useMediaQuery('(width < 880px)'))
    return (
      <>
        {picker}
        <div class="column">
          <section class="screenful" aria-label={entry.name || 'Untitled'}>
            {hintStatus || finishNote || <MazeHeading {...workspace} />}
            <div class="fitted">{board}</div>
            {result}
            <div class="row slots">
              <CardStrip {...cardProps} />
              {undo}
            </div>
            <Keypad editor={editor}>{hintButton}</Keypad>
            {controls}
          </section>
          {submission}
          <CardPanel {...cardProps}>{repeats}</CardPanel>
          {sidePanels}
        </div>
      </>
    );
  return (
    <>
      {picker}
      <div class="columns">
        <section class="panel stage" aria-label={entry.name || 'Untitled'}>
          <MazeHeading {...workspace} />
          {finishNote}
          {board}
          {controls}
          {result}
          {repeats}
        </section>
        <div class="column">
          <CardPanel {...cardProps} buttons={undo} keypad={<Keypad editor={editor} />}>
            {hasHints && (
              <div class="row">
                {hintStatus || <span class="muted grow">Stuck? A hint gives away a little at a time.</span>}
                {hintButton}
              </div>
            )}
          </CardPanel>
          {submission}
          {sidePanels}
        </div>
      </div>
    </>
  );
}

function MazeHeading({ entry, maze, isCustom }: Workspace): VNode {
  const { rules } = useDisclosure();
  const reading = getReading(maze);
  return (
    // A user's own comments may be long enough to scroll, so the keyboard must be able to reach them.
    <div
      class={isCustom ? 'lesson own' : 'lesson'}
      tabIndex={isCustom && maze.comments.length > 0 ? 0 : undefined}
    >
      <h2>{entry.name || 'Untitled'}</h2> {entry.note}{' '}
      {rules && reading !== 'stop' && `The card wins when ${WIN_CONDITIONS[reading]}. `}
      <span class="muted">{maze.comments.join('\n')}</span>
    </div>
  );
}
