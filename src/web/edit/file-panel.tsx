import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { MAX_PAGE_SIDE } from '../../event/site.js';
import type { Maze } from '../../robot/model/maze.js';
import { applyReading, getReading, READINGS, WIN_CONDITIONS } from '../../robot/model/reading.js';
import { MazeSelect } from '../robot/maze-picker.js';
import { Button } from '../shared/button.js';
import { downloadText } from '../shared/download.js';
import { NumberField, type OnInvalid } from '../shared/number-field.js';
import { FileButton } from '../shared/open-button.js';
import { TextArea } from '../shared/text-area.js';
import { withEntry } from '../storage/custom-mazes.js';
import { MAX_NAME_LENGTH } from '../storage/maze-document.js';
import { withoutMaze } from '../storage/saved-work.js';
import { getFileStem, type Workspace } from '../storage/use-workspace.js';
import { resizeMaze } from './edits.js';

interface Props {
  readonly workspace: Workspace;
  readonly onInvalid: OnInvalid;
  /** With `coalesce`, the change merges into the last undo step. */
  onChange(maze: Maze, coalesce?: boolean): void;
  onComment(comments: string[], coalesce: boolean): void;
  onNew(): void;
  onFile(file: File): void;
}

/** The maze as a file: its name, comments, size and reading, and opening and saving it. */
export function FilePanel({ workspace, onChange, onComment, onInvalid, onNew, onFile }: Props): VNode {
  const { entry, maze, isCustom, update } = workspace;
  const reading = getReading(maze);

  // Each digit resizes the maze as it was before the first digit, so typing 20 does not crop it to 2.
  const originalMaze = useRef(maze);
  const renderSizeField = (label: string, key: 'width' | 'height'): VNode => {
    const changeSize = (value: number, coalesce: boolean): void => {
      if (!coalesce) originalMaze.current = maze;
      const size = { ...maze, [key]: value };
      onChange(resizeMaze(originalMaze.current, size.width, size.height), coalesce);
    };
    const limits = { min: 2, max: MAX_PAGE_SIDE };
    return (
      <NumberField label={label} {...limits} value={maze[key]} onChange={changeSize} onInvalid={onInvalid} />
    );
  };
  const saveMaze = (): void => downloadText(`${getFileStem(workspace)}.maze`, entry.maze);
  const deleteMaze = (): void => {
    if (confirm(`Delete “${entry.name}” and its card? This cannot be undone.`))
      update((work) => withoutMaze(work, entry.id));
  };
  const renameMaze = (name: string): void => update((work) => withEntry(work, entry.id, { name }));

  return (
    <section class="panel" aria-labelledby="file-title">
      <div class="row heading">
        <h2 id="file-title" class="grow">
          Maze
        </h2>
        <MazeSelect workspace={workspace} />
      </div>
      {!isCustom ? (
        <p class="muted">This maze comes with Zoe, so your changes go to a copy.</p>
      ) : (
        <>
          <label class="field">
            Name
            <input
              type="text"
              maxLength={MAX_NAME_LENGTH}
              value={entry.name}
              onInput={(event) => renameMaze(event.currentTarget.value)}
            />
          </label>
          <CommentsField key={entry.id} comments={maze.comments} onComment={onComment} />
        </>
      )}
      <div class="row top">
        {renderSizeField('Width', 'width')}
        {renderSizeField('Height', 'height')}
      </div>
      <fieldset class="choices">
        <legend>How the goal is won</legend>
        {READINGS.map((goal) => (
          <label key={goal}>
            <input
              type="radio"
              name="goal"
              checked={goal === reading}
              onChange={() => onChange(applyReading(maze, goal))}
            />
            <span>
              <strong>{goal}:</strong> {WIN_CONDITIONS[goal]}
            </span>
          </label>
        ))}
      </fieldset>
      <div class="row wrap">
        <Button icon="plus" onClick={onNew}>
          New
        </Button>
        <FileButton onFile={onFile}>Open</FileButton>
        <Button icon="save" onClick={saveMaze}>
          Save
        </Button>
        <Button icon="bin" label="Delete this maze" quiet disabled={!isCustom} onClick={deleteMaze} />
      </div>
      <p class="muted">Open a maze file, a spreadsheet or a picture. You can also paste a picture.</p>
    </section>
  );
}

/** Normalises `text` to the comment lines that a maze file stores. */
function parseComments(text: string): string[] {
  const sanitised = text.replace(/[^\P{Cc}\n]/gu, ' ').trim();
  return sanitised ? sanitised.split('\n').map((line) => line.trim()) : [];
}

/** Saves on each keystroke. Whitespace that the file drops stays in the field until it loses focus. */
function CommentsField({ comments, onComment }: Pick<Maze, 'comments'> & Pick<Props, 'onComment'>): VNode {
  const [draft, setDraft] = useState<string | null>(null);
  const saved = comments.join('\n');
  const isEditing = draft !== null && parseComments(draft).join('\n') === saved;
  return (
    <div class="field">
      <label for="comments">Comments</label>
      <TextArea
        id="comments"
        maxLength={2000}
        value={isEditing ? draft : saved}
        onInput={({ currentTarget: { value } }) => {
          setDraft(value);
          onComment(parseComments(value), isEditing);
        }}
        onBlur={() => setDraft(null)}
      />
    </div>
  );
}
