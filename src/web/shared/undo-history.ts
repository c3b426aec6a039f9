const MAX_UNDO_STEPS = 200;

export interface UndoControls {
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  undo(): void;
  redo(): void;
}

interface UndoStep {
  readonly before: string;
  readonly after: string;
}

/** Undo for a text stored elsewhere. A step applies only to its own result, never to another window's. */
export class UndoHistory {
  private readonly undoStack: UndoStep[] = [];
  private readonly redoStack: UndoStep[] = [];

  /** With `coalesce`, as for the rest of a drag, the change merges into the last step. */
  recordChange(before: string, after: string, coalesce = false): void {
    const { undoStack } = this;
    const merged = coalesce && undoStack.at(-1)?.after === before ? undoStack.pop() : undefined;
    const step = { before: merged?.before ?? before, after };
    if (step.before !== after && undoStack.push(step) > MAX_UNDO_STEPS) undoStack.shift();
    this.redoStack.length = 0;
  }

  getControls(current: string, restoreText: (text: string) => void): UndoControls {
    const { undoStack, redoStack } = this;
    const applyStep = (from: UndoStep[], to: UndoStep[], key: keyof UndoStep): void => {
      const step = from.pop() as UndoStep;
      to.push(step);
      restoreText(step[key]);
    };
    return {
      canUndo: undoStack.at(-1)?.after === current,
      canRedo: redoStack.at(-1)?.before === current,
      undo: () => applyStep(undoStack, redoStack, 'before'),
      redo: () => applyStep(redoStack, undoStack, 'after'),
    };
  }
}
