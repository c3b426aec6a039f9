import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { formatMaze } from '../../robot/model/format-maze.js';
import type { Maze } from '../../robot/model/maze.js';
import { SearchPanel } from '../robot/search-panel.js';
import { maskSearch, type SearchControl } from '../robot/use-search.js';
import { Button } from '../shared/button.js';
import { useInvalidFields } from '../shared/number-field.js';
import { describeFileError } from '../shared/open-button.js';
import { UndoButtons } from '../shared/undo-buttons.js';
import { DEBOUNCE_MS } from '../shared/use-job.js';
import { usePageEvent } from '../shared/use-page-event.js';
import { withDocument, withEntry, withMaze, withNewMaze } from '../storage/custom-mazes.js';
import { collectWarnings, MAX_NAME_LENGTH } from '../storage/maze-document.js';
import { getFileStem, type Workspace } from '../storage/use-workspace.js';
import { Canvas } from './canvas.js';
import { createEmptyMaze } from './edits.js';
import { FilePanel } from './file-panel.js';
import { importMaze, isImage } from './import-maze.js';
import { TOOLS, Toolbox } from './tools.js';
import { useUnderlay } from './use-underlay.js';

/** Time limit of the automatic search after each edit. */
const SEARCH_SECONDS = 30;
const NEW_MAZE_SIDE = 10;

interface Props {
  readonly workspace: Workspace;
  readonly search: SearchControl;
  readonly active: boolean;
}

export function Editor({ workspace, search, active }: Props): VNode | null {
  const { entry, maze, isCustom, update, getHistory, setNotice } = workspace;
  const [tool, setTool] = useState(TOOLS[0]);
  const [isSizeInvalid, onInvalid] = useInvalidFields();
  const [underlay, setUnderlay] = useUnderlay(workspace);
  const [opacity, setOpacity] = useState(0.55);
  const boardPanel = useRef<HTMLElement>(null);

  useEffect(() => {
    if (!active) return;
    const timer = setTimeout(() => search.prefetch(SEARCH_SECONDS), DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [active, maze]);

  const history = getHistory('maze', entry.id).getControls(entry.maze, (text) =>
    update((work) => withEntry(work, entry.id, { maze: text })),
  );
  const saveMaze = (next: Maze, coalesce: boolean): void => {
    const text = formatMaze(next);
    update((work) => {
      const changed = withMaze(work, entry, text);
      getHistory('maze', changed.current).recordChange(entry.maze, text, coalesce);
      return changed;
    });
  };
  // A bundled maze's comments apply only to the original, so a copy has none.
  const changeMaze = (next: Maze, coalesce = false): void =>
    saveMaze({ ...next, comments: isCustom ? maze.comments : [] }, coalesce);
  const setComments = (comments: string[], coalesce: boolean): void =>
    saveMaze({ ...maze, comments }, coalesce);

  // In one column the buttons lie below the board.
  const scrollToBoard = (): void => boardPanel.current?.scrollIntoView({ block: 'nearest' });
  const createMaze = (): void => {
    const text = formatMaze(createEmptyMaze(NEW_MAZE_SIDE));
    update((work) => withNewMaze(work, { name: 'My maze', maze: text, card: '' }));
    setNotice('');
    scrollToBoard();
  };
  const openFile = async (file: File): Promise<void> => {
    try {
      const warnings: string[] = [];
      const imported = await importMaze(file, collectWarnings(warnings, file.name));
      if (!imported) return;
      const name = file.name.replace(/\.[a-z]\w{2,3}$/i, '').slice(0, MAX_NAME_LENGTH);
      const doc = { name, maze: formatMaze(imported.maze), card: '' };
      let id = '';
      update((work) => {
        const changed = withDocument(work, doc);
        id = changed.current;
        return changed;
      });
      if (imported.underlay) setUnderlay(id, imported.underlay);
      setNotice(warnings.join('\n'));
      scrollToBoard();
    } catch (error) {
      setNotice(describeFileError(error, file));
    }
  };
  usePageEvent('paste', active, ({ clipboardData }) => {
    const image = [...(clipboardData?.files ?? [])].find(isImage);
    if (image) openFile(image);
  });

  if (!active) return null;
  const shownSearch = isSizeInvalid ? maskSearch(search) : search;
  return (
    <div class="columns wide-first">
      <section ref={boardPanel} class="panel stage" aria-label="Drawing">
        <div class="row wrap">
          <Toolbox tool={tool} onSelect={setTool} />
          <div class="row push">
            <UndoButtons history={history} active />
          </div>
        </div>
        {underlay && (
          <div class="row underlay">
            Picture
            <input
              type="range"
              aria-label="Drawing over the picture"
              {...{ min: 0, max: 1, step: 0.05, value: opacity }}
              onInput={(event) => setOpacity(event.currentTarget.valueAsNumber)}
            />
            Drawing
            <Button icon="cross" label="Remove the picture" quiet onClick={() => setUnderlay(entry.id)} />
          </div>
        )}
        <Canvas maze={maze} tool={tool} underlay={underlay} opacity={opacity} onChange={changeMaze} />
      </section>
      <div class="column">
        <SearchPanel search={shownSearch} name={getFileStem(workspace)} isRevealed>
          <details>
            <summary>Show the card</summary>
            <code>{shownSearch.card?.join(' ') ?? 'None found.'}</code>
          </details>
        </SearchPanel>
        <FilePanel
          workspace={workspace}
          onInvalid={onInvalid}
          onChange={changeMaze}
          onComment={setComments}
          onNew={createMaze}
          onFile={openFile}
        />
      </div>
    </div>
  );
}
