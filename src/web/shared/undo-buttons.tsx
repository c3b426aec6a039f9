import type { VNode } from 'preact';
import { Button } from './button.js';
import type { UndoControls } from './undo-history.js';
import { usePageEvent } from './use-page-event.js';

/** While `active`, Ctrl+Z and Ctrl+Y work too. */
export function UndoButtons({ history, active }: { history: UndoControls; active: boolean }): VNode {
  usePageEvent('keydown', active, (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
    event.preventDefault();
    const isRedo = key === 'y' || event.shiftKey;
    if (isRedo && history.canRedo) history.redo();
    if (!isRedo && history.canUndo) history.undo();
  });
  return (
    <>
      <Button icon="undo" label="Undo" quiet disabled={!history.canUndo} onClick={history.undo} />
      <Button icon="redo" label="Redo" quiet disabled={!history.canRedo} onClick={history.redo} />
    </>
  );
}
